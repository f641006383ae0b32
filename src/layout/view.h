// The constants of one view, and what it reports.
#ifndef MYRIAD_LAYOUT_VIEW_H
#define MYRIAD_LAYOUT_VIEW_H

#include "layout/layers.h"
#include "layout/lod.h"
#include "layout/plants.h"
#include "layout/rays.h"
#include "layout/work.h"

MYR_LAYOUT_BEGIN

// Shaders are specialised by what a scene and a view use, so that they pay for nothing else.
MYR_CONST uint kFramesFeature = 1U << 0U;  // these eleven are the scene's
MYR_CONST uint kTexturesFeature = 1U << 1U;
MYR_CONST uint kPaintFeature = 1U << 2U;
MYR_CONST uint kCutoutsFeature = 1U << 3U;
MYR_CONST uint kBlendFeature = 1U << 4U;
MYR_CONST uint kRigsFeature = 1U << 5U;
MYR_CONST uint kPiecesFeature = 1U << 6U;
MYR_CONST uint kPlantsFeature = 1U << 7U;  // they move
MYR_CONST uint kImpostorsFeature = 1U << 8U;
MYR_CONST uint kHostShadersFeature = 1U << 9U;
MYR_CONST uint kMotionFeature = 1U << 10U;  // it remembers where things were
MYR_CONST uint kMobileFeature = 1U << 11U;
MYR_CONST uint kShadowsFeature = 1U << 12U;  // the view has cascades
MYR_CONST uint kCastingFeature = 1U << 13U;  // the view is those cascades
MYR_CONST uint kRaysFeature = 1U << 14U;     // the view is a frame's ray queries
MYR_CONST uint kForwardFeature = 1U << 15U;
MYR_CONST uint kSamplesFeature = 1U << 16U;    // several a pixel
MYR_CONST uint kHostDepthFeature = 1U << 17U;  // if it is forward, it has the host's colour too
MYR_CONST uint kGBufferFeature = 1U << 18U;
MYR_CONST uint kDepthOnlyFeature = 1U << 19U;
MYR_CONST uint kDebugFeature = 1U << 20U;
MYR_CONST uint kOverdrawFeature = 1U << 21U;
MYR_CONST uint kPickFeature = 1U << 22U;
MYR_CONST uint kCappedFeature = 1U << 23U;     // in triangles; on a phone, every view has it
MYR_CONST uint kMeshFeature = 1U << 24U;       // the device has mesh shaders
MYR_CONST uint kMoreUvsFeature = 1U << 25U;    // the scene has a map on a third or later set of UVs
MYR_CONST uint kDepthBiasFeature = 1U << 26U;  // the scene has close layers
MYR_CONST uint kDualBonesFeature = 1U << 27U;  // the scene has a mesh that blends dual quaternions
// These change where a vertex is or what it holds, so nearly every shader depends on them.
MYR_CONST uint kVertexFeatures = kDepthBiasFeature | kDualBonesFeature | kFramesFeature | kRigsFeature |
                                 kPiecesFeature | kPlantsFeature | kMoreUvsFeature;

MYR_CONST uint kAlphaFeatures = kCutoutsFeature | kBlendFeature;
// With any of these, pixels need more than one material shader.
MYR_CONST uint kListedFeatures = kTexturesFeature | kPaintFeature | kImpostorsFeature | kHostShadersFeature;
// With either of these, all is drawn in hardware.
MYR_CONST uint kHardwareFeatures = kForwardFeature | kMobileFeature;

MYR_FUNCTION bool drawsMeshes(uint features) { return (features & (kMeshFeature | kHardwareFeatures)) == kMeshFeature; }

// The triangles that the hardware is given for each cluster of a bin; 0 if it is drawn in compute.
MYR_FUNCTION uint trianglesOfBin(uint features, uint bin) {
  if ((features & kHardwareFeatures) == 0U)
    return bin == kOneSidedBin || bin == kTwoSidedBin ? kMaxClusterTriangles : 0U;
  return bin == kTinyBin || (bin == kSmallBin && (features & kForwardFeature) == 0U) ? kTinyTriangles
                                                                                     : kMaxClusterTriangles;
}

// The images of a G-buffer.
MYR_CONST uint kAlbedoTarget = 0U;
MYR_CONST uint kNormalTarget = 1U;
MYR_CONST uint kMaterialTarget = 2U;
MYR_CONST uint kEmissiveTarget = 3U;
MYR_CONST uint kMotionTarget = 4U;
MYR_CONST uint kIdTarget = 5U;

// The scene as it is, or as it was a frame ago.
MYR_CONST uint kNow = 0U;
MYR_CONST uint kBefore = 1U;

// While the camera moves, each instance is scouted once in this many frames, for this share of the allowed error.
MYR_CONST uint kScoutTurns = 16U;
MYR_CONST float kScoutError = 0.8F;

