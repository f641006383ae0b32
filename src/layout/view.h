// The constants of a traversal: what its views share, and what each has of its own. A single view, a stereo pair, a
// batch of thousands and the cascades of any of those differ only in how many views there are.
#ifndef MYRIAD_LAYOUT_VIEW_H
#define MYRIAD_LAYOUT_VIEW_H

#include "layout/draw_options.h"
#include "layout/layers.h"
#include "layout/lod.h"
#include "layout/scene.h"
#include "layout/work.h"

MYR_LAYOUT_BEGIN

// The host's images. The first five are one array.
MYR_CONST uint kAlbedoTarget = 0U;
MYR_CONST uint kNormalTarget = 1U;
MYR_CONST uint kMaterialTarget = 2U;
MYR_CONST uint kEmissiveTarget = 3U;
MYR_CONST uint kMotionTarget = 4U;
MYR_CONST uint kIdTarget = 5U;
MYR_CONST uint kColorTarget = 6U;
MYR_CONST uint kLinearTarget = 7U;  // it is bound in place of the emissive one, since some devices have only eight
MYR_CONST uint kDepthTarget = 8U;
MYR_CONST uint kTargetCount = 9U;

// While a camera moves, each instance has a prefetch traversal once in this many frames, for this share of the error.
MYR_CONST uint kPrefetchTurns = 16U;
MYR_CONST float kPrefetchError = 0.8F;

// The depth pyramid, which is also called the hierarchical Z-buffer, or HZB.
MYR_CONST uint kPyramidLevels = 8U;
MYR_CONST uint kPyramidBaseShift = 2U;   // a texel of level 0 covers 4 by 4 pixels
MYR_CONST uint kPyramidStepLevels = 4U;  // made by one dispatch
MYR_CONST uint kPyramidTile = 8U;        // texels along the side of a workgroup

MYR_CONST uint kShadeTile = 8U;      // pixels along the side of a workgroup
MYR_CONST uint kClassifyTiles = 4U;  // of those, along the side of a workgroup that sorts them

// A cascade's pyramid marks where a shadow could be seen, from kReceiverLevel up.
MYR_CONST uint kCascadeCount = 4U;
MYR_CONST uint kReceiverLevel = 2U;

// An oblique projection's near plane, and the host's own.
MYR_CONST uint kMaxClipPlanes = 7U;

// What a view's history of light is good for.
MYR_CONST uint kNoHistory = 0U;
MYR_CONST uint kStillHistory = 1U;  // nothing has changed but the jitter
MYR_CONST uint kMovedHistory = 2U;
// A still picture is the mean of this many draws. Over the first few of them, it fades in over what was shown before.
MYR_CONST uint kStillDraws = 16U;
MYR_CONST uint kFadingDraws = 8U;

// The planes of a view's screen shade: view depth in metres, and two unorms before and after they are smoothed.
MYR_CONST uint kDepthPlane = 0U;
MYR_CONST uint kNoisyPlane = 1U;
MYR_CONST uint kSmoothPlane = 2U;
MYR_CONST uint kScreenShadePlanes = 3U;

// The backdrop is what is opaque, for glass to refract. Each level has half the side of the one before, rounded up.
MYR_CONST uint kBackdropLevels = 9U;
MYR_FUNCTION uvec2 backdropSize(uvec2 size, uint level) { return ((size - 1U) >> level) + 1U; }
MYR_FUNCTION uint firstBackdropTexel(uvec2 size, uint level) {
  uint first = 0U;
  for (uint i = 0U; i < level; ++i) first += backdropSize(size, i).x * backdropSize(size, i).y;
  return first;
}

// The furthest that a soft shadow's filter reaches, in texels.
MYR_CONST float kWidestPenumbra = 14.0F;
// The furthest that a lookup in a cascade moves to the curved surface, in texels. Casters are kept that far around.
MYR_CONST float kWidestBulge = 24.0F;

