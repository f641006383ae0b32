#include "import/obj_colors.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/error.h"
#include "import/mesh_parts.h"

namespace myr::import {

void ObjColors::set(std::size_t vertex, const glm::vec3& color) {
  if (!isFinite(color)) return;
  numbers_.resize(vertex + 1, glm::vec3(NAN));
  numbers_.back() = color;
  largest_ = std::max({largest_, color.r, color.g, color.b});
  all_whole_ = all_whole_ && glm::floor(color) == color;
}

void ObjColors::addPolypaint(std::string_view digits, std::size_t vertex_count) {
  if (vertex_count > object_end_) endObject(vertex_count);
  constexpr std::size_t kDigits = 8;
  for (; !digits.empty(); digits.remove_prefix(kDigits)) {
    const std::string_view entry = digits.substr(0, kDigits);
    const char* const end = std::to_address(entry.end());
    std::uint32_t bits = 0;
    checkData(entry.size() == kDigits && std::from_chars(std::to_address(entry.begin()), end, bits, 16).ptr == end,
              "its #MRGB colours are truncated, or not hexadecimal");
    pending_.emplace_back(glm::uvec3(bits >> 16U, bits >> 8U, bits) & 0xFFU, 255);
  }
}

void ObjColors::endObject(std::size_t vertex_count) {
  if (!pending_.empty()) {
    // Objects that were not painted have no comments.
    if (pending_.size() == object_end_ - object_start_ && painted_.size() < object_start_) {
      painted_.resize(object_start_, glm::u8vec4(255));
    }
    painted_.insert(painted_.end(), pending_.begin(), pending_.end());
    pending_.clear();
  }
  if (vertex_count > object_end_) object_start_ = std::exchange(object_end_, vertex_count);
}

glm::u8vec4 ObjColors::of(std::size_t vertex) const {
  if (vertex < numbers_.size() && isFinite(numbers_[vertex])) return colorFromSrgb({numbers_[vertex] / range(), 1.0F});
  return vertex < painted_.size() ? painted_[vertex] : glm::u8vec4(255);
}

float ObjColors::range() const {
  // A file of fractions may have highlights somewhat above 1.
  constexpr float kBrightestFraction = 4.0F;
  constexpr float kBrightestByte = 2.0F * 255.0F;
  if (largest_ <= (all_whole_ ? 1.0F : kBrightestFraction)) return 1.0F;
  return largest_ <= kBrightestByte ? 255.0F : 65535.0F;
}

}  // namespace myr::import
