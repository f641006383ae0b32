#include "import/ply/faces.h"

#include <algorithm>
#include <array>

#include "import/mesh_parts.h"
#include "import/polygon.h"

namespace myr::import::ply {

bool holdsFaces(const Element& element) {
  return element.count > 0 && (element.name == "face" || element.name == "tristrips");
}

FaceReader::FaceReader(ImportJob& job, Values& values, TriangleMesh& mesh, std::size_t texture_count)
    : job_(&job),
      values_(&values),
      mesh_(&mesh),
      vertex_count_(mesh.positions.size()),
      texture_count_(texture_count),
      has_vertex_uvs_(!mesh.uvs.empty()),
      has_vertex_colors_(!mesh.colors.empty()),
      dressed_(vertex_count_) {}

void FaceReader::read(const Element& element) {
  std::vector<Part> parts(element.properties.size());
  std::ranges::transform(element.properties, parts.begin(), [&](const Property& each) { return partOf(each); });
  checkData(std::ranges::count(parts, Part::kCorners) == 1, "its faces need one list of \"vertex_indices\"");
  are_strips_ = element.name == "tristrips";
  const bool has_color = !are_strips_ && std::ranges::count(parts, Part::kRed) > 0;
  if (has_color) mesh_->colors.resize(mesh_->positions.size(), glm::u8vec4(255));
  if (std::ranges::count(parts, Part::kUvs) > 0) mesh_->uvs.resize(mesh_->positions.size(), glm::vec2(0.0F));

  constexpr std::uint64_t kLeastTriangleBytes = 4;
  if (mesh_->triangles.empty()) {
    mesh_->triangles.reserve(std::min(element.count, job_->file().size() / kLeastTriangleBytes));
  }
  uvs_.clear();
  const bool are_bare = parts.size() == 1 && !are_strips_;
  for (std::uint64_t row = 0; row < element.count; ++row) {
    // The last row is always read in full, which gives all before it their material.
    if (are_bare)
      row += values_->nextTriangles(element.properties[0], element.count - row - 1, vertex_count_, mesh_->triangles);
    for (std::size_t i = 0; i < parts.size(); ++i) readPart(parts[i], element.properties[i]);
    const bool has_uvs = !are_strips_ && uvs_.size() == 2 * corners_.size();
    if (are_strips_) {
      addStripsRow();
    } else {
      addPolygonRow(has_uvs, has_color);
    }
    if (texture_count_ == 0 || mesh_->uvs.empty()) continue;
    const bool is_textured = (has_uvs || has_vertex_uvs_) && isWholeBelow(texture_, texture_count_);
    mesh_->materials.resize(mesh_->triangles.size(), is_textured ? static_cast<std::uint32_t>(texture_)
                                                                 : static_cast<std::uint32_t>(texture_count_));
  }
}

FaceReader::Part FaceReader::partOf(const Property& property) const {
  const std::string_view name = property.name;
  if (property.count_type) {
    if (name == "vertex_indices" || name == "vertex_index") return Part::kCorners;
    return name == "texcoord" ? Part::kUvs : Part::kUnused;
  }
  if (name == "texnumber") return Part::kTexture;
  constexpr std::array<std::string_view, 4> kChannels{"red", "green", "blue", "alpha"};
  const auto channel = static_cast<std::size_t>(std::ranges::find(kChannels, name) - kChannels.begin());
  return channel == kChannels.size() || has_vertex_colors_ ? Part::kUnused : static_cast<Part>(channel);
}

void FaceReader::readPart(Part part, const Property& property) {
  if (part == Part::kCorners) {
    corners_.clear();
    for (std::uint64_t left = values_->nextLength(property); left > 0; --left) {
      const double index = values_->next(property.type);
      const bool ends_strip = are_strips_ && index == -1.0;
      checkData(ends_strip || isWholeBelow(index, vertex_count_), "a face names vertex {}, but there are {}", index,
                vertex_count_);
      corners_.push_back(ends_strip ? kNone : static_cast<std::uint32_t>(index));
    }
  } else if (part == Part::kUvs) {
    uvs_.resize(values_->nextLength(property));
    for (float& number : uvs_) number = static_cast<float>(values_->next(property.type));
  } else if (part == Part::kTexture) {
    texture_ = values_->next(property.type);
  } else if (part == Part::kUnused) {
    values_->skip(property);
  } else {
    color_[static_cast<int>(part)] = static_cast<float>(values_->nextChannel(property.type));
  }
}

void FaceReader::addPolygonRow(bool has_uvs, bool has_color) {
  for (std::size_t i = 0; (has_uvs || has_color) && i < corners_.size(); ++i) {
    const glm::vec2 uv = has_uvs ? fromUpwardUv({uvs_[2 * i], uvs_[(2 * i) + 1]}) : glm::vec2(0.0F);
    const glm::u8vec4 color = colorFromSrgb(color_);
    std::uint32_t& corner = corners_[i];
    const bool differs = (has_uvs && mesh_->uvs[corner] != uv) || (has_color && mesh_->colors[corner] != color);
    if (!dressed_[corner]) {
      dressed_[corner] = true;
    } else if (differs) {
      corner = copyVertex(*mesh_, corner);
    }
    if (has_uvs) mesh_->uvs[corner] = uv;
    if (has_color) mesh_->colors[corner] = color;
  }
  addPolygon(*job_, *mesh_, corners_);
}

void FaceReader::addStripsRow() {
  for (std::span rest(corners_); !rest.empty();) {
    const auto length = static_cast<std::size_t>(std::ranges::find(rest, kNone) - rest.begin());
    addStrip(*mesh_, rest.first(length));
    rest = rest.subspan(std::min(length + 1, rest.size()));
  }
}

}  // namespace myr::import::ply
