// layout/depth_bias.h explains ranks: two layers keep their order if theirs differ by two. But a bias also moves a
// surface against all else around it: one that is sunk shows what it encloses, and one that is lifted shows through
// what covers it. In a real model nearly every part lies near some other, and to order them all would do more harm than
// simplifying does. So a side that is seen stays at zero unless it lies close on another, and only one that is hidden
// everywhere is sunk. Two flat sheets need no ranks, since simplifying keeps each in its plane.
//
// What lies inside a hull is sunk too, once the hull is small on screen.
//
// A rib is seen from inside its skin, so each is moved by no more than its own error: the skin out, and the rib back.
#include "builder/ranks.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "builder/enclosures.h"
#include "builder/stacks.h"

namespace myr::builder {
namespace {

/// A gap varies from place to place, so this share of its mean stands for the least.
constexpr float kLeastOfGap = 0.5F;
constexpr int kTopRank = 4;
constexpr int kLowestSeenRank = -2;
/// A side is lifted if this share of what is seen of it lies on another.
constexpr float kLeastSupport = 0.25F;
/// The share of a sheet's front that must be hidden for it to sink, or lie on another to be an overlay.
constexpr float kMostly = 0.95F;
/// The share of what lies under a side that its rank must suit.
constexpr double kMainShare = 0.8;
/// Of two sheets that cross, the upper is on top this many times as often.
constexpr std::size_t kMostlyOnTop = 3;
/// Of the larger's size: sheets that are further apart seldom swap, and only once they are a few dozen pixels wide.
constexpr double kWideGap = 1.0 / 64.0;
/// The share of its rim that ends inside a skin, for a sheet to be a rib.
constexpr float kLeastInside = 0.3F;

/// Of a hull's width: the gap that its contents count as having, so that they sink only once errors near that.
constexpr float kEnclosedGap = 1.0F / 96.0F;

/// All the samples of one pair of sides.
struct Pair {
  Overlap mean;
  std::size_t samples;
};

auto keyOf(const Overlap& overlap) { return std::tie(overlap.upper, overlap.lower, overlap.kind); }

/// In the order of their keys.
std::vector<Pair> sumUpPairs(std::vector<Overlap> overlaps) {
  // Sums of floats depend on their order, so equal keys are sorted too.
  tbb::parallel_sort(overlaps.begin(), overlaps.end(), [](const Overlap& a, const Overlap& b) {
    return std::tuple(keyOf(a), a.gaps.x, a.gaps.y) < std::tuple(keyOf(b), b.gaps.x, b.gaps.y);
  });
  std::vector<Pair> pairs;
  for (const Overlap& overlap : overlaps) {
    if (pairs.empty() || keyOf(pairs.back().mean) != keyOf(overlap)) pairs.push_back({overlap, 0});
    Pair& pair = pairs.back();
    pair.mean.gaps += (overlap.gaps - pair.mean.gaps) / static_cast<float>(++pair.samples);
  }
  return pairs;
}

/// Leaves out what little of each upper side lies on other sheets than most of it does. `pairs` are in key order.
std::vector<Pair> keepMainPairs(std::vector<Pair> pairs) {
  std::vector<Pair> kept;
  for (auto first = pairs.begin(); first != pairs.end();) {
    const auto last =
        std::find_if(first, pairs.end(), [&](const Pair& each) { return each.mean.upper != first->mean.upper; });
    const std::span own(std::exchange(first, last), last);
    std::ranges::stable_sort(own, std::greater{}, &Pair::samples);
    double owed = 0.0;
    for (const Pair& pair : own) owed += kMainShare * static_cast<double>(pair.samples);
    for (const Pair& pair : own) {
      if (owed > 0.0) kept.push_back(pair);
      owed -= static_cast<double>(pair.samples);
    }
  }
  return kept;
}

class Ranker {
 public:
  Ranker(std::span<Survey> surveys, const Stacks& stacks) : surveys_(surveys), sides_(surveys.size()) {
    for (std::size_t mesh = 0; mesh < surveys.size(); ++mesh) sides_[mesh].resize(2 * surveys[mesh].sheets.size());
    for (const SheetSide& rim : stacks.rims) ++at(rim).rim;
    for (const Sighting& sighting : stacks.sightings) {
      Side& side = at(sighting.side);
      ++(sighting.is_hidden ? side.hidden : side.seen);
      if (sighting.is_supported) ++side.supported;
      if (sighting.is_overlay) ++side.overlaid;
    }
  }

