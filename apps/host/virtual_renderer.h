#pragma once

#include <myriad/handles.hpp>

#include <vector>

#include "animation/characters.h"
#include "common/contents.h"
#include "common/environment_file.h"
#include "common/shadows.h"
#include "host/renderer.h"
#include "host/target.h"

namespace app {

/// What lies at the centre of each pixel, as in MyrRenderDesc.
struct Surfaces {
  std::vector<float> depth;
  std::vector<glm::vec3> normals;
  std::vector<std::uint32_t> user_data;
};

/// The view that draws a look at that size.
MyrViewDesc describeView(const Look& look, glm::uvec2 size);

/// A host of the renderer, with one view. That is made by the first look, target or draw: a view that is there while a
/// scene is set up is compiled again for each feature that the scene gains.
class VirtualRenderer : public Renderer {
 public:
  /// Fills in the size and the Vulkan of `desc`. `target` must outlive this.
  VirtualRenderer(const Target& target, MyrRendererDesc desc);

  [[nodiscard]] MyrRenderer* handle() const { return myrGetHeadlessRenderer(headless_.get()); }
  /// How frames are drawn; its view, camera and targets are filled in.
  MyrDrawDesc& settings() { return settings_; }

  /// Adds an instance of a loaded asset for each node that shows a mesh.
  void addScene(MyrAssetId asset, const Contents& contents);
  /// Loads the asset first.
  MyrAssetId addScene(const MyrAsset* asset);
  /// Makes a model's lights those of the scene. Each look says anew what becomes of them.
  void setLights(const MyrContents* model, const Contents& scene, const LightUse& use);
  [[nodiscard]] const ModelLights& lights() const { return lights_; }
  /// As frames are now drawn with it.
  [[nodiscard]] MyrLighting lighting() const;
  /// Every look that has a lighting with no environment of its own gets it from now on.
  void setEnvironment(const EnvironmentMap& map);
  /// That of the scene which was added last.
  [[nodiscard]] MyrAssetId asset() const { return asset_; }
  [[nodiscard]] const std::vector<MyrInstanceId>& instances() const { return instances_; }
  /// Adds a character for each actor. A renderer has one cast at most.
  void setCast(MyrAssetId asset, const Cast& cast);
  [[nodiscard]] const Characters& characters() const { return characters_; }
  Characters& characters() { return characters_; }

  /// Keeps what is loaded, and draws to a target of any size from now on. `target` must outlive its use.
  void setTarget(const Target& target);
  void setLook(const Look& look) override;
  void setVariant(std::uint32_t variant) override;
  void move(std::span<const MyrTransform> world_from_mesh) override;
  void follow(const Cast& cast) override;

  FrameStats draw(const MyrCamera& camera, Outputs outputs) override;
  std::uint32_t settle(const MyrCamera& camera) override;
  /// At the target's size, once they have settled. It takes a view of its own.
  [[nodiscard]] Surfaces drawSurfaces(const MyrCamera& camera) const;
  /// Runs a frame with no view, for plants and rays. It waits for the GPU, and for the pages that were asked for.
  void update() const;
  /// Runs such frames until an asset is ready, or has failed.
  void waitUntilLoaded(MyrAssetId asset) const;

 private:
  void updateView();
  /// It points into this, until the next call.
  MyrDrawDesc describeDraw(const MyrCamera& camera, Outputs outputs);

  const Target* target_;
  Look look_;
  MyrViewDesc view_{};
  Bounds bounds_;  ///< Of all that was added, for shadows.
  myriad::Headless headless_;
  MyrEnvironmentId environment_{};
  MyrAssetId asset_{};
  std::vector<MyrInstanceId> instances_;
  Characters characters_;
  ModelLights lights_;
  MyrLighting drawn_lighting_{};
  MyrDrawDesc settings_{.struct_size = sizeof(MyrDrawDesc)};
};

}  // namespace app
