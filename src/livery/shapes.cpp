// A shape is a signed distance over a picture that runs from -1 to 1 in y, with y up.
#include "livery/shapes.h"

#include <myriad/livery_file.h>

#include <algorithm>
#include <functional>
#include <numbers>

#include "core/error.h"
#include "livery/json_field.h"

namespace myr::livery {
namespace {

using Points = std::vector<glm::vec2>;

struct Figure {
  std::function<float(glm::vec2)> distance;  ///< Below zero inside.
  float aspect = 1.0F;                       ///< Width over height.
};

constexpr std::uint32_t kShapeHeight = 256;
/// Leaves a clear border, so that coarser mip levels do not smear a shape's edge against the decal's.
constexpr float kRadius = 0.94F;

float distanceToLine(glm::vec2 point, const Points& line) {
  float nearest = std::numeric_limits<float>::max();
  for (std::size_t i = 1; i < line.size(); ++i) {
    const glm::vec2 along = line[i] - line[i - 1];
    const float share = std::clamp(glm::dot(point - line[i - 1], along) / glm::dot(along, along), 0.0F, 1.0F);
    nearest = std::min(nearest, glm::distance(point, line[i - 1] + (share * along)));
  }
  return nearest;
}

Figure polygon(Points outline, float aspect = 1.0F) {
  outline.push_back(outline.front());
  const auto distance = [outline](glm::vec2 point) {
    bool inside = false;
    for (std::size_t i = 1; i < outline.size(); ++i) {
      const glm::vec2 a = outline[i - 1] - point;
      const glm::vec2 b = outline[i] - point;
      if ((a.y > 0.0F) != (b.y > 0.0F) && glm::mix(a.x, b.x, a.y / (a.y - b.y)) > 0.0F) inside = !inside;
    }
    return distanceToLine(point, outline) * (inside ? -1.0F : 1.0F);
  };
  return {distance, aspect};
}

/// Has a corner at the top. Every other corner is drawn in to `inner` of the radius.
Figure regular(int corners, float inner = 1.0F) {
  Points outline;
  for (int i = 0; i < corners; ++i) {
    const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(corners);
    outline.push_back(glm::vec2(std::sin(angle), std::cos(angle)) * kRadius * (i % 2 == 0 ? 1.0F : inner));
  }
  return polygon(outline);
}

Figure number(const std::string& digits) {
  // One stroke each, through a grid that is 4 wide and 8 high.
  static const std::array<Points, 10> strokes{{
      {{1, 0}, {0, 1}, {0, 7}, {1, 8}, {3, 8}, {4, 7}, {4, 1}, {3, 0}, {1, 0}},
      {{0.5F, 6.5F}, {2.2F, 8}, {2.2F, 0}, {0.5F, 0}, {3.9F, 0}},
      {{0, 7}, {1, 8}, {3, 8}, {4, 7}, {4, 5}, {0, 1.5F}, {0, 0}, {4, 0}},
      {{0, 7}, {1, 8}, {3, 8}, {4, 7}, {4, 5}, {3, 4}, {1.7F, 4}, {3, 4}, {4, 3}, {4, 1}, {3, 0}, {1, 0}, {0, 1}},
      {{3.2F, 0}, {3.2F, 8}, {0, 3}, {0, 2.3F}, {4, 2.3F}},
      {{4, 8}, {0, 8}, {0, 4.6F}, {3, 4.6F}, {4, 3.6F}, {4, 1}, {3, 0}, {1, 0}, {0, 1}},
      {{3.4F, 8}, {1, 8}, {0, 7}, {0, 1}, {1, 0}, {3, 0}, {4, 1}, {4, 3.6F}, {3, 4.6F}, {0, 4.6F}},
      {{0, 8}, {4, 8}, {4, 7}, {1.4F, 0}},
      {{1, 4},
       {0, 5},
       {0, 7},
       {1, 8},
       {3, 8},
       {4, 7},
       {4, 5},
       {3, 4},
       {1, 4},
       {0, 3},
       {0, 1},
       {1, 0},
       {3, 0},
       {4, 1},
       {4, 3},
       {3, 4}},
      {{0.6F, 0}, {3, 0}, {4, 1}, {4, 7}, {3, 8}, {1, 8}, {0, 7}, {0, 4.4F}, {1, 3.4F}, {4, 3.4F}},
  }};
  constexpr float kGridUnit = 0.195F;
  constexpr float kHalfStroke = 0.16F;
  constexpr float kAdvance = 1.28F;
  const float half_width = static_cast<float>(digits.size()) * kAdvance / 2.0F;
  const auto distance = [digits, half_width](glm::vec2 point) {
    const std::size_t place = std::min(static_cast<std::size_t>((point.x + half_width) / kAdvance), digits.size() - 1);
    point.x += half_width - ((static_cast<float>(place) + 0.5F) * kAdvance);
    const Points& stroke = strokes.at(static_cast<std::size_t>(digits[place] - '0'));
    return (distanceToLine((point / kGridUnit) + glm::vec2(2.0F, 4.0F), stroke) * kGridUnit) - kHalfStroke;
  };
  return {distance, half_width};
}

Figure figureOf(const std::string& name) {
  constexpr float kR = kRadius;
  if (name == "star") return regular(10, 0.382F);
  if (name == "diamond") return regular(4);
  if (name == "hexagon") return regular(6);
  if (name == "triangle") return polygon({{0, 0.81F}, {kR, -0.81F}, {-kR, -0.81F}});
  if (name == "circle") return {[](glm::vec2 point) { return glm::length(point) - kR; }};
  if (name == "ring") return {[](glm::vec2 point) { return std::abs(glm::length(point) - kR + 0.13F) - 0.13F; }};
  if (name == "chevron") return polygon({{0, kR}, {kR, -0.2F}, {kR, -kR}, {0, 0.2F}, {-kR, -kR}, {-kR, -0.2F}});
  if (name == "stripe") return polygon({{-3.0F, kR}, {3.9F, kR}, {3.0F, -kR}, {-3.9F, -kR}}, 4.0F);
  if (name == "bolt") {
    return polygon({{0.4F, kR}, {0.12F, 0.2F}, {0.6F, 0.2F}, {-0.4F, -kR}, {-0.12F, -0.2F}, {-0.6F, -0.2F}});
  }
  if (name == "cross") {
    return {[](glm::vec2 point) {
      const glm::vec2 folded = glm::abs(point);
      return std::max(std::max(folded.x, folded.y) - kR, std::min(folded.x, folded.y) - 0.3F);
    }};
  }
  if (!name.empty() && name.size() <= MYR_MAX_SHAPE_DIGITS &&
      name.find_first_not_of("0123456789") == std::string::npos) {
    return number(name);
  }
  fail(ErrorCode::kInvalidArgument, "there is no shape \"{}\"; there are {}, and numbers of up to {} digits",
       escaped(name), listed(kShapeNames), MYR_MAX_SHAPE_DIGITS);
}

}  // namespace

glm::uvec2 sizeOfShape(const std::string& name) {
  return {std::lround(figureOf(name).aspect * kShapeHeight), kShapeHeight};
}

Image drawShape(const std::string& name) {
  constexpr float kTexel = 2.0F / kShapeHeight;
  const Figure figure = figureOf(name);
  Image image{.size = sizeOfShape(name)};
  const glm::vec2 middle = (glm::vec2(image.size) - 1.0F) / 2.0F;
  for (std::uint32_t y = 0; y < image.size.y; ++y) {
    for (std::uint32_t x = 0; x < image.size.x; ++x) {
      const glm::vec2 point = (glm::vec2(x, y) - middle) * glm::vec2(kTexel, -kTexel);
      const float cover = std::clamp(0.5F - (figure.distance(point) / kTexel), 0.0F, 1.0F);
      image.texels.emplace_back(255, 255, 255, std::lround(cover * 255.0F));
    }
  }
  return image;
}

}  // namespace myr::livery
