// Each sheet is sampled evenly, and a short ray is cast both ways along its normal. Every sheet has samples of its own,
// so a small decal finds the hull under it, even if no sample of the hull finds the decal. A rib lies across its
// hull, so the rim of each sheet is sampled too, with a ray that carries on the way that the sheet was going.
#include "builder/stacks.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <optional>

#include "builder/raster.h"
#include "format/cluster.h"

namespace myr::builder {
namespace {

constexpr std::uint32_t kLeastSamples = 2;
constexpr std::uint32_t kMostSamples = 256;
/// A mesh that is shown often is sampled at some of its placements, up to about this many samples.
constexpr std::size_t kSamplesAMesh = 16384;
/// Two sheets lie along each other if they are this parallel, and no further apart than this share of the smaller's
/// size. By the time that an error could swap two that are further apart, they are a few pixels wide.
constexpr double kParallel = 0.8;
constexpr double kLayerReach = 1.0 / 8.0;
/// A sheet that is this many times narrower than another is a crumb beside it.
constexpr double kCrumb = 16.0;
/// On each side of a sample.
constexpr std::size_t kMostNeighbours = 4;
/// The box of a long slanting triangle is mostly empty, so among many of those a ray would be tested against all.
constexpr std::size_t kMostTests = 256;
/// Of their distance from the mesh's origin: floats cannot tell sheets apart that are closer.
constexpr double kCoincident = 5.0e-7;

constexpr double kRimSamples = 16.0;
/// Of a sheet's size: one with a shorter rim is a tube, and no rib even if both its ends are inside something.
constexpr double kLeastRim = 2.0;
/// A ray from a rim runs this share of its reach in front of its sheet, and so passes the next face of a box.
constexpr double kRimClearance = 1.0 / 16.0;
/// The least cosine at which it meets a skin, which is at most the second many times as wide as its rib.
constexpr double kAcross = 0.3;
constexpr double kWidestSkin = 64.0;

struct Sample {
  std::uint32_t triangle;
  glm::dvec3 position;
  std::optional<glm::dvec3> outward;  ///< If it is on the rim of its sheet.
};

std::vector<Sample> chooseSamples(const TriangleMesh& mesh, const Survey& survey) {
  std::vector<Sample> samples;
  std::vector<double> owed(survey.sheets.size(), 0.5);
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const glm::uvec3 corners = mesh.triangles[i];
    const std::uint32_t sheet = survey.sheet_of[corners.x];
    const double area = glm::length(areaNormal(mesh, corners)) / 2.0;
    if (area == 0.0) continue;
    owed[sheet] +=
        area / survey.sheets[sheet].area * std::clamp(2 * survey.sheets[sheet].triangles, kLeastSamples, kMostSamples);
    while (owed[sheet] >= 1.0) {
      const glm::dmat3 triangle(mesh.positions[corners.x], mesh.positions[corners.y], mesh.positions[corners.z]);
      const glm::dvec3 shares = evenShares(samples.size() + 1);
      samples.push_back({i, triangle * shares / (shares.x + shares.y + shares.z)});
      owed[sheet] -= 1.0;
    }
  }
  return samples;
}

/// The corners at which an edge starts that no other triangle of its sheet has.
std::vector<std::uint32_t> findRims(const TriangleMesh& mesh, const Survey& survey) {
  const auto pointAt = [&](std::size_t corner) {
    const std::uint32_t vertex = mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
    return survey.sheet_of[survey.points[vertex]] == survey.sheet_of[vertex] ? survey.points[vertex] : vertex;
  };
  // Inside a sheet, the edges that leave a point and those that reach it cancel out. So only a few need sorting.
  const std::size_t corners = 3 * mesh.triangles.size();
  std::vector<std::uint32_t> sums(survey.points.size());
  for (std::size_t i = 0; i < corners; ++i)
    sums[pointAt(i)] += pointAt(nextCorner(i)) - pointAt(nextCorner(nextCorner(i)));
  std::vector<std::uint32_t> rims;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (std::uint32_t i = 0; i < corners; ++i) {
    if (sums[pointAt(i)] == 0 || sums[pointAt(nextCorner(i))] == 0) continue;
    rims.push_back(i);
    edges.emplace_back(pointAt(i), pointAt(nextCorner(i)));
  }
  std::ranges::sort(edges);
  std::erase_if(rims, [&](std::uint32_t i) {
    return std::ranges::binary_search(edges, std::pair(pointAt(nextCorner(i)), pointAt(i)));
  });
  return rims;
}

void addRimSamples(const TriangleMesh& mesh, const Survey& survey, std::vector<Sample>& samples) {
  const std::vector<std::uint32_t> rims = findRims(mesh, survey);
  const auto sheetAt = [&](std::uint32_t corner) { return survey.sheet_of[mesh.triangles[corner / 3].x]; };
  const auto positionAt = [&](std::size_t corner) {
    return glm::dvec3(mesh.positions[mesh.triangles[corner / 3][static_cast<int>(corner % 3)]]);
  };
  const auto lengthAt = [&](std::size_t corner) {
    return glm::distance(positionAt(corner), positionAt(nextCorner(corner)));
  };
  std::vector<double> counts(survey.sheets.size());
  std::vector<double> lengths(survey.sheets.size());
  for (const std::uint32_t corner : rims) {
    ++counts[sheetAt(corner)];
    lengths[sheetAt(corner)] += lengthAt(corner);
  }
  for (const std::uint32_t corner : rims) {
    const std::uint32_t sheet = sheetAt(corner);
    const glm::dvec3 along = positionAt(nextCorner(corner)) - positionAt(corner);
    const glm::dvec3 outward = glm::cross(along, areaNormal(mesh, mesh.triangles[corner / 3]));
    if (outward == glm::dvec3(0.0) || lengths[sheet] < kLeastRim * std::sqrt(survey.sheets[sheet].area)) continue;
    // Rounded by chance, since any fixed stride could fall on one side of a strip alone.
    const auto count =
        static_cast<int>((std::min(counts[sheet], kRimSamples) * lengthAt(corner) / lengths[sheet]) + chanceOf(corner));
    for (int i = 0; i < count; ++i)
      samples.push_back({corner / 3, positionAt(corner) + (along * ((i + 0.5) / count)), outward});
  }
}

class Prober {
 public:
  Prober(const Source& source, std::span<const Survey> surveys, const SceneRays& rays)
      : source_(&source), surveys_(surveys), rays_(&rays) {}

