// What describes a picture: its view, its camera, its lighting and the options of its draw. The calls that take these
// are in renderer.h, which includes this.
#ifndef MYRIAD_VIEW_H
#define MYRIAD_VIEW_H

#include <myriad/device.h>

// ---- Views ---------------------------------------------------------------------------------------------------------

/// A view holds a visibility buffer, the depth of its last frame for occlusion culling, and its shadows. They are
/// outside the budget; docs/materials.md gives their sizes. One id may name a batch of views; see MyrViewDesc.count.
typedef struct MyrViewId {
  uint64_t value;
} MyrViewId;

typedef enum MyrPipeline {
  MYR_PIPELINE_DEFERRED = 0,  ///< Fills a visibility buffer, then shades its pixels in compute.
  MYR_PIPELINE_FORWARD = 1,   ///< Shades as it draws, in hardware. Debug modes still go through a visibility buffer.
  MYR_PIPELINE_MAX_ENUM = 0x7FFFFFFF
} MyrPipeline;

/// What a view draws to.
typedef enum MyrOutput {
  MYR_OUTPUT_PICTURE = 0,  ///< A finished picture: lit, tone-mapped, and with a sky.
  /// A G-buffer for the host to light and shadow. It needs the deferred pipeline and one sample, and leaves what is
  /// blended to MYR_OUTPUT_BLENDED.
  MYR_OUTPUT_GBUFFER = 1,
  /// Linear light, drawn straight into the host's attachments. It needs the forward pipeline and a `depth_format`.
  MYR_OUTPUT_ATTACHMENTS = 2,
  /// Depth alone: for the host's shadows, say. It needs the deferred pipeline. Without a `depth_format`, it gives only
  /// MyrDrawDesc.depth, which takes no graphics pass.
  MYR_OUTPUT_DEPTH = 3,
  /// Only what is blended, in linear light, over the host's lit image and behind what its depth buffer holds, which is
  /// left as it is. It needs the deferred pipeline, one sample, a `color_format` and a `depth_format`.
  MYR_OUTPUT_BLENDED = 4,
  MYR_OUTPUT_MAX_ENUM = 0x7FFFFFFF
} MyrOutput;

#define MYR_MAX_VIEWS 4096

typedef struct MyrViewDesc {
  uint32_t struct_size;
  /// From 1 to 16384 pixels, like the height; half that if it is deferred and has four samples. A draw may be smaller:
  /// see MyrDrawDesc.rect.
  uint32_t width;
  uint32_t height;
  MyrPipeline pipeline;
  /// 1 or 4 a pixel: supersampled if deferred, and MSAA if forward. The host's attachments may have 2 or 8 too.
  /// Default: 1.
  uint32_t samples;
  /// Texels along the side of each of the sun's four cascades, from 64 to 8192. Default: no shadows, of the sun or of
  /// any light.
  uint32_t shadow_size;
  MyrOutput output;
  /// Of the host's depth buffer, which has the view's samples, and which each draw must then give. A picture has none.
  VkFormat depth_format;
  VkFormat color_format;  ///< Of the host's colour attachment.
  /// Makes it a batch of this many views, which one call draws in one traversal, each with its own camera. At most
  /// MYR_MAX_VIEWS, with 2^28 samples in all. Default: 1.
  uint32_t count;
  /// How many of a batch's views lie one below another in the host's images, before the next column starts. So view `i`
  /// has its top left at (i / rows * width, i % rows * height). Default: all of them.
  uint32_t rows;
  /// Temporal anti-aliasing, for a picture. The renderer jitters its cameras, and mixes each draw with those before.
  /// While nothing changes, it comes to the same picture whatever went before, and is settled only then. Only draws
  /// that write a picture count. In the forward pipeline it takes a second traversal, of depth.
  bool temporal_antialiasing;
  /// Corners and creases get less of the sky's light. A G-buffer has that in its occlusion. In the forward pipeline it
  /// takes a second traversal, of depth.
  bool ambient_occlusion;
  /// Shadows are sharp at their caster's foot, and soften with distance. It needs a `shadow_size`. In the forward
  /// pipeline it takes a second traversal, of depth.
  bool soft_shadows;
  /// The host's colour attachment can be sampled too, by compute shaders. Glass then refracts and blurs what that
  /// holds, where otherwise it only tints it.
  bool sampled_color_attachment;
} MyrViewDesc;

