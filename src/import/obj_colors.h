#pragma once

#include <string_view>
#include <vector>

#include "core/image.h"

namespace myr::import {

/// The colours of an OBJ's vertices, which the format lacks. Scanners put them after the positions, from 0 to 1 or to
/// 255, and ZBrush puts them in comments.
class ObjColors {
 public:
  /// `vertex` counts from 0, and rises from call to call.
  void set(std::size_t vertex, const glm::vec3& color);
  /// Takes the digits of a #MRGB line: a mask, red, green and blue for each vertex in turn.
  /// `vertex_count` is that of the file so far.
  void addPolypaint(std::string_view digits, std::size_t vertex_count);
  /// Call at each face, and at the end of the file.
  void endObject(std::size_t vertex_count);

  [[nodiscard]] bool empty() const { return numbers_.empty() && painted_.empty(); }
  /// White if it has none. Call it only at the end of the file: all of that decides the range.
  [[nodiscard]] glm::u8vec4 of(std::size_t vertex) const;

 private:
  [[nodiscard]] float range() const;

  std::vector<glm::vec3> numbers_;  ///< Not finite for a vertex that has none.
  float largest_ = 0.0F;
  bool all_whole_ = true;
  std::vector<glm::u8vec4> painted_;
  std::vector<glm::u8vec4> pending_;  ///< Paint since the last object.
  std::size_t object_start_ = 0;      ///< The first vertex of the latest object,
  std::size_t object_end_ = 0;        ///< and the one after its last.
};

}  // namespace myr::import
