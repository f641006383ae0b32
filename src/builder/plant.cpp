// A leaf is a small loose piece that is cut out by alpha, or is a two-sided sheet. A mesh is foliage if much of its
// area is leaves that point every way, and they are cut out, green, or too many to be anything else.
#include "builder/plant.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "builder/maps.h"

namespace myr::builder {
namespace {

/// A smooth closed surface has half a vertex a triangle, and every open border adds to that.
constexpr double kLeastVerticesATriangle = 0.52;
/// Of the mesh's area: the most that one leaf has, and the least that all have.
constexpr double kLargestLeaf = 0.3;
constexpr double kLeastLeaves = 0.3;
/// The length of a piece's mean normal: 1 if it is flat, and 0 for a tube or a solid.
constexpr double kSheet = 0.3;
/// The cosine of 10 degrees. What is made by people mostly faces along its axes.
constexpr double kAlongAxis = 0.985;
/// How many leaves it takes.
constexpr std::size_t kCutOutLeaves = 4;
constexpr std::size_t kGreenLeaves = 6;
constexpr std::size_t kAnyLeaves = 2000;
constexpr std::size_t kColorSamples = 1024;
/// The share of a plant's height that is its foot.
constexpr double kFoot = 0.08;

/// Sums of area over some triangles.
struct Areas {
  double all = 0.0;
  double cut_out = 0.0;
  double two_sided = 0.0;
  double oblique = 0.0;
  glm::dvec3 normal{0.0};
};

struct Survey {
  bool is_foliage = false;
  Box crown;  ///< Around its leaves.
};

std::array<glm::dvec3, 3> cornersOf(const TriangleMesh& mesh, const glm::uvec3& triangle) {
  return {mesh.positions[triangle.x], mesh.positions[triangle.y], mesh.positions[triangle.z]};
}

/// By most of its area.
bool isGreen(const Source& source, const TriangleMesh& mesh, std::span<const std::uint32_t> triangles) {
  double balance = 0.0;
  for (std::size_t i = 0; i < triangles.size(); i += 1 + (triangles.size() / kColorSamples)) {
    const glm::uvec3 triangle = mesh.triangles[triangles[i]];
    const Material& material = source.scene.materials[mesh.materials[triangles[i]]];
    glm::vec4 color = material.base_color;
    if (!mesh.colors.empty()) color *= decodeTexel(mesh.colors[triangle.x], ImageKind::kColor);
    if (const Map& map = material.maps[kBaseColorMap]; map.image != kNone) {
      color *=
          sampleImage(source.images[map.image].image, placeOn(map, uvAt(map, mesh, triangle, glm::vec3(1.0F / 3.0F))));
    }
    const auto [a, b, c] = cornersOf(mesh, triangle);
    const bool is_green = color.g > color.r && color.g > 1.5F * color.b;
    balance += glm::length(glm::cross(b - a, c - a)) * (is_green ? 1.0 : -1.0);
  }
  return balance > 0.0;
}

Survey survey(const Source& source, const TriangleMesh& mesh) {
  if (static_cast<double>(mesh.positions.size()) <
      kLeastVerticesATriangle * static_cast<double>(mesh.triangles.size())) {
    return {};
  }
  const std::vector<std::uint32_t> piece_of =
      findPieces(findPoints(mesh.positions), std::span(&mesh.triangles.front().x, 3 * mesh.triangles.size()));
  std::vector<Areas> pieces(std::ranges::max(piece_of) + std::size_t{1});
  double whole = 0.0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = cornersOf(mesh, mesh.triangles[i]);
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const double area = glm::length(normal);
    const Material& material = source.scene.materials[mesh.materials[i]];
    Areas& piece = pieces[piece_of[mesh.triangles[i].x]];
    whole += area;
    piece.all += area;
    piece.normal += normal;
    if (material.alpha_mode == AlphaMode::kMask && material.maps[kBaseColorMap].image != kNone) piece.cut_out += area;
    if (material.double_sided) piece.two_sided += area;
    if (glm::all(glm::lessThan(glm::abs(normal), glm::dvec3(kAlongAxis * area)))) piece.oblique += area;
  }

  const auto isLeaf = [&](const Areas& piece) {
    const bool is_sheet = 2.0 * piece.two_sided > piece.all && glm::length(piece.normal) > kSheet * piece.all;
    return piece.all <= kLargestLeaf * whole && (is_sheet || 2.0 * piece.cut_out > piece.all);
  };
  Areas leaves;
  std::size_t count = 0;
  for (const Areas& piece : pieces) {
    if (!isLeaf(piece)) continue;
    ++count;
    leaves.all += piece.all;
    leaves.cut_out += piece.cut_out;
    leaves.oblique += piece.oblique;
  }
  Survey result;
  if (leaves.all < kLeastLeaves * whole || 2.0 * leaves.oblique < leaves.all) return result;