// ---- Cameras -------------------------------------------------------------------------------------------------------

/// It keeps the side that its normal points to.
typedef struct MyrPlane {
  double point[3];
  double normal[3];  ///< Of any length.
} MyrPlane;

#define MYR_MAX_CLIP_PLANES 6

typedef struct MyrCamera {
  uint32_t struct_size;
  uint32_t reserved;
  double position[3];
  double forward[3];           ///< Of any length. Default: -Z.
  double up[3];                ///< Of any length, and not along `forward`. Default: +Y.
  double vertical_fov;         ///< Default: 60 degrees.
  double orthographic_height;  ///< Default: a perspective camera.
  double near_plane;           ///< Default: 0.01, or 0 if orthographic.
  double far_plane;            ///< An orthographic camera needs one; a perspective camera sees without end.
  /// The host's own projection, in place of the field of view, the height and the planes: four columns, from a view
  /// space that looks down -Z to Vulkan's clip space. It may be reversed, infinite, orthographic, off-centre or
  /// oblique. The picture is upright whichever way it takes Y. May be NULL.
  ///
  /// The host's depth buffer holds this projection's depth. Without one, depth is reversed, and infinite if it can be.
  const float* projection;
  /// Pixels, right and down, by which the picture is shifted for temporal anti-aliasing. Unlike a shift in
  /// `projection`, it is no motion: motion vectors leave it out, and streaming settles. A view with
  /// `temporal_antialiasing` has its own in place of this.
  float jitter[2];
  float pixel_error;  ///< Default: the draw's.
  uint32_t world;     ///< It sees the instances of this world, and those that are in every world.
  uint32_t layers;    ///< A bit for each layer of instances that it sees. Default: all.
  /// A bit for each layer that casts into its view's shadows, whether it sees that or not. Default: `layers`.
  uint32_t shadow_layers;
  /// In the world. What any of them cuts away is not drawn and casts no shadow. An oblique projection's near plane
  /// cuts too, but leaves the shadows whole.
  const MyrPlane* clip_planes;
  uint32_t clip_plane_count;  ///< At most MYR_MAX_CLIP_PLANES.
  uint32_t reserved2;
} MyrCamera;

// ---- Lighting ------------------------------------------------------------------------------------------------------

/// What a picture shows where nothing is drawn. The sky lights the scene whichever it is.
typedef enum MyrBackground {
  MYR_BACKGROUND_SKY = 0,
  MYR_BACKGROUND_COLOR = 1,  ///< It is shown as it is, with no exposure or tone mapping.
  /// Alpha is then how much of each pixel is covered. Linear colour is multiplied by it, and display values are not.
  /// A view with temporal anti-aliasing cannot have this.
  MYR_BACKGROUND_TRANSPARENT = 2,
  MYR_BACKGROUND_MAX_ENUM = 0x7FFFFFFF
} MyrBackground;

/// Zero is none. See lights.h.
typedef struct MyrEnvironmentId {
  uint64_t value;
} MyrEnvironmentId;

