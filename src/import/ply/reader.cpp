// PLY, with the textures and face colours that MeshLab and photogrammetry programs write. Other elements and properties
// are read past.
#include <algorithm>
#include <array>
#include <utility>

#include "core/error.h"
#include "import/classic_maps.h"
#include "import/mesh_parts.h"
#include "import/ply/faces.h"
#include "import/readers.h"

namespace myr::import {
namespace {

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

void readVertices(const ply::Element& element, ply::Values& values, TriangleMesh& mesh) {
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
        row[fields[i]] = fields[i] >= kRed ? values.nextChannel(property.type) : values.next(property.type);
      }
    }
    mesh.positions.push_back(localize(mesh, {row[kX], row[kY], row[kZ]}));
    if (has_normals) mesh.normals.emplace_back(row[kNx], row[kNy], row[kNz]);
    if (has_uvs) mesh.uvs.push_back(fromUpwardUv({row[kU], row[kV]}));
    if (has_colors) mesh.colors.push_back(colorFromSrgb({row[kRed], row[kGreen], row[kBlue], row[kAlpha]}));
  }
}

/// A material for each texture, and then a plain one.
void addMaterials(ImportJob& job, std::span<const std::string> textures, TriangleMesh& mesh) {
  std::vector<Material>& materials = job.source().scene.materials;
  ImageLibrary images(job);
  for (const std::string& path : textures) {
    applyClassicMaps(job, images, {.color = {.path = path}}, materials.emplace_back(Material{.name = path}));
  }
  materials.emplace_back();
  const auto isMapped = [](const Material& material) { return material.maps[kBaseColorMap].image != kNone; };
  // A scan that has both holds the same picture in each, and their product would be too dark.
  if (std::ranges::all_of(mesh.materials, [&](std::uint32_t each) { return isMapped(materials[each]); })) {
    mesh.colors = {};
  }
  for (Material& material : materials) {
    if (isMapped(material) || !mesh.colors.empty()) material.base_color = glm::vec4(1.0F);
  }
}

}  // namespace

void readPly(ImportJob& job) {
  FileStream stream(job.file());
  const ply::Header header = ply::readHeader(stream);
  const auto vertices = std::ranges::find(header.elements, "vertex", &ply::Element::name);
  checkData(vertices != header.elements.end(), "it has no vertices");
  checkData(std::ranges::any_of(header.elements, ply::holdsFaces), "it is a point cloud: it has no faces");

  // Faces need their vertices, which a file may put after them.
  ply::Values values(stream, header.encoding);
  TriangleMesh mesh;
  const std::uint64_t body = stream.position();
  for (const ply::Element& element : std::span(header.elements.begin(), vertices)) values.skip(element);
  readVertices(*vertices, values, mesh);
  const std::uint64_t after_vertices = stream.position();

  stream.seek(body);
  ply::FaceReader faces(job, values, mesh, header.textures.size());
  for (const ply::Element& element : header.elements) {
    if (&element == &*vertices) {
      stream.seek(after_vertices);
    } else if (ply::holdsFaces(element)) {
      faces.read(element);
    } else {
      values.skip(element);
      if (element.name == "edge") job.skip("points and lines", element.count);
    }
  }
  constexpr std::size_t kMostPadding = 4096;
  if (!trimmed(stream.peek(kMostPadding)).empty())
    job.skip("bytes beyond the counts in its header", stream.remaining());
  if (mesh.materials.empty()) {
    job.skip("textures that no UVs use", header.textures.size());
  } else {
    addMaterials(job, header.textures, mesh);
  }
  job.addOnlyMesh(std::move(mesh));
}

}  // namespace myr::import