  std::vector<std::uint32_t> triangles;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    if (!isLeaf(pieces[piece_of[mesh.triangles[i].x]])) continue;
    triangles.push_back(i);
    for (const glm::dvec3& corner : cornersOf(mesh, mesh.triangles[i])) result.crown.add(corner);
  }
  result.is_foliage = (count >= kCutOutLeaves && 2.0 * leaves.cut_out > leaves.all) || count >= kAnyLeaves ||
                      (count >= kGreenLeaves && isGreen(source, mesh, triangles));
  return result;
}

/// Calls `visit` with each position of a mesh, put through `transform`.
template <typename Visit>
void forEachPosition(const TriangleMesh& mesh, const glm::dmat4& transform, const Visit& visit) {
  for (const glm::dvec3 position : mesh.positions)
    visit(glm::dvec3(transform * glm::dvec4(position + mesh.origin, 1.0)));
}

glm::dvec2 level(const glm::dvec3& vector) { return {vector.x, vector.z}; }

class PlantFinder {
 public:
  PlantFinder(const Source& source, std::span<const Foliage> choices) : source_(&source), parts_(source.meshes.size()) {
    const std::vector<glm::dmat4> world = source.scene.worldTransforms();
    for (std::size_t i = 0; i < world.size(); ++i) {
      const std::uint32_t mesh = source.scene.nodes[i].mesh;
      if (mesh != kNone && isFinite(glm::inverse(world[i]))) parts_[mesh].placements.push_back(world[i]);
    }
    tbb::parallel_for(std::size_t{0}, parts_.size(), [&](std::size_t i) {
      Part& part = parts_[i];
      const TriangleMesh& mesh = source.meshes[i];
      part.choice = i < choices.size() ? choices[i] : Foliage::kDetect;
      if (!mesh.deformation.empty()) part.choice = Foliage::kNone;
      if (part.choice != Foliage::kNone) part.survey = survey(source, mesh);
      for (int corner = 0; corner < 8 && part.survey.is_foliage; ++corner) {
        const glm::bvec3 far((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
        const glm::dvec3 position = glm::mix(part.survey.crown.min, part.survey.crown.max, far);
        part.crown.add(part.transform() * glm::dvec4(position + mesh.origin, 1.0));
      }
    });
  }

  std::vector<std::optional<FoundPlant>> find() && {
    std::vector<std::optional<FoundPlant>> found(parts_.size());
    for (const Whole& plant : gather()) measure(plant.meshes, found);
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (!found[i] && parts_[i].choice == Foliage::kAll) measure(std::array{i}, found);
    }
    return found;
  }

 private:
  struct Part {
    Foliage choice = Foliage::kDetect;
    Survey survey;
    std::vector<glm::dmat4> placements;  ///< World from mesh.
    BasicBox<double> crown;              ///< In the world, at its first placement.

    [[nodiscard]] glm::dmat4 transform() const { return placements.empty() ? glm::dmat4(1.0) : placements.front(); }
  };

  struct Whole {
    std::vector<std::size_t> meshes;
    BasicBox<double> crown;
  };

  /// Joins foliage whose crowns mingle, and then gives the crowns their trunks.
  [[nodiscard]] std::vector<Whole> gather() const {
    std::vector<std::size_t> leafy;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (parts_[i].survey.is_foliage) leafy.push_back(i);
    }
    std::ranges::stable_sort(leafy, std::greater{}, [&](std::size_t i) { return glm::length(parts_[i].crown.size()); });
    std::vector<Whole> plants;
    for (const std::size_t mesh : leafy) {
      auto plant = std::ranges::find_if(plants, [&](const Whole& each) {
        return mingles(parts_[mesh].crown, each.crown) && goTogether(mesh, each.meshes.front());
      });
      if (plant == plants.end()) plant = plants.emplace(plant);
      plant->meshes.push_back(mesh);
      plant->crown.add(parts_[mesh].crown);
    }
    for (std::size_t mesh = 0; mesh < parts_.size() && !plants.empty(); ++mesh) {
      if (parts_[mesh].survey.is_foliage || parts_[mesh].choice == Foliage::kNone) continue;
      const Stance stance = stanceOf(std::array{mesh});
      const auto plant = std::ranges::find_if(plants, [&](const Whole& each) {
        return bears(stance, each.crown) && goTogether(mesh, each.meshes.front());
      });
      if (plant != plants.end()) plant->meshes.push_back(mesh);
    }
    return plants;
  }

