#include "export/scene_cut.h"

#include <myriad/handles.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "common/failure.h"
#include "export/deformed_mesh.h"

namespace app {
namespace {

/// Beyond this many times its own size from the origin, a scene would lose detail in floats.
constexpr double kFarAway = 256.0;

void appendPositionsAndNormals(WorldMesh& to, const MeshView& from, const glm::dmat4& transform) {
  const glm::dmat3 for_normals = normalMatrix(glm::dmat3(transform));
  for (std::size_t i = 0; i < from.positions.size(); ++i) {
    const glm::dvec3 exact =
        glm::dvec3(transform * glm::dvec4(from.origin + glm::dvec3(from.positions[i]), 1.0)) - to.origin;
    to.remainders.emplace_back(exact - glm::dvec3(to.positions.emplace_back(exact)));
    const glm::dvec3 normal = for_normals * glm::dvec3(from.normals[i]);
    to.normals.push_back(glm::length(normal) > 0.0 ? glm::vec3(glm::normalize(normal)) : from.normals[i]);
  }
}

void append(WorldMesh& to, const MeshView& from, const glm::dmat4& transform) {
  const auto base = static_cast<std::uint32_t>(to.positions.size());
  const bool mirrored = glm::determinant(transform) < 0.0;
  const glm::dmat3 linear(transform);
  appendPositionsAndNormals(to, from, transform);
  const auto appendAttribute = [&]<typename T>(std::vector<T>& values, std::span<const T> added, T absent) {
    if (values.empty() && added.empty()) return;
    values.resize(base, absent);
    values.insert(values.end(), added.begin(), added.end());
    values.resize(to.positions.size(), absent);
  };
  // A cut's sets have no gaps. The first stands in for those that one mesh lacks and another has.
  for (std::size_t set = 0; set < MYR_MAX_UV_SETS; ++set) {
    const std::span<const glm::vec2> uvs = from.uvSet(set);
    if (set == to.uv_sets.size()) {
      if (uvs.empty() || (set > 0 && uvs.data() == from.uvs.data())) break;
      to.uv_sets.push_back(set == 0 ? std::vector<glm::vec2>() : to.uv_sets.front());
    }
    appendAttribute(to.uv_sets[set], uvs, glm::vec2(0.0F));
  }
  appendAttribute(to.tangents, from.tangents, glm::vec4(1.0F, 0.0F, 0.0F, 1.0F));
  for (glm::vec4& tangent : std::span(to.tangents).last(from.tangents.size())) {
    const glm::dvec3 turned = linear * glm::dvec3(tangent);
    if (glm::length(turned) > 0.0) tangent = {glm::normalize(turned), mirrored ? -tangent.w : tangent.w};
  }
  appendAttribute(to.colors, from.colors, glm::u8vec4(255));
  for (const glm::uvec3& corners : from.triangles) {
    to.triangles.push_back((mirrored ? glm::uvec3(corners.x, corners.z, corners.y) : corners) + base);
  }
}

}  // namespace

MyrCutDesc SceneCuts::Kind::cut(double max_error) const {
  return {.struct_size = sizeof(MyrCutDesc), .mesh = mesh, .max_error = max_error == 0.0 ? 0.0 : max_error / scale};
}

SceneCuts::SceneCuts(const MyrAsset* asset, const Contents& contents, const std::optional<Cast>& cast)
    : asset_(asset), lights_(nullptr, myrGetAssetContents(asset), contents) {
  const glm::dvec3 center = (contents.bounds_min + contents.bounds_max) / 2.0;
  if (glm::length(center) > kFarAway * glm::distance(contents.bounds_min, contents.bounds_max))
    origin_ = glm::round(center);
  std::vector<PlacedMesh> meshes = placeInstances(contents);
  if (cast) {
    posed_.pose(*cast, meshes);
    lights_.follow(*cast);
  }
  for (const PlacedMesh& placed : meshes)
    instances_[{.mesh = placed.mesh, .scale = static_cast<float>(placed.scale())}].push_back(placed);
}

void SceneCuts::shareCuts() {
  std::map<std::uint32_t, float> largest;
  for (const auto& [kind, placements] : instances_) largest[kind.mesh] = kind.scale;  // they are in rising order
  for (const auto& [kind, placements] : std::exchange(instances_, {})) {
    // A clip may show what is scaled to nothing at rest.
    const float scale = largest[kind.mesh] == 0.0F ? 1.0F : largest[kind.mesh];
    std::vector<PlacedMesh>& all = instances_[{.mesh = kind.mesh, .scale = scale}];
    all.insert(all.end(), placements.begin(), placements.end());
  }
}

SceneCuts::Size SceneCuts::measure(double max_error) const {
  Size size;
  for (const auto& [kind, placements] : instances_) {
    const MyrCutDesc desc = kind.cut(max_error);
    const auto cut = get<MyrCutInfo>(myrMeasureCut, asset_, &desc);
    size.triangles += cut.triangles * placements.size();
    size.unique_triangles += cut.triangles;
    size.error = std::max(size.error, cut.error * kind.scale);
  }
  return size;
}

double SceneCuts::errorWithin(std::uint64_t triangles) const {
  // Floats that are not negative are in the order of their bits, so this bisects over all of them.
  std::uint32_t least = 0;
  auto most = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::max());
  while (least < most) {
    const std::uint32_t middle = least + ((most - least) / 2);
    if (measure(std::bit_cast<float>(middle)).triangles <= triangles) {
      most = middle;
    } else {
      least = middle + 1;
    }
  }
  return std::bit_cast<float>(least);
}

WorldMesh SceneCuts::extract(double max_error) const {
  WorldMesh mesh{.origin = origin_, .finest_step = std::numeric_limits<double>::max(), .lights = lights_.all()};
  ScaledMaterials materials(myrGetAssetContents(asset_));
  for (const auto& [kind, placements] : instances_) {
    const MyrCutDesc desc = kind.cut(max_error);
    const myriad::Cut cut(get<MyrCut*>(myrExtractCut, asset_, &desc));
    const MeshView view(get<MyrTriangleMesh>(myrGetCutMesh, cut.get()));
    for (const PlacedMesh& placed : placements) {
      append(mesh, DeformedMesh(view, placed).view(), placed.transform);
      const auto scale = static_cast<float>(placed.scale());
      for (const std::uint32_t material : view.materials) mesh.materials.push_back(materials.numberOf(material, scale));
    }
    const double step = get<MyrMeshInfo>(myrGetMeshInfo, asset_, kind.mesh).grid_step * kind.scale;
    if (step > 0.0) mesh.finest_step = std::min(mesh.finest_step, step);
  }
  mesh.scaled_materials = materials.all();
  return mesh;
}

std::vector<MyrCutDesc> SceneCuts::cuts(double max_error) const {
  std::vector<MyrCutDesc> all;
  all.reserve(instances_.size());
  for (const auto& [kind, placements] : instances_) all.push_back(kind.cut(max_error));
  return all;
}

}  // namespace app
