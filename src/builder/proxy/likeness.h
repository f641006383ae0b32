// How far the pictures of a proxy are from its subject's, kept up to date as the proxy changes.
#pragma once

#include <span>
#include <vector>

#include "builder/proxy/outside.h"

namespace myr::builder::proxy {

/// What the rays are shown of a face. It has one look all over, but where it lies on the chart of maps that it will be
/// given, it has the colours of that.
struct Finish {
  Look look;
  std::uint32_t chart = kNone;
  bool is_two_sided = false;
};

/// Faces that go, and those of them that come back in another shape.
struct Edit {
  struct Shape {
    std::uint32_t face;
    Triangle triangle;
  };

  std::vector<std::uint32_t> faces;
  std::vector<Shape> shapes;
};

/// The **loss** is the sum of the squares of the differences of all pixels, in the mean picture. One that is wholly
/// wrong adds about 1.
class Likeness {
 public:
  /// A hit that a face stands for.
  struct Match {
    const Hit* hit;
    bool is_back;  ///< Of the face.
  };

  /// `finishes` has one for each face, and none is drawn yet. Both must outlive this.
  Likeness(const Outside& outside, std::span<const Finish> finishes);

  /// Draws a face. Like any change of a finish, this counts only from the next `compare`.
  void add(const Edit::Shape& shape);
  /// Starts anew, with pixels that are `pixel` grid steps wide. A share of all that a side covers weighs as much as
  /// `coverage_weight` pixels.
  void compare(float pixel, float coverage_weight);

  /// What an edit would add to the loss. Once the first sides show that to be well over `limit`, it is an estimate.
  [[nodiscard]] float weigh(const Edit& edit, float limit);
  /// Whether the edit that was weighed last leaves the coverage within `share` of the subject's, or no further out.
  [[nodiscard]] bool keepsCoverage(float share) const;
  /// It must be the edit that was weighed last, and within its limit.
  void apply(const Edit& edit);

  /// True if enough rays meet a face to tell that others hide it.
  [[nodiscard]] bool isHidden(std::uint32_t face) const;
  [[nodiscard]] std::vector<Match> matchesOf(std::uint32_t face) const;
  /// As a share of the subject's.
  [[nodiscard]] float coverage() const;

 private:
  /// A face on a ray.
  struct Layer {
    float depth = std::numeric_limits<float>::infinity();
    std::uint32_t face = kNone;
    std::uint32_t next = 0;  ///< The one behind it.
    bool is_back = false;
  };
  struct Ray {
    std::uint32_t front = 0;
    std::uint32_t touch = 0;  ///< Its place among `touches_`, if it is there.
  };
  /// What a ray would show after an edit.
  struct Touch {
    Spot spot;
    Layer layer;
  };
  /// A pixel, a block of them, or a whole side.
  struct Cell {
    Look difference;
    float weight = 1.0F;
    std::uint32_t parent = kNone;
    std::uint32_t shift = 0;  ///< Its place among `shifts_`, if it is there.
  };
  struct Shift {
    Look look;
    std::uint32_t cell;
  };

  template <typename Visit>
  void scan(const Edit::Shape& shape, std::uint32_t first_side, std::uint32_t sides, const Visit& visit) const;
  [[nodiscard]] std::span<const Spot> spotsOf(std::uint32_t face, std::uint32_t first_side) const;
  void remove(std::uint32_t face);
  [[nodiscard]] const Layer& layerOf(std::uint32_t face, Spot spot) const;
  void makeCells();
  [[nodiscard]] std::uint32_t cellOf(Spot spot) const;
  void shift(std::uint32_t cell, const Look& look);
  [[nodiscard]] Look lookOf(const Layer& layer, const Hit* hit) const;
  [[nodiscard]] float misplacementOf(const Layer& layer, const Hit* hit) const;
  /// Fills `touches_` for the rays of a round.
  void findTouches(const Edit& edit, std::uint32_t first_side);
  /// These two fill `shifts_` for pixels, and return what the edit adds to the misplacement of the rays of a round.
  float shiftFronts(const Edit& edit, std::uint32_t first_side);
  float shiftLayers(const Edit& edit, std::uint32_t first_side);

  const Outside* outside_;
  std::span<const Finish> finishes_;
  std::vector<Ray> rays_;
  std::vector<Layer> layers_{1};  ///< The first stands for nothing, and ends every ray's list.
  std::uint32_t spare_layers_ = 0;
  std::vector<std::vector<Spot>> spots_;  ///< Of each face, side by side.

  float pixel_ = 0.0F;
  float covered_ = 0.0F;       ///< The subject's pixels, over all sides.
  float pixels_a_ray_ = 0.0F;  ///< Along a row.
  std::array<std::uint32_t, kSides> first_cells_{};
  std::array<std::uint32_t, kSides> cell_columns_{};
  std::vector<Cell> cells_;  ///< The sides come first.

  std::vector<std::uint8_t> is_edited_;  ///< For each face, while an edit is weighed.
  std::vector<Touch> touches_;
  std::vector<Shift> shifts_;
};

}  // namespace myr::builder::proxy
