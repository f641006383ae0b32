#include "support/plants.h"

#include <glm/gtc/type_ptr.hpp>

namespace test {

Mesh makeTree() {
  Mesh mesh;
  mesh.addClosedShape(24, 0, [](const glm::vec3& on_cube) {
    const glm::vec3 out = glm::normalize(on_cube);
    const float height = 4.0F * std::acos(-out.y) / glm::pi<float>();
    const float swell = glm::smoothstep(1.5F, 2.3F, height) * (1.0F + (0.3F * app::demos::noise(4.0F * out)));
    const float across = std::max(std::hypot(out.x, out.z), 1.0e-6F);
    const float radius = std::min(across, 0.12F) + (swell * across);
    return app::demos::Point{{out.x / across * radius, height, out.z / across * radius},
                             {0.2F, 0.3F + (0.3F * swell), 0.1F}};
  });
  return mesh;
}

MyrTransform toTransform(const glm::dmat4& matrix) {
  MyrTransform transform{.translation = {matrix[3].x, matrix[3].y, matrix[3].z}};
  const glm::mat3 linear(matrix);
  std::memcpy(transform.linear, &linear, sizeof linear);
  return transform;
}

MyrInstanceId addInstance(const Studio& studio, std::uint32_t mesh, const glm::dmat4& transform,
                          MyrInstanceOptions options) {
  const MyrTransform placed = toTransform(transform);
  options.struct_size = sizeof options;
  const MyrInstanceDesc desc{sizeof desc, mesh, studio.asset, &placed, &options};
  return app::get<MyrInstanceId>(myrAddInstance, studio.renderer.handle(), &desc);
}

MyrCollider sphereAlong(const glm::dvec3& from, const glm::dvec3& to, float radius, float force) {
  const glm::vec3 way = to - from;
  return {.struct_size = sizeof(MyrCollider),
          .ends = {{to.x, to.y, to.z}, {to.x, to.y, to.z}},
          .moved = {{way.x, way.y, way.z}, {way.x, way.y, way.z}},
          .radius = radius,
          .force = force};
}

void stepPlants(const Studio& studio, float seconds, std::span<const MyrCollider> colliders, glm::vec2 wind,
                float gusts) {
  const MyrPlantStep step{.struct_size = sizeof step,
                          .seconds = seconds,
                          .wind = {wind.x, wind.y},
                          .gusts = gusts,
                          .collider_count = static_cast<std::uint32_t>(colliders.size()),
                          .colliders = colliders.data()};
  app::call(myrStepPlants, studio.renderer.handle(), &step);
}

MyrRay rayBetween(const glm::dvec3& from, const glm::dvec3& to) {
  return {.struct_size = sizeof(MyrRay), .origin = {from.x, from.y, from.z}, .target = {to.x, to.y, to.z}};
}

std::vector<MyrHit> castRays(Studio& studio, std::span<const MyrRay> rays, const MyrCamera& camera, MyrQueryDesc desc) {
  MyrRenderer* renderer = studio.renderer.handle();
  desc.struct_size = sizeof desc;
  desc.ray_count = static_cast<std::uint32_t>(rays.size());
  desc.rays = rays.data();
  const auto query = app::get<MyrQueryId>(myrCastRays, renderer, &desc);
  std::vector hits(rays.size(), MyrHit{.struct_size = sizeof(MyrHit)});
  for (int frame = 0; !app::get<bool>(myrTakeHits, renderer, query, hits.data()); ++frame) {
    if (frame == 200) throw app::Failure("the query never ends");
    studio.renderer.draw(camera, app::Outputs::kNone);
    app::call(myrWaitForStreaming, renderer);
  }
  return hits;
}

app::Picture tracePicture(Studio& studio, const MyrCamera& camera, glm::uvec2 size) {
  const glm::dvec3 eye = glm::make_vec3(camera.position);
  const glm::dvec3 forward = glm::normalize(glm::make_vec3(camera.forward));
  const glm::dvec3 right = glm::normalize(glm::cross(forward, glm::dvec3(0.0, 1.0, 0.0)));
  std::vector<MyrRay> rays;
  for (std::uint32_t i = 0; i < size.x * size.y; ++i) {
    const glm::dvec2 pixel = glm::dvec2(glm::uvec2(i % size.x, i / size.x)) + 0.5;
    const glm::dvec2 offset = ((2.0 * pixel) - glm::dvec2(size)) * (std::tan(camera.vertical_fov / 2.0) / size.y);
    rays.push_back(rayBetween(eye, eye + forward + (right * offset.x) + (glm::cross(forward, right) * offset.y)));
    rays.back().endless = true;
  }
  app::Picture picture{.size = size};
  for (const MyrHit& hit : castRays(studio, rays, camera)) {
    picture.depth.push_back(hit.hit ? static_cast<float>(glm::dot(glm::make_vec3(hit.position) - eye, forward)) : 0.0F);
  }
  return picture;
}

}  // namespace test
