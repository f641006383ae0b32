#include "import/fbx/surface.h"

#include <map>

#include "import/mesh_parts.h"

namespace myr::import::fbx {
namespace {

/// About what a corner takes on its way to a mesh.
constexpr std::uint64_t kBytesPerCorner = 32;

void readPolygons(const Document& document, const Object& geometry, Surface& surface) {
  surface.points = document.array<glm::dvec3>(geometry.child("Vertices"));
  for (glm::dvec3& point : surface.points) point *= document.unit();

  const auto indices = document.array<std::int32_t>(geometry.child("PolygonVertexIndex"));
  checkMeshSize(std::max(indices.size(), surface.points.size()), 0);
  document.job().unpack(indices.size(), kBytesPerCorner);
  checkData(indices.empty() || indices.back() < 0, "its last polygon does not end");
  surface.corner_points.reserve(indices.size());
  for (const std::int32_t index : indices) {
    // The last corner of a polygon has its bits inverted.
    const auto point = static_cast<std::uint32_t>(index < 0 ? -(index + 1) : index);
    checkData(point < surface.points.size(), "index {} is outside its Vertices, of which there are {}", point,
              surface.points.size());
    surface.corner_points.push_back(point);
    if (index < 0) surface.polygon_starts.push_back(static_cast<std::uint32_t>(surface.corner_points.size()));
  }
}

template <typename T>
Layer<T> readLayer(const Document& document, const Surface& surface, const Record& record, std::string_view values,
                   std::string_view indices = "") {
  const std::string_view mapping = record.child("MappingInformationType").text();
  if (!record || mapping == "NoMappingInformation" || mapping == "ByEdge") return {};
  Layer<T> layer{.values = document.array<T>(record.child(values))};
  if (layer.empty()) return {};
  if (!indices.empty() && record.child("ReferenceInformationType").text() != "Direct") {
    layer.indices = document.array<std::int32_t>(record.child(indices));
  }

  std::size_t needed = 1;
  if (mapping == "ByPolygonVertex") {
    layer.key = &Corner::number;
    needed = surface.corner_points.size();
  } else if (mapping == "ByPolygon") {
    layer.key = &Corner::polygon;
    needed = surface.polygonCount();
  } else if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") {
    layer.key = &Corner::point;
    needed = surface.points.size();
  }
  const bool fits = layer.indices.empty() ? layer.values.size() >= needed
                                          : layer.indices.size() >= needed &&
                                                std::cmp_less(std::ranges::max(layer.indices), layer.values.size());
  if (fits && (layer.key != nullptr || mapping == "AllSame" || layer.values.size() == 1)) return layer;
  document.job().skip(formatted("layers of {} that do not fit their mesh", values), 1);
  return {};
}

void readUvSets(const Document& document, const Object& geometry, Surface& surface) {
  std::multimap<double, const Record*> by_number;
  for (const Record& record : geometry.record->children) {
    if (record.name == "LayerElementUV") by_number.emplace(std::max(0.0, record.number(0.0)), &record);
  }
  for (const auto& [number, record] : by_number) {
    // The first two are kept for hosts, whether or not a map lies on them.
    const std::string_view name = record->child("Name").text();
    if (surface.uv_sets.size() >= 2 && (name.empty() || !document.usesUvSet(name))) continue;
    if (surface.uv_sets.size() == kMaxUvSets) {
      document.job().skip(formatted("sets of UVs after the first {}", kMaxUvSets), 1);
    } else if (auto uvs = readLayer<glm::vec2>(document, surface, *record, "UV", "UVIndex"); !uvs.empty()) {
      surface.uv_sets.push_back(std::move(uvs));
      surface.uv_names.push_back(name);
    }
  }
}

void readSlots(const Document& document, const Object& geometry, Surface& surface) {
  const auto materials =
      readLayer<std::int32_t>(document, surface, geometry.child("LayerElementMaterial"), "Materials");
  std::array<Layer<std::int32_t>, kOldTextureLayers.size()> textures;
  for (std::size_t i = 0; document.isOld() && i < textures.size(); ++i) {
    textures[i] = readLayer<std::int32_t>(document, surface, geometry.child(kOldTextureLayers[i].first), "TextureId");
  }

  std::map<Slots, std::uint32_t> numbers;
  surface.polygon_slots.resize(surface.polygonCount());
  for (std::uint32_t polygon = 0; polygon < surface.polygonCount(); ++polygon) {
    const std::uint32_t first = surface.polygon_starts[polygon];
    const Corner corner{.number = first, .polygon = polygon, .point = surface.corner_points[first]};
    Slots slots{.material = materials.empty() ? 0 : materials.at(corner)};
    for (std::size_t i = 0; i < textures.size(); ++i) {
      slots.textures[i] = textures[i].empty() ? -1 : textures[i].at(corner);
    }
    const auto [entry, is_new] = numbers.try_emplace(slots, static_cast<std::uint32_t>(numbers.size()));
    if (is_new) surface.slots.push_back(slots);
    surface.polygon_slots[polygon] = entry->second;
    if (numbers.size() > kMaxMaterials) {
      fail(ErrorCode::kUnsupported, "it has more than {} materials, which is the limit", kMaxMaterials);
    }
  }
}

}  // namespace

