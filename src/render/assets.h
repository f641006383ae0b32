#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "format/asset.h"
#include "format/page_source.h"
#include "render/scene/memory_plan.h"
#include "render/shared_scene.h"
#include "render/textures/texture_arrays.h"
#include "streaming/image_streamer.h"
#include "streaming/streamer.h"

namespace myr::render {

struct StreamingOptions {
  std::uint64_t upload_bytes = 0;
  streaming::ReadOptions reading;
  streaming::Pool::ErrorSink report;
};

/// What the shaders need before they can draw it.
layout::SceneFeatures featuresOf(const format::Asset& asset);
layout::SceneFeatures featuresOf(const format::PageSource& source);

/// The assets that are loaded, and the streaming of their pages and images. Any thread may use it.
class Assets {
 public:
  /// The scene and the textures must outlive this.
  Assets(Context& context, const MemoryPlan& plan, SharedScene& shared, TextureArrays& textures,
         const StreamingOptions& options);

  std::uint64_t load(std::shared_ptr<const format::Asset> asset);
  std::uint64_t load(std::shared_ptr<const format::PageSource> source);
  void unload(std::uint64_t id);
  streaming::AssetState stateOf(std::uint64_t id);

  streaming::Streamer& pages() { return streamer_; }
  streaming::ImageStreamer& images() { return images_; }
  /// Whether any texel is yet to be read, or to be given to a frame.
  bool awaitsTexels() { return images_.isBusy() || textures_->hasWork(); }

 private:
  /// Call with the scene's mutex held.
  std::uint64_t add(std::shared_ptr<streaming::PagedAsset> asset, std::span<const scene::MeshFacts> meshes,
                    std::vector<streaming::ImageLoad> images);

  SharedScene* shared_;
  TextureArrays* textures_;
  std::uint32_t geometry_slots_;
  std::map<std::uint64_t, std::uint64_t> slots_by_asset_;  ///< Under the scene's mutex, like their sum.
  std::uint64_t asset_slots_ = 0;
  streaming::Streamer streamer_;
  streaming::ImageStreamer images_;
};

}  // namespace myr::render
