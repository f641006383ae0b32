// The options of a draw, for all of its views. api/draw_desc.cpp fills them in from MyrDrawDesc, and they reach shaders
// and passes whole, so a new option needs only a field here.
#ifndef MYRIAD_LAYOUT_DRAW_OPTIONS_H
#define MYRIAD_LAYOUT_DRAW_OPTIONS_H

#include "layout/portable.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kShadedMode = 0U;
MYR_CONST uint kTriangleMode = 1U;
MYR_CONST uint kClusterMode = 2U;
MYR_CONST uint kMaterialMode = 3U;
MYR_CONST uint kLodMode = 4U;
MYR_CONST uint kMaxLodMode = 5U;
MYR_CONST uint kDistanceMode = 6U;
MYR_CONST uint kOverdrawMode = 7U;
MYR_CONST uint kRasterizerMode = 8U;
MYR_CONST uint kResidencyMode = 9U;
MYR_CONST uint kTextureLevelMode = 10U;

// These follow on from the modes, but are drawn as a shaded picture is.
MYR_CONST uint kNoChannel = 0U;
MYR_CONST uint kBaseColorChannel = 11U;
MYR_CONST uint kNormalChannel = 12U;
MYR_CONST uint kRoughnessChannel = 13U;
MYR_CONST uint kMetallicChannel = 14U;
MYR_CONST uint kOcclusionChannel = 15U;
MYR_CONST uint kEmissiveChannel = 16U;
MYR_CONST uint kClearcoatChannel = 17U;
MYR_CONST uint kSheenChannel = 18U;
MYR_CONST uint kTransmissionChannel = 19U;

MYR_CONST uint kSkyBackground = 0U;
MYR_CONST uint kColorBackground = 1U;
MYR_CONST uint kTransparentBackground = 2U;

MYR_CONST uint kNoTriangleCap = 0xFFFFFFFFU;

// Those that decide what is drawn. Shadows share them, and streaming takes any change of them for a move.
struct CutOptions {
  float pixel_error;
  float hardware_pixels;  // larger clusters go to the hardware: negative for all of them, kInfiniteError for none
  uint max_triangles;
  uint mode;
  uint occlusion;
  uint prefetch;
  uvec2 unused;
};

struct Lighting {
  vec3 sun_direction;
  float gain;      // on all light
  vec4 sun_color;  // w is unused, in the four colours
  vec4 zenith_color;
  vec4 horizon_color;
  vec4 ground_color;
  vec3 background_color;
  uint background;
  Address environment;     // in place of the sky; or 0
  uvec2 environment_size;  // of its level 0
  float environment_turn;  // in whole turns
  float environment_gain;
  float sun_tangent;       // of its radius
  float occlusion_radius;  // metres; 0 to go by the view
};

// Those that only decide how it looks.
struct LookOptions {
  Lighting lighting;
  uvec3 unused;
  uint channel;
};

MYR_LAYOUT_END
#endif
