// FBX has no public specification. This follows Autodesk's reference for its SDK, and what Blender's and ufbx's authors
// have published of their findings.
#include <algorithm>

#include "import/fbx/cameras.h"
#include "import/fbx/lights.h"
#include "import/fbx/meshes.h"
#include "import/readers.h"
#include "import/text.h"

namespace myr::import {
namespace fbx {
namespace {

/// Metres: a share of the largest mesh at rest, or of one metre if that is less.
double translationTolerance(const Source& source) {
  std::vector<double> sizes;
  for (const TriangleMesh& mesh : source.meshes) {
    Box box;
    for (const glm::vec3& position : mesh.positions) box.add(position);
    sizes.push_back(glm::length(box.size()));
  }
  const std::vector<glm::dmat4> world = source.scene.worldTransforms();
  double largest = 0.0;
  for (std::size_t i = 0; i < world.size(); ++i) {
    const std::uint32_t mesh = source.scene.nodes[i].mesh;
    if (mesh != kNone) largest = std::max(largest, sizes[mesh] * maxScale(world[i]));
  }
  return kRelativeTolerance * (largest > 0.0 ? std::min(largest, 1.0) : 1.0);
}

/// Tracks cannot hide a node, or change a lens, a lamp or a material. Curves of a rigger's own properties change
/// nothing by themselves, so they get no warning.
void warnOfLostMotions(const Take& take) {
  take.forEachTarget([&](const Object& object, std::string_view property) {
    const bool is_optical = object.kind == "Camera" || object.kind == "Light";
    const bool is_lost = object.type == "Material" || object.type == "Texture" || property == "Visibility" ||
                         (is_optical && !Transform::reads(property));
    if (!is_lost || take.motionOf(object, property, glm::dvec3(0.0)).curveCount() == 0) return;
    take.document().job().skip(
        property == "Visibility" ? "curves of visibility" : "curves of cameras, lights and materials", 1);
  });
}

void addClips(std::span<const Take> takes, const Hierarchy& hierarchy, const Meshes& meshes, Source& source) {
  if (takes.empty()) return;
  const double tolerance = translationTolerance(source);
  std::vector<Clip>& clips = source.scene.clips;
  for (const Take& take : takes) {
    Clip clip{.name = take.name().empty() ? std::to_string(clips.size()) : take.name()};
    within(formatted("take {}", quote(clip.name)), [&] {
      hierarchy.addTracks(take, tolerance, clip);
      meshes.addMorphTracks(take, clip);
      warnOfLostMotions(take);
    });
    if (!clip.tracks.empty()) clips.push_back(std::move(clip));
  }
}

void read(ImportJob& job) {
  const Document document(job);
  const std::vector<Take> takes = Take::allOf(document);
  const Hierarchy hierarchy(document, takes);
  const Meshes meshes(document, hierarchy);
  addCameras(document, hierarchy);
  addLights(document, hierarchy);
  addClips(takes, hierarchy, meshes, job.source());
  addSkins(document, hierarchy, meshes.skinUses());
  const auto constraints = std::ranges::count(document.objects(), "Constraint", &Object::type);
  job.skip("constraints, which count only as far as they were baked", static_cast<std::size_t>(constraints));
}

}  // namespace
}  // namespace fbx

void readFbx(ImportJob& job) { fbx::read(job); }

}  // namespace myr::import
