// From the options that `render`, `bench` and `view` share, to a camera, a look, a renderer and its paint.
#pragma once

#include <glm/glm.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "commands/casting.h"
#include "commands/input.h"
#include "host/virtual_renderer.h"
#include "paint/livery.h"
#include "paint/wearers.h"
#include "plants/world.h"

namespace app {

/// What to draw, and how.
struct ViewOptions {
  std::string input;
  std::vector<std::string> more_inputs;  ///< Only `render` has any.
  InputOptions building;
  AnimationOptions animation;
  std::optional<glm::vec2> wind;  ///< Default: the scene's own, like the gusts.
  std::optional<float> gusts;

  glm::uvec2 size{1920, 1080};
  std::optional<std::string> camera;
  std::optional<glm::dvec3> eye;
  std::optional<glm::dvec3> target;
  std::optional<double> fov_degrees;
  bool frames_all_round = false;  ///< The default camera is for a turntable.

  MyrMode mode = MYR_MODE_SHADED;
  MyrPipeline pipeline = MYR_PIPELINE_DEFERRED;
  std::optional<std::uint32_t> samples;
  std::optional<bool> shadows;
  std::optional<bool> temporal_antialiasing;
  std::optional<bool> ambient_occlusion;
  std::optional<bool> soft_shadows;
  bool interactive = false;  ///< Those three are then on by default.
  std::optional<glm::dvec3> sun;
  std::optional<float> sun_strength;
  std::optional<float> sun_degrees;  ///< Its radius.
  float exposure = 0.0F;
  std::string environment;  ///< A path. There is then no sun, unless the model or another option asks for one.
  float environment_degrees = 0.0F;
  bool lights = true;                  ///< The model's own.
  std::optional<float> light_scale;    ///< As in LightUse.
  std::optional<std::string> variant;  ///< A name or a number.
  MyrBackground background = MYR_BACKGROUND_SKY;
  glm::vec3 background_color{0.0F};  ///< Linear.
  std::vector<std::string> liveries;
  std::uint32_t random_liveries = 0;
  bool no_liveries = false;
  float pixel_error = 1.0F;
  double budget_mib = 0.0;          ///< 0 for the library's default.
  double texture_budget_mib = 0.0;  ///< 0 for the library's default.
  MyrRaster raster = MYR_RASTER_AUTO;
  float hardware_pixels = 0.0F;
  bool no_occlusion = false;
  std::optional<std::uint32_t> max_triangles;
  MyrTier tier = MYR_TIER_AUTO;
  MyrMeshShaders mesh_shaders = MYR_MESH_SHADERS_AUTO;
  bool reference = false;
  bool reference_lods = false;
  std::string device;
  bool validate = false;
};

/// It points into both.
MyrDeviceDesc deviceOf(const ViewOptions& options, ValidationLog& validation);

/// As in LightUse. A demo's lights need no fitting.
std::optional<float> lightScaleOf(const std::string& input, std::optional<float> asked);

/// Unless the options say otherwise, a picture has shadows and anti-aliasing, and a timed frame has neither, but in a
/// demo with a setting. Fails for options that cannot go together.
Look lookOf(const ViewOptions& options, bool timed);

/// For a picture of `options.size`.
MyrCamera chooseCamera(const ViewOptions& options, const Contents& contents);

/// Opens the input's asset. There is none for a page source.
myriad::Asset openDrawable(const std::string& input, const InputOptions& options);
Contents contentsOfDrawable(const MyrAsset* asset);
MyrAssetId loadDrawable(MyrRenderer* renderer, const MyrAsset* asset);

/// What a renderer needs room for.
struct Room {
  /// Enough for any choice of parts, and for one actor to change them all.
  void add(const Contents& contents, const std::optional<Cast>& cast);

  std::uint32_t meshes = 0;
  std::uint32_t instances = 0;
};

/// A renderer that is sized for that input and for `more`, and has its scene. It submits nothing, so any thread may
/// make one.
std::unique_ptr<VirtualRenderer> makeVirtualRenderer(const Target& target, const ViewOptions& options,
                                                     const MyrAsset* asset, const Contents& contents,
                                                     const std::optional<Cast>& cast, bool timed, const MyrLog& errors,
                                                     Room more = {});
/// For that renderer. None unless the input has plants, or meshes that are made of pieces.
std::unique_ptr<World> makeWorld(VirtualRenderer& renderer, const ViewOptions& options, const MyrAsset* asset,
                                 const Contents& contents, const std::optional<Cast>& cast);
/// Sets what a look does not: the rasteriser, the culling and the limit on triangles.
void setDrawing(VirtualRenderer& renderer, const ViewOptions& options);

/// Reads the files of `options.liveries`. It needs no model, so a mistake need not wait for a build.
std::vector<Livery> readLiveries(const ViewOptions& options);
/// False if fitLiveries would give none.
bool isPainted(const ViewOptions& options);
/// Those, with a warning for each material that the model lacks; or else the random ones, or a demo's own.
std::vector<Livery> fitLiveries(std::vector<Livery> read, const ViewOptions& options, const Contents& contents,
                                const Wearers& wearers);

}  // namespace app
