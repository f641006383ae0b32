#include "export/glb_file.h"

#include <array>
#include <limits>
#include <vector>

#include "common/failure.h"
#include "common/output_files.h"

namespace app {
namespace {

std::size_t roundedToWords(std::size_t bytes) { return (bytes + 3) / 4 * 4; }

void checkFits(std::size_t bytes) {
  if (bytes > std::numeric_limits<std::uint32_t>::max()) {
    throw Failure("that cut does not fit the 4 GiB of a .glb; write a .ply, or a coarser cut");
  }
}

/// In doubles, so that a reader of any precision finds the very numbers that are stored.
Json boundsOf(std::span<const glm::vec3> values) {
  glm::vec3 least = values.front();
  glm::vec3 most = least;
  for (const glm::vec3& value : values) {
    least = glm::min(least, value);
    most = glm::max(most, value);
  }
  return Json::object().set("min", toJson(glm::dvec3(least))).set("max", toJson(glm::dvec3(most)));
}

}  // namespace

void setList(Json& object, std::string_view key, const Json& list) {
  if (list.size() > 0) object.set(key, list);
}

Json named(const char* name) { return *name == '\0' ? Json::object() : Json::object().set("name", name); }

std::size_t GlbFile::addPositions(std::span<const glm::vec3> positions) {
  return addAccessor(positions, {.width = 3, .use = Use::kVertices}, boundsOf(positions));
}

std::size_t GlbFile::addChanges(std::span<const glm::vec3> changes) {
  std::vector<std::uint32_t> indices;
  std::vector<glm::vec3> values;
  for (std::uint32_t i = 0; i < changes.size(); ++i) {
    if (changes[i] == glm::vec3(0.0F)) continue;
    indices.push_back(i);
    values.push_back(changes[i]);
  }
  // Our own importer refuses a file that unpacks out of all proportion to its size.
  const bool may_leave_out = left_out_bytes_ + changes.size_bytes() < (std::size_t{1} << 25U) + (8 * binary_.size());
  if (2 * values.size() > changes.size() || !may_leave_out) return addPositions(changes);
  left_out_bytes_ += changes.size_bytes();

  Json accessor = boundsOf(changes);
  accessor.set("componentType", static_cast<int>(Component::kFloat)).set("type", "VEC3").set("count", changes.size());
  if (!values.empty()) {
    const auto stored = [&](const auto& items) {
      return Json::object().set("bufferView", addView(std::as_bytes(std::span(items))));
    };
    Json sparse = Json::object().set("count", values.size());
    sparse.set("indices", stored(indices).set("componentType", static_cast<int>(Component::kInt)));
    accessor.set("sparse", sparse.set("values", stored(values)));
  }
  return accessors_.push(accessor).size() - 1;
}

std::size_t GlbFile::addView(std::span<const std::byte> bytes, Use use) {
  checkFits(binary_.size() + bytes.size());
  Json view = Json::object().set("buffer", 0).set("byteOffset", binary_.size()).set("byteLength", bytes.size());
  if (use != Use::kOther) view.set("target", static_cast<int>(use));
  appendBytes(binary_, bytes);
  binary_.resize(roundedToWords(binary_.size()));
  return views_.push(view).size() - 1;
}

std::size_t GlbFile::addBytes(std::span<const std::byte> bytes, const Layout& layout, Json accessor) {
  constexpr std::array kTypes{"SCALAR", "VEC2", "VEC3", "VEC4"};
  accessor.set("bufferView", addView(bytes, layout.use))
      .set("componentType", static_cast<int>(layout.component))
      .set("type", layout.width == 16 ? "MAT4" : kTypes.at(layout.width - 1))
      .set("count", bytes.size() / layout.width / (layout.component == Component::kShort ? 2 : 4));
  return accessors_.push(accessor).size() - 1;
}

std::string GlbFile::finish(Json document) const {
  std::string json = document.set("asset", Json::object().set("version", "2.0").set("generator", "Myriad"))
                         .set("accessors", accessors_)
                         .set("bufferViews", views_)
                         .set("buffers", Json::array().push(Json::object().set("byteLength", binary_.size())))
                         .compact();
  json.resize(roundedToWords(json.size()), ' ');
  const std::size_t size = 28 + json.size() + binary_.size();
  checkFits(size);
  std::string bytes = "glTF";
  bytes.reserve(size);
  appendBytes(bytes, std::array{2U, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(json.size())});
  bytes.append("JSON").append(json);
  appendBytes(bytes, std::array{static_cast<std::uint32_t>(binary_.size())});
  bytes.append("BIN\0", 4).append(binary_);
  return bytes;
}

}  // namespace app
