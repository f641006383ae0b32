// Wavefront OBJ. The whole file becomes one mesh: its objects and groups have no transforms, and often share borders.
#include <algorithm>
#include <optional>
#include <utility>

#include "core/error.h"
#include "import/file_stream.h"
#include "import/mesh_parts.h"
#include "import/mtl.h"
#include "import/normals.h"
#include "import/obj_colors.h"
#include "import/polygon.h"
#include "import/readers.h"
#include "import/recent_values.h"
#include "import/text.h"

namespace myr::import {
namespace {

/// About the least that a file takes for each vertex: its line, and those of two triangles.
constexpr std::size_t kBytesPerVertex = 80;
/// The smoothing group of `s off`.
constexpr std::uint32_t kFlat = 0;

/// An index from 1, or backward from the latest if negative.
std::uint32_t resolve(std::string_view word, std::size_t count, const char* what) {
  const std::int64_t written = parseInteger(word);
  const std::int64_t index = written < 0 ? static_cast<std::int64_t>(count) + written : written - 1;
  checkData(index >= 0 && std::cmp_less(index, count), "a face names {} {}, but there are {}", what, written, count);
  checkMeshSize(count, 0);
  return static_cast<std::uint32_t>(index);
}

/// Takes `text` up to the next slash.
std::string_view takeField(std::string_view& text) {
  const std::string_view field(text.begin(), std::ranges::find(text, '/'));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

class ObjReader {
 public:
  explicit ObjReader(ImportJob& job) : job_(&job), recent_(job.file().size() / kBytesPerVertex) {}

  void read() && {
    FileStream stream(job_->file());
    stream.skipByteOrderMark();
    std::size_t number = 0;
    std::string joined;
    try {
      while (stream.remaining() > 0) {
        ++number;
        const std::string_view line = stream.line();
        checkData(line.find('\0') == std::string_view::npos, "not an OBJ file: it is not UTF-8 text");
        if (isContinued(line)) {
          joined.append(line.substr(0, line.size() - 1)).push_back(' ');
        } else {
          readStatement(joined.empty() ? line : joined.append(line), stream.remaining() == 0);
          joined.clear();
        }
      }
      checkData(joined.empty(), "the file is truncated: its last line is continued");
    } catch (const Error& error) {
      fail(error.code(), "line {}: {}", number, error.what());
    }
    finish();
  }

 private:
  void readStatement(std::string_view line, bool is_last) {
    Scanner words(line);
    const std::string_view keyword = words.word();
    Scanner values(withoutComment(words.rest()));
    if (keyword == "v") readVertex(values);
    if (keyword == "vn" || keyword == "vt") readAttribute(keyword, values, is_last);
    if (keyword == "f" || keyword == "fo") readFace(values, is_last);
    if (keyword == "s" && !values.done()) readSmoothing(values.word());
    if (keyword == "#MRGB") colors_.addPolypaint(values.word(), listed_.positions.size());
    if (keyword == "l" || keyword == "p") job_->skip("points and lines", 1);
    if (keyword == "curv" || keyword == "surf") job_->skip("free-form curves and surfaces", 1);
    if (keyword == "call") job_->skip("calls of other OBJ files", 1);
    if (keyword == "mtllib" && library_names_.emplace(words.rest()).second) {
      readMaterialLibraries(*job_, words.line(), library_);
    }
    if (keyword == "usemtl") {
      material_name_ = words.line();
      material_ = kNone;
    }
  }

  /// An empty one still takes its place in the list.
  void readAttribute(std::string_view keyword, Scanner& values, bool is_last) {
    if (values.done() && !is_last) values = Scanner("0 0 0");
    if (keyword == "vn") {
      const glm::vec3 normal{values.number(), values.number(), values.number()};
      listed_.normals.push_back(normal);
    } else {
      const glm::vec2 uv{values.number(), values.done() ? 0.0 : values.number()};
      listed_.uvs.push_back(fromUpwardUv(uv));
    }
  }

  void readSmoothing(std::string_view group) {
    const std::string name = toLower(group);
    const auto next = static_cast<std::uint32_t>(group_numbers_.size());
    group_ = group_numbers_.try_emplace(name == "off" ? "0" : name, next).first->second;
  }

  void readVertex(Scanner& values) {
    const glm::dvec3 origin = listed_.origin;
    listed_.positions.push_back(localize_(listed_, {values.number(), values.number(), values.number()}));
    if (listed_.origin != origin) {
      for (glm::vec3& position : mesh_.positions) position -= glm::vec3(listed_.origin);
    }
    const std::string_view red = values.word();
    if (values.done()) return;  // nothing more, or a weight
    const glm::vec3 color{parseNumber(red), values.number(), values.number()};
    colors_.set(listed_.positions.size() - 1, color);
  }

  /// A face of under three corners is a point or a line, unless the file ends there.
  void readFace(Scanner& values, bool is_last) {
    colors_.endObject(listed_.positions.size());
    corners_.clear();
    const std::size_t first_new = mesh_.positions.size();
    while (!values.done()) corners_.push_back(readCorner(values.word()));
    checkData(corners_.size() >= 3 || !is_last, "a face has {} corners; the file may be truncated", corners_.size());
    if (group_ == kFlat) flatten(first_new);
    const std::size_t first_triangle = mesh_.triangles.size();
    addPolygon(*job_, mesh_, corners_);
    if (group_ != kFlat && group_ != kNone &&
        std::ranges::any_of(corners_, [&](std::uint32_t i) { return lacksNormal(i); })) {
      groups_.resize(first_triangle, kNone);
      groups_.resize(mesh_.triangles.size(), group_);
    }
    if (material_ == kNone) material_ = useMaterial();
    mesh_.materials.resize(mesh_.triangles.size(), material_);
  }

  [[nodiscard]] bool lacksNormal(std::size_t vertex) const { return indices_[vertex].z == kNone; }

  /// Gives the latest face's own normal to its vertices that have none, which are all new.
  void flatten(std::size_t first_new) {
    std::optional<glm::vec3> normal;
    for (std::size_t vertex = first_new; vertex < indices_.size(); ++vertex) {
      if (!lacksNormal(vertex)) continue;
      if (!normal) normal = faceNormal(mesh_.positions, corners_);
      mesh_.normals.resize(mesh_.positions.size(), glm::vec3(0.0F));
      mesh_.normals[vertex] = *normal;
    }
  }

  /// The latest definition of the name; or the first, if there is none yet.
  std::uint32_t useMaterial() {
    const auto found = library_.find(material_name_);
    const std::size_t definition = found == library_.end() ? 0 : found->second.size() - 1;
    return used_.try_emplace({material_name_, definition}, static_cast<std::uint32_t>(used_.size())).first->second;
  }

  /// Returns its vertex.
  std::uint32_t readCorner(std::string_view fields) {
    const auto optional = [&](std::size_t count, const char* what) {
      const std::string_view field = takeField(fields);
      return field.empty() || field == "0" ? kNone : resolve(field, count, what);
    };
    const std::uint32_t position = resolve(takeField(fields), listed_.positions.size(), "vertex");
    const std::uint32_t uv = optional(listed_.uvs.size(), "UV");
    const std::uint32_t normal = optional(listed_.normals.size(), "normal");
    auto vertex = static_cast<std::uint32_t>(indices_.size());
    if (group_ != kFlat || normal != kNone) vertex = recent_.placeOf({position, uv, normal}, indices_);
    if (vertex < indices_.size()) return vertex;

    indices_.emplace_back(position, uv, normal);
    mesh_.positions.push_back(listed_.positions[position]);
    if (uv != kNone) setLatest(mesh_.uvs, listed_.uvs[uv], 0.0F);
    if (normal != kNone) setLatest(mesh_.normals, listed_.normals[normal], 0.0F);
    return vertex;
  }

  template <typename T>
  void setLatest(std::vector<T>& attribute, const T& value, T::value_type fallback) {
    attribute.resize(mesh_.positions.size(), T(fallback));
    attribute.back() = value;
  }

  void finish() {
    checkData(!mesh_.triangles.empty() || listed_.positions.empty(), "it has no faces, only points or lines");
    mesh_.origin = listed_.origin;
    if (!mesh_.uvs.empty()) mesh_.uvs.resize(mesh_.positions.size(), glm::vec2(0.0F));
    if (!mesh_.normals.empty()) mesh_.normals.resize(mesh_.positions.size(), glm::vec3(0.0F));
    colors_.endObject(listed_.positions.size());
    if (!colors_.empty()) {
      mesh_.colors.resize(indices_.size());
      std::ranges::transform(indices_, mesh_.colors.begin(),
                             [&](const glm::uvec3& each) { return colors_.of(each.x); });
    }
    if (!groups_.empty()) {
      listed_ = {};
      indices_ = std::vector<glm::uvec3>();
      groups_.resize(mesh_.triangles.size(), kNone);
      fillNormalsByGroup(mesh_, groups_);
    }
    addMaterials();
    job_->addOnlyMesh(std::move(mesh_));
  }

  void addMaterials() {
    std::vector<Material>& materials = job_->source().scene.materials;
    materials.resize(used_.size());
    ImageLibrary images(*job_);
    for (const auto& [key, index] : used_) {
      const auto& [name, definition] = key;
      if (const auto found = library_.find(name); found != library_.end()) {
        materials[index] = found->second[definition].material;
        applyClassicMaps(*job_, images, found->second[definition].maps, materials[index]);
      } else {
        if (!mesh_.colors.empty()) materials[index].base_color = glm::vec4(1.0F);
        if (!name.empty() && !library_.empty()) job_->note("materials that its MTL lacks, and that are left plain", 1);
      }
      materials[index].name = name;
    }
  }

  ImportJob* job_;
  TriangleMesh listed_;  ///< The file's lists, which faces index one by one.
  Localizer localize_;
  TriangleMesh mesh_;
  std::vector<glm::uvec3> indices_;  ///< Of each vertex of the mesh, into the lists of positions, UVs and normals.
  RecentValues recent_;              ///< Of those.
  std::vector<std::uint32_t> corners_;
  ObjColors colors_;
  std::map<std::string, std::uint32_t> group_numbers_{{"0", kFlat}};
  std::uint32_t group_ = kNone;          ///< Scans name none, and are not meant to be flat.
  std::vector<std::uint32_t> groups_;    ///< Of each triangle, as far as the last that needs one.
  std::set<std::string> library_names_;  ///< Some exporters name the library again for each object.
  MaterialLibrary library_;
  std::string material_name_;
  std::uint32_t material_ = kNone;                                     ///< Its number, once a face has used it.
  std::map<std::pair<std::string, std::size_t>, std::uint32_t> used_;  ///< By name, and by which of its definitions.
};

}  // namespace

void readObj(ImportJob& job) { ObjReader(job).read(); }

}  // namespace myr::import