  void rank(std::span<const Pair> pairs) {
    const std::vector<Pair> layers = findLayers(pairs);
    const std::vector<Pair> ribs = findRibs(pairs);
    std::vector<Pair> buried;  // the lower is seen nowhere
    std::vector<Pair> stacked;
    for (const Pair& pair : layers) {
      if (sheetOf(pair.mean.upper).is_flat && sheetOf(pair.mean.lower).is_flat) continue;
      noteCover(pair.mean);
      if (at(pair.mean.lower).seen == 0) {
        buried.push_back(pair);
      } else if (at(pair.mean.upper).mayBeLifted() && !isWide(pair.mean)) {
        stacked.push_back(pair);
      }
    }
    stacked = keepMainPairs(std::move(stacked));
    rankChains(stacked);
    for (const Pair& pair : buried) sink(pair.mean);
    for (const Pair& pair : ribs) rankRib(pair.mean);
    widenGaps({stacked, buried, ribs});
    passLiftsUp(layers);
  }

  /// `widths` are from measureEnclosures. A side that lies on another would sink behind that, for a camera inside.
  void sinkEnclosed(std::uint32_t mesh, std::span<const float> widths) {
    for (std::uint32_t i = 0; i < surveys_[mesh].sheets.size() && !widths.empty(); ++i) {
      Sheet& sheet = surveys_[mesh].sheets[i];
      const float width = widths[sheet.piece];
      const bool lies_on_another = at({mesh, i, 0}).isSupported() || at({mesh, i, 1}).isSupported();
      if (width == 0.0F || sheet.ranks != glm::i8vec2(0) || lies_on_another) continue;
      sheet.ranks = glm::i8vec2(kSunkRank);
      sheet.layer_gap = kEnclosedGap * width;
    }
  }

 private:
  struct Side {
    std::uint32_t seen = 0;  ///< Samples.
    std::uint32_t hidden = 0;
    std::uint32_t supported = 0;   ///< Of those that are seen.
    std::uint32_t overlaid = 0;    ///< Of those that are supported.
    std::size_t rim = 0;           ///< Samples of its sheet's rim, on the front alone.
    std::size_t rim_inside = 0;    ///< Those that end just inside a skin.
    int above = 0;                 ///< The ranks that the layers over it need, of those that are seen somewhere.
    int below = 0;                 ///< The rank that those under it need it to have.
    bool has_fixed_cover = false;  ///< Some of it lies under a side that cannot be lifted with it.
    bool covers = false;           ///< Some layer must stay under it.

    [[nodiscard]] bool isSupported() const {
      return static_cast<float>(supported) > kLeastSupport * static_cast<float>(seen);
    }
    /// A lift would show what is hidden of it, which must be much less than it saves.
    [[nodiscard]] bool mayBeLifted() const { return isSupported() && (!has_fixed_cover || 2 * hidden <= supported); }
    [[nodiscard]] bool isRib() const {
      return static_cast<float>(rim_inside) >= kLeastInside * static_cast<float>(rim);
    }

    /// Either term falls by two from a layer to the one under it.
    [[nodiscard]] int rank() const { return std::max(std::min(below, kTopRank - above), kLowestSeenRank); }
  };

  Side& at(const SheetSide& side) {
    return sides_[side.mesh][(2 * std::size_t{side.sheet}) + (side.side != 0 ? 1 : 0)];
  }
  Sheet& sheetOf(const SheetSide& side) { return surveys_[side.mesh].sheets[side.sheet]; }
  std::int8_t& rankOf(const SheetSide& side) { return sheetOf(side).ranks[side.side]; }