MYR_CONST uint kPyramidLevels = 8U;
MYR_CONST uint kPyramidBaseShift = 2U;   // a texel of level 0 covers 4 by 4 pixels
MYR_CONST uint kPyramidStepLevels = 4U;  // made by one dispatch
MYR_CONST uint kPyramidTile = 8U;        // texels along the side of a workgroup

MYR_CONST uint kShadeTile = 8U;      // pixels along the side of a workgroup
MYR_CONST uint kClassifyTiles = 4U;  // of those, along the side of a workgroup that sorts them

// Cascades lie one below another in one image. Its pyramid marks where a shadow could be seen, from this level up.
MYR_CONST uint kCascadeCount = 4U;
MYR_CONST uint kReceiverLevel = 2U;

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

struct Lighting {
  vec3 sun_direction;
  float gain;      // on all light
  vec4 sun_color;  // w is unused, in these four
  vec4 zenith_color;
  vec4 horizon_color;
  vec4 ground_color;
};

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind
struct Cascades {
  mat4 clip_from_relative[kCascadeCount];
  vec4 placements[kCascadeCount];  // a relative centre, and one over the width
  vec4 far_depths;
  vec4 texels;                            // metres
  uvec4 receiver_levels[kPyramidLevels];  // as pyramid_levels below
  Address depths;
  Address receivers;  // 0 if any texel may be seen
  uint size;
  uint pitch;
  float margin;  // texels that a lookup may stray from the point that it is for
  uint unused;
};

// Clip space is Vulkan's, with depth reversed: 1 at the near plane. "Relative" is world space less the eye.
struct ViewConstants {
  mat4 clip_from_relative;
  mat4 history_from_relative;  // the clip space that the pyramid had when the frame began
  mat4 before_from_relative;   // that of the view's last draw, without jitter
  Eye eye;
  Eye lod_eye;  // its pixels are the target's, however many samples each has
  vec3 right;   // from the centre of the view to its edge, at a depth of one metre
  float pixel_error;
  vec3 down;
  float hardware_pixels;  // clusters larger than this go to the hardware rasteriser
  vec2 center;            // of the view, from its axis, in units of those two
  vec2 jitter;            // pixels; it is part of the centre
  vec2 host_depth;        // a factor and a term that take our depth to that of the attachment
  uint samples;           // of the attachments
  uint targets;           // a bit for each image that the G-buffer has
  uvec2 size;             // of the visibility buffer
  uint pitch;             // pixels from one of its rows to the next
  uint mode;
  uvec4 pyramid_levels[kPyramidLevels];  // width, height, first texel
  Lighting lighting;
  Cascades cascades;
  Queries queries;
  Wind winds[2];       // now and before
  uint features;       // all that are in use, for tests that are too cheap to specialise
  uint supersampling;  // of the visibility buffer's pixels, along a side of the target's
  float sample_reach;  // from the centre of a pixel
  float opaque_alpha;  // from which a blended surface counts as opaque
  uvec2 pick_pixel;
  uint has_history;
  uint instance_count;
  uint capacity;
  uint detail_capacity;  // what is left for other clusters once each instance has room for its root
  uint request_capacity;
  uint scout_turn;      // kScoutTurns for none
  uint plants_stepped;  // in this frame; if not, they are as they were
  uint stump_capacity;
  uint max_triangles;
  uint batch;          // of the frame's changes
  uint deep_capacity;  // nodes of each level
  uint list_capacity;  // triangles
  uvec2 unused;
  Address triangle_list;  // 0 unless all is drawn in hardware, under a cap
  Address pool;
  Address grids;
  Address past_instances;
  Address past_rigs;
  Address instances;
  Address extras;
  Address rigs;
  Address records;
  Address plants;
  Address stirs;
  Address work;
  Address impostors;  // the walkers that a phase draws so
  Address counters;
  Address pixels;
  Address pyramid;
  Address tiles;   // a list for each material shader
  Address colors;  // a word for each pixel; 0 if shading goes straight to the target
  Address layers;  // kNearLayers planes, from the nearest; 0 if blended surfaces are left out
  Address deep_counts;
  Address deep_lists;
  Address deep_nodes;
  Address report;  // a ViewReport, then Requests, for the CPU to read
  Address caster_counters;
};
// NOLINTEND(modernize-avoid-c-arrays)

struct ViewTotals {
  uint requests;
  uint drawn_clusters;
  uint drawn_triangles;
  float achieved_error;  // pixels
  uvec2 unused;
  uint spilled_triangles;
  uint drawn_impostors;
};

struct Pick {
  vec3 relative;
  uint instance;  // plus one; 0 for nothing
  vec3 normal;
  uint material;
  vec3 grid_position;
  uint level;
  vec3 grid_normal;
  uint unused;
};

struct ViewReport {
  ViewTotals totals;
  Pick pick;
};

struct PassArguments {
  uint phase;
  uint step;  // what it counts is up to the pass
  uint list;  // of triangles, which a draw takes in place of its bin; or kNoList
};

MYR_LAYOUT_END
#endif
