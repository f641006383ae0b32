#include "support/shapes.h"

#ifdef __SANITIZE_THREAD__
#include <tbb/global_control.h>
#endif

#include <numbers>

#include "common/build_cache.h"
#include "common/failure.h"

namespace test {

using app::demos::fractalNoise;
using app::demos::Point;

#ifdef __SANITIZE_THREAD__
// It cannot see how TBB orders its tasks.
const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
#endif

Mesh makeBall(std::uint32_t cells, float roughness) {
  Mesh mesh;
  mesh.addClosedShape(cells, 0, [&](const glm::vec3& on_cube) {
    const glm::vec3 out = glm::normalize(on_cube);
    return Point{out * (1.0F + (roughness * fractalNoise(out * 2.0F, 4)))};
  });
  return mesh;
}

Mesh makeCube(std::uint32_t cells) {
  Mesh mesh;
  mesh.addClosedShape(cells, 0, [](const glm::vec3& on_cube) { return Point{on_cube}; });
  return mesh;
}

Mesh makeTorus(std::uint32_t cells) {
  const glm::uvec2 size(3 * cells, cells);
  Mesh mesh;
  mesh.addGrid(size, 0, [&](std::uint32_t column, std::uint32_t row) {
    const glm::vec2 angle =
        glm::vec2(glm::uvec2(column, row) % size) / glm::vec2(size) * (2.0F * std::numbers::pi_v<float>);
    const float radius = 1.0F + (0.4F * std::cos(angle.y));
    return Point{{radius * std::cos(angle.x), 0.4F * std::sin(angle.y), -radius * std::sin(angle.x)}};
  });
  return mesh;
}

Mesh makeSheet(std::uint32_t cells, float height) {
  Mesh mesh;
  mesh.addGrid(glm::uvec2(cells), 0, [&](std::uint32_t column, std::uint32_t row) {
    const glm::vec2 place = (2.0F * glm::vec2(column, row) / static_cast<float>(cells)) - 1.0F;
    return Point{{place.x, 0.5F * height * fractalNoise(glm::vec3(3.0F * place, 0.5F), 4), -place.y}};
  });
  return mesh;
}

Mesh makeConfetti(std::uint32_t count) {
  Random random(count);
  Mesh mesh;
  for (std::uint32_t i = 0; i < count; ++i) {
    const glm::dvec3 center = randomPoint(random);
    const auto corner = [&] { return mesh.addPoint({center + (0.03 * randomPoint(random))}); };
    mesh.addTriangle({corner(), corner(), corner()}, 0);
  }
  return mesh;
}

Mesh withMaterials(Mesh mesh) {
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const float patch = app::demos::noise(3.0F * mesh.positions[mesh.triangles[i].x]);
    mesh.materials[i] = static_cast<std::uint32_t>(glm::clamp(1.5F + (3.0F * patch), 0.0F, 2.0F));
  }
  return mesh;
}

Mesh asSoup(const Mesh& mesh) {
  Random random(7);
  Mesh soup;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const glm::vec3 color = glm::abs(randomPoint(random));
    const auto corner = [&](int which) { return soup.addPoint({mesh.positions[mesh.triangles[i][which]], color}); };
    soup.addTriangle({corner(0), corner(1), corner(2)}, mesh.materials[i]);
  }
  return soup;
}

Model emptyModel() {
  Model model;
  model.addMaterial({0.6F, 0.6F, 0.6F}, 0.7F, 0.0F);
  model.addMaterial({0.8F, 0.2F, 0.1F}, 0.4F, 0.0F);
  model.addMaterial({0.2F, 0.4F, 0.9F}, 0.5F, 1.0F, true);
  return model;
}

Model modelOf(Mesh mesh) {
  Model model = emptyModel();
  model.place(model.addMesh(std::move(mesh)), glm::dmat4(1.0));
  return model;
}

Built::Built(const Model& model, MyrBuildDesc desc) : Built(model.toSource(), desc) {}

Built::Built(myriad::Source made, MyrBuildDesc desc) : source(std::move(made)) {
  desc.struct_size = sizeof desc;
  desc.path = path.c_str();
  app::call(myrBuildAsset, source.get(), &desc);
  asset = app::openAssetFile(path);
}

glm::dvec3 randomPoint(Random& random) {
  return {random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F)};
}

}  // namespace test