  static void lessen(float& gap, float mean) { gap = std::min(gap, kLeastOfGap * mean); }

  void noteGaps(const Overlap& overlap) {
    if (overlap.kind == Overlap::Kind::kNear) {
      lessen(sheetOf(overlap.upper).gap, overlap.gaps.x);
    } else {
      lessen(sheetOf(overlap.upper).layer_gap, overlap.gaps.x);
      lessen(sheetOf(overlap.lower).layer_gap, overlap.gaps.y);
    }
  }

  void noteCover(const Overlap& overlap) {
    const Side& upper = at(overlap.upper);
    const Side& lower = at(overlap.lower);
    if (overlap.upper.side == 0 && upper.seen > 0 &&
        static_cast<float>(upper.overlaid) >= kMostly * static_cast<float>(upper.seen)) {
      sheetOf(overlap.upper).is_overlay = true;
    }
    if (overlap.lower.side == 0 && !sheetOf(overlap.lower).is_flat &&
        static_cast<float>(lower.hidden) >= kMostly * static_cast<float>(lower.hidden + lower.seen)) {
      sheetOf(overlap.lower).is_covered = true;
    }
  }

  /// Two sheets that cross have no order, unless one is on top far more often.
  static bool hasOrder(const Pair& pair, std::span<const Pair> pairs) {
    const Overlap& own = pair.mean;
    if (own.kind != Overlap::Kind::kLayers) return false;
    const Overlap reverse{.upper = own.lower, .lower = own.upper, .kind = own.kind};
    const auto other =
        std::ranges::lower_bound(pairs, keyOf(reverse), {}, [](const Pair& each) { return keyOf(each.mean); });
    return other == pairs.end() || keyOf(other->mean) != keyOf(reverse) || kMostlyOnTop * other->samples < pair.samples;
  }

  bool isWide(const Overlap& overlap) {
    return overlap.gaps.x > kWideGap * std::sqrt(sheetOf(overlap.upper).area) &&
           overlap.gaps.y > kWideGap * std::sqrt(sheetOf(overlap.lower).area);
  }

  /// The pairs of layers that have an order.
  std::vector<Pair> findLayers(std::span<const Pair> pairs) {
    std::vector<Pair> layers;
    for (const Pair& pair : pairs) {
      if (pair.mean.kind != Overlap::Kind::kRib) noteGaps(pair.mean);
      if (!hasOrder(pair, pairs)) continue;
      layers.push_back(pair);
      if (!at(pair.mean.upper).isSupported()) at(pair.mean.lower).has_fixed_cover = true;
    }
    return layers;
  }

  /// A bolt or a limb that is sunk into a body ends inside that too, but with little of its rim.
  std::vector<Pair> findRibs(std::span<const Pair> pairs) {
    std::vector<Pair> ribs;
    std::ranges::copy_if(pairs, std::back_inserter(ribs),
                         [](const Pair& each) { return each.mean.kind == Overlap::Kind::kRib; });
    for (const Pair& rib : ribs) at(rib.mean.lower).rim_inside += rib.samples;
    std::erase_if(ribs, [&](const Pair& rib) { return !at(rib.mean.lower).isRib() || isWide(rib.mean); });
    for (const Pair& rib : ribs) {
      noteGaps(rib.mean);
      if (!sheetOf(rib.mean.upper).is_flat) at(rib.mean.upper).below = 1;
    }
    return ribs;
  }

  /// From the longest chains above and below each side, as far as they can show in a rank. That also ends any cycle.
  void rankChains(std::span<const Pair> pairs) {
    for (int most = 2; most <= kTopRank - kLowestSeenRank; most += 2) {
      for (const Pair& pair : pairs) {
        Side& upper = at(pair.mean.upper);
        Side& lower = at(pair.mean.lower);
        upper.below = std::max(upper.below, std::min(lower.below + 2, most + 1));
        lower.above = std::max(lower.above, std::min(upper.above + 2, most));
        upper.covers = true;
      }
    }
    for (const Pair& pair : pairs) {
      for (const SheetSide& side : {pair.mean.upper, pair.mean.lower})
        rankOf(side) = static_cast<std::int8_t>(at(side).rank());
    }
  }