  void probe(const SceneRays::Placement& placement, const Sample& sample, Stacks& found) const {
    const Face own = faceAt(placement, sample.triangle);
    const glm::dvec3 position = placement.world_from_mesh * glm::dvec4(sample.position, 1.0);
    if (sample.outward) {
      findSkin(own, position, glm::normalize(placement.world_from_mesh * glm::dvec4(*sample.outward, 0.0)), found);
      return;
    }
    const double blur = kCoincident * placement.scale * (glm::length(sample.position) + std::sqrt(own.sheet->area));
    std::vector<Face> stack = findNeighbours(own, position - (own.normal * blur), 1.0, blur);
    std::ranges::reverse(stack);
    const std::size_t place = stack.size();
    stack.push_back(own);
    std::ranges::copy(findNeighbours(own, position - (own.normal * blur), -1.0, blur), std::back_inserter(stack));
    for (const Face& other : stack) {
      if (&other == &stack[place]) continue;
      if (own.mustKeepGapTo(other)) found.overlaps.push_back(overlapOf(own, 0, other, 0, Overlap::Kind::kNear));
      if (other.mustKeepGapTo(own)) found.overlaps.push_back(overlapOf(other, 0, own, 0, Overlap::Kind::kNear));
    }

    // Of two faces in one place that look opposite ways, each is behind the other. If they look the same way, the
    // source has no order to keep.
    for (Face& other : stack) {
      if (&other == &stack[place] || std::abs(other.height) > blur) continue;
      other.height = -0.0;
      if (glm::dot(other.normal, own.normal) > 0.0) other.material = nullptr;
    }
    lookDown(own, 0, stack, found);
    if (own.is_two_sided && !own.hidesItsBack()) lookDown(own, 1, stack, found);
  }

 private:
  struct Face {
    const SceneRays::Placement* placement;
    std::uint32_t sheet_number;
    const Sheet* sheet;
    const Material* material;  ///< Null if it is to be passed over.
    bool is_two_sided;
    bool is_doubled;  ///< It is one side of a sheet that was saved twice.
    glm::dvec3 normal;
    double height = 0.0;  ///< Metres in front of the sample.

