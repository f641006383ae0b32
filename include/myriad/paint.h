// Player paint: a livery repaints an instance as it is shaded. Nothing is rebuilt, and no draw is added.
//
// Patterns and decals lie in an instance's paint space, which is fixed to its mesh at rest. So they move with it, and
// are the same at every level of detail. Lengths are in that space, and colours are linear.
#ifndef MYRIAD_PAINT_H
#define MYRIAD_PAINT_H

#include <myriad/renderer.h>

/// Zero is none.
typedef struct MyrTextureId {
  uint64_t value;
} MyrTextureId;

/// Copies the image and makes its mip levels, within this call. Patterns and decals take colour; masks take data. It
/// lasts until myrDestroyTexture. Any thread; queued.
MYR_API MyrResult myrCreateTexture(MyrRenderer* renderer, const MyrImage* image, MyrTextureId* id, MyrError* error);
/// Liveries that use it keep it until they no longer do. Any thread; queued.
MYR_API MyrResult myrDestroyTexture(MyrRenderer* renderer, MyrTextureId id, MyrError* error);

typedef enum MyrPattern {
  MYR_PATTERN_NONE = 0,
  MYR_PATTERN_CAMOUFLAGE = 1,  ///< Blotches of the pattern's colours.
  MYR_PATTERN_DIGITAL = 2,     ///< The same, in blocks.
  MYR_PATTERN_STRIPES = 3,     ///< Bands of the zone's colour and each of the pattern's in turn.
  MYR_PATTERN_CHECKS = 4,      ///< Of the zone's colour and the pattern's first.
  MYR_PATTERN_TEXTURE = 5,     ///< Repeated along each axis, over the zone's colour.
  MYR_PATTERN_MAX_ENUM = 0x7FFFFFFF
} MyrPattern;

typedef enum MyrChannel {
  MYR_CHANNEL_NONE = 0,
  MYR_CHANNEL_RED = 1,
  MYR_CHANNEL_GREEN = 2,
  MYR_CHANNEL_BLUE = 3,
  MYR_CHANNEL_ALPHA = 4,
  MYR_CHANNEL_MAX_ENUM = 0x7FFFFFFF
} MyrChannel;

typedef enum MyrFinish {
  MYR_FINISH_NONE = 0,     ///< A decal then lies under whatever lacquer its zone has.
  MYR_FINISH_GLOSS = 1,    ///< A clear lacquer.
  MYR_FINISH_MATT = 2,     ///< A matt one, which also dulls what is under it.
  MYR_FINISH_FLAKE = 3,    ///< Flakes of metal, under gloss.
  MYR_FINISH_PEARL = 4,    ///< Its hue shifts with the angle, under gloss.
  MYR_FINISH_BRUSHED = 5,  ///< Bare metal, brushed across +Y.
  MYR_FINISH_GLOW = 6,     ///< It gives off light of its colour, which lights nothing else.
  MYR_FINISH_MAX_ENUM = 0x7FFFFFFF
} MyrFinish;

#define MYR_MAX_ZONES 64
#define MYR_MAX_DECALS 64
#define MYR_MAX_PATTERN_COLORS 3

/// A part of the surface, and its paint. It replaces base colour, metalness and roughness; the other maps still show.
typedef struct MyrZone {
  uint32_t struct_size;
  MyrChannel mask_channel;  ///< Of the livery's mask: how much of the paint is where. Default: all of it, everywhere.
  /// Only materials of this name; one without a name goes by its index, as in "3". Default: all but glass and what is
  /// blended.
  const char* material_name;
  float color[3];
  float metallic;
  float roughness;
  float wear;       ///< From 0 to 1: about the share that has chipped off, down to bare metal.
  float wear_size;  ///< Of a chip. Default: 0.1.
  MyrPattern pattern;
  float pattern_size;            ///< Of a blotch, a band, a check or the texture. Default: 1.
  float pattern_direction[3];    ///< Across the stripes. Default: +Y.
  uint32_t pattern_color_count;  ///< From 1, where a pattern uses colours.
  float pattern_colors[MYR_MAX_PATTERN_COLORS][3];
  uint32_t seed;  ///< Varies the blotches and the chips.
  MyrFinish finish;
  MyrTextureId pattern_texture;
  float glow;        ///< For MYR_FINISH_GLOW: how many times its colour it gives off, up to 10,000. Default: 2.
  float flake_size;  ///< For MYR_FINISH_FLAKE: about how wide a flake is, in paint space. Default: 0.004.
} MyrZone;

/// An image that is projected onto whatever faces it within a box.
typedef struct MyrDecal {
  uint32_t struct_size;
  bool mirrored;  ///< It is on the other side of x = 0 too.
  uint8_t reserved[3];
  MyrTextureId texture;  ///< Default: a plain rectangle.
  float position[3];     ///< Of the box's centre.
  float normal[3];       ///< Out of the surface; of any length. Default: +Z.
  float up[3];           ///< Of the image. Default: +Y, or -Z if that is along the normal.
  float size[2];
  float depth;     ///< Of the box. Default: the larger of its sizes.
  float color[4];  ///< Multiplies the texture. Default: opaque white.
  float metallic;
  float roughness;
  MyrFinish finish;
  float glow;  ///< As in MyrZone.
} MyrDecal;

/// Each zone is painted over those before it, and then each decal.
typedef struct MyrLiveryDesc {
  uint32_t struct_size;
  uint32_t zone_count;
  uint32_t decal_count;
  uint32_t mask_uv_set;  ///< 0 or 1.
  const MyrZone* zones;
  const MyrDecal* decals;
  MyrTextureId mask;
} MyrLiveryDesc;

/// Zero is none.
typedef struct MyrLiveryId {
  uint64_t value;
} MyrLiveryId;

/// It lasts until myrDestroyLivery. The first livery makes the renderer compile shaders, within this call, as does the
/// first finish. Any thread; queued.
MYR_API MyrResult myrCreateLivery(MyrRenderer* renderer, const MyrLiveryDesc* desc, MyrLiveryId* id, MyrError* error);
/// Replaces it, which repaints every instance that wears it. Any thread; queued.
MYR_API MyrResult myrSetLivery(MyrRenderer* renderer, MyrLiveryId id, const MyrLiveryDesc* desc, MyrError* error);
/// Instances that wear it keep it until they are painted again or removed. Any thread; queued.
MYR_API MyrResult myrDestroyLivery(MyrRenderer* renderer, MyrLiveryId id, MyrError* error);

/// A livery of zero strips the paint. `paint_from_mesh` defaults to the identity. For one livery across a model of
/// several meshes, give each its node's `world_from_node`. Any thread; queued.
MYR_API MyrResult myrPaintInstance(MyrRenderer* renderer, MyrInstanceId instance, MyrLiveryId livery,
                                   const MyrTransform* paint_from_mesh, MyrError* error);

#endif