/// A sun and a sky. Colours are linear, and are what a white surface that faces the light sends back.
/// A field that states no default means zero at zero, so start from myrGetDefaultLighting.
typedef struct MyrLighting {
  uint32_t struct_size;
  float exposure;          ///< Each unit doubles the brightness.
  float sun_direction[3];  ///< Toward the sun; of any length.
  float sun_color[3];
  float zenith_color[3];
  float horizon_color[3];
  float ground_color[3];
  MyrBackground background;
  float background_color[3];     ///< For MYR_BACKGROUND_COLOR; from 0 to 1.
  float environment_rotation;    ///< Radians about +Y, counter-clockwise seen from above.
  MyrEnvironmentId environment;  ///< It takes the place of the sky's three colours; the sun stays.
  float environment_intensity;   ///< Multiplies the environment. myrGetDefaultLighting gives 1.
  float sun_radius;              ///< Radians, up to 0.5, for a view with soft shadows. The real sun's is 0.0047.
  /// Metres within which surfaces occlude each other, for a view with ambient occlusion. At most an eighth of the
  /// view's height counts. Default: a twelfth of that height, at each pixel's own depth.
  float occlusion_radius;
  uint32_t reserved;
} MyrLighting;

// ---- Draws ---------------------------------------------------------------------------------------------------------

typedef enum MyrMode {
  MYR_MODE_SHADED = 0,
  MYR_MODE_TRIANGLE = 1,  ///< A colour for each triangle.
  MYR_MODE_CLUSTER = 2,   ///< A colour for each cluster.
  MYR_MODE_MATERIAL = 3,  ///< A colour for each material.
  MYR_MODE_LOD = 4,       ///< The cluster's level: blue at full detail, red at 15.
  MYR_MODE_MAX_LOD = 5,   ///< The mesh's coarsest level, in the colours of MYR_MODE_LOD.
  MYR_MODE_DISTANCE = 6,  ///< View depth: blue at 10 centimetres, red at a kilometre.
  MYR_MODE_OVERDRAW = 7,  ///< How often the pixel was drawn: blue once, red 8 times.
  /// Green, blue and yellow for tiny, small and large clusters in compute; red for the hardware.
  MYR_MODE_RASTERIZER = 8,
  /// Blue at full detail; else green if the next level's page is resident, grey if it is not needed, red if awaited.
  MYR_MODE_RESIDENCY = 9,
  /// The finest resident level of the first map, from blue at 0 to red at 8; darker where a finer one is wanted.
  MYR_MODE_TEXTURE_LEVEL = 10,

  // The rest each show a channel of the material, after maps and paint, with no light.
  MYR_MODE_BASE_COLOR = 11,
  MYR_MODE_NORMAL = 12,  ///< In the world, halved and plus a half.
  MYR_MODE_ROUGHNESS = 13,
  MYR_MODE_METALLIC = 14,
  MYR_MODE_OCCLUSION = 15,  ///< With the view's ambient occlusion.
  MYR_MODE_EMISSIVE = 16,
  MYR_MODE_CLEARCOAT = 17,
  MYR_MODE_SHEEN = 18,
  MYR_MODE_TRANSMISSION = 19,
  MYR_MODE_MAX_ENUM = 0x7FFFFFFF
} MyrMode;

typedef enum MyrRaster {
  MYR_RASTER_AUTO = 0,  ///< Small clusters in compute, large ones in hardware.
  MYR_RASTER_COMPUTE = 1,
  MYR_RASTER_HARDWARE = 2,
  MYR_RASTER_MAX_ENUM = 0x7FFFFFFF
} MyrRaster;

/// Storage images, as the targets of a draw are. Any may be VK_NULL_HANDLE. Where nothing is drawn they get zero, or,
/// if the view has the host's depth buffer, they keep what they held.
typedef struct MyrGBuffer {
  uint32_t struct_size;
  uint32_t reserved;
  VkImageView albedo;    ///< Linear base colour, and 1.
  VkImageView normal;    ///< In the world, halved and plus a half, and 1.
  VkImageView material;  ///< Occlusion, roughness, metalness, and 1.
  VkImageView emissive;  ///< Linear, and 1. An unlit surface is all emission.
  VkImageView ids;       ///< VK_FORMAT_R32G32_UINT: the low 32 bits of the instance's user data, and its material.
  /// A float format: pixels, right and down, that the surface has moved since the frame before. That counts the camera
  /// of the view's last draw, moves, poses and plants.
  VkImageView motion;
} MyrGBuffer;

