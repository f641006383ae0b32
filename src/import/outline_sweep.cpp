// A line sweeps down the outline. It parts it into monotone pieces (Lee and Preparata, "Location of a Point in a Planar
// Subdivision", 1977), and cuts each as it goes (Garey et al., "Triangulating a Simple Polygon", 1978).
#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "import/outline.h"

namespace myr::import {
namespace {

enum class Hand : std::uint8_t { kLeft, kRight };

/// In the order in which corners at one point are taken: edges leave the line before others join it.
enum class Event : std::uint8_t { kEnd, kMerge, kOnLeft, kOnRight, kStart, kSplit };

/// What is uncut of a monotone piece: a chain of corners on one side, which bulges inward.
struct Funnel {
  std::vector<std::uint32_t> chain;
  Hand side = Hand::kLeft;
};

bool isAbove(const glm::dvec2& a, const glm::dvec2& b) { return a.y > b.y || (a.y == b.y && a.x < b.x); }

/// A stretch of the line that is inside the outline, known by the edge on its left. Nothing that changes in it changes
/// its place among the others.
struct Span {
  mutable glm::dvec2 top;
  mutable glm::dvec2 bottom;
  mutable Funnel funnel;
  mutable std::optional<Funnel> merged;  ///< Of a span on its right, which the next corner will part from it or end.

  /// Positive if `later`, which starts no higher, lies to the right.
  [[nodiscard]] double sideOf(const Span& later) const {
    const double turn = turnOf(top, bottom, later.top);
    return turn != 0.0 ? turn : turnOf(top, bottom, later.bottom);
  }
};

struct LeftToRight {
  using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name

  bool operator()(const Span& a, const Span& b) const {
    return isAbove(a.top, b.top) ? a.sideOf(b) > 0.0 : b.sideOf(a) < 0.0;
  }
  bool operator()(const Span& span, const glm::dvec2& point) const {
    return turnOf(span.top, span.bottom, point) > 0.0;
  }
};

class Sweep {
 public:
  explicit Sweep(const Outline& outline) : outline_(&outline) {
    const auto isSamePoint = [&](std::uint32_t a, std::uint32_t b) { return outline.points[a] == outline.points[b]; };
    std::ranges::unique_copy(outline.ring, std::back_inserter(ring_), isSamePoint);
    if (isSamePoint(ring_.front(), ring_.back())) ring_.pop_back();
    span_below_.resize(ring_.size());
  }

  std::vector<glm::uvec3> run() && {
    if (ring_.size() < 3) return {};
    std::vector<std::tuple<double, double, Event, std::size_t>> events;
    events.reserve(ring_.size());
    for (std::size_t i = 0; i < ring_.size(); ++i) events.emplace_back(-at(i).y, at(i).x, eventAt(i), i);
    std::ranges::sort(events);
    for (const auto& [y, x, event, i] : events) {
      if (!take(event, i)) break;
    }
    return std::move(triangles_);
  }

 private:
  using Spans = std::multiset<Span, LeftToRight>;

  [[nodiscard]] std::size_t before(std::size_t i) const { return (i + ring_.size() - 1) % ring_.size(); }
  [[nodiscard]] const glm::dvec2& at(std::size_t i) const { return outline_->points[ring_[i % ring_.size()]]; }

  [[nodiscard]] Event eventAt(std::size_t i) const {
    const bool from_above = isAbove(at(before(i)), at(i));
    if (from_above == isAbove(at(i), at(i + 1))) return from_above ? Event::kOnLeft : Event::kOnRight;
    if (turnOf(at(before(i)), at(i), at(i + 1)) > 0.0) return from_above ? Event::kEnd : Event::kStart;
    return from_above ? Event::kMerge : Event::kSplit;
  }

  /// Returns false if the corner is not where its edges say.
  bool take(Event event, std::size_t i) {
    const std::uint32_t corner = ring_[i];
    const auto above = span_below_[before(i)];
    if (event == Event::kStart) {
      span_below_[i] = spans_.insert({at(i), at(i + 1), {{corner}}});
    } else if (event == Event::kEnd) {
      close(above->funnel, corner);
      if (above->merged) close(*above->merged, corner);
      spans_.erase(above);
    } else if (event == Event::kOnLeft) {
      extend(*above, corner, Hand::kLeft);
      above->top = std::exchange(above->bottom, at(i + 1));
      span_below_[i] = above;
    } else {
      return takeInside(event, i);
    }
    return true;
  }

  /// For a corner that has the inside on its left.
  bool takeInside(Event event, std::size_t i) {
    const std::uint32_t corner = ring_[i];
    std::optional<Funnel> right;
    if (event == Event::kMerge) {
      const auto above = span_below_[before(i)];
      extend(*above, corner, Hand::kLeft);
      right = std::move(above->funnel);
      spans_.erase(above);
    }
    auto span = spans_.lower_bound(at(i));
    if (span == spans_.begin()) return false;
    --span;
    if (event == Event::kSplit) {
      Funnel parted{{span->funnel.chain.back()}};
      if (span->merged) {
        parted = std::move(*span->merged);
        span->merged.reset();
      } else if (span->funnel.side == Hand::kLeft) {
        std::swap(parted, span->funnel);
      }
      extend(parted, corner, Hand::kLeft);
      span_below_[i] = spans_.insert({at(i), at(i + 1), std::move(parted)});
    }
    extend(*span, corner, Hand::kRight);
    span->merged = std::move(right);
    return true;
  }

  void extend(const Span& span, std::uint32_t corner, Hand side) {
    if (span.merged) {
      if (side == Hand::kLeft) std::swap(span.funnel, *span.merged);
      close(*span.merged, corner);
      span.merged.reset();
    }
    extend(span.funnel, corner, side);
  }

  void extend(Funnel& funnel, std::uint32_t corner, Hand side) {
    std::vector<std::uint32_t>& chain = funnel.chain;
    if (side != funnel.side) {
      close(funnel, corner);
      chain.erase(chain.begin(), chain.end() - 1);
      funnel.side = side;
    }
    for (; chain.size() > 1 && outline_->turn(triangleOf(funnel, chain.size() - 1, corner)) > 0.0; chain.pop_back()) {
      triangles_.push_back(triangleOf(funnel, chain.size() - 1, corner));
    }
    chain.push_back(corner);
  }

  void close(const Funnel& funnel, std::uint32_t corner) {
    for (std::size_t i = 1; i < funnel.chain.size(); ++i) triangles_.push_back(triangleOf(funnel, i, corner));
  }

  /// On the link of the chain that ends at `i`.
  static glm::uvec3 triangleOf(const Funnel& funnel, std::size_t i, std::uint32_t corner) {
    const glm::uvec2 link(funnel.chain[i - 1], funnel.chain[i]);
    return funnel.side == Hand::kLeft ? glm::uvec3(link, corner) : glm::uvec3(link.y, link.x, corner);
  }

  const Outline* outline_;
  std::vector<std::uint32_t> ring_;  ///< Without repeats.
  Spans spans_;
  std::vector<Spans::iterator> span_below_;  ///< For each corner whose next edge runs down.
  std::vector<glm::uvec3> triangles_;
};

}  // namespace

std::vector<glm::uvec3> sweep(const Outline& outline) { return Sweep(outline).run(); }

}  // namespace myr::import
