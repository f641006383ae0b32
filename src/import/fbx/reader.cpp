// Chooses a reader for an FBX file. Assimp takes all but version 6, which it cannot read, and survey data, which it
// would round to floats.
#include <algorithm>

#include "import/fbx/assimp_scene.h"
#include "import/fbx/screen.h"
#include "import/fbx/still_scene.h"
#include "import/readers.h"

namespace myr::import {

void readFbx(ImportJob& job) {
  const Bytes bytes = job.readWhole();
  const fbx::File file = fbx::parse(bytes);
  const fbx::Objects objects(file);
  const fbx::Census census = fbx::screen(job, objects);
  if (file.is_old || census.isSurveyData()) {
    job.skip("skins and blend shapes of FBX 6", census.rig_parts);
    fbx::readStillScene(job, objects);
    return;
  }

  if (census.is_far)
    job.warn("it lies far from the origin, and loses detail there; saved without its rig, it would not");
  fbx::readThroughAssimp(job, bytes, file);
  const auto shown = static_cast<std::size_t>(
      std::ranges::count_if(job.source().scene.nodes, [](const SceneNode& node) { return node.mesh != kNone; }));
  job.skip("meshes that are corrupt", census.mesh_nodes - std::min(shown, census.mesh_nodes));
}

}  // namespace myr::import