  /// True if `smaller` lies mostly in `larger`, and is no speck in it.
  static bool mingles(const BasicBox<double>& smaller, const BasicBox<double>& larger) {
    const glm::dvec3 shared = glm::min(smaller.max, larger.max) - glm::max(smaller.min, larger.min);
    return glm::all(glm::greaterThanEqual(shared, smaller.size() / 2.0)) &&
           4.0 * glm::length(smaller.size()) >= glm::length(larger.size());
  }

  /// True if the two are shown equally often, and always lie the same way against each other.
  [[nodiscard]] bool goTogether(std::size_t a, std::size_t b) const {
    constexpr double kRounding = 1.0e-4;
    const std::vector<glm::dmat4>& ours = parts_[a].placements;
    const std::vector<glm::dmat4>& theirs = parts_[b].placements;
    if (ours.empty() || ours.size() != theirs.size()) return false;
    const glm::dmat4 relative = glm::inverse(ours.front()) * theirs.front();
    return std::ranges::equal(ours, theirs, [&](const glm::dmat4& our, const glm::dmat4& their) {
      const glm::dmat4 apart = (our * relative) - their;
      double sum = 0.0;
      for (int column = 0; column < 4; ++column) sum += glm::length(apart[column]);
      return sum <= kRounding * (1.0 + maxScale(glm::dmat3(their)));
    });
  }

  /// In the world.
  struct Stance {
    glm::dvec3 root{0.0};
    double height = 0.0;
    double crown_radius = 0.0;
    double trunk_radius = 0.0;
  };

  /// A trunk stands under the middle of a crown, is slender, and reaches well into it. A pot does not.
  static bool bears(const Stance& trunk, const BasicBox<double>& crown) {
    const double radius = std::max(crown.size().x, crown.size().z) / 2.0;
    const double reach = (trunk.root.y + trunk.height - crown.min.y) / crown.size().y;
    return glm::distance(level(trunk.root), level(crown.center())) < radius / 2.0 &&
           trunk.trunk_radius < radius / 3.0 && trunk.crown_radius < 1.5 * radius && trunk.root.y < crown.center().y &&
           reach > 1.0 / 3.0 && reach < 1.25;
  }

  [[nodiscard]] Stance stanceOf(std::span<const std::size_t> meshes) const {
    const auto forAll = [&](const auto& visit) {
      for (const std::size_t mesh : meshes) forEachPosition(source_->meshes[mesh], parts_[mesh].transform(), visit);
    };
    BasicBox<double> bounds;
    forAll([&](const glm::dvec3& position) { bounds.add(position); });
    const double ankle = bounds.min.y + (kFoot * bounds.size().y);
    glm::dvec3 foot(0.0);  // the sums of x and z, and a count
    forAll([&](const glm::dvec3& position) {
      if (position.y <= ankle) foot += glm::dvec3(level(position), 1.0);
    });
    Stance stance{.root = {foot.x / foot.z, bounds.min.y, foot.y / foot.z}, .height = bounds.size().y};
    forAll([&](const glm::dvec3& position) {
      const double radius = glm::distance(level(position), level(stance.root));
      stance.crown_radius = std::max(stance.crown_radius, radius);
      if (position.y <= ankle) stance.trunk_radius += radius / foot.z;
    });
    return stance;
  }

  void measure(std::span<const std::size_t> meshes, std::span<std::optional<FoundPlant>> found) const {
    const Stance stance = stanceOf(meshes);
    for (const std::size_t mesh : meshes) {
      const glm::dmat4 mesh_from_world = glm::inverse(parts_[mesh].transform());
      const glm::dvec3 up = mesh_from_world[1];
      const double scale = maxScale(glm::dmat3(mesh_from_world[0], glm::dvec3(0.0), mesh_from_world[2]));
      found[mesh] = {.root = mesh_from_world * glm::dvec4(stance.root, 1.0),
                     .up = glm::normalize(up),
                     .height = stance.height * glm::length(up),
                     .crown_radius = stance.crown_radius * scale,
                     .trunk_radius = stance.trunk_radius * scale};
    }
  }

  const Source* source_;
  std::vector<Part> parts_;  ///< One for each mesh.
};

}  // namespace

format::Plant FoundPlant::onGridOf(const QuantizedMesh& mesh) const {
  const auto steps = [&](double length) { return static_cast<float>(std::max(length / mesh.step, 1.0)); };
  // Rounding to the grid moves a vertex by less than a step.
  return {.root = (root - mesh.origin) / mesh.step,
          .up = up,
          .height = steps(height),
          .crown_radius = steps(crown_radius + (2.0 * mesh.step)),
          .trunk_radius = steps(trunk_radius)};
}

std::vector<std::optional<FoundPlant>> findPlants(const Source& source, std::span<const Foliage> choices) {
  return PlantFinder(source, choices).find();
}

}  // namespace myr::builder
