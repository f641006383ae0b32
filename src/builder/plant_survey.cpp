// A leaf is a small loose piece that is cut out by alpha, or is a two-sided sheet. So is a roof tile, a solar panel or
// a card of hair. What people make lies in order, and what grows does not; after that, it takes two signs of life among
// colour, shape, a trunk, roots in the ground and a name.
#include "builder/plant_survey.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "builder/maps.h"
#include "builder/plant_stance.h"
#include "builder/raster.h"

namespace myr::builder {
namespace {

/// A smooth closed surface has half a vertex a triangle, and every open border adds to that.
constexpr double kLeastVerticesATriangle = 0.52;
/// Of the mesh's area: the most that one leaf has, and the least that all have.
constexpr double kLargestLeaf = 0.3;
constexpr double kLeastLeafArea = 0.3;
/// The length of a piece's mean normal: 1 if it is flat, and 0 for a tube or a solid.
constexpr double kSheet = 0.3;
/// How many leaves it takes: if they are cut out, if not, and if their colour is not a plant's.
constexpr std::size_t kCutOutLeaves = 4;
constexpr std::size_t kPlainLeaves = 6;
constexpr std::size_t kAnyLeaves = 2000;
constexpr std::size_t kLeafSamples = 128;
constexpr std::size_t kColorSamples = 1024;

/// The cosine of 10 degrees.
constexpr double kNearlyParallel = 0.985;
/// Of all pairs, the share that is parallel if leaves face just five ways. Upright cards at any angle have 0.11.
constexpr double kFewWays = 0.2;
/// Of the leaves, the share that is parallel to its nearest neighbour if they tile a surface.
constexpr double kTiled = 0.7;
/// A lattice has at least this many leaves, whose sizes and spacing vary by at most this share.
constexpr std::size_t kLatticeLeaves = 32;
constexpr double kEven = 0.03;

/// A leaf's length squared, over its area. A square has 2.
constexpr double kLeaflet = 3.5;
constexpr double kStrand = 8.0;
/// The share of its bounding rectangle that a leaf fills at most, unless it is a card.
constexpr double kTapered = 0.9;
/// Leaves' area over the square of their crown's diagonal, from which they hide much of what is behind them.
constexpr double kDense = 0.1;
/// A blade starts within this share of the crown's height.
constexpr double kGround = 0.25;
/// Volume over area, as a share of the height. A ball has 0.17.
constexpr double kThickestWood = 0.05;

constexpr auto kPlantWords = std::to_array<std::string_view>(
    {"blossom", "bush",  "bushes", "fern", "flower", "foliage", "frond", "grass",      "ivy",  "leaf",
     "leaves",  "petal", "plant",  "reed", "shrub",  "tree",    "twig",  "vegetation", "weed", "wheat"});
/// Of what may have all the looks of foliage.
constexpr auto kOtherWords = std::to_array<std::string_view>(
    {"beard", "confetti", "debris", "feather", "fence", "fur", "hair", "litter", "roof", "tinsel", "wig"});

class Names {
 public:
  /// Words end at anything but a letter, and before a capital that follows a small letter.
  void add(std::string_view name) {
    std::string word;
    unsigned char last = 0;
    for (const char letter : name) {
      const auto next = static_cast<unsigned char>(letter);
      if (std::isalpha(next) == 0 || (std::isupper(next) != 0 && std::islower(last) != 0))
        note(std::exchange(word, {}));
      if (std::isalpha(next) != 0) word += static_cast<char>(std::tolower(next));
      last = next;
    }
    note(word);
  }

  bool of_plant = false;
  bool of_other = false;

 private:
  void note(std::string_view word) {
    const auto matches = [&](std::string_view known) {
      return word == known || (word.ends_with('s') && word.substr(0, word.size() - 1) == known);
    };
    of_plant = of_plant || std::ranges::any_of(kPlantWords, matches);
    of_other = of_other || std::ranges::any_of(kOtherWords, matches);
  }
};

/// A mesh, in the world.
struct Placed {
  [[nodiscard]] glm::dvec3 at(std::uint32_t vertex) const {
    return transform * glm::dvec4(mesh->origin + glm::dvec3(mesh->positions[vertex]), 1.0);
  }
  [[nodiscard]] std::array<glm::dvec3, 3> cornersOf(std::size_t triangle) const {
    const glm::uvec3 corners = mesh->triangles[triangle];
    return {at(corners.x), at(corners.y), at(corners.z)};
  }