    [[nodiscard]] double reach() const { return kLayerReach * placement->scale * std::sqrt(sheet->area); }
    [[nodiscard]] bool hidesItsBack() const {
      return sheet->is_on_solid && material->builtAlphaMode() == AlphaMode::kOpaque;
    }
    /// A crumb beside a large scan is no reason to store all of that finely. Where their order shows, a bias keeps it.
    [[nodiscard]] bool mustKeepGapTo(const Face& other) const {
      return sheet->is_flat || reach() < kCrumb * other.reach();
    }
  };

  [[nodiscard]] Face faceAt(const SceneRays::Placement& placement, std::uint32_t triangle) const {
    const TriangleMesh& mesh = source_->meshes[placement.mesh];
    const Survey& survey = surveys_[placement.mesh];
    const Material& material = source_->scene.materials[mesh.materials[triangle]];
    const std::uint32_t sheet = survey.sheet_of[mesh.triangles[triangle].x];
    return {.placement = &placement,
            .sheet_number = sheet,
            .sheet = &survey.sheets[sheet],
            .material = &material,
            .is_two_sided = material.isBuiltTwoSided() && (survey.faceFlags(triangle) & format::kOneSidedFace) == 0,
            .is_doubled = survey.faceFlags(triangle) != 0,
            .normal = placement.normalOf(areaNormal(mesh, mesh.triangles[triangle]))};
  }

  /// The nearest first. `from` is `blur` behind the sample, and `sign` says which way to look along its normal.
  [[nodiscard]] std::vector<Face> findNeighbours(const Face& own, const glm::dvec3& from, double sign,
                                                 double blur) const {
    std::vector<Face> nearest;
    auto reach = static_cast<float>(own.reach());
    rays_->cast(from, own.normal * sign, reach, kMostTests, [&](const SceneRays::Hit& hit) {
      Face face = faceAt(*hit.placement, hit.triangle);
      face.height = (sign * hit.distance) - blur;
      const bool is_own_reverse = (own.is_doubled || face.is_doubled) && std::abs(face.height) <= blur;
      if (face.placement == own.placement && (face.sheet == own.sheet || is_own_reverse)) return;
      if (hit.distance > face.reach() || !(std::abs(glm::dot(face.normal, own.normal)) > kParallel)) return;
      const auto distanceOf = [&](const Face& each) { return sign * (each.height + blur); };
      nearest.insert(std::ranges::upper_bound(nearest, distanceOf(face), {}, distanceOf), face);
      if (nearest.size() > kMostNeighbours) nearest.pop_back();
      // Just short of the last, so that a pile of copies in one place is not searched through.
      if (nearest.size() == kMostNeighbours)
        reach = std::nextafter(static_cast<float>(distanceOf(nearest.back())), -1.0F);
    });
    return nearest;
  }

  /// Notes the face that a rim ends at, if it meets the back of that.
  void findSkin(const Face& own, const glm::dvec3& rim, const glm::dvec3& outward, Stacks& found) const {
    const double clearance = kRimClearance * own.reach();
    found.rims.push_back({own.placement->mesh, own.sheet_number, 0});
    std::optional<Face> skin;
    auto reach = static_cast<float>(own.reach());
    rays_->cast(rim + ((own.normal - outward) * clearance), outward, reach, kMostTests, [&](const SceneRays::Hit& hit) {
      skin = faceAt(*hit.placement, hit.triangle);
      skin->height = std::max(hit.distance - clearance, 0.0);
      reach = hit.distance;
    });
    if (!skin || (skin->placement == own.placement && skin->sheet == own.sheet)) return;
    const bool is_inside =
        glm::dot(skin->normal, outward) > kAcross && skin->material->builtAlphaMode() == AlphaMode::kOpaque;
    if (is_inside && skin->height < skin->reach() && skin->reach() < kWidestSkin * own.reach() &&
        looksDifferent(own, *skin))
      found.overlaps.push_back(overlapOf(*skin, 0, own, 0, Overlap::Kind::kRib));
  }

  /// Visits the other faces of a stack that are above one side of `own`, or below it, with the side that they show.
  static void visitSeen(const Face& own, int side, std::span<const Face> stack, bool above, const auto& visit) {
    const double sign = side == 0 ? 1.0 : -1.0;
    for (const Face& other : stack) {
      const bool is_own = other.placement == own.placement && other.sheet == own.sheet;
      const bool shows_front = sign * glm::dot(other.normal, own.normal) > 0.0;
      if (is_own || other.material == nullptr || !(shows_front || other.is_two_sided)) continue;
      if (above && !shows_front && other.hidesItsBack()) continue;
      if (std::signbit(sign * other.height) != above) visit(other, shows_front ? 0 : 1);
    }
  }

