// Wavefront OBJ. The whole file becomes one mesh: its objects and groups have no transforms, and often share borders.
#include <algorithm>
#include <utility>

#include "core/error.h"
#include "import/mesh_parts.h"
#include "import/mtl.h"
#include "import/readers.h"
#include "import/text.h"

namespace myr::import {
namespace {

/// An index from 1, or backward from the latest if negative.
std::size_t resolve(std::string_view word, std::size_t count, const char* what) {
  const std::int64_t written = parseInteger(word);
  const std::int64_t index = written < 0 ? static_cast<std::int64_t>(count) + written : written - 1;
  checkData(index >= 0 && std::cmp_less(index, count), "a face names {} {}, but there are {}", what, written, count);
  return static_cast<std::size_t>(index);
}

/// Takes `text` up to the next slash.
std::string_view takeField(std::string_view& text) {
  const std::string_view field = text.substr(0, text.find('/'));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

class ObjReader {
 public:
  explicit ObjReader(ImportJob& job) : job_(&job) {}

  void read() && {
    const std::string_view text = asText(job_->bytes());
    checkData(text.find('\0') == std::string_view::npos, "not an OBJ file: it is not UTF-8 text");
    std::size_t number = 0;
    std::string joined;
    try {
      for (Scanner lines(text); !lines.done();) {
        const std::string_view line = lines.line();
        ++number;
        if (line.ends_with('\\') && !line.starts_with('#') && !lines.done()) {
          joined.append(line.substr(0, line.size() - 1)).push_back(' ');
        } else {
          readStatement(joined.empty() ? line : joined.append(line));
          joined.clear();
        }
      }
    } catch (const Error& error) {
      fail(error.code(), "line {}: {}", number, error.what());
    }
    finish();
  }

 private:
  void readStatement(std::string_view line) {
    Scanner words(line);
    const std::string_view keyword = words.word();
    Scanner values(words.rest().substr(0, words.rest().find('#')));
    if (keyword == "v") readVertex(values);
    if (keyword == "vn") {
      const glm::vec3 normal{values.number(), values.number(), values.number()};
      listed_.normals.push_back(normal);
    }
    if (keyword == "vt") {
      const glm::vec2 uv{values.number(), values.done() ? 1.0 : 1.0 - values.number()};
      listed_.uvs.push_back(uv);
    }
    if (keyword == "f") readFace(values);
    if (keyword == "l" || keyword == "p") job_->skip("points and lines", 1);
    if (keyword == "mtllib") readMaterialLibraries(*job_, words.line(), library_);
    if (keyword == "usemtl") material_name_ = words.line();
  }

  void readVertex(Scanner& values) {
    addPosition(listed_, {values.number(), values.number(), values.number()});
    const std::string_view red = values.word();
    if (values.done()) return;  // nothing more, or a weight
    const glm::vec3 color{parseNumber(red), values.number(), values.number()};
    const bool in_bytes = std::max({color.r, color.g, color.b}) > 1.5F;
    listed_.colors.resize(listed_.positions.size(), glm::u8vec4(255));
    listed_.colors.back() = colorFromSrgb({color / (in_bytes ? 255.0F : 1.0F), 1.0F});
  }

  /// Each corner gets a vertex of its own; cleaning welds them.
  void readFace(Scanner& values) {
    corners_.clear();
    while (!values.done()) {
      std::string_view fields = values.word();
      const std::size_t position = resolve(takeField(fields), listed_.positions.size(), "vertex");
      const std::string_view uv = takeField(fields);
      const std::string_view normal = takeField(fields);
      corners_.push_back(static_cast<std::uint32_t>(mesh_.positions.size()));
      mesh_.positions.push_back(listed_.positions[position]);
      if (!uv.empty()) setLatest(mesh_.uvs, listed_.uvs[resolve(uv, listed_.uvs.size(), "UV")], 0.0F);
      if (!normal.empty()) {
        setLatest(mesh_.normals, listed_.normals[resolve(normal, listed_.normals.size(), "normal")], 0.0F);
      }
      if (position < listed_.colors.size()) setLatest(mesh_.colors, listed_.colors[position], 255);
    }
    checkData(corners_.size() >= 3, "a face has {} corners; the file may be truncated", corners_.size());
    addPolygon(mesh_, corners_);
    const auto entry = used_.try_emplace(material_name_, static_cast<std::uint32_t>(used_.size())).first;
    mesh_.materials.resize(mesh_.triangles.size(), entry->second);
  }

  template <typename T>
  void setLatest(std::vector<T>& attribute, const T& value, T::value_type fallback) {
    attribute.resize(mesh_.positions.size(), T(fallback));
    attribute.back() = value;
  }

  void finish() {
    mesh_.origin = listed_.origin;
    if (!mesh_.uvs.empty()) mesh_.uvs.resize(mesh_.positions.size(), glm::vec2(0.0F));
    if (!mesh_.colors.empty()) mesh_.colors.resize(mesh_.positions.size(), glm::u8vec4(255));

    std::vector<Material>& materials = job_->source().scene.materials;
    materials.resize(used_.size());
    ImageLibrary images(*job_);
    for (const auto& [name, index] : used_) {
      if (const auto found = library_.find(name); found != library_.end()) {
        materials[index] = found->second.material;
        applyClassicMaps(*job_, images, found->second.maps, materials[index]);
      } else if (!mesh_.colors.empty()) {
        materials[index].base_color = glm::vec4(1.0F);
      }
      materials[index].name = name;
    }
    job_->addOnlyMesh(std::move(mesh_));
  }

  ImportJob* job_;
  TriangleMesh listed_;  ///< The file's lists, which faces index one by one.
  TriangleMesh mesh_;
  std::vector<std::uint32_t> corners_;
  MaterialLibrary library_;
  std::string material_name_;
  std::map<std::string, std::uint32_t> used_;
};

}  // namespace

void readObj(ImportJob& job) { ObjReader(job).read(); }

}  // namespace myr::import
