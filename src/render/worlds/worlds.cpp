#include "render/worlds/worlds.h"

#include <algorithm>
#include <span>

namespace myr::render {

Worlds::Members Worlds::membersOf(std::uint32_t world) const {
  const auto found = std::ranges::lower_bound(index_.worlds, world, {}, &Members::world);
  return found != index_.worlds.end() && found->world == world ? *found : Members{};
}

void Worlds::prepare(Frame& frame, scene::Scene& scene) {
  rebuilt_[frame.slot].reset();
  if (scene.worldChanges() == index_.changes) return;

  // The staging memory is slow to read, so the lists are made elsewhere.
  Index index{.changes = scene.worldChanges(), .instance_count = scene.instanceExtent()};
  std::vector<std::uint32_t> words(index.instance_count, layout::kSharedWorld);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> owned;
  for (std::uint32_t instance = 0; instance < index.instance_count; ++instance) {
    const std::optional<std::uint32_t> world = scene.worldAt(instance);
    if (!world) continue;
    words[instance] = *world;
    if (*world == layout::kSharedWorld) words.push_back(instance);
    if (*world != layout::kSharedWorld) owned.emplace_back(*world, instance);
  }
  index.shared_count = static_cast<std::uint32_t>(words.size()) - index.instance_count;
  std::ranges::sort(owned);
  for (const auto& [world, instance] : owned) {
    if (index.worlds.empty() || index.worlds.back().world != world)
      index.worlds.push_back({world, static_cast<std::uint32_t>(words.size()) - index.instance_count});
    ++index.worlds.back().count;
    words.push_back(instance);
  }
  words.resize((2 * std::size_t{index.instance_count}) + 1);  // a shader may read the first member, even of none

  const std::uint64_t bytes = std::span(words).size_bytes();
  frame.grow(context_->device, table_, bytes, bytes / 8 * 4, "worlds");
  rebuilt_[frame.slot].emplace(std::move(index),
                               std::pmr::vector<std::uint32_t>(words.begin(), words.end(), &context_->staging));
}

void Worlds::describe(const Frame& frame, layout::SceneConstants& constants) const {
  const std::optional<Rebuilt>& rebuilt = rebuilt_[frame.slot];
  const Index& index = rebuilt ? rebuilt->index : index_;
  constants.shared_count = index.changes == 0 ? frame.instance_count : index.shared_count;
  if (index.changes == 0) return;
  constants.worlds = table_.address();
  constants.members = table_.address() + (index.instance_count * sizeof(std::uint32_t));
}

void Worlds::update(gpu::Commands& commands, Frame& frame) {
  std::optional<Rebuilt>& rebuilt = rebuilt_[frame.slot];
  if (!rebuilt) return;
  index_ = std::move(rebuilt->index);
  commands.use({{&scene_->memory, gpu::kCopyTo}});
  commands.copy(context_->staging.bufferOf(rebuilt->words.data()), table_, 0, std::span(rebuilt->words).size_bytes());
}

void Worlds::readBack(const Frame& frame, scene::Scene& /*scene*/, const streaming::StreamerStatus& /*status*/) {
  rebuilt_[frame.slot].reset();
}

void Worlds::count(RendererStats& stats) { stats.state_bytes += table_.size(); }

}  // namespace myr::render
