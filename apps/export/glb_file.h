#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <string>

#include "common/json.h"

namespace app {

template <glm::length_t N, typename T>
Json toJson(const glm::vec<N, T>& vector) {
  return std::span(&vector.x, N);
}

/// Sets the key unless the list is empty, which glTF forbids.
void setList(Json& object, std::string_view key, const Json& list);
/// Returns the item's index.
std::size_t append(Json& list, Json item);
/// Sets the key "name" unless that is empty.
Json named(const char* name, Json object);

/// The binary chunk of a .glb that is being written, with its views and accessors.
class GlbFile {
 public:
  enum class Component : std::uint16_t { kShort = 5123, kInt = 5125, kFloat = 5126 };
  enum class Use : std::uint16_t { kOther = 0, kVertices = 34962, kIndices = 34963 };

  struct Layout {
    Component component = Component::kFloat;
    std::size_t width = 1;  ///< Components in an item: 1 to 4, or 16.
    Use use = Use::kOther;
  };

  /// Returns the accessor's index. `more` holds any further keys of it.
  template <typename Range>
  std::size_t addAccessor(const Range& values, const Layout& layout, const Json& more = Json::object()) {
    return addBytes(std::as_bytes(std::span(values)), layout, more);
  }
  /// With the bounds that glTF asks of positions.
  std::size_t addPositions(std::span<const glm::vec3> positions);
  /// The same for a morph target, of which only the changes that are not zero are stored if they are few.
  std::size_t addChanges(std::span<const glm::vec3> changes);
  /// Returns the view's index.
  std::size_t addView(std::span<const std::byte> bytes, Use use = Use::kOther);

  /// The whole file. `document` lacks only what this holds.
  [[nodiscard]] std::string finish(Json document) const;

 private:
  std::size_t addBytes(std::span<const std::byte> bytes, const Layout& layout, Json accessor);

  std::string binary_;
  Json views_ = Json::array();
  Json accessors_ = Json::array();
  std::size_t left_out_bytes_ = 0;  ///< Of sparse accessors.
};

}  // namespace app
