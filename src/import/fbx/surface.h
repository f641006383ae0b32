// A geometry as its tool holds it: polygons over shared points, with attributes in layers.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <span>
#include <string_view>
#include <vector>

#include "import/fbx/document.h"

namespace myr::import::fbx {

struct Corner {
  std::uint32_t number = 0;
  std::uint32_t polygon = 0;
  std::uint32_t point = 0;
};

/// An attribute: a value for each corner, polygon or point, or one for all. It has every value that it is asked for.
template <typename T>
struct Layer {
  std::vector<T> values;
  std::vector<std::int32_t> indices;  ///< Into the values; none if they are in order. A negative one means no value.
  std::uint32_t Corner::* key = nullptr;  ///< Null if all have the same.
  T missing{0};

  [[nodiscard]] bool empty() const { return values.empty(); }
  [[nodiscard]] T at(const Corner& corner) const {
    const std::uint32_t place = key == nullptr ? 0 : corner.*key;
    if (indices.empty()) return values[place];
    return indices[place] < 0 ? missing : values[static_cast<std::size_t>(indices[place])];
  }
};

/// Version 6 gives textures to polygons, not to materials. These are its layers, and the properties that they stand
/// for.
constexpr auto kOldTextureLayers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"LayerElementTexture", "DiffuseColor"},
    {"LayerElementTransparentTextures", "TransparentColor"},
    {"LayerElementNormalMapTextures", "NormalMap"},
    {"LayerElementBumpTextures", "Bump"},
    {"LayerElementEmissive_Textures", "EmissiveColor"},
});

/// What a polygon wears, by place among the materials and the textures of the model that shows it.
struct Slots {
  std::int32_t material = 0;
  std::array<std::int32_t, kOldTextureLayers.size()> textures{};  ///< Negative for none.

  auto operator<=>(const Slots&) const = default;
};

/// Its two points, the lower first.
using Edge = std::pair<std::uint32_t, std::uint32_t>;

inline Edge edgeBetween(std::uint32_t a, std::uint32_t b) { return {std::min(a, b), std::max(a, b)}; }

struct Surface {
  std::vector<glm::dvec3> points;  ///< In metres.
  std::vector<std::uint32_t> corner_points;
  std::vector<std::uint32_t> polygon_starts{0};  ///< Each polygon's first corner, and then the count of corners.

  std::vector<Slots> slots;                  ///< Each once.
  std::vector<std::uint32_t> polygon_slots;  ///< Into those.
  Layer<glm::vec3> normals;
  Layer<glm::vec3> tangents;
  Layer<glm::vec3> bitangents;
  Layer<glm::vec4> colors;
  std::vector<Layer<glm::vec2>> uv_sets;
  std::vector<std::string_view> uv_names;
  MeshDeformation deformation;  ///< A row for each point.

  [[nodiscard]] std::uint32_t polygonCount() const { return static_cast<std::uint32_t>(polygon_starts.size() - 1); }

  /// Calls `visit` with each corner of a polygon, and the one that follows it.
  template <typename Visit>
  void forEachSide(std::uint32_t polygon, const Visit& visit) const {
    const std::uint32_t begin = polygon_starts[polygon];
    const std::uint32_t end = polygon_starts[polygon + 1];
    for (std::uint32_t i = begin; i < end; ++i) {
      const std::uint32_t next = i + 1 < end ? i + 1 : begin;
      visit(Corner{i, polygon, corner_points[i]}, Corner{next, polygon, corner_points[next]});
    }
  }
};

/// All but its deformation. A layer that does not fit the polygons is left out, with a warning.
Surface readSurface(const Document& document, const Object& geometry);

/// For the layers that a Surface does not hold. `values` names the array in `layer`.
Layer<double> readNumberLayer(const Document& document, const Surface& surface, const Record& layer,
                              std::string_view values);
/// The same for a layer that has a value for each edge. It is empty if the layer is of another kind.
std::vector<std::pair<Edge, double>> readEdgeLayer(const Document& document, const Object& geometry,
                                                   const Surface& surface, const Record& layer,
                                                   std::string_view values);

}  // namespace myr::import::fbx
