// The body of a PLY file: vertices, faces and triangle strips. Other elements and properties are read past.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "core/error.h"
#include "import/mesh_parts.h"
#include "import/ply_header.h"
#include "import/polygon.h"
#include "import/readers.h"
#include "import/text.h"

namespace myr::import {
namespace {

using ply::Type;

bool isWholeBelow(double number, std::uint64_t limit) {
  return number >= 0.0 && number < static_cast<double>(limit) &&
         static_cast<double>(static_cast<std::int64_t>(number)) == number;
}

/// Reads the body value by value, in any of its encodings.
class Values {
 public:
  Values(FileStream& stream, ply::Encoding encoding) : stream_(&stream), encoding_(encoding) {}

  double next(Type type) {
    if (encoding_ == ply::Encoding::kText) return parseNumber(stream_->word());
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

  /// How many values a property has: one, or the length of its list, which this reads.
  std::uint64_t nextLength(const ply::Property& property) {
    if (!property.count_type) return 1;
    const double length = next(*property.count_type);
    checkData(isWholeBelow(length, stream_->remaining() + 1), "the file is truncated or corrupt: a list has {} values",
              length);
    return static_cast<std::uint64_t>(length);
  }

  void skip(const ply::Property& property) {
    for (std::uint64_t left = nextLength(property); left > 0; --left) next(property.type);
  }

  void skip(const ply::Element& element) {
    for (std::uint64_t row = 0; row < element.count && !element.properties.empty(); ++row) {
      for (const ply::Property& property : element.properties) skip(property);
    }
  }

 private:
  template <typename T>
  T binary() {
    std::array<std::byte, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), stream_->take(bytes.size()).data(), bytes.size());
    if (encoding_ == ply::Encoding::kBigEndian) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
  }

  FileStream* stream_;
  ply::Encoding encoding_;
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
  const bool has_normals = has(kNx) && has(kNy) && has(kNz);
  const bool has_uvs = has(kU) && has(kV);
  const bool has_colors = has(kRed);

  checkMeshSize(element.count, 0);
  mesh.positions.reserve(element.count);
  mesh.normals.reserve(has_normals ? element.count : 0);
  mesh.uvs.reserve(has_uvs ? element.count : 0);
  mesh.colors.reserve(has_colors ? element.count : 0);

  Localizer localize;
  std::array<double, kUnused> row{};
  row[kAlpha] = 1.0;
  for (std::uint64_t vertex = 0; vertex < element.count; ++vertex) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const ply::Property& property = element.properties[i];
      if (fields[i] == kUnused) {
        values.skip(property);
      } else {
        row[fields[i]] = values.next(property.type) / (fields[i] >= kRed ? fullScale(property.type) : 1.0);
      }
    }
    mesh.positions.push_back(localize(mesh, {row[kX], row[kY], row[kZ]}));
    if (has_normals) mesh.normals.emplace_back(row[kNx], row[kNy], row[kNz]);
    if (has_uvs) mesh.uvs.emplace_back(row[kU], 1.0 - row[kV]);
    if (has_colors) mesh.colors.push_back(colorFromSrgb({row[kRed], row[kGreen], row[kBlue], row[kAlpha]}));
  }
}

/// Null unless the element holds polygons or strips.
const ply::Property* findIndices(const ply::Element& element) {
  if (element.count == 0 || (element.name != "face" && element.name != "tristrips")) return nullptr;
  for (const ply::Property& property : element.properties) {
    if (property.name == "vertex_indices" || property.name == "vertex_index") return &property;
  }
  return nullptr;
}

class FaceReader {
 public:
  FaceReader(ImportJob& job, Values& values, TriangleMesh& mesh) : job_(&job), values_(&values), mesh_(&mesh) {}

  void read(const ply::Element& element) {
    const ply::Property* indices = findIndices(element);
    const bool are_strips = element.name == "tristrips";
    constexpr std::uint64_t kLeastTriangleBytes = 4;
    if (mesh_->triangles.empty()) {
      mesh_->triangles.reserve(std::min(element.count, job_->file().size() / kLeastTriangleBytes));
    }
    for (std::uint64_t row = 0; row < element.count; ++row) {
      for (const ply::Property& property : element.properties) {
        if (&property == indices) {
          readList(property, are_strips);
        } else {
          values_->skip(property);
        }
      }
    }
  }

 private:
  /// In a list of strips, -1 starts the next strip.
  void readList(const ply::Property& property, bool are_strips) {
    corners_.clear();
    for (std::uint64_t left = values_->nextLength(property); left > 0; --left) {
      const double index = values_->next(property.type);
      if (are_strips && index == -1.0) {
        addStrip(*mesh_, corners_);
        corners_.clear();
        continue;
      }
      checkData(isWholeBelow(index, mesh_->positions.size()), "a face names vertex {}, but there are {}", index,
                mesh_->positions.size());
      corners_.push_back(static_cast<std::uint32_t>(index));
    }
    if (are_strips) {
      addStrip(*mesh_, corners_);
    } else {
      addPolygon(*job_, *mesh_, corners_);
    }
  }

  ImportJob* job_;
  Values* values_;
  TriangleMesh* mesh_;
  std::vector<std::uint32_t> corners_;
};

}  // namespace

void readPly(ImportJob& job) {
  FileStream stream(job.file());
  const ply::Header header = ply::readHeader(stream);
  const auto vertices = std::ranges::find(header.elements, "vertex", &ply::Element::name);
  checkData(vertices != header.elements.end(), "it has no vertices");
  checkData(std::ranges::any_of(header.elements, findIndices), "it is a point cloud: it has no faces");
  job.skip("textures of PLY", header.texture_files);

  // Faces need their vertices, which a file may put after them.
  Values values(stream, header.encoding);
  TriangleMesh mesh;
  const std::uint64_t body = stream.position();
  for (const ply::Element& element : std::span(header.elements.begin(), vertices)) values.skip(element);
  readVertices(*vertices, values, mesh);
  const std::uint64_t after_vertices = stream.position();

  stream.seek(body);
  FaceReader faces(job, values, mesh);
  for (const ply::Element& element : header.elements) {
    if (&element == &*vertices) {
      stream.seek(after_vertices);
    } else if (findIndices(element) != nullptr) {
      faces.read(element);
    } else {
      values.skip(element);
      if (element.name == "edge") job.skip("points and lines", element.count);
    }
  }
  constexpr std::size_t kMostPadding = 4096;
  if (!trimmed(stream.peek(kMostPadding)).empty())
    job.skip("bytes beyond the counts in its header", stream.remaining());
  job.addOnlyMesh(std::move(mesh));
}

}  // namespace myr::import
