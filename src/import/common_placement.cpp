// The new images lie along the axes of the first map, on its texels or a finer grid. Along each axis they span either a
// length after which both maps repeat, or all that the triangles use, whichever is shorter.
#include "import/common_placement.h"

#include <algorithm>
#include <optional>

#include "core/error.h"
#include "import/text.h"

namespace myr::import {
namespace {

constexpr int kMostRepeats = 64;
/// Of a repeat: files round their scales, as 0.333333 for a third.
constexpr double kRounding = 1.0e-4;
/// An image grows no further than this, unless it is larger already.
constexpr std::uint32_t kMostGrownSide = 4096;

glm::dmat3 toSquare(const glm::mat3x2& transform) { return {glm::dmat3x2(transform)}; }

double periodOf(Wrap wrap) { return wrap == Wrap::kMirror ? 2.0 : 1.0; }

/// The least length along an axis of the first map after which both repeat. The second moves by `stride` in a length of
/// one.
std::optional<double> findPeriod(Wrap own, const glm::dvec2& stride, const std::array<Wrap, 2>& others) {
  for (int count = 1; count <= kMostRepeats && own != Wrap::kClamp; ++count) {
    const auto fits = [&](double move, Wrap wrap) {
      const double repeats = count * periodOf(own) * move / periodOf(wrap);
      return move == 0.0 || (wrap != Wrap::kClamp && std::round(repeats) != 0.0 &&
                             std::abs(repeats - std::round(repeats)) < kRounding);
    };
    if (fits(stride.x, others[0]) && fits(stride.y, others[1])) return count * periodOf(own);
  }
  return std::nullopt;
}

std::size_t wrapTexel(double texel, std::uint32_t side, Wrap wrap) {
  if (wrap != Wrap::kClamp) texel = glm::mod(texel, periodOf(wrap) * side);
  if (wrap == Wrap::kMirror) texel = std::min(texel, (2.0 * side) - 1.0 - texel);
  return static_cast<std::size_t>(std::clamp(texel, 0.0, side - 1.0));
}

/// As the map filters it. `place` is from 0 to 1 on the image.
glm::u8vec4 sample(const Image& image, const Map& map, const glm::dvec2& place) {
  const glm::dvec2 at = (place * glm::dvec2(image.size)) - 0.5;
  const glm::dvec2 first = glm::floor(at);
  const glm::vec2 share = map.nearest ? glm::round(at - first) : at - first;
  const std::array columns{wrapTexel(first.x, image.size.x, map.wrap[0]),
                           wrapTexel(first.x + 1.0, image.size.x, map.wrap[0])};
  const auto rowAt = [&](double y) {
    const std::size_t start = wrapTexel(y, image.size.y, map.wrap[1]) * image.size.x;
    return glm::mix(decodeTexel(image.texels[start + columns[0]], image.kind),
                    decodeTexel(image.texels[start + columns[1]], image.kind), share.x);
  };
  return encodeTexel(glm::mix(rowAt(first.y), rowAt(first.y + 1.0), share.y), image.kind);
}

/// `old_from_new` takes a place on the result to one on `image`.
Image redraw(const Image& image, const Map& map, const glm::dmat3& old_from_new, glm::uvec2 size) {
  // Where the result is the coarser, each of its texels must average those that it covers.
  glm::dvec2 stride(0.0);
  for (int axis = 0; axis < 2; ++axis)
    stride = glm::max(stride, glm::abs(glm::dvec2(old_from_new[axis])) / static_cast<double>(size[axis]));
  const Image filtered = resample(image, glm::clamp(glm::round(1.0 / stride), glm::dvec2(1.0), glm::dvec2(image.size)));
  Image result{.size = size, .kind = image.kind};
  result.texels.reserve(texelCount(size));
  for (glm::uvec2 texel(0); texel.y < size.y; ++texel.y) {
    for (texel.x = 0; texel.x < size.x; ++texel.x) {
      const glm::dvec3 place((glm::dvec2(texel) + 0.5) / glm::dvec2(size), 1.0);
      result.texels.push_back(sample(filtered, map, old_from_new * place));
    }
  }
  return result;
}

/// Where the new images lie on the first map's.
struct Window {
  glm::dmat3 first_from_new{1.0};
  std::array<Wrap, 2> wrap{};
  glm::dvec2 texels{0.0};  ///< That would lose no detail of either map.
};

Window chooseWindow(const std::array<Map, 2>& maps, const std::array<glm::dvec2, 2>& sizes,
                    const glm::dmat3& second_from_first, const UvBounds& used) {
  UvBounds on_first;
  for (const float u : {used.least.x, used.most.x}) {
    for (const float v : {used.least.y, used.most.y}) on_first.add(maps[0].transform * glm::vec3(u, v, 1.0F));
  }
  Window window;
  for (int axis = 0; axis < 2; ++axis) {
    const double side = sizes[0][axis];
    const glm::dvec2 stride = second_from_first[axis];
    // A texel more at each end is there for the filter.
    const double start = (std::floor(on_first.least[axis] * side) - 1.0) / side;
    const double span = ((std::ceil(on_first.most[axis] * side) + 1.0) / side) - start;
    const std::optional<double> period = findPeriod(maps[0].wrap[static_cast<std::size_t>(axis)], stride, maps[1].wrap);
    const bool repeats = period && *period <= span;
    window.first_from_new[axis][axis] = repeats ? *period : span;
    window.first_from_new[2][axis] = repeats ? 0.0 : start;
    window.wrap[static_cast<std::size_t>(axis)] = repeats ? Wrap::kRepeat : Wrap::kClamp;
    const double finer = std::max(std::ceil((glm::length(stride * sizes[1]) / side) - kRounding), 1.0);
    window.texels[axis] = std::round(window.first_from_new[axis][axis] * side) * finer;
  }
  return window;
}

}  // namespace

std::array<Map, 2> placeTogether(ImportJob& job, ImageLibrary& library, const std::array<Map, 2>& maps,
                                 const UvBounds& used) {
  if (used.empty() || !arePlacedApart(maps[0], maps[1])) return maps;
  const auto imageOf = [&](std::size_t i) -> const SourceImage& { return job.source().images[maps[i].image]; };
  const glm::dmat3 second_from_first = toSquare(maps[1].transform) * glm::inverse(toSquare(maps[0].transform));
  const Window window = chooseWindow(maps, {imageOf(0).image.size, imageOf(1).image.size}, second_from_first, used);
  const glm::dmat3 transform = glm::inverse(window.first_from_new) * toSquare(maps[0].transform);
  if (!isFinite(glm::dmat4(second_from_first * window.first_from_new)) || !isFinite(window.texels)) {
    job.warn(formatted("image {} lies as {} does, whose scale is zero or too large", quote(imageOf(1).name),
                       quote(imageOf(0).name)));
    return maps;
  }

  const glm::dvec2 most = glm::max(glm::max(imageOf(0).image.size, imageOf(1).image.size), kMostGrownSide);
  const glm::uvec2 size = glm::clamp(window.texels, glm::dvec2(1.0), most);
  if (glm::any(glm::greaterThan(window.texels, most))) {
    job.warn(formatted("images {} and {} are placed differently, and lose detail as one image of {} by {} texels",
                       quote(imageOf(0).name), quote(imageOf(1).name), size.x, size.y));
  }
  std::array<Map, 2> placed = maps;
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const glm::dmat3 from_new = (i == 0 ? glm::dmat3(1.0) : second_from_first) * window.first_from_new;
    const std::string purpose =
        formatted("({} {} {} {} {} {}), wrapped {} and {}, nearest {},", from_new[0].x, from_new[0].y, from_new[1].x,
                  from_new[1].y, from_new[2].x, from_new[2].y, static_cast<int>(maps[i].wrap[0]),
                  static_cast<int>(maps[i].wrap[1]), maps[i].nearest);
    placed[i].image = library.redraw(purpose, maps[i].image, size, [map = maps[i], from_new, size](const Image& image) {
      return redraw(image, map, from_new, size);
    });
    if (placed[i].image == kNone) return maps;
    placed[i].transform = glm::mat3x2(transform);
    placed[i].wrap = window.wrap;
  }
  return placed;
}

}  // namespace myr::import