  const TriangleMesh* mesh;
  glm::dmat4 transform;
};

/// Sums over some triangles.
struct Piece {
  void add(const std::array<glm::dvec3, 3>& corners) {
    if (box.empty()) anchor = corners[0];
    const glm::dvec3 own = glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
    area += glm::length(own);
    normal += own;
    volume += glm::dot(own, corners[0] - anchor) / 3.0;
    if (glm::dot(own, own) > glm::dot(largest, largest)) largest = own;
    for (const glm::dvec3& corner : corners) box.add(corner);
  }

  [[nodiscard]] bool isSheet() const { return glm::length(normal) > kSheet * area; }
  [[nodiscard]] bool isWoody() const {
    const double about_middle = volume + (glm::dot(normal, anchor - box.center()) / 3.0);
    return !isSheet() && std::abs(about_middle) < kThickestWood * area * box.size().y;
  }
  /// Either way. The mean normal of a card that has both its faces is zero.
  [[nodiscard]] glm::dvec3 facing() const { return glm::normalize(isSheet() ? normal : largest); }

  double area = 0.0;
  double cut_out = 0.0;
  double two_sided = 0.0;
  double volume = 0.0;  ///< Of the cones from `anchor`.
  glm::dvec3 anchor{0.0};
  glm::dvec3 normal{0.0};
  glm::dvec3 largest{0.0};  ///< The normal of its largest triangle.
  BasicBox<double> box;
};

/// What most of the leaves are like.
struct Traits {
  /// Blades may be planted on a lattice, so long as they turn their own ways.
  [[nodiscard]] bool isInOrder() const { return faces_few_ways || (is_lattice && (is_tiled || !is_rooted)); }