Surface readSurface(const Document& document, const Object& geometry) {
  Surface surface;
  readPolygons(document, geometry, surface);
  if (surface.corner_points.empty()) return surface;
  const auto readVectors = [&](std::string_view layer, const std::string& values) {
    return readLayer<glm::vec3>(document, surface, geometry.child(layer), values, values + "Index");
  };
  surface.normals = readVectors("LayerElementNormal", "Normals");
  if (!surface.normals.empty() && geometry.child("LayerElementTangent") && geometry.child("LayerElementBinormal")) {
    surface.tangents = readVectors("LayerElementTangent", "Tangents");
    surface.bitangents = readVectors("LayerElementBinormal", "Binormals");
    if (surface.bitangents.empty()) surface.tangents = {};
  }
  surface.colors = readLayer<glm::vec4>(document, surface, geometry.child("LayerElementColor"), "Colors", "ColorIndex");
  surface.colors.missing = glm::vec4(1.0F);
  readUvSets(document, geometry, surface);
  readSlots(document, geometry, surface);
  return surface;
}

Layer<double> readNumberLayer(const Document& document, const Surface& surface, const Record& layer,
                              std::string_view values) {
  return readLayer<double>(document, surface, layer, values);
}

std::vector<std::pair<Edge, double>> readEdgeLayer(const Document& document, const Object& geometry,
                                                   const Surface& surface, const Record& layer,
                                                   std::string_view values) {
  if (layer.child("MappingInformationType").text() != "ByEdge") return {};
  const auto numbers = document.array<double>(layer.child(values));
  // An edge is named by the corner at which it starts.
  const auto starts = document.array<std::int32_t>(geometry.child("Edges"));
  const auto isCorner = [&](std::int32_t start) {
    return start >= 0 && std::cmp_less(start, surface.corner_points.size());
  };
  if (numbers.size() < starts.size() || !std::ranges::all_of(starts, isCorner)) {
    document.job().skip(formatted("layers of {} that do not fit their mesh", values), 1);
    return {};
  }
  std::vector<std::pair<Edge, double>> edges;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const auto start = static_cast<std::uint32_t>(starts[i]);
    const auto next_polygon = std::ranges::upper_bound(surface.polygon_starts, start);
    const std::uint32_t end = start + 1 < *next_polygon ? start + 1 : *std::prev(next_polygon);
    edges.emplace_back(edgeBetween(surface.corner_points[start], surface.corner_points[end]), numbers[i]);
  }
  return edges;
}

}  // namespace myr::import::fbx