/// In pixels, from the top left.
typedef struct MyrRect {
  uint32_t x;
  uint32_t y;
  uint32_t width;
  uint32_t height;
} MyrRect;

/// The targets are storage images in VK_IMAGE_LAYOUT_GENERAL, of the view's size or with room for a batch's rows and
/// columns. A compute shader writes them; the barriers before and after are the host's. Any may be VK_NULL_HANDLE.
/// Every pixel of the views that are drawn is written, and no other. Only a picture has `color`, `linear_color` or
/// debug modes.
typedef struct MyrDrawDesc {
  uint32_t struct_size;
  MyrMode mode;
  MyrViewId view;
  const MyrCamera* camera;  ///< For a batch, an array with one for each view that is drawn, like `lod_camera`.
  /// Picks the levels of detail in place of `camera`, so that a cut can be frozen and looked at. May be NULL.
  const MyrCamera* lod_camera;
  VkImageView color;  ///< A UNORM or float format. It gets display values: tone-mapped, and encoded as sRGB.
  /// VK_FORMAT_R32_SFLOAT. It gets view depth in metres at one of each pixel's samples, and 0 where nothing opaque is
  /// drawn.
  VkImageView depth;
  /// For MYR_OUTPUT_GBUFFER. A deferred, shaded picture may have one too, without `emissive`. That has the sample that
  /// `depth` has, and its first use compiles shaders.
  const MyrGBuffer* gbuffer;
  /// The host's depth buffer, with what the host has drawn: it hides and culls what is behind, and gets our depth.
  /// It is an attachment that can be sampled, in VK_IMAGE_LAYOUT_GENERAL, and this is a view of its depth alone.
  /// Compute shaders read it and depth tests write it; the barriers before and after are the host's.
  VkImageView depth_attachment;
  /// For MYR_OUTPUT_ATTACHMENTS and MYR_OUTPUT_BLENDED, in VK_IMAGE_LAYOUT_GENERAL. The host resolves it.
  VkImageView color_attachment;
  const MyrLighting* lighting;  ///< Default: that of myrGetDefaultLighting.
  /// The view depths that the cascades share out, in a view with shadows. Nearer surfaces get the first cascade, and
  /// further ones no shadow. Default: from 1/256 of the far depth, to 100 metres.
  double shadow_near;
  double shadow_far;
  /// No drawn surface is further than this from the source, while memory and the mesh's grid allow. Default: 1.
  float pixel_error;
  /// The most triangles to submit for a view, met within the frame by raising the error. Shadows may submit as many
  /// again. No instance is left out: if they do not fit even at their coarsest, the smallest on screen spill into
  /// compute. UINT32_MAX is no limit, which is the default but on a phone. There it is a million, or 400,000 in the
  /// forward pipeline.
  uint32_t max_triangles;
  MyrRaster raster;
  /// Where MYR_RASTER_AUTO splits: the side of a cluster on screen. Default: what suits the device.
  float hardware_pixels;
  bool no_occlusion;
  /// Only gets the view's pages and tiles ready, for a camera cut to come: it is drawn but writes no target, and what
  /// other views need comes first. Draw it so in each frame until the cut, and then simply clear this.
  bool prefetch;
  bool pick;  ///< Asks what is at `pick_pixel`; see myrGetPick.
  uint8_t reserved[5];
  uint32_t pick_pixel[2];  ///< From the top left of the targets.
  /// A float format. It gets the picture before tone mapping: linear light times the exposure, up to 65,504.
  VkImageView linear_color;
  uint32_t first_view;  ///< Of a batch, to draw only some of its views.
  uint32_t view_count;  ///< Default: all from the first on.
  /// Where in the targets and attachments the view goes, or a batch's first view. Its size may change from draw to
  /// draw, up to the view's own, and the view keeps its history, motion and occlusion. Default: the view's size.
  MyrRect rect;
  /// Of the smallest of the host's images, to check `rect` against. Default: the least that holds the view, or the
  /// batch, at its own size.
  uint32_t target_size[2];
} MyrDrawDesc;

#endif
