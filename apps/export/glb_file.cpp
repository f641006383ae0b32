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
  return {{"min", toJson(glm::dvec3(least))}, {"max", toJson(glm::dvec3(most))}};
}

}  // namespace

void setList(Json& object, std::string_view key, const Json& list) {
  if (!list.empty()) object[key] = list;
}

std::size_t append(Json& list, Json item) {
  list.push_back(std::move(item));
  return list.size() - 1;
}

Json named(const char* name, Json object) {
  if (*name != '\0') object["name"] = name;
  return object;
}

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
  accessor["componentType"] = static_cast<int>(Component::kFloat);
  accessor["type"] = "VEC3";
  accessor["count"] = changes.size();
  if (!values.empty()) {
    const auto store = [&](const auto& items) { return addView(std::as_bytes(std::span(items))); };
    accessor["sparse"] = {{"count", values.size()},
                          {"indices", {{"bufferView", store(indices)}, {"componentType", Component::kInt}}},
                          {"values", {{"bufferView", store(values)}}}};
  }
  return append(accessors_, std::move(accessor));
}

std::size_t GlbFile::addView(std::span<const std::byte> bytes, Use use) {
  checkFits(binary_.size() + bytes.size());
  Json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
  if (use != Use::kOther) view["target"] = static_cast<int>(use);
  appendBytes(binary_, bytes);
  binary_.resize(roundedToWords(binary_.size()));
  return append(views_, std::move(view));
}

std::size_t GlbFile::addBytes(std::span<const std::byte> bytes, const Layout& layout, Json accessor) {
  constexpr std::array kTypes{"SCALAR", "VEC2", "VEC3", "VEC4"};
  accessor["bufferView"] = addView(bytes, layout.use);
  accessor["componentType"] = static_cast<int>(layout.component);
  accessor["type"] = layout.width == 16 ? "MAT4" : kTypes.at(layout.width - 1);
  accessor["count"] = bytes.size() / layout.width / (layout.component == Component::kShort ? 2 : 4);
  return append(accessors_, std::move(accessor));
}

std::string GlbFile::finish(Json document) const {
  document["asset"] = {{"version", "2.0"}, {"generator", "Myriad"}};
  document["accessors"] = accessors_;
  document["bufferViews"] = views_;
  document["buffers"][0]["byteLength"] = binary_.size();
  std::string json = compactJson(document);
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
