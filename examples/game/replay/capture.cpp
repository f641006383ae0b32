#include "game/replay/capture.h"

#include <glm/gtc/packing.hpp>

#include "game/render/cameras.h"
#include "game/render/view_constants.h"

namespace game {

Pane::Pane(const engine::Camera& own_camera, const MyrRect& own_rect)
    : camera(own_camera),
      rect(own_rect),
      pixel_from_world(pixelFromWorld(camera, rect)),
      world_from_pixel(glm::inverse(pixel_from_world)) {}

glm::vec2 Pane::pixelOf(const glm::vec3& point) const { return transformed(pixel_from_world, point); }

glm::vec3 Pane::pointAt(glm::uvec2 pixel, float depth) const {
  const glm::dvec4 point = world_from_pixel * glm::dvec4(glm::dvec2(pixel) + 0.5, depth, 1.0);
  return point / point.w;
}

std::vector<glm::uvec2> Pane::pixels(uint32_t stride) const {
  std::vector<glm::uvec2> all;
  for (uint32_t y = 0; y < rect.height; y += stride) {
    for (uint32_t x = 0; x < rect.width; x += stride) all.emplace_back(rect.x + x, rect.y + y);
  }
  return all;
}

glm::vec3 unpacked(uint64_t texel) { return glm::unpackHalf4x16(texel); }

Capture::Capture(engine::Gpu& gpu, const Targets& targets)
    : depth(gpu, targets.depth),
      shadows(gpu, targets.shadows),
      ids(gpu, targets.ids),
      albedo(gpu, targets.albedo),
      emissive(gpu, targets.emissive),
      motion(gpu, targets.motion),
      lit(gpu, targets.lit) {}

std::vector<Sample> Capture::find(const Pane& pane, uint64_t tag) const {
  std::vector<Sample> samples;
  for (const glm::uvec2 pixel : pane.pixels()) {
    if (depth[pixel] > 0.0F && ids[pixel].x == tag)
      samples.push_back({pixel, pane.pointAt(pixel, depth[pixel]), tag, ids[pixel].y});
  }
  return samples;
}

std::vector<glm::vec3> Capture::casters(const Pane& tile) const {
  std::vector<glm::vec3> points;
  for (const glm::uvec2 texel : tile.pixels()) {
    if (shadows[texel] > 0.0F) points.push_back(tile.pointAt(texel, shadows[texel] / kSunRange));
  }
  return points;
}

std::vector<Sample> traceRays(Session& session, const Pane& pane, uint32_t layers, uint32_t stride) {
  const bool is_sun = pane.camera.projection[3].w == 1.0F;
  const glm::vec3 forward = pane.camera.target - pane.camera.position;
  std::vector<glm::uvec2> pixels;
  std::vector<MyrRay> rays;
  for (const glm::uvec2 pixel : pane.pixels(stride)) {
    const glm::vec3 start = pane.pointAt(pixel, is_sun ? 0.0F : 1.0F);
    const glm::vec3 way = is_sun ? forward : start - pane.camera.position;
    if (glm::dot(way, forward) <= 0.0F) continue;  // a mirror's ray that never comes to the surface
    MyrRay ray{.struct_size = sizeof ray, .endless = true, .layers = layers};
    store(start, ray.origin);
    store(start + way, ray.target);
    rays.push_back(ray);
    pixels.push_back(pixel);
  }

  MyrRenderer* renderer = session.renderer.get();
  const MyrQueryDesc desc{
      .struct_size = sizeof desc, .ray_count = countOf(rays), .rays = rays.data(), .max_error = 0.05F};
  const auto query = get<MyrQueryId>(myrCastRays, renderer, &desc);
  std::vector<MyrHit> hits(rays.size(), {.struct_size = sizeof(MyrHit)});
  while (!get<bool>(myrTakeHits, renderer, query, hits.data())) {
    session.frames.begin();
    session.frames.submit();
    session.frames.finish();
  }

  std::vector<Sample> samples;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const MyrHit& hit = hits[i];
    if (hit.hit) samples.push_back({pixels[i], glm::make_vec3(hit.position), hit.user_data, hit.material});
  }
  return samples;
}

}  // namespace game
