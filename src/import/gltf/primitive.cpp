#include "import/gltf/primitive.h"

#include <numeric>

#include "core/error.h"
#include "import/gltf/draco.h"
#include "import/mesh_parts.h"

namespace myr::import::gltf {
namespace {

constexpr std::uint64_t kTriangles = 4;
constexpr std::uint64_t kStrip = 5;
constexpr std::uint64_t kFan = 6;

void addTriangles(TriangleMesh& mesh, std::span<const std::uint32_t> indices, std::uint64_t mode) {
  for (const std::uint32_t index : indices) {
    checkData(index < mesh.positions.size(), "a triangle names vertex {}, but there are {}", index,
              mesh.positions.size());
  }
  if (mode == kStrip) {
    addStrip(mesh, indices);
  } else if (mode == kFan) {
    for (std::size_t i = 2; i < indices.size(); ++i) {
      mesh.triangles.emplace_back(indices[i - 1], indices[i], indices[0]);
    }
  } else {
    checkData(indices.size() % 3 == 0, "it has {} indices, which is not a multiple of three", indices.size());
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      mesh.triangles.emplace_back(indices[i], indices[i + 1], indices[i + 2]);
    }
  }
}

}  // namespace

TriangleMesh readPrimitive(ImportJob& job, Document& document, const Json& primitive) {
  TriangleMesh mesh;
  const Json attributes = primitive["attributes"];
  const std::uint64_t mode = primitive["mode"].count(kTriangles);
  checkData(mode <= kFan, "{} is not a primitive mode", mode);
  if (mode < kTriangles || !attributes["POSITION"]) {
    job.skip(mode < kTriangles ? "primitives of points or lines" : "primitives without positions", 1);
    return mesh;
  }

  std::optional<DracoPrimitive> draco;
  if (const Json extension = primitive["extensions"]["KHR_draco_mesh_compression"]) draco.emplace(document, extension);
  const auto read = [&](std::string_view name, std::size_t least_width) {
    const Json index = attributes[name];
    if (!index) return Floats{};
    std::optional<Floats> decoded = draco ? draco->attribute(name, document.accessor(index)) : std::nullopt;
    Floats floats = decoded ? std::move(*decoded) : readFloats(document, index, least_width);
    checkData(name == "POSITION" || floats.size() == mesh.positions.size(), "{} and POSITION differ in count", name);
    return floats;
  };
  mesh.positions = read("POSITION", 3).as<3>();
  mesh.normals = read("NORMAL", 3).as<3>();
  mesh.uvs = read("TEXCOORD_0", 2).as<2>();
  mesh.second_uvs = read("TEXCOORD_1", 2).as<2>();
  if (!mesh.normals.empty()) mesh.tangents = read("TANGENT", 3).as<4>();
  for (const glm::vec4& color : read("COLOR_0", 3).as<4>()) mesh.colors.push_back(colorFromLinear(color));

  if (draco) {
    addTriangles(mesh, draco->indices(), kTriangles);
  } else if (primitive["indices"]) {
    addTriangles(mesh, readIndices(document, primitive["indices"]), mode);
  } else {
    std::vector<std::uint32_t> in_order(mesh.positions.size());
    std::iota(in_order.begin(), in_order.end(), 0);
    addTriangles(mesh, in_order, mode);
  }
  return mesh;
}

}  // namespace myr::import::gltf
