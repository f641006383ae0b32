#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "layout/view.h"

namespace myr::render {

/// The clip planes of some views, each in its view's clip space. All have as many, so some are padding.
class ClipPlanes {
 public:
  ClipPlanes() = default;
  ClipPlanes(std::size_t views, std::uint32_t each) : each_(each), planes_(views * each, {0.0F, 0.0F, 0.0F, 1.0F}) {}

  [[nodiscard]] std::uint32_t each() const { return each_; }
  [[nodiscard]] std::span<glm::vec4> of(std::size_t first_view, std::size_t views = 1) {
    return std::span(planes_).subspan(first_view * each_, views * each_);
  }

 private:
  std::uint32_t each_ = 0;
  std::vector<glm::vec4> planes_;
};

}  // namespace myr::render
