#include "render/light/lights.h"

#include <span>
#include <utility>

#include "core/bytes.h"

namespace myr::render {

void Lights::exchangeMaps(const layout::PunctualLight& old_light, layout::PunctualLight& new_light) {
  new_light.first_map = old_light.first_map;
  if (new_light.map_count == old_light.map_count) return;
  if (old_light.map_count > 0) maps_.release(old_light.first_map, old_light.map_count);
  new_light.first_map = new_light.map_count > 0 ? maps_.allocate(new_light.map_count).value_or(0) : 0;
}

std::uint64_t Lights::add(PlacedLight placed) {
  const std::scoped_lock lock(mutex_);
  checkArgument(all_.size() < kMost, "there are {} lights already, which is MYR_MAX_LIGHTS", kMost);
  ++changes_;
  exchangeMaps({}, placed.light);
  return all_.insert(placed);
}

void Lights::set(std::uint64_t id, PlacedLight placed) {
  const std::scoped_lock lock(mutex_);
  exchangeMaps(all_.at(id).light, placed.light);
  // A host may set every light in every frame.
  const PlacedLight old = std::exchange(all_.at(id), placed);
  if (differ(old.light, placed.light) || old.shadow_layers != placed.shadow_layers) ++changes_;
}

void Lights::remove(std::uint64_t id) {
  const std::scoped_lock lock(mutex_);
  layout::PunctualLight none{};
  exchangeMaps(all_.at(id).light, none);
  all_.erase(id);
  ++changes_;
}

void Lights::prepare(Frame& frame, scene::Scene& /*scene*/) {
  std::optional<Upload>& upload = uploads_[frame.slot];
  upload.reset();
  const std::scoped_lock lock(mutex_);
  frame.relit = changes_ != changes_on_device_;
  frame.casting_lights = casting_;
  if (!frame.relit) return;

  // A slot that is free holds a black light.
  std::vector<layout::PunctualLight> lights;
  std::vector<PlacedLight> casting;
  for (std::uint32_t i = 0; i < all_.extent(); ++i) {
    const PlacedLight& placed = all_.atIndex(i);
    if (placed.light.color != glm::vec3(0.0F)) lights.push_back(placed.light);
    if (placed.light.map_count > 0) casting.push_back(placed);
  }
  frame.casting_lights =
      casting.empty() ? nullptr : std::make_shared<const std::vector<PlacedLight>>(std::move(casting));
  const std::vector<layout::LightNode> nodes = buildLightTree(lights);
  const std::size_t room = lights.size();
  frame.grow(context_->device, lights_, room * sizeof lights[0], room * sizeof lights[0], "lights");
  frame.grow(context_->device, nodes_, 2 * room * sizeof nodes[0], 2 * room * sizeof nodes[0], "light nodes");
  upload.emplace(Upload{changes_,
                        {lights.begin(), lights.end(), &context_->staging},
                        {nodes.begin(), nodes.end(), &context_->staging},
                        frame.casting_lights});
}

void Lights::describe(const Frame& frame, layout::SceneConstants& constants) const {
  const std::optional<Upload>& upload = uploads_[frame.slot];
  constants.lights = lights_.address();
  constants.light_nodes = nodes_.address();
  constants.light_node_count = static_cast<std::uint32_t>(upload ? upload->nodes.size() : node_count_);
}

void Lights::update(gpu::Commands& commands, Frame& frame) {
  const std::optional<Upload>& upload = uploads_[frame.slot];
  if (!upload) return;
  changes_on_device_ = upload->changes;
  casting_ = upload->casting;
  node_count_ = upload->nodes.size();
  if (node_count_ == 0) return;
  commands.use({{&scene_->memory, gpu::kCopyTo}});
  commands.copy(context_->staging.bufferOf(upload->lights.data()), lights_, 0, std::span(upload->lights).size_bytes());
  commands.copy(context_->staging.bufferOf(upload->nodes.data()), nodes_, 0, std::span(upload->nodes).size_bytes());
}

void Lights::readBack(const Frame& frame, scene::Scene& /*scene*/, const streaming::StreamerStatus& /*status*/) {
  uploads_[frame.slot].reset();
}

bool Lights::hasChanges() {
  const std::scoped_lock lock(mutex_);
  return changes_ != changes_on_device_;
}

void Lights::count(RendererStats& stats) { stats.state_bytes += lights_.size() + nodes_.size(); }

}  // namespace myr::render
