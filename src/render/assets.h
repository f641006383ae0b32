#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "format/asset.h"
#include "format/page_source.h"
#include "render/scene/memory_plan.h"
#include "render/shared_scene.h"
#include "render/textures/textures.h"
#include "streaming/streamer.h"

namespace myr::render {

struct StreamingOptions {
  std::uint64_t upload_bytes = 0;
  std::uint32_t max_texture_side = 0;
  streaming::ReadOptions reading;
  streaming::Pool::ErrorSink report;
};

/// What the shaders need before they can draw it.
layout::SceneFeatures featuresOf(const format::Asset& asset);
layout::SceneFeatures featuresOf(const format::PageSource& source);

/// The assets that are loaded, and the streaming of their pages and tiles. Any thread may use it.
class Assets {
 public:
  /// The scene and the textures must outlive this.
  Assets(Context& context, const MemoryPlan& plan, SharedScene& shared, Textures& textures,
         const StreamingOptions& options);

  std::uint64_t load(std::shared_ptr<const format::Asset> asset);
  std::uint64_t load(std::shared_ptr<const format::PageSource> source);
  void unload(std::uint64_t id);
  streaming::AssetState stateOf(std::uint64_t id);
  bool isLoadedFrom(std::uint64_t id, const format::Asset& file);

  /// For paint. Colour is multiplied by its alpha, so that filtering leaves no fringe.
  scene::SharedTexture createTexture(Image image);
  /// Tells streaming of the textures that nothing uses any more.
  void releaseTextures();

  streaming::Streamer& streamer() { return streamer_; }

 private:
  struct Loaded {
    std::uint64_t slots = 0;
    std::weak_ptr<const format::Asset> file;  ///< None for a page source.
  };

  void stream(std::vector<streaming::TextureLoad> loads, std::span<const scene::SharedTexture> textures);
  /// Call with the scene's mutex held.
  std::uint64_t add(std::shared_ptr<streaming::PagedAsset> asset, std::span<const scene::MeshFacts> meshes,
                    std::vector<scene::SharedTexture> textures, layout::SceneFeatures features);

  SharedScene* shared_;
  TileTable* table_;
  std::uint32_t max_texture_side_;
  std::shared_ptr<format::BandCache> bands_ = std::make_shared<format::BandCache>();
  std::uint32_t geometry_slots_;
  std::map<std::uint64_t, Loaded> loaded_;  ///< By id. Under the scene's mutex, like the sum of their slots.
  std::uint64_t asset_slots_ = 0;
  streaming::Streamer streamer_;
};

}  // namespace myr::render
