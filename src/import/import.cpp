#include "import/import.h"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <new>

#include "core/error.h"
#include "import/arrange.h"
#include "import/bulbs.h"
#include "import/clean.h"
#include "import/file_stream.h"
#include "import/limits.h"
#include "import/materials.h"
#include "import/pieces.h"
#include "import/readers.h"
#include "import/text.h"
#include "import/udim.h"

namespace myr::import {
namespace {

using Reader = void (*)(ImportJob&);

Reader readerFor(const std::string& path) {
  const std::string extension = toLower(path.substr(std::min(path.rfind('.'), path.size())));
  if (extension == ".gltf" || extension == ".glb") return readGltf;
  if (extension == ".ply") return readPly;
  if (extension == ".obj") return readObj;
  if (extension == ".stl") return readStl;
  if (extension == ".fbx") return readFbx;
  fail(ErrorCode::kUnsupported, "not a known kind of model: expected .gltf, .glb, .ply, .obj, .stl or .fbx");
}

void checkHasContents(const InputFile& file) {
  checkData(file.size() > 0, "the file is empty");
  checkData(FileStream(file).peek(kGitLfsPointer.size()) != kGitLfsPointer,
            "it is only a Git LFS pointer: run git lfs pull");
}

/// Cleans every mesh, and removes those with nothing left.
void cleanMeshes(ImportJob& job) {
  Source& source = job.source();
  std::vector<TriangleMesh> kept;
  std::vector<std::uint32_t> number;
  Dropped dropped;
  for (TriangleMesh& mesh : source.meshes) {
    cleanMesh(mesh, source.scene.materials, dropped);
    number.push_back(mesh.triangles.empty() ? kNone : static_cast<std::uint32_t>(kept.size()));
    if (!mesh.triangles.empty()) kept.push_back(std::move(mesh));
  }
  source.meshes = std::move(kept);
  for (SceneNode& node : source.scene.nodes) {
    if (node.mesh != kNone) node.mesh = number[node.mesh];
  }
  job.skip("triangles with a position that is not finite", dropped.not_finite);
  job.skip("degenerate triangles", dropped.degenerate);
}

/// Leaves nodes only the skins, morph weights and tracks of those that their meshes can use.
void fitNodesToMeshes(ImportJob& job) {
  Source& source = job.source();
  std::vector<SceneNode>& nodes = source.scene.nodes;
  const MeshDeformation none;
  for (SceneNode& node : nodes) {
    const MeshDeformation& deformation = node.mesh == kNone ? none : source.meshes[node.mesh].deformation;
    if (deformation.influences == 0) node.skin = kNone;
    job.unpack(deformation.morph_count, sizeof(float));
    node.morph_weights.resize(deformation.morph_count);
  }
  for (Clip& clip : source.scene.clips) {
    std::erase_if(clip.tracks, [&](const Track& track) {
      return track.property == Property::kMorphWeights && nodes[track.node].morph_weights.empty();
    });
  }
}

/// Bounds are found by posing each node that bends, and a few bytes can name a large mesh at any number of nodes.
void checkPosingWork(const Source& source) {
  std::uint64_t steps = 0;
  for (const SceneNode& node : source.scene.nodes) {
    if (node.mesh == kNone) continue;
    const MeshDeformation& deformation = source.meshes[node.mesh].deformation;
    steps += deformation.rows * (deformation.influences + deformation.morph_count);
    if (node.skin != kNone) steps += source.scene.skins[node.skin].joints.size();
    if (steps > kMaxPosingSteps) {
      fail(ErrorCode::kUnsupported, "posing its nodes would take more than {} steps", kMaxPosingSteps);
    }
  }
}

Source read(const std::string& path, const ImportOptions& options) {
  ImportJob job(path, options);
  Source& source = job.source();
  checkHasContents(job.file());
  readerFor(path)(job);
  applyTiledMaps(job);
  source.scene.validate(source.meshes.size(), source.imageKinds());
  cleanMeshes(job);
  fitNodesToMeshes(job);
  source.validate();
  checkPosingWork(source);
  if (options.scale != 1.0 || options.up.y != 1.0) {
    reorient(source.scene, options.scale, options.up);
    source.validate();
  }
  if (options.as_pieces && !source.meshes.empty()) {
    joinAsPieces(job);
    cleanMeshes(job);
  }
  moveOriginsIntoNodes(source);
  dropUnusedImages(source);
  findOpaqueMaterials(source);
  job.reportCounts();
  checkData(!source.meshes.empty(), "it has no faces");
  source.measureBounds();
  fitLightsToBulbs(source);
  return std::move(source);
}

}  // namespace

Source importModel(const std::string& path, const ImportOptions& options) {
  const auto cores = static_cast<std::uint32_t>(tbb::info::default_concurrency());
  // The calling thread has the arena's reserved slot, so it is the one that reads, and gives the warnings.
  tbb::task_arena arena(static_cast<int>(options.threads == 0 ? cores : std::min(options.threads, cores)));
  try {
    return arena.execute([&] { return within(path, [&] { return read(path, options); }); });
  } catch (const std::bad_alloc&) {
    fail(ErrorCode::kOutOfMemory, "{}: there is not enough memory to read it", path);
  }
}

}  // namespace myr::import
