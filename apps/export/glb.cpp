#include <glm/gtc/color_space.hpp>

#include <array>
#include <limits>
#include <map>

#include "common/failure.h"
#include "common/json.h"
#include "common/output_files.h"
#include "export/glb_materials.h"
#include "export/mesh_files.h"

namespace app {
namespace {

constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;
constexpr int kVertexTarget = 34962;
constexpr int kIndexTarget = 34963;

template <typename T>
Json toJson(const glm::vec<3, T>& vector) {
  return Json::array(std::array{vector.x, vector.y, vector.z});
}

/// The binary chunk, and the accessors into it.
struct Arrays {
  /// Returns the accessor's index. `accessor` may hold more keys already.
  template <typename T>
  std::size_t add(const std::vector<T>& values, int component, const char* type, Json accessor = Json::object()) {
    const bool is_indices = component == kUnsignedInt;
    accessors.push(accessor.set("bufferView", views.size())
                       .set("componentType", component)
                       .set("type", type)
                       .set("count", values.size() * (is_indices ? 3 : 1)));
    views.push(Json::object()
                   .set("buffer", 0)
                   .set("byteOffset", bytes.size())
                   .set("byteLength", values.size() * sizeof(T))
                   .set("target", is_indices ? kIndexTarget : kVertexTarget));
    appendBytes(bytes, values);
    return accessors.size() - 1;
  }

  /// Returns the view's index.
  std::size_t addFile(const std::string& file) {
    views.push(Json::object().set("buffer", 0).set("byteOffset", bytes.size()).set("byteLength", file.size()));
    bytes += file;
    bytes.resize((bytes.size() + 3) / 4 * 4);
    return views.size() - 1;
  }

  std::string bytes;
  Json views = Json::array();
  Json accessors = Json::array();
};

Json addAttributes(const WorldMesh& mesh, Arrays& arrays) {
  glm::vec3 least = mesh.positions.front();
  glm::vec3 most = least;
  for (const glm::vec3& position : mesh.positions) {
    least = glm::min(least, position);
    most = glm::max(most, position);
  }
  Json attributes = Json::object();
  const Json bounds = Json::object().set("min", toJson(glm::dvec3(least))).set("max", toJson(glm::dvec3(most)));
  attributes.set("POSITION", arrays.add(mesh.positions, kFloat, "VEC3", bounds));
  attributes.set("NORMAL", arrays.add(mesh.normals, kFloat, "VEC3"));
  for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) {
    attributes.set("TEXCOORD_" + std::to_string(set), arrays.add(mesh.uv_sets[set], kFloat, "VEC2"));
  }
  if (!mesh.tangents.empty()) attributes.set("TANGENT", arrays.add(mesh.tangents, kFloat, "VEC4"));
  if (!mesh.colors.empty()) {
    std::vector<glm::u16vec4> linear;
    linear.reserve(mesh.colors.size());
    for (const glm::vec4 color : mesh.colors) {
      linear.emplace_back(glm::round(65535.0F * glm::convertSRGBToLinear(color / 255.0F)));
    }
    attributes.set("COLOR_0", arrays.add(linear, kUnsignedShort, "VEC4", Json::object().set("normalized", true)));
  }
  return attributes;
}

std::string wrapInChunks(std::string json, const std::string& binary) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::size_t size = 28 + json.size() + binary.size();
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    throw Failure("that cut does not fit the 4 GiB of a .glb; write a .ply");
  }
  std::string bytes = "glTF";
  appendBytes(bytes, std::array{2U, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(json.size())});
  bytes += "JSON" + json;
  appendBytes(bytes, std::array{static_cast<std::uint32_t>(binary.size())});
  bytes.append("BIN\0", 4).append(binary);
  return bytes;
}

}  // namespace

std::string encodeGlb(const WorldMesh& mesh, const MyrAsset* asset) {
  Arrays arrays;
  const Json attributes = addAttributes(mesh, arrays);
  std::map<std::uint32_t, std::vector<glm::uvec3>> by_material;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) by_material[mesh.materials[i]].push_back(mesh.triangles[i]);

  Json primitives = Json::array();
  GlbMaterials materials(asset, static_cast<std::uint32_t>(mesh.uv_sets.size()));
  for (const auto& [material, triangles] : by_material) {
    primitives.push(Json::object()
                        .set("attributes", attributes)
                        .set("indices", arrays.add(triangles, kUnsignedInt, "SCALAR"))
                        .set("material", materials.add(material)));
  }
  Json images = Json::array();
  for (const auto& [name, png] : materials.images()) {
    images.push(Json::object().set("name", name).set("mimeType", "image/png").set("bufferView", arrays.addFile(png)));
  }

  const auto one = [](const Json& value) { return Json::array().push(value); };
  Json document = Json::object()
                      .set("asset", Json::object().set("version", "2.0").set("generator", "Myriad"))
                      .set("scene", 0)
                      .set("scenes", one(Json::object().set("nodes", one(0))))
                      .set("nodes", one(Json::object().set("mesh", 0).set("translation", toJson(mesh.origin))))
                      .set("meshes", one(Json::object().set("primitives", primitives)))
                      .set("accessors", arrays.accessors)
                      .set("bufferViews", arrays.views)
                      .set("buffers", one(Json::object().set("byteLength", arrays.bytes.size())));
  materials.describe(document);
  if (images.size() > 0) document.set("images", images);
  return wrapInChunks(document.compact(), arrays.bytes);
}

}  // namespace app