  bool faces_few_ways = false;
  bool is_tiled = false;
  bool is_lattice = false;
  bool is_tapered = false;
  bool is_bent = false;
  bool is_rooted = false;
  double elongation = 0.0;  ///< Length squared, over area.
};

enum class Hue : std::uint8_t { kGreen, kAutumnOrBlossom, kOther };

/// `color` is linear.
Hue hueOf(const glm::vec3& color) {
  // Olive counts, though yellow does not.
  if (color.g > (color.r < 0.5F ? 0.85F : 1.0F) * color.r && color.g > 1.2F * color.b) return Hue::kGreen;
  const bool is_warm = color.r >= color.g && color.r > color.b && color.r > 1.3F * std::min(color.g, color.b);
  const bool is_white = std::min({color.r, color.g, color.b}) > 0.55F;
  return is_warm || is_white ? Hue::kAutumnOrBlossom : Hue::kOther;
}

double medianOf(std::vector<double> values) {
  const auto middle = values.begin() + (std::ssize(values) / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

bool areEven(const std::vector<double>& values) {
  const double median = medianOf(values);
  const auto even =
      std::ranges::count_if(values, [&](double value) { return std::abs(value - median) <= kEven * median; });
  return 10 * even >= 9 * std::ssize(values);
}

class LeafSurveyor {
 public:
  LeafSurveyor(const Source& source, const Placed& placed) : source_(&source), placed_(placed) {
    const TriangleMesh& mesh = *placed.mesh;
    piece_of_ = findPieces(findPoints(mesh.positions), std::span(&mesh.triangles.front().x, 3 * mesh.triangles.size()));
    pieces_.resize(std::ranges::max(piece_of_) + std::size_t{1});
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const Material& material = materialOf(i);
      Piece& piece = pieces_[pieceOf(i)];
      const double before = piece.area;
      piece.add(placed.cornersOf(i));
      const double area = piece.area - before;
      whole_area_ += area;
      if (material.alpha_mode == AlphaMode::kMask && material.maps[kBaseColorMap].image != kNone) piece.cut_out += area;
      if (material.double_sided) piece.two_sided += area;
    }
    for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
      if (!isLeaf(i)) continue;
      leaves_.push_back(i);
      foliage_.area += pieces_[i].area;
      foliage_.cut_out += pieces_[i].cut_out;
      foliage_.box.add(pieces_[i].box);
    }
  }

  [[nodiscard]] PlantSurvey survey(std::string_view node_name) const {
    PlantVerdict verdict = judge(node_name);
    if (verdict == PlantVerdict::kLeavesIfBorne && hasTrunk()) verdict = PlantVerdict::kLeaves;
    return {verdict, foliage_.box};
  }

 private:
  [[nodiscard]] std::uint32_t pieceOf(std::size_t triangle) const {
    return piece_of_[placed_.mesh->triangles[triangle].x];
  }
  [[nodiscard]] const Material& materialOf(std::size_t triangle) const {
    return source_->scene.materials[placed_.mesh->materials[triangle]];
  }

  [[nodiscard]] bool isLeaf(std::uint32_t index) const {
    const Piece& piece = pieces_[index];
    return piece.area > 0.0 && piece.area <= kLargestLeaf * whole_area_ &&
           (2.0 * piece.cut_out > piece.area || (2.0 * piece.two_sided > piece.area && piece.isSheet()));
  }

  [[nodiscard]] PlantVerdict judge(std::string_view node_name) const {
    const bool is_cut_out = 2.0 * foliage_.cut_out > foliage_.area;
    if (foliage_.area < kLeastLeafArea * whole_area_ || leaves_.size() < (is_cut_out ? kCutOutLeaves : kPlainLeaves)) {
      return PlantVerdict::kNoLeaves;
    }
    const Names names = readNames(node_name);
    if (names.of_other && !names.of_plant) return PlantVerdict::kNoLeaves;
    const Traits traits = measure();
    const Hue hue = findHue();
    const bool is_green = hue == Hue::kGreen;
    // Cards of grass are often crossed at right angles.
    if (names.of_plant && is_green && is_cut_out && !traits.is_tiled) return PlantVerdict::kLeaves;
    if (traits.isInOrder()) return PlantVerdict::kNoLeaves;
    // The leaflets of a frond, and the sprays of a conifer, lie side by side too.
    const bool are_leaflets = is_green && traits.is_tapered && traits.elongation > kLeaflet;
    if (traits.is_tiled && !are_leaflets) {
      return is_green && is_cut_out ? PlantVerdict::kLeavesIfBorne : PlantVerdict::kNoLeaves;
    }
    if (names.of_plant) return PlantVerdict::kLeaves;
    if (is_green) return needsNoTrunk(traits, is_cut_out) ? PlantVerdict::kLeaves : PlantVerdict::kLeavesIfBorne;
    const bool may_be_leaves = hue == Hue::kAutumnOrBlossom || is_cut_out || leaves_.size() >= kAnyLeaves;
    return may_be_leaves && traits.elongation <= kStrand ? PlantVerdict::kLeavesIfBorne : PlantVerdict::kNoLeaves;
  }

  /// For green leaves: those of a bush, a fern or a tuft of grass.
  [[nodiscard]] bool needsNoTrunk(const Traits& traits, bool is_cut_out) const {
    if (traits.is_rooted) return true;
    const bool is_dense = foliage_.area > kDense * glm::dot(foliage_.box.size(), foliage_.box.size());
    const bool is_shaped = traits.is_tapered || traits.is_bent;
    return traits.elongation <= kStrand && (is_cut_out || (is_shaped && (is_dense || traits.is_tiled)));
  }

  [[nodiscard]] Names readNames(std::string_view node_name) const {
    Names names;
    names.add(node_name);
    names.add(placed_.mesh->name);
    std::set<const Material*> seen;
    for (std::size_t i = 0; i < placed_.mesh->triangles.size(); ++i) {
      if (!isLeaf(pieceOf(i)) || !seen.insert(&materialOf(i)).second) continue;
      names.add(materialOf(i).name);
    }
    return names;
  }

  /// By area, less what alpha cuts away.
  [[nodiscard]] Hue findHue() const {
    const TriangleMesh& mesh = *placed_.mesh;
    std::array<double, 3> shares{};
    const std::size_t samples = std::min(kColorSamples, 16 * mesh.triangles.size());
    std::size_t taken = 0;
    double passed = 0.0;
    std::uint32_t image_index = kNone;
    std::shared_ptr<const Image> image;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      if (!isLeaf(pieceOf(i))) continue;
      const auto [a, b, c] = placed_.cornersOf(i);
      passed += glm::length(glm::cross(b - a, c - a)) / 2.0 / foliage_.area * static_cast<double>(samples);
      for (; static_cast<double>(taken) < passed; ++taken) {
        const Material& material = materialOf(i);
        glm::vec4 color = material.base_color;
        if (!mesh.colors.empty())
          color *= decodeTexel(mesh.colors[mesh.triangles[i][static_cast<int>(taken % 3)]], ImageKind::kColor);
        if (const Map& map = material.maps[kBaseColorMap]; map.image != kNone) {
          if (map.image != image_index) image = source_->images[image_index = map.image].load();
          color *= sampleImage(*image, placeOn(map, uvAt(map, mesh, mesh.triangles[i], evenShares(taken))));
        }
        shares[static_cast<std::size_t>(hueOf(color))] += material.alpha_mode == AlphaMode::kOpaque ? 1.0F : color.a;
      }
    }
    const auto [green, warm, other] = shares;
    if (green > warm + other) return Hue::kGreen;
    return green + warm > 4.0 * other ? Hue::kAutumnOrBlossom : Hue::kOther;
  }