// Clip space is Vulkan's, with depth reversed: 1 at the near plane. "Relative" is world space less the eye.
struct View {
  mat4 clip_from_relative;
  mat4 pyramid_from_relative;  // the clip space that the pyramid had when the frame began
  mat4 before_from_relative;   // that of the view's last draw, without jitter
  Eye eye;
  Eye lod_eye;  // its pixels are the target's, however many samples each has, times `error_scale`
  vec3 right;   // from the centre of the view to its edge, at a depth of one metre
  uint has_pyramid;
  vec3 down;
  float error_scale;   // the error that it allows, over the draw's
  vec2 center;         // of the view, from its axis, in units of `right` and `down`
  vec2 jitter;         // pixels; it is part of the centre
  vec4 host_depth;     // takes a point of our clip space to the attachment's z
  uvec2 origin;        // in the host's images
  uvec2 history_size;  // of its last draw, in the target's pixels
  vec3 path;           // of the eye, over the next kPrefetchTurns draws, if it keeps going
  uint unused_after_path;
  vec4 cascade_depths;
  vec4 cascade_texels;  // metres
  uint first_member;    // of its own world
  uint member_count;
  uint history;
  uint history_plane;  // that holds what it last showed
  uint still_draws;    // before this one, up to kStillDraws
  uint motion_plane;   // that this draw writes
  uint world;
  float range;    // of a light's map: metres
  uint map_hash;  // of a light's map: of all that places it
  uint unused;
  uint layers;            // of the instances that it sees
  float receiver_margin;  // of a cascade: texels that a lookup may stray from the point that it is for
};

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind
// The cascades that a traversal is shaded with. Those of each view follow one another.
struct Shadows {
  uvec4 receiver_levels[kPyramidLevels];  // as DrawConstants::pyramid_levels
  Address views;
  Address depths;
  Address receivers;  // 0 if any texel may be seen
  Address counters;
  uint size;
  uint pitch;
  uvec2 unused;
};

// The shadow maps of the scene's lights, as a traversal draws some of them or is shaded with them all.
struct LightMaps {
  Address depths;  // 0 if there are none
  Address states;  // from the traversal's first
  uint size;
  uint first;         // of the traversal
  uint stale_traits;  // a map with any of these is drawn again
  uint frame;         // its number
};

// Views are counted from the traversal's first, and its buffers start with that view's part.
struct DrawConstants {
  View first_view;  // a copy, which is all that a single view reads
  CutOptions cut;
  LookOptions look;
  Shadows shadows;
  LightMaps light_maps;
  uvec4 pyramid_levels[kPyramidLevels];  // at most: width, height, first texel, texels of a view
  uvec2 size;                            // of a view's visibility buffer, as far as this draw uses it
  uint pitch;                            // pixels from one of its rows to the next
  uint view_pixels;                      // the same from one view to the next
  SceneFeatures scene_features;          // all that are in use, for tests that are too cheap to specialise
  ViewFeatures view_features;
  DeviceFeatures device_features;
  uint targets;  // a bit for each image that the host gave
  uint view_count;
  uint view_shift;  // of a stored reference
  uint instances_per_view;
  uint prefetch_turn;  // kPrefetchTurns for none
  uint samples;        // of the attachments
  uint supersampling;  // of the visibility buffer's pixels, along a side of the target's
  float sample_reach;  // from the centre of a pixel
  float opaque_alpha;  // from which a blended surface counts as opaque
  uvec2 viewport_origin;
  uvec2 target_origin;  // of the part of the host's images that the views cover
  uvec2 target_size;    // of that part
  uvec2 largest_size;   // that a view may have there
  uvec2 pick_pixel;
  uint capacity;
  uint detail_capacity;  // what is left for other clusters once each instance has room for its root
  uint admitted;         // the room for stumps, or for the roots of casters
  uint list_capacity;    // triangles
  uint deep_capacity;    // nodes of each level
  uint layer_pixels;     // from one plane of layers to the next
  Address views;
  Address triangle_list;  // 0 if nothing is drawn by vertex shaders
  Address work;
  Address impostors;  // the references that a phase draws so
  Address counters;
  Address pixels;
  Address pyramid;  // for casters, the marks of receivers, or 0 if any texel may be seen
  Address tiles;    // a list for each material shader
  Address colors;   // light for each pixel; 0 if there are no samples or layers to combine
  Address layers;   // kNearLayers planes, from the nearest; 0 if blended surfaces are left out
  Address deep_counts;
  Address blended_marks;  // a word for each tile of pixels
  Address blended_tiles;  // a list of those that are marked
  Address deep_lists;
  Address deep_nodes;
  Address resolved;  // light for each of the target's pixels; 0 unless it is yet to be mixed with its history
  Address history;   // two planes like that for each view
  Address totals;
  Address pick;
  Address clip_planes;   // in each view's clip space
  Address motion;        // two planes for each view, like its history
  Address screen_shade;  // kScreenShadePlanes for each view, each like its visibility buffer; or 0
  Address backdrop;      // light, for each view; 0 if glass refracts nothing
  Address cap_error;     // a float: what last fitted the cap on triangles, or a zero among the counters
  uvec3 unused;
  uint clip_plane_count;  // of each view
};
// NOLINTEND(modernize-avoid-c-arrays)

// What a traversal reports.
struct Totals {
  uint drawn_clusters;
  uint drawn_triangles;
  uint spilled_triangles;
  uint drawn_impostors;
  float achieved_error;  // pixels
  float load;            // the share of its room that the fullest list wanted; up to 1, nothing was made coarser to fit
  uint drawn_maps;
  uint batched_triangles;  // that wanted room in the list of triangles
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

MYR_LAYOUT_END
#endif
