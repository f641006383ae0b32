#include "viewer/selection.h"

#include <algorithm>

#include "common/failure.h"

namespace app::viewer {

bool Selection::has(std::uint32_t entry) const { return std::ranges::binary_search(entries_, entry); }

Bounds Selection::bounds(const MyrAsset* asset, const std::optional<Cast>& cast) const {
  Bounds bounds = unposed_bounds_;
  if (entries_.empty() || !cast) return bounds;
  for (std::size_t i = 0; i < cast->actors.size(); ++i) {
    const Actor& actor = cast->actors[i];
    for (std::size_t slot = 0; slot < cast->slots.size(); ++slot) {
      for (const MyrAttachment& attachment : cast->partOf(actor, slot).attachments) {
        if (!covers(outline_->ofAttachment(i, slot, attachment.node))) continue;
        addBox(bounds, get<MyrMeshInfo>(myrGetMeshInfo, asset, attachment.mesh),
               toMatrix(actor.world_from_character) * toMatrix(attachment.paint_from_mesh));
      }
    }
  }
  return bounds;
}

void Selection::set(std::vector<std::uint32_t> entries) {
  entries_ = std::move(entries);
  covered_.assign(covered_.size(), false);
  unposed_bounds_ = {};
  for (const std::uint32_t index : entries_) {
    if (covers(index)) continue;
    const Outline::Entry& entry = (*outline_)[index];
    std::fill(covered_.begin() + index, covered_.begin() + entry.end, true);
    addBox(unposed_bounds_, entry.bounds);
  }
}

void Selection::toggle(std::uint32_t entry) {
  std::vector<std::uint32_t> entries = entries_;
  if (std::erase(entries, entry) == 0) entries.insert(std::ranges::lower_bound(entries, entry), entry);
  set(std::move(entries));
}

void Visibility::toggleHidden(std::span<const std::uint32_t> entries) {
  const bool hide = !std::ranges::all_of(entries, [&](std::uint32_t entry) { return isHidden(entry); });
  for (const std::uint32_t entry : entries) hidden_[entry] = hide;
  update();
}

void Visibility::toggleIsolated(std::span<const std::uint32_t> entries) {
  if (std::ranges::equal(entries, isolated_)) entries = {};
  isolated_.assign(entries.begin(), entries.end());
  for (const std::uint32_t entry : entries) hidden_[entry] = false;
  update();
}

void Visibility::showAll() {
  hidden_.assign(hidden_.size(), false);
  isolated_.clear();
  update();
}

void Visibility::update() {
  auto next_isolated = isolated_.begin();
  shows_all_ = true;
  for (std::uint32_t i = 0; i < shown_.size(); ++i) {
    const std::uint32_t parent = (*outline_)[i].parent;
    const bool is_isolated = next_isolated != isolated_.end() && *next_isolated == i;
    if (is_isolated) ++next_isolated;
    const bool inherits = parent == MYR_NONE ? !isIsolating() : static_cast<bool>(shown_[parent]);
    shown_[i] = (is_isolated || inherits) && !hidden_[i];
    shows_all_ = shows_all_ && shown_[i];
  }
  ++version_;
}

}  // namespace app::viewer