  void sink(const Overlap& overlap) {
    Side& upper = at(overlap.upper);
    upper.covers = true;
    rankOf(overlap.lower) =
        static_cast<std::int8_t>(std::min<int>({rankOf(overlap.lower), kSunkRank, upper.rank() - 2}));
  }

  /// The order of layers comes first.
  void rankRib(const Overlap& overlap) {
    if (rankOf(overlap.upper) == 0) rankOf(overlap.upper) = static_cast<std::int8_t>(at(overlap.upper).rank());
    for (const int side : {0, 1}) {
      const SheetSide rib{overlap.lower.mesh, overlap.lower.sheet, side};
      if (rankOf(rib) == 0 && at(rib).below == 0 && !at(rib).covers) rankOf(rib) = kRibRank;
    }
  }

  /// A bias sets in once the error nears a sheet's gap. So one that has a rank keeps only the gaps that this is for.
  void widenGaps(std::initializer_list<std::span<const Pair>> kinds) {
    const auto forEachCause = [&](const auto& visit) {
      for (const std::span<const Pair> pairs : kinds) {
        for (const auto& [overlap, samples] : pairs) {
          if (rankOf(overlap.upper) > 0 && rankOf(overlap.lower) > kSunkRank)
            visit(sheetOf(overlap.upper), overlap.gaps.x);
          if (rankOf(overlap.lower) < 0) visit(sheetOf(overlap.lower), overlap.gaps.y);
        }
      }
    };
    forEachCause([](Sheet& sheet, float) { sheet.layer_gap = Sheet::kNoGap; });
    forEachCause([](Sheet& sheet, float gap) { lessen(sheet.layer_gap, gap); });
  }

  /// A side that is lifted would pass whatever lies over it. So that is lifted too, if it may be, from when the
  /// gap has closed.
  void passLiftsUp(std::span<const Pair> layers) {
    for (int round = 0; round < kTopRank; ++round) {
      for (const auto& [overlap, samples] : layers) {
        const std::int8_t rank = rankOf(overlap.lower);
        if (rank < 2 || !at(overlap.upper).mayBeLifted()) continue;
        Sheet& upper = sheetOf(overlap.upper);
        const float scale = overlap.gaps.y > 0.0F ? overlap.gaps.x / overlap.gaps.y : 1.0F;
        const float gap = (scale * sheetOf(overlap.lower).layer_gap) + (kLeastOfGap * overlap.gaps.x);
        upper.layer_gap = upper.ranks == glm::i8vec2(0) ? gap : std::min(upper.layer_gap, gap);
        rankOf(overlap.upper) = std::max(rankOf(overlap.upper), rank);
      }
    }
  }

  std::span<Survey> surveys_;
  std::vector<std::vector<Side>> sides_;  ///< For each mesh, two for each sheet.
};

}  // namespace

void rankLayers(const Source& source, std::span<Survey> surveys) {
  std::vector<bool> wanted(surveys.size());
  std::size_t sheets = 0;
  for (const SceneNode& node : source.scene.nodes) {
    if (node.mesh == kNone) continue;
    wanted[node.mesh] = !surveys[node.mesh].sheets.empty();
    sheets += surveys[node.mesh].sheets.size();
  }
  if (sheets < 2) return;

  const SceneRays rays(source, wanted);
  Stacks stacks = sampleStacks(source, surveys, rays);
  Ranker ranker(surveys, stacks);
  ranker.rank(sumUpPairs(std::move(stacks.overlaps)));
  std::vector<std::vector<float>> enclosures(surveys.size());
  tbb::parallel_for(std::size_t{0}, surveys.size(), [&](std::size_t mesh) {
    enclosures[mesh] = measureEnclosures(source, surveys, rays, static_cast<std::uint32_t>(mesh));
  });
  for (std::uint32_t mesh = 0; mesh < surveys.size(); ++mesh) ranker.sinkEnclosed(mesh, enclosures[mesh]);
}

}  // namespace myr::builder
