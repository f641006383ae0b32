// Gathers meshes into plants: foliage whose crowns mingle, and the trunks under them.
#include "builder/plant.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <set>

#include "builder/plant_stance.h"
#include "builder/plant_survey.h"

namespace myr::builder {
namespace {

/// Of a crown's height, for a trunk that is a mesh of its own. A pot ends lower.
constexpr double kLeastReach = 1.0 / 3.0;

/// Finds the crowns around a point, in grids whose cells are powers of two.
class CrownGrid {
 public:
  void add(const BasicBox<double>& crown, std::size_t plant) {
    const glm::dvec3 margin = crown.size() * (Stance::kMostReach - 1.0);
    const double diagonal = glm::length(crown.size() + (2.0 * margin));
    if (!std::isnormal(diagonal)) return;
    const int level = std::ilogb(diagonal) + 1;
    levels_.insert(level);
    for (int corner = 0; corner < 8; ++corner) {
      const glm::bvec3 far((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
      std::vector<std::size_t>& cell = cells_[cellOf(glm::mix(crown.min - margin, crown.max + margin, far), level)];
      if (cell.size() < kMostInACell && (cell.empty() || cell.back() != plant)) cell.push_back(plant);
    }
  }

  /// The first that was added, of those near `point` that pass `test`.
  template <typename Test>
  [[nodiscard]] std::optional<std::size_t> find(const glm::dvec3& point, const Test& test) const {
    std::optional<std::size_t> first;
    for (const int level : levels_) {
      const auto cell = cells_.find(cellOf(point, level));
      if (cell == cells_.end()) continue;
      const auto plant = std::ranges::find_if(cell->second, test);
      if (plant != cell->second.end()) first = std::min(first.value_or(*plant), *plant);
    }
    return first;
  }

 private:
  /// More crowns of one size in one place would have mingled, unless they are a heap that nothing could sort out.
  static constexpr std::size_t kMostInACell = 256;
  using Cell = std::tuple<int, double, double, double>;

  static Cell cellOf(const glm::dvec3& point, int level) {
    const glm::dvec3 place = glm::floor(point * std::ldexp(1.0, -level));
    return {level, place.x, place.y, place.z};
  }

  std::set<int> levels_;
  std::map<Cell, std::vector<std::size_t>> cells_;
};

/// Calls `visit` with each position of a mesh, put through `transform`.
template <typename Visit>
void forEachPosition(const TriangleMesh& mesh, const glm::dmat4& transform, const Visit& visit) {
  for (const glm::dvec3 position : mesh.positions)
    visit(glm::dvec3(transform * glm::dvec4(position + mesh.origin, 1.0)));
}

class PlantFinder {
 public:
  PlantFinder(const Source& source, std::span<const Foliage> choices) : source_(&source), parts_(source.meshes.size()) {
    const std::vector<glm::dmat4> world = source.scene.worldTransforms();
    for (std::size_t i = 0; i < world.size(); ++i) {
      const std::uint32_t mesh = source.scene.nodes[i].mesh;
      if (mesh == kNone || !isFinite(glm::inverse(world[i]))) continue;
      if (parts_[mesh].placements.empty()) parts_[mesh].node_name = source.scene.nodes[i].name;
      parts_[mesh].placements.push_back(world[i]);
    }
    tbb::parallel_for(std::size_t{0}, parts_.size(), [&](std::size_t i) {
      Part& part = parts_[i];
      const TriangleMesh& mesh = source.meshes[i];
      part.choice = i < choices.size() ? choices[i] : Foliage::kDetect;
      if (!mesh.deformation.empty()) part.choice = Foliage::kNone;
      if (part.choice == Foliage::kNone) return;
      part.survey = surveyPlant(source, mesh, part.transform(), part.node_name);
      if (part.choice == Foliage::kAll && part.survey.verdict == PlantVerdict::kLeavesIfBorne)
        part.survey.verdict = PlantVerdict::kLeaves;
    });
  }

  std::vector<std::optional<FoundPlant>> find() && {
    std::vector<std::optional<FoundPlant>> found(parts_.size());
    for (const Whole& plant : gather()) {
      if (plant.is_sure) measure(plant.meshes, found);
    }
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (!found[i] && parts_[i].choice == Foliage::kAll) measure(std::array{i}, found);
    }
    return found;
  }

 private:
  struct Part {
    Foliage choice = Foliage::kDetect;
    PlantSurvey survey;
    std::vector<glm::dmat4> placements;  ///< World from mesh.
    std::string_view node_name;          ///< Of its first placement, which the survey is of too.

    [[nodiscard]] glm::dmat4 transform() const { return placements.empty() ? glm::dmat4(1.0) : placements.front(); }
  };

  struct Whole {
    std::vector<std::size_t> meshes;
    BasicBox<double> crown;
    bool is_sure = false;
  };

  /// Joins foliage whose crowns mingle, and then gives the crowns their trunks.
  [[nodiscard]] std::vector<Whole> gather() const {
    std::vector<std::size_t> leafy;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (parts_[i].survey.verdict != PlantVerdict::kNoLeaves) leafy.push_back(i);
    }
    std::ranges::stable_sort(leafy, std::greater{},
                             [&](std::size_t i) { return glm::length(parts_[i].survey.crown.size()); });
    std::vector<Whole> plants;
    CrownGrid grid;
    for (const std::size_t mesh : leafy) {
      const PlantSurvey& survey = parts_[mesh].survey;
      const std::optional<std::size_t> found = grid.find(survey.crown.center(), [&](std::size_t i) {
        return mingles(survey.crown, plants[i].crown) && goTogether(mesh, plants[i].meshes.front());
      });
      if (!found) grid.add(survey.crown, plants.size());
      Whole& plant = found ? plants[*found] : plants.emplace_back();
      plant.meshes.push_back(mesh);
      plant.crown.add(survey.crown);
      plant.is_sure = plant.is_sure || survey.verdict == PlantVerdict::kLeaves;
    }
    for (std::size_t mesh = 0; mesh < parts_.size() && !plants.empty(); ++mesh) {
      if (parts_[mesh].survey.verdict != PlantVerdict::kNoLeaves || parts_[mesh].choice == Foliage::kNone) continue;
      const Stance stance = stanceOf(std::array{mesh});
      const std::optional<std::size_t> found =
          grid.find(stance.root + glm::dvec3(0.0, stance.height, 0.0), [&](std::size_t i) {
            return stance.bears(plants[i].crown, kLeastReach) && goTogether(mesh, plants[i].meshes.front());
          });
      if (!found) continue;
      Whole& plant = plants[*found];
      plant.meshes.push_back(mesh);
      plant.is_sure = plant.is_sure || isWoody(source_->meshes[mesh], parts_[mesh].transform());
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

  [[nodiscard]] Stance stanceOf(std::span<const std::size_t> meshes) const {
    return Stance::of([&](const auto& visit) {
      for (const std::size_t mesh : meshes) forEachPosition(source_->meshes[mesh], parts_[mesh].transform(), visit);
    });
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