  /// Of some leaves, chosen so that no order of the mesh can be in step with the choice.
  [[nodiscard]] Traits measure() const {
    const std::size_t count = std::min(leaves_.size(), kLeafSamples);
    std::vector<std::uint32_t> sample_of(pieces_.size(), kNone);
    std::vector<const Piece*> samples;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t first = i * leaves_.size() / count;
      const std::size_t choices = ((i + 1) * leaves_.size() / count) - first;
      const std::uint32_t leaf =
          leaves_[first + (static_cast<std::size_t>(chanceOf(i) * static_cast<float>(choices)) % choices)];
      sample_of[leaf] = static_cast<std::uint32_t>(i);
      samples.push_back(&pieces_[leaf]);
    }
    std::vector<std::vector<glm::dvec3>> corners(count);
    for (std::size_t i = 0; i < placed_.mesh->triangles.size(); ++i) {
      if (const std::uint32_t sample = sample_of[pieceOf(i)]; sample != kNone)
        std::ranges::copy(placed_.cornersOf(i), std::back_inserter(corners[sample]));
    }
    Traits traits;
    measureShapes(samples, corners, traits);
    measureOrder(samples, traits);
    return traits;
  }

  void measureShapes(std::span<const Piece* const> samples, std::span<const std::vector<glm::dvec3>> corners,
                     Traits& traits) const {
    std::vector<double> elongations;
    std::vector<double> fills;
    std::vector<double> flatnesses;
    std::size_t rooted = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const Piece& leaf = *samples[i];
      const auto extentAlong = [&](const glm::dvec3& way) {
        const auto [least, most] =
            std::ranges::minmax(corners[i], {}, [&](const glm::dvec3& corner) { return glm::dot(corner, way); });
        return glm::dot(most - least, way);
      };
      // Any triangle of a rectangle, however finely that is divided, has an edge along one of its sides.
      double rectangle = std::numeric_limits<double>::max();
      for (std::size_t edge = 0; edge < 3; ++edge) {
        const glm::dvec3 way = glm::normalize(corners[i][(edge + 1) % 3] - corners[i][edge]);
        rectangle = std::min(rectangle, extentAlong(way) * extentAlong(glm::cross(way, leaf.facing())));
      }
      double length = 0.0;
      for (const glm::dvec3& corner : corners[i])
        length = std::max(length, 2.0 * glm::distance(corner, leaf.box.center()));
      fills.push_back(rectangle > 0.0 ? leaf.area / rectangle : 0.0);
      flatnesses.push_back(glm::length(leaf.normal) / leaf.area);
      elongations.push_back(length * length / leaf.area);
      const bool stands =
          leaf.box.size().y > length / 5.0 && leaf.box.min.y < foliage_.box.min.y + (kGround * foliage_.box.size().y);
      rooted += stands && elongations.back() > kLeaflet ? 1U : 0U;
    }
    traits.elongation = medianOf(elongations);
    traits.is_tapered = medianOf(fills) < kTapered;
    traits.is_bent = medianOf(flatnesses) < kNearlyParallel;
    traits.is_rooted = 3 * rooted >= 2 * samples.size();
  }

  void measureOrder(std::span<const Piece* const> samples, Traits& traits) const {
    std::vector<glm::dvec3> middles;
    middles.reserve(leaves_.size());
    for (const std::uint32_t leaf : leaves_) middles.push_back(pieces_[leaf].box.center());
    std::vector<glm::dvec3> facings;
    facings.reserve(samples.size());
    for (const Piece* leaf : samples) facings.push_back(leaf->facing());
    std::vector<double> gaps;
    std::vector<double> areas;
    double pairs = 0.0;
    double neighbours = 0.0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const auto isParallel = [&](const glm::dvec3& other) {
        return std::abs(glm::dot(facings[i], other)) > kNearlyParallel;
      };
      pairs += static_cast<double>(std::ranges::count_if(facings, isParallel) - 1);
      // One that is hardly apart is the same leaf, or its back.
      const double touching = 1.0e-4 * samples[i]->area;
      const glm::dvec3 middle = samples[i]->box.center();
      std::pair<double, std::size_t> nearest(std::numeric_limits<double>::max(), 0);
      for (std::size_t other = 0; other < middles.size(); ++other) {
        const double squared = glm::dot(middles[other] - middle, middles[other] - middle);
        if (squared < nearest.first && squared > touching) nearest = {squared, other};
      }
      neighbours += isParallel(pieces_[leaves_[nearest.second]].facing()) ? 1.0 : 0.0;
      gaps.push_back(std::sqrt(nearest.first));
      areas.push_back(samples[i]->area);
    }
    const auto count = static_cast<double>(samples.size());
    traits.faces_few_ways = pairs > kFewWays * count * (count - 1.0);
    traits.is_tiled = neighbours > kTiled * count;
    traits.is_lattice = samples.size() >= kLatticeLeaves && areEven(gaps) && areEven(areas);
  }

  /// All that is not leaves may be the trunk; or the tallest piece, where there is ground too, or the bark is cut out.
  [[nodiscard]] bool hasTrunk() const {
    const auto isTrunk = [&](const auto& has_piece) {
      const auto forEachTriangle = [&](const auto& visit) {
        for (std::size_t i = 0; i < placed_.mesh->triangles.size(); ++i) {
          if (has_piece(pieceOf(i))) visit(placed_.cornersOf(i));
        }
      };
      Piece wood;
      forEachTriangle([&](const auto& corners) { wood.add(corners); });
      const auto forEachCorner = [&](const auto& visit) {
        forEachTriangle([&](const auto& corners) { std::ranges::for_each(corners, visit); });
      };
      return wood.area > 0.0 && wood.isWoody() && Stance::of(forEachCorner).bears(foliage_.box, -0.05);
    };
    const auto tallest = std::ranges::max_element(pieces_, {}, [](const Piece& piece) { return piece.box.size().y; });
    return isTrunk([&](std::uint32_t piece) { return !isLeaf(piece); }) ||
           isTrunk([&](std::uint32_t piece) { return &pieces_[piece] == &*tallest; });
  }

  const Source* source_;
  Placed placed_;
  std::vector<std::uint32_t> piece_of_;  ///< For each vertex.
  std::vector<Piece> pieces_;
  double whole_area_ = 0.0;
  std::vector<std::uint32_t> leaves_;
  Piece foliage_;  ///< The areas and the box of all the leaves.
};

}  // namespace

PlantSurvey surveyPlant(const Source& source, const TriangleMesh& mesh, const glm::dmat4& world_from_mesh,
                        std::string_view node_name) {
  if (static_cast<double>(mesh.positions.size()) <
      kLeastVerticesATriangle * static_cast<double>(mesh.triangles.size())) {
    return {};
  }
  const auto mayBeOfLeaves = [&](std::uint32_t index) {
    const Material& material = source.scene.materials[index];
    return material.double_sided || material.alpha_mode == AlphaMode::kMask;
  };
  if (std::ranges::none_of(mesh.materials, mayBeOfLeaves)) return {};
  return LeafSurveyor(source, {&mesh, world_from_mesh}).survey(node_name);
}

bool isWoody(const TriangleMesh& mesh, const glm::dmat4& world_from_mesh) {
  const Placed placed{&mesh, world_from_mesh};
  Piece all;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) all.add(placed.cornersOf(i));
  return all.isWoody();
}

}  // namespace myr::builder
