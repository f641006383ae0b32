// The body of a PLY file: vertices, faces and triangle strips. Other elements and properties are read past.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/error.h"
#include "import/mesh_parts.h"
#include "import/ply_header.h"
#include "import/readers.h"
#include "import/text.h"

namespace myr::import {
namespace {

using ply::Type;

/// Reads the body value by value, in any of its encodings.
class Values {
 public:
  explicit Values(const ply::Header& header)
      : encoding_(header.encoding), bytes_(header.body), text_(asText(header.body)) {}

  double next(Type type) {
    if (encoding_ == ply::Encoding::kText) return text_.number();
    switch (type) {
      case Type::kInt8:
        return binary<std::int8_t>();
      case Type::kUint8:
        return binary<std::uint8_t>();
      case Type::kInt16:
        return binary<std::int16_t>();
      case Type::kUint16:
        return binary<std::uint16_t>();
      case Type::kInt32:
        return binary<std::int32_t>();
      case Type::kUint32:
        return binary<std::uint32_t>();
      case Type::kFloat:
        return binary<float>();
      case Type::kDouble:
        break;
    }
    return binary<double>();
  }

  /// Reads a property: one value, or a list.
  void next(const ply::Property& property, std::vector<double>& values) {
    const double count = property.count_type ? next(*property.count_type) : 1.0;
    checkData(count >= 0.0 && count <= static_cast<double>(bytes_.size()),
              "the file is truncated, or a list is corrupt");
    values.clear();
    while (values.size() < static_cast<std::size_t>(count)) values.push_back(next(property.type));
  }

 private:
  template <typename T>
  T binary() {
    std::array<std::byte, sizeof(T)> bytes{};
    checkData(bytes_.size() >= bytes.size(), "the file is truncated");
    std::ranges::copy(bytes_.first(bytes.size()), bytes.begin());
    bytes_ = bytes_.subspan(bytes.size());
    if (encoding_ == ply::Encoding::kBigEndian) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
  }

  ply::Encoding encoding_;
  ByteSpan bytes_;
  Scanner text_;
};

enum Field : std::uint8_t { kX, kY, kZ, kNx, kNy, kNz, kU, kV, kRed, kGreen, kBlue, kAlpha, kUnused };

Field fieldOf(const ply::Property& property) {
  constexpr auto kFields = std::to_array<std::pair<std::string_view, Field>>({
      {"x", kX},         {"y", kY},
      {"z", kZ},         {"nx", kNx},
      {"ny", kNy},       {"nz", kNz},
      {"u", kU},         {"s", kU},
      {"texture_u", kU}, {"v", kV},
      {"t", kV},         {"texture_v", kV},
      {"red", kRed},     {"diffuse_red", kRed},
      {"green", kGreen}, {"diffuse_green", kGreen},
      {"blue", kBlue},   {"diffuse_blue", kBlue},
      {"alpha", kAlpha},
  });
  for (const auto& [name, field] : kFields) {
    if (name == property.name && !property.count_type) return field;
  }
  return kUnused;
}

/// The value of a colour channel at full strength.
double fullScale(Type type) {
  if (type == Type::kFloat || type == Type::kDouble) return 1.0;
  return type == Type::kUint16 ? 65535.0 : 255.0;
}

void readVertices(const ply::Element& element, Values& values, TriangleMesh& mesh) {
  std::vector<Field> fields(element.properties.size());
  std::ranges::transform(element.properties, fields.begin(), fieldOf);
  const auto has = [&](Field field) { return std::ranges::find(fields, field) != fields.end(); };
  checkData(has(kX) && has(kY) && has(kZ), "its vertices have no x, y and z");
  const bool has_normals = has(kNx);
  const bool has_uvs = has(kU) && has(kV);
  const bool has_colors = has(kRed);

  std::array<double, kUnused> row{};
  row[kAlpha] = 1.0;
  std::vector<double> ignored;
  for (std::uint64_t vertex = 0; vertex < element.count; ++vertex) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const ply::Property& property = element.properties[i];
      if (fields[i] == kUnused) {
        values.next(property, ignored);
      } else {
        row[fields[i]] = values.next(property.type) / (fields[i] >= kRed ? fullScale(property.type) : 1.0);
      }
    }
    addPosition(mesh, {row[kX], row[kY], row[kZ]});
    if (has_normals) mesh.normals.emplace_back(row[kNx], row[kNy], row[kNz]);
    if (has_uvs) mesh.uvs.emplace_back(row[kU], 1.0 - row[kV]);
    if (has_colors) mesh.colors.push_back(colorFromSrgb({row[kRed], row[kGreen], row[kBlue], row[kAlpha]}));
  }
}

/// Polygons or strips, kept until the vertices have been read too.
struct IndexLists {
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> sizes;

  /// In a list of strips, -1 starts the next strip.
  void add(std::span<const double> list, bool strips, std::uint64_t vertex_count) {
    sizes.push_back(0);
    for (const double index : list) {
      if (strips && index == -1.0) {
        sizes.push_back(0);
        continue;
      }
      checkData(index >= 0.0 && index < static_cast<double>(vertex_count) && index == std::floor(index),
                "a face names vertex {}, but there are {}", index, vertex_count);
      indices.push_back(static_cast<std::uint32_t>(index));
      ++sizes.back();
    }
  }

  void addTo(TriangleMesh& mesh, void (*add_one)(TriangleMesh&, std::span<const std::uint32_t>)) const {
    std::size_t first = 0;
    for (const std::uint32_t size : sizes) {
      add_one(mesh, std::span(indices).subspan(std::exchange(first, first + size), size));
    }
  }
};

}  // namespace

void readPly(ImportJob& job) {
  const ply::Header header = ply::parseHeader(job.bytes());
  const auto vertices = std::ranges::find(header.elements, "vertex", &ply::Element::name);
  checkData(vertices != header.elements.end(), "it has no vertices");

  Values values(header);
  TriangleMesh mesh;
  IndexLists polygons;
  IndexLists strips;
  std::vector<double> list;
  for (const ply::Element& element : header.elements) {
    if (&element == &*vertices) {
      readVertices(element, values, mesh);
      continue;
    }
    for (std::uint64_t row = 0; row < element.count && !element.properties.empty(); ++row) {
      for (const ply::Property& property : element.properties) {
        values.next(property, list);
        if (property.name != "vertex_indices" && property.name != "vertex_index") continue;
        if (element.name == "face") polygons.add(list, false, vertices->count);
        if (element.name == "tristrips") strips.add(list, true, vertices->count);
      }
    }
  }
  checkData(!polygons.sizes.empty() || !strips.sizes.empty(), "it is a point cloud: it has no faces");
  job.skip("faces with fewer than three corners", static_cast<std::size_t>(std::ranges::count_if(
                                                      polygons.sizes, [](std::uint32_t size) { return size < 3; })));
  polygons.addTo(mesh, addPolygon);
  strips.addTo(mesh, addStrip);
  job.addOnlyMesh(std::move(mesh));
}

}  // namespace myr::import
