#include "import/gltf/primitive.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/error.h"
#include "import/gltf/draco.h"
#include "import/mesh_parts.h"

namespace myr::import::gltf {
namespace {

constexpr std::uint64_t kTriangles = 4;
constexpr std::uint64_t kStrip = 5;
constexpr std::uint64_t kFan = 6;

void checkIndices(std::span<const std::uint32_t> indices, std::uint64_t vertex_count) {
  for (const std::uint32_t index : indices) {
    checkData(index < vertex_count, "a triangle names vertex {}, but there are {}", index, vertex_count);
  }
}

/// The vertices that `indices` use, rising. They become indices into those.
std::vector<std::uint32_t> pickUsed(std::span<std::uint32_t> indices) {
  std::vector<std::uint32_t> used(indices.begin(), indices.end());
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  for (std::uint32_t& index : indices)
    index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
  return used;
}

void addTriangles(TriangleMesh& mesh, std::span<const std::uint32_t> indices, std::uint64_t mode) {
  checkIndices(indices, mesh.positions.size());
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

using AttributeReader = std::function<Floats(std::string_view name, std::size_t least_width)>;

/// Every set of JOINTS_n and WEIGHTS_n, side by side.
void readInfluences(ImportJob& job, const Json& attributes, const AttributeReader& read, MeshDeformation& deformation) {
  constexpr std::uint32_t kMaxSets = 16;
  const auto nameOf = [](const char* kind, std::uint32_t set) { return formatted("{}_{}", kind, set); };
  std::uint32_t sets = 0;
  while (sets < kMaxSets && attributes[nameOf("JOINTS", sets)] && attributes[nameOf("WEIGHTS", sets)]) ++sets;
  deformation.influences = 4 * sets;
  job.unpack(deformation.rows, deformation.influences * sizeof(float));
  deformation.joints.resize(deformation.rows * deformation.influences);
  deformation.weights.resize(deformation.joints.size());
  for (std::uint32_t set = 0; set < sets; ++set) {
    const std::vector<glm::vec4> joints = read(nameOf("JOINTS", set), 4).as<4>();
    const std::vector<glm::vec4> weights = read(nameOf("WEIGHTS", set), 4).as<4>();
    for (std::size_t i = 0; i < 4 * deformation.rows; ++i) {
      const float joint = joints[i / 4][static_cast<int>(i % 4)];
      checkData(joint >= 0.0F && joint <= std::numeric_limits<std::uint16_t>::max(), "{} is not a joint", joint);
      const std::size_t place = (i / 4 * deformation.influences) + (std::size_t{4} * set) + (i % 4);
      deformation.joints[place] = static_cast<std::uint16_t>(joint);
      deformation.weights[place] = weights[i / 4][static_cast<int>(i % 4)];
    }
  }
}

/// The changes that `targets` make to one attribute, each in turn.
std::vector<glm::vec3> readChanges(Document& document, std::span<const Json> targets, std::string_view name,
                                   std::size_t rows, const Picks& picks) {
  std::vector<glm::vec3> all;
  for (const Json& target : targets) {
    if (!target[name]) document.job().unpack(rows, sizeof(glm::vec3));
    const std::vector<glm::vec3> changes =
        target[name] ? readFloats(document, target[name], 3, picks).as<3>() : std::vector(rows, glm::vec3(0.0F));
    checkData(changes.size() == rows, "a morph target and its primitive differ in count");
    all.insert(all.end(), changes.begin(), changes.end());
  }
  return all;
}

void readTargets(Document& document, std::span<const Json> targets, const Picks& picks, TriangleMesh& mesh) {
  if (targets.size() > kMaxMorphTargets) {
    fail(ErrorCode::kUnsupported, "it has {} morph targets; the limit is {}", targets.size(), kMaxMorphTargets);
  }
  const auto changesMore = [](const Json& target) {
    return target["COLOR_0"] || target["TEXCOORD_0"] || target["TEXCOORD_1"];
  };
  document.job().skip("morphs of colours or UVs",
                      static_cast<std::size_t>(std::ranges::count_if(targets, changesMore)));
  MeshDeformation& deformation = mesh.deformation;
  deformation.morph_count = static_cast<std::uint32_t>(targets.size());
  deformation.morph_positions = readChanges(document, targets, "POSITION", deformation.rows, picks);
  if (!mesh.normals.empty() &&
      std::ranges::any_of(targets, [](const Json& target) { return bool{target["NORMAL"]}; })) {
    deformation.morph_normals = readChanges(document, targets, "NORMAL", deformation.rows, picks);
  }
}

TriangleMesh readVertices(Document& document, const Json& primitive, const MoreTexcoords& texcoords,
                          const DracoPrimitive* draco, const Picks& picks) {
  TriangleMesh mesh;
  const Json attributes = primitive["attributes"];
  const auto read = [&](std::string_view name, std::size_t least_width) {
    const Json index = attributes[name];
    if (!index) return Floats{};
    std::optional<Floats> decoded = draco != nullptr ? draco->attribute(name, document.accessor(index)) : std::nullopt;
    Floats floats = decoded ? std::move(*decoded) : readFloats(document, index, least_width, picks);
    checkData(name == "POSITION" || floats.size() == mesh.positions.size(), "{} and POSITION differ in count", name);
    return floats;
  };
  mesh.positions = read("POSITION", 3).as<3>();
  mesh.normals = read("NORMAL", 3).as<3>();
  mesh.uvs = read("TEXCOORD_0", 2).as<2>();
  mesh.second_uvs = read("TEXCOORD_1", 2).as<2>();
  std::ranges::transform(texcoords, mesh.more_uvs.begin(), [&](std::uint64_t number) {
    return number == 0 ? std::vector<glm::vec2>() : read(formatted("TEXCOORD_{}", number), 2).as<2>();
  });
  if (!mesh.normals.empty()) mesh.tangents = read("TANGENT", 3).as<4>();
  for (const glm::vec4& color : read("COLOR_0", 3).as<4>()) mesh.colors.push_back(colorFromLinear(color));
  mesh.deformation.rows = mesh.positions.size();
  readInfluences(document.job(), attributes, read, mesh.deformation);
  readTargets(document, primitive["targets"].items(), picks, mesh);
  return mesh;
}

TriangleMesh readIndexed(Document& document, const Json& primitive, const MoreTexcoords& texcoords,
                         std::uint64_t mode) {
  std::vector<std::uint32_t> indices = readIndices(document, primitive["indices"]);
  const std::uint64_t vertex_count = document.accessor(primitive["attributes"]["POSITION"])["count"].count();
  checkIndices(indices, vertex_count);
  // Some exporters give thousands of primitives one set of vertices, of which each uses a few.
  const bool uses_few = indices.size() < vertex_count;
  const std::vector<std::uint32_t> used = uses_few ? pickUsed(indices) : std::vector<std::uint32_t>();
  TriangleMesh mesh = readVertices(document, primitive, texcoords, nullptr, uses_few ? Picks(used) : std::nullopt);
  addTriangles(mesh, indices, mode);
  return mesh;
}

}  // namespace

TriangleMesh readPrimitive(ImportJob& job, Document& document, const Json& primitive, const MoreTexcoords& texcoords) {
  const std::uint64_t mode = primitive["mode"].count(kTriangles);
  checkData(mode <= kFan, "{} is not a primitive mode", mode);
  if (mode < kTriangles || !primitive["attributes"]["POSITION"]) {
    job.skip(mode < kTriangles ? "primitives of points or lines" : "primitives without positions", 1);
    return {};
  }
  if (const Json extension = primitive["extensions"]["KHR_draco_mesh_compression"]) {
    const DracoPrimitive draco(document, extension);
    TriangleMesh mesh = readVertices(document, primitive, texcoords, &draco, {});
    addTriangles(mesh, draco.indices(), kTriangles);
    return mesh;
  }
  if (primitive["indices"]) return readIndexed(document, primitive, texcoords, mode);
  TriangleMesh mesh = readVertices(document, primitive, texcoords, nullptr, {});
  std::vector<std::uint32_t> in_order(mesh.positions.size());
  std::iota(in_order.begin(), in_order.end(), 0);
  addTriangles(mesh, in_order, mode);
  return mesh;
}

}  // namespace myr::import::gltf
