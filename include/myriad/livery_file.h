// Liveries as JSON text, in the format of docs/paint.md.
//
// Where a MyrLiveryDesc has a texture, the text names a piece of art: an image of the host's, or a built-in shape. An
// art set turns such names into textures as a livery is read, and those back into names as one is written.
#ifndef MYRIAD_LIVERY_FILE_H
#define MYRIAD_LIVERY_FILE_H

#include <myriad/paint.h>

/// Makes each piece of art once, however many liveries name it, and keeps it until the set ends.
typedef struct MyrArtSet MyrArtSet;

/// Decodes the host's images, within the call that first names one. myrImportImage and myrFreeImage can do the work.
typedef struct MyrImageLoader {
  /// Fills in the image's width, height and texels, or returns a failure, which it may explain in `error->message`.
  /// `name` is just as the livery spells it, and so may lead anywhere: check it if the livery is a stranger's.
  MyrResult (*load)(void* user, const char* name, MyrImage* image, MyrError* error);
  /// Called for each image that was loaded, once its texels are no longer needed. May be NULL.
  void (*release)(void* user, MyrImage* image);
  void* user;
} MyrImageLoader;

typedef struct MyrArtSetDesc {
  uint32_t struct_size;
  uint32_t reserved;
  /// Gets the textures, and must outlive the set. Default: none are made, and ids only number the set's art from 1,
  /// which is enough to check, list and rewrite liveries.
  MyrRenderer* renderer;
  /// Used for as long as the set lasts. Default: with a renderer, an image is an error. Without one, it is only a name,
  /// and a decal that takes its width from it gets a width of zero.
  MyrImageLoader images;
} MyrArtSetDesc;

/// The caller owns the set, and ends it with myrDestroyArtSet. Any thread.
MYR_API MyrResult myrCreateArtSet(const MyrArtSetDesc* desc, MyrArtSet** set, MyrError* error);
/// Destroys its textures; liveries that use one keep it until they no longer do. NULL is allowed. Any thread, once no
/// other call is using it.
MYR_API void myrDestroyArtSet(MyrArtSet* set);

/// Has either an image or a shape.
typedef struct MyrArt {
  uint32_t struct_size;
  MyrImageKind kind;     ///< Data for a mask, and colour for all else.
  const char* image;     ///< Its name, as the loader gets it.
  const char* shape;     ///< One of myrGetShapeName's, or a number of up to MYR_MAX_SHAPE_DIGITS digits.
  MyrTextureId texture;  ///< Filled in. The set owns it.
  float aspect;          ///< Filled in: its width over its height, or zero for an image that was not loaded.
  uint32_t reserved;
} MyrArt;

/// Fills in the texture and the aspect, and makes the texture unless the set has it. Any thread, one call at a time for
/// a set.
MYR_API MyrResult myrAddArt(MyrArtSet* set, MyrArt* art, MyrError* error);
/// NULL gives 0. Any thread, one call at a time for a set.
MYR_API uint32_t myrGetArtCount(const MyrArtSet* set);
/// In the order that they were first named. The name belongs to the set. Any thread, one call at a time for a set.
MYR_API MyrResult myrGetArt(const MyrArtSet* set, uint32_t index, MyrArt* art, MyrError* error);

typedef struct MyrLiveryFile {
  uint32_t struct_size;
  uint32_t reserved;
  const char* path;  ///< Of the file to read. With `text`, it only names the livery in errors, and may be NULL.
  const char* text;  ///< The JSON, which needs no zero byte at its end. Default: the file's.
  uint64_t size;     ///< Of `text`, in bytes.
} MyrLiveryFile;

/// Fills in `desc`, ready for myrCreateLivery, and adds the art that it names to the set. It points to `zones` and
/// `decals`, which need room for MYR_MAX_ZONES and MYR_MAX_DECALS. Names of materials belong to the set. A mistake
/// gives MYR_ERROR_BAD_DATA, with its place in the message; any failure leaves all three as they were. Any thread, one
/// call at a time for a set.
MYR_API MyrResult myrReadLivery(MyrArtSet* set, const MyrLiveryFile* file, MyrZone* zones, MyrDecal* decals,
                                MyrLiveryDesc* desc, MyrError* error);
/// Gives JSON that reads back as the same paint, or fails. Every texture must be the set's. The text belongs to the
/// set, and lasts until it writes again. Any thread, one call at a time for a set.
MYR_API MyrResult myrWriteLivery(MyrArtSet* set, const MyrLiveryDesc* desc, const char** text, MyrError* error);

#define MYR_MAX_SHAPE_DIGITS 4

/// Of a built-in shape, such as "star"; never freed. NULL past the last. Any thread.
MYR_API const char* myrGetShapeName(uint32_t index);
/// Fills in the image of a shape or a number, white on clear: for a menu's icons, say. `texels` needs four bytes for
/// each; give NULL first, to learn the size. Any thread.
MYR_API MyrResult myrDrawShape(const char* shape, uint8_t* texels, MyrImage* image, MyrError* error);

#endif