  /// Notes what is seen of a stack from one side of the sample's own face.
  void lookDown(const Face& own, int side, std::span<const Face> stack, Stacks& found) const {
    const auto forEachSeen = [&](bool above, const auto& visit) { visitSeen(own, side, stack, above, visit); };
    // The order of what is hidden cannot show.
    double top = -1.0;
    forEachSeen(true, [&](const Face& other, int) {
      if (other.material->builtAlphaMode() == AlphaMode::kOpaque) top = std::max(top, std::abs(other.height));
    });
    const bool is_hidden = top >= 0.0;
    forEachSeen(true, [&](const Face& other, int other_side) {
      if (std::abs(other.height) >= top && looksDifferent(own, other))
        found.overlaps.push_back(overlapOf(other, other_side, own, side, Overlap::Kind::kLayers));
    });
    found.sightings.push_back({.side = {own.placement->mesh, own.sheet_number, side}, .is_hidden = is_hidden});
    if (is_hidden) return;
    forEachSeen(false, [&](const Face& other, int other_side) {
      if (!looksDifferent(own, other)) return;
      found.overlaps.push_back(overlapOf(own, side, other, other_side, Overlap::Kind::kLayers));
      if (other_side == 1 && other.hidesItsBack()) return;
      found.sightings.back().is_supported = true;
      if (other.material->builtAlphaMode() == AlphaMode::kOpaque && other_side == 0)
        found.sightings.back().is_overlay = true;
    });
  }

  [[nodiscard]] bool looksDifferent(const Face& a, const Face& b) const {
    const auto hasColors = [&](const Face& face) { return !source_->meshes[face.placement->mesh].colors.empty(); };
    return a.material != b.material || hasColors(a) || hasColors(b) ||
           std::ranges::any_of(a.material->maps, [](const Map& map) { return map.image != kNone; });
  }

  static Overlap overlapOf(const Face& upper, int upper_side, const Face& lower, int lower_side, Overlap::Kind kind) {
    return {.upper = {upper.placement->mesh, upper.sheet_number, upper_side},
            .lower = {lower.placement->mesh, lower.sheet_number, lower_side},
            .kind = kind,
            .gaps = std::abs(upper.height - lower.height) / glm::dvec2(upper.placement->scale, lower.placement->scale)};
  }

  const Source* source_;
  std::span<const Survey> surveys_;
  const SceneRays* rays_;
};

}  // namespace

Stacks sampleStacks(const Source& source, std::span<const Survey> surveys, const SceneRays& rays) {
  const Prober prober(source, surveys, rays);
  // Each run of samples has a place of its own, so the thread count cannot show.
  constexpr std::size_t kRun = 1024;
  std::vector<std::vector<Stacks>> found(surveys.size());
  tbb::parallel_for(std::size_t{0}, surveys.size(), [&](std::size_t mesh) {
    const std::span placements = rays.placementsOf(mesh);
    if (placements.empty()) return;
    std::vector<Sample> samples = chooseSamples(source.meshes[mesh], surveys[mesh]);
    const std::size_t stride = 1 + (placements.size() * samples.size() / kSamplesAMesh);
    addRimSamples(source.meshes[mesh], surveys[mesh], samples);
    found[mesh].resize(divideRoundingUp(samples.size(), kRun));
    tbb::parallel_for(std::size_t{0}, found[mesh].size(), [&](std::size_t run) {
      for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, samples.size()); ++i) {
        for (std::size_t j = i % std::min(stride, placements.size()); j < placements.size(); j += stride) {
          prober.probe(*placements[j], samples[i], found[mesh][run]);
        }
      }
    });
  });

  Stacks all;
  for (std::vector<Stacks>& runs : found) {
    for (const Stacks& run : std::exchange(runs, {})) {
      all.overlaps.insert(all.overlaps.end(), run.overlaps.begin(), run.overlaps.end());
      all.sightings.insert(all.sightings.end(), run.sightings.begin(), run.sightings.end());
      all.rims.insert(all.rims.end(), run.rims.begin(), run.rims.end());
    }
  }
  return all;
}

}  // namespace myr::builder
