#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

#include "layout/features.h"
#include "render/context.h"
#include "render/host_shader.h"
#include "scene/scene.h"

namespace myr::render {

/// What the host's threads change, and each frame takes its changes from.
struct SharedScene {
  SharedScene(Context& context, std::uint32_t max_meshes, std::uint32_t max_instances)
      : scene(max_meshes, max_instances, &context.staging, &context.heap) {}

  /// Guards all the rest. A frame holds it only briefly, so that changes do not wait for recording. It is taken last.
  std::mutex mutex;
  scene::Scene scene;
  HostShaders shaders;
  /// It never falls, nor does `features`: the GPU may go on traversing an asset for a few frames after it is unloaded.
  std::uint32_t tree_depth = 0;
  std::atomic<layout::SceneFeatures> features;  ///< Whose shaders are ready. It may be read without the mutex.
};

}  // namespace myr::render
