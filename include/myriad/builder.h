// From model files or arrays to .myr files. This is a library of its own, which needs no GPU; a game need not link it.
#ifndef MYRIAD_BUILDER_H
#define MYRIAD_BUILDER_H

#include <myriad/contents.h>

/// A model as plain meshes: welded, with normals, and without degenerate triangles. It never changes.
typedef struct MyrSource MyrSource;

typedef struct MyrImportDesc {
  uint32_t struct_size;
  uint32_t threads;  ///< Default: one a core. The source does not depend on it.
  const char* path;  ///< A .gltf, .glb, .ply, .obj, .stl or .fbx.
  MyrLog warnings;   ///< Called on the calling thread.
  /// Metres in the model's unit, for formats that do not say; in others, it multiplies theirs. Default: 1.
  double scale;
  double up[3];              ///< The direction in the model that is turned to +Y. Default: +Y.
  bool allow_outside_files;  ///< Lets the model name files that are not in or below its own folder.
  /// Joins the scene into one mesh that is made of pieces: one for each node that shows a mesh, in their order. The
  /// joints of its only skin, which no node uses, bear their names. A scene with skins or morph targets is refused.
  bool as_pieces;
  uint8_t reserved[6];
} MyrImportDesc;

/// Reads a model file. The caller owns the source, and ends it with myrDestroySource. Any thread; it returns when done.
MYR_API MyrResult myrImportSource(const MyrImportDesc* desc, MyrSource** source, MyrError* error);

/// Gives the texels of a source's images one at a time, so that they need never all be in memory.
typedef struct MyrImageReader {
  /// Fills in four bytes for each texel of an image, or returns false. Any thread may call it, several at once, and
  /// more than once for an image, until the source is destroyed.
  bool (*read)(void* user, uint32_t image, uint8_t* texels);
  void* user;
} MyrImageReader;

/// Each mesh needs a triangle that is not degenerate.
typedef struct MyrSourceDesc {
  uint32_t struct_size;
  uint32_t mesh_count;
  uint32_t node_count;      ///< Default: a node for each mesh, at the origin.
  uint32_t material_count;  ///< Default: one plain, double-sided material.
  uint32_t lens_count;
  uint32_t image_count;
  uint32_t skin_count;
  uint32_t clip_count;
  const MyrTriangleMesh* meshes;
  const MyrNode* nodes;
  const MyrMaterial* materials;
  const MyrLens* lenses;
  const MyrImage* images;
  const MyrSkin* skins;
  const MyrClip* clips;
  const MyrLight* lights;
  uint32_t light_count;
  uint32_t variant_count;
  MyrImageReader image_reader;  ///< For the images whose `texels` are NULL.
  const MyrVariant* variants;
} MyrSourceDesc;

/// Copies the arrays. The caller owns the source, and ends it with myrDestroySource. Any thread.
MYR_API MyrResult myrCreateSource(const MyrSourceDesc* desc, MyrSource** source, MyrError* error);
/// NULL is allowed. Any thread, once no other call is using it.
MYR_API void myrDestroySource(MyrSource* source);

/// They belong to the source. NULL gives NULL. Any thread.
MYR_API const MyrContents* myrGetSourceContents(const MyrSource* source);
/// The name and the arrays belong to the source. Any thread.
MYR_API MyrResult myrGetSourceMesh(const MyrSource* source, uint32_t index, MyrTriangleMesh* mesh, MyrError* error);
/// The path of a file that the model names, or that the import read or looked for; or NULL past the last. A build
/// depends on these, and on any that differ from a missing one only in letter case. It belongs to the source. Any
/// thread.
MYR_API const char* myrGetSourceFile(const MyrSource* source, uint32_t index);

/// Decodes a PNG, JPEG, WebP, TGA, BMP, TIFF, DDS or KTX2 file: for a decal, say. The image is of colour, with no name.
/// The caller owns its texels, and ends them with myrFreeImage. Any thread.
MYR_API MyrResult myrImportImage(const char* path, MyrImage* image, MyrError* error);
/// Frees the texels of an image that myrImportImage filled in. NULL is allowed. Any thread, once no other call is using
/// them.
MYR_API void myrFreeImage(MyrImage* image);

/// Foliage keeps its coverage as it is simplified, gets an impostor, and can sway and break.
typedef enum MyrFoliage {
  MYR_FOLIAGE_DETECT = 0,  ///< Meshes that look like plants.
  MYR_FOLIAGE_ALL = 1,     ///< Every mesh that has no joints or morph targets.
  MYR_FOLIAGE_NONE = 2,
  MYR_FOLIAGE_MAX_ENUM = 0x7FFFFFFF
} MyrFoliage;

typedef struct MyrBuildDesc {
  uint32_t struct_size;
  uint32_t threads;  ///< Default: one a core. The file's bytes do not depend on it.
  const char* path;  ///< It is replaced by a whole file, or left as it was.
  /// The largest step of the position grid, in metres of the scene. Default: for each mesh, the lesser of 1/16 of its
  /// median edge and 1/16384 of its diagonal. Open borders, and parts and gaps that even the default would
  /// close, are kept more finely.
  double precision;
  /// Told how much is done, from 0 to 1; returning false cancels the build. May be NULL. This and `warnings` are
  /// called from any of the build's threads, one at a time.
  bool (*progress)(void* user, float fraction);
  void* progress_user;
  MyrLog warnings;
  MyrFoliage foliage;  ///< For the meshes that do not say.
  uint32_t reserved;
  /// One for each of the source's meshes, or NULL.
  const MyrFoliage* foliage_by_mesh;
} MyrBuildDesc;

/// Writes the .myr. Any thread; it returns when done.
MYR_API MyrResult myrBuildAsset(const MyrSource* source, const MyrBuildDesc* desc, MyrError* error);

/// Rises whenever the same model and options would build to other bytes, so that a cache can tell. Any thread.
MYR_API uint32_t myrGetBuilderRevision(void);

#endif
