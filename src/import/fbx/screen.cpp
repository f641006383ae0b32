#include "import/fbx/screen.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/error.h"
#include "import/fbx/still_mesh.h"
#include "import/limits.h"
#include "import/text.h"

namespace myr::import::fbx {
namespace {

/// About what Assimp takes for each number of a mesh, for a node, and for each of its links and properties.
constexpr std::uint64_t kBytesPerNumber = 16;
constexpr std::uint64_t kBytesPerNode = 2048;
constexpr std::uint64_t kBytesPerEntry = 64;
/// In the file's unit. Beyond this, a float keeps no more than two decimals.
constexpr double kFarCoordinate = 1.0e5;

bool isFar(double coordinate) { return std::abs(coordinate) >= kFarCoordinate; }

bool isPlacedFar(const Record& model) {
  constexpr std::array kMoves{"Lcl Translation", "RotationOffset", "RotationPivot",
                              "ScalingOffset",   "ScalingPivot",   "GeometricTranslation"};
  return std::ranges::any_of(kMoves, [&](const char* name) { return isFar(glm::length(property(model, name))); });
}

struct Polygons {
  bool any = false;
  bool are_far = false;
};

Polygons checkPolygons(const Record& geometry) {
  const std::vector<double> points = geometry.child("Vertices").values();
  const std::vector<double> indices = geometry.child("PolygonVertexIndex").values();
  for (const double index : indices) pointOf(index, points.size() / 3);
  return {.any = !indices.empty(), .are_far = std::ranges::any_of(points, isFar)};
}

class Screener {
 public:
  Screener(ImportJob& job, const Objects& objects) : job_(&job), objects_(&objects) {}

  /// Depth first, so that a cycle is met at once. A model with two parents is visited, as it is made, for each.
  Census walk() && {
    for (std::vector<Visit> left{{.model = &objects_->top()}}; !left.empty();) {
      const auto [model, depth, parent_is_far] = left.back();
      left.pop_back();
      checkData(depth <= kMaxFbxNodeDepth, "its nodes form a cycle, or are more than {} deep", kMaxFbxNodeDepth);
      const std::span<const Link> links = objects_->linksOf(*model);
      job_->unpack(1, kBytesPerNode + (kBytesPerEntry * (links.size() + model->children.size())));
      job_->unpack(propertiesOf(*model).size(), kBytesPerEntry);
      const bool is_far = parent_is_far || isPlacedFar(*model);
      within(quote(objects_->nameOf(*model)), [&, &owner = *model] { countShapes(owner, is_far); });
      for (const Link& link : links) {
        if (link.isPart("Model")) left.push_back({.model = link.object, .depth = depth + 1, .parent_is_far = is_far});
      }
    }
    return census_;
  }

 private:
  struct Visit {
    const Record* model = nullptr;
    std::size_t depth = 0;
    bool parent_is_far = false;
  };

  void countShapes(const Record& model, bool is_far) {
    bool shows_polygons = false;
    for (const Record* geometry : objects_->geometriesOf(model)) {
      if (objects_->kindOf(*geometry) != "Mesh") {
        job_->skip("lines, curves and free-form surfaces", 1);
        continue;
      }
      const auto [entry, is_new] = checked_.try_emplace(geometry);
      if (is_new) entry->second = checkPolygons(*geometry);
      if (!entry->second.any) continue;
      shows_polygons = true;
      census_.is_far = census_.is_far || is_far || entry->second.are_far;
    }
    if (shows_polygons) ++census_.mesh_nodes;
  }

  ImportJob* job_;
  const Objects* objects_;
  std::map<const Record*, Polygons> checked_;
  Census census_;
};

}  // namespace

Census screen(ImportJob& job, const Objects& objects) {
  job.unpack(objects.file().array_values, kBytesPerNumber);
  Census census = Screener(job, objects).walk();
  for (const Record& object : objects.all()) {
    if (object.name == "Deformer" || object.name == "AnimationCurve") ++census.rig_parts;
  }
  return census;
}

}  // namespace myr::import::fbx
