#include "viewer/hider.h"

#include <utility>

namespace app::viewer {

bool Hider::follow(const Visibility& visibility, const std::optional<Cast>& cast) {
  if (std::exchange(version_, visibility.version()) == visibility.version()) return false;
  const std::vector<bool> before = std::exchange(shown_, visibility.shown());
  const std::span<const std::uint32_t> entries = outline_->ofInstances();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (shown_[entries[i]] == before[entries[i]]) continue;
    const MyrInstanceId instance = renderer_->instances()[i];
    auto options = get<MyrInstanceOptions>(myrGetInstanceOptions, renderer_->handle(), instance);
    options.hidden = !shown_[entries[i]];
    call(myrSetInstanceOptions, renderer_->handle(), instance, &options);
  }
  if (!cast) return true;
  for (std::size_t actor = 0; actor < cast->actors.size(); ++actor) {
    for (std::size_t slot = 0; slot < cast->slots.size(); ++slot) trimPart(*cast, actor, slot);
  }
  return true;
}

void Hider::noteSwap(const Cast& cast, std::size_t actor, std::size_t slot) {
  trimmed_.erase({actor, slot});
  trimPart(cast, actor, slot);
}

void Hider::trimPart(const Cast& cast, std::size_t actor, std::size_t slot) {
  // A character's instances are its own to change, so it gets a part with fewer nodes.
  const std::vector<MyrAttachment>& attachments = cast.partOf(cast.actors[actor], slot).attachments;
  std::vector<std::uint32_t> nodes;
  for (const MyrAttachment& attachment : attachments) {
    if (shown_[outline_->ofAttachment(actor, slot, attachment.node)]) nodes.push_back(attachment.node);
  }
  const bool is_whole = nodes.size() == attachments.size();
  const auto was = trimmed_.find({actor, slot});
  if (was == trimmed_.end() ? is_whole : was->second == nodes) return;

  const MyrPartDesc part{.struct_size = sizeof part,
                         .node_count = static_cast<std::uint32_t>(nodes.size()),
                         .contents = cast.model(),
                         .nodes = nodes.data()};
  call(myrSetCharacterPart, renderer_->characters().handle(actor), cast.slots[slot].name.c_str(), renderer_->asset(),
       nodes.empty() ? nullptr : &part);
  if (is_whole) {
    trimmed_.erase(was);
  } else {
    trimmed_[{actor, slot}] = std::move(nodes);
  }
}

}  // namespace app::viewer
