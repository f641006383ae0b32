#include "render/shadows/light_maps.h"

#include <algorithm>
#include <bit>
#include <string_view>

#include "render/views/draw_constants.h"
#include "render/views/splitting.h"

namespace myr::render {
namespace {

constexpr std::uint32_t kLeastMapSize = 16;
constexpr std::uint32_t kMostMapSize = 1024;

layout::View describeMap(const PlacedLight& placed, std::uint32_t face, std::uint32_t size) {
  const layout::PunctualLight& light = placed.light;
  const glm::dvec3 forward = layout::mapForward(light, face);
  const glm::dvec3 right = layout::mapRight(forward);
  const auto side = static_cast<float>(size);
  const Camera camera{.position = glm::dvec3(light.position) + glm::dvec3(light.position_rest),
                      .world_from_camera = {right, glm::cross(right, forward), -forward},
                      .vertical_fov = 2.0 * std::atan(0.5 * side * layout::mapTexel(light, side)),
                      .near_plane = layout::mapNearPlane(light)};
  layout::View view = describeCamera(camera, glm::uvec2(size), camera.eye(glm::uvec2(size)), 1.0F);
  view.world = light.world;
  view.range = light.per_range > 0.0F ? 1.0F / light.per_range : layout::kInfiniteError;
  view.layers = placed.shadow_layers;
  view.map_hash =
      static_cast<std::uint32_t>(std::hash<std::string_view>{}({reinterpret_cast<const char*>(&view), sizeof view})) |
      1U;
  return view;
}

}  // namespace

void LightMaps::makeRoom(Frame& frame, std::uint32_t count) {
  std::uint32_t size = kMostMapSize;
  const auto mapsThatFit = [&] { return budget_bytes_ / (sizeof(float) * size * size); };
  while (size > kLeastMapSize && mapsThatFit() < count) size /= 2;
  if (maps_ && maps_->size.x == size && hashes_on_device_.size() >= count) return;

  const auto room = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(mapsThatFit(), count, count + (count / 2)));
  VisibilityBuffer maps(*device_, glm::uvec2(size), room, sizeof(float), layout::kPyramidLevels - 1, "maps of lights");
  gpu::Buffer views(*device_, room * sizeof(layout::View), gpu::Memory::kDevice, "views of lights");
  gpu::Buffer states(*device_, room * sizeof(layout::MapState), gpu::Memory::kDevice, "states of maps");
  if (maps_) {
    for (gpu::Buffer* old : {&maps_->pixels, &maps_->pyramid, &gpu_views_, &states_})
      frame.retired.push_back(std::move(*old));
  }
  maps_.emplace(std::move(maps));
  gpu_views_ = std::move(views);
  states_ = std::move(states);
  hashes_on_device_.assign(room, 2);  // no view's
  must_forget_ = true;
  most_at_once_ = kMaxViews;
}

void LightMaps::place(Frame& frame) {
  std::uint32_t count = 0;
  for (const PlacedLight& placed : *frame.casting_lights)
    count = std::max(count, placed.light.first_map + placed.light.map_count);
  makeRoom(frame, count);
  const std::uint32_t size = forShading().size;
  // A map that no light has is never in reach of anything.
  views_.assign(count, {});
  for (const PlacedLight& placed : *frame.casting_lights) {
    for (std::uint32_t face = 0; face < placed.light.map_count; ++face)
      views_[placed.light.first_map + face] = describeMap(placed, face, size);
  }
  lights_ = frame.casting_lights;
}

std::vector<LightMaps::Run> LightMaps::plan(Frame& frame, bool is_restless) {
  if (!frame.casting_lights || drawn_frame_ == frame.number) return {};
  if (lights_ != frame.casting_lights) place(frame);
  // Until the GPU says that every map is finished, the rest go on asking for their pages.
  const bool may_be_unfinished = read_frame_ < changed_frame_ || unfinished_frame_ == read_frame_;
  if (frame.scene_version == drawn_version_ && !must_forget_ && !is_restless && !may_be_unfinished) return {};

  const auto count = static_cast<std::uint32_t>(views_.size());
  const std::uint32_t by_refs = (1U << layout::kRefBits) >> std::bit_width(frame.instance_count);
  const std::uint32_t each = divideRoundingUp(count, divideRoundingUp(count, std::min(most_at_once_, by_refs)));
  std::vector<Run> runs;
  for (std::uint32_t first = 0; first < count; first += each) runs.push_back({first, std::min(each, count - first)});
  return runs;
}

void LightMaps::begin(gpu::Commands& commands, const Frame& frame, gpu::Tracked& barriers, gpu::Tracked& scratch) {
  commands.use({{&barriers, gpu::kCopyTo}, {must_forget_ ? &scratch : nullptr, gpu::kCopyTo}});
  if (must_forget_) commands.fill(states_, 0);
  for (std::size_t first = 0; first < views_.size(); ++first) {
    std::size_t end = first;
    while (end < views_.size() && std::exchange(hashes_on_device_[end], views_[end].map_hash) != views_[end].map_hash)
      ++end;
    commands.write(gpu_views_, std::as_bytes(std::span(views_).subspan(first, end - first)),
                   first * sizeof(layout::View));
    first = end;
  }
  if (std::exchange(drawn_version_, frame.scene_version) != frame.scene_version || must_forget_)
    changed_frame_ = frame.number;
  const bool has_new_tiles = std::exchange(drawn_tile_uploads_, frame.tile_uploads_seen) != frame.tile_uploads_seen;
  stale_traits_ = layout::kUnfinishedMap | (has_new_tiles ? layout::kMaskedMap : 0);
  drawn_frame_ = frame.number;
  must_forget_ = false;
}

void LightMaps::describe(const Run& run, const Frame& frame, layout::DrawConstants& constants) const {
  constants.views = gpu_views_.address() + (run.first * sizeof(layout::View));
  constants.pyramid = 0;
  constants.cut.pixel_error = 1.0F;
  constants.light_maps = {.states = states_.address() + (run.first * sizeof(layout::MapState)),
                          .first = run.first,
                          .stale_traits = stale_traits_,
                          .frame = static_cast<std::uint32_t>(frame.number)};
}

layout::LightMaps LightMaps::forShading() const {
  return maps_ ? layout::LightMaps{.depths = maps_->pixels.address(), .size = maps_->size.x} : layout::LightMaps{};
}

bool LightMaps::readBack(const Frame& frame, const Run& run, const layout::Totals& totals) {
  const bool was_crowded = run.count > 1 && totals.load > 1.0F;
  read_frame_ = frame.number;
  if (was_crowded || totals.achieved_error > 1.0F) unfinished_frame_ = frame.number;
  must_forget_ |= was_crowded;

  // Only a run that drew most of its maps says that there is room for more.
  if (run.first == 0) most_that_fit_ = kMaxViews;
  const bool is_telling = was_crowded || 2 * totals.drawn_maps > run.count;
  const double fit = is_telling ? viewsThatFit(std::max(totals.drawn_maps, 1U), totals.load) : most_at_once_;
  most_that_fit_ = static_cast<std::uint32_t>(std::clamp<double>(fit, 1.0, most_that_fit_));
  if (was_crowded) most_at_once_ = std::min({most_at_once_, most_that_fit_, run.count - 1});
  if (run.first + run.count == views_.size()) most_at_once_ = std::max(most_at_once_, most_that_fit_ / 2);
  return was_crowded;
}

}  // namespace myr::render
