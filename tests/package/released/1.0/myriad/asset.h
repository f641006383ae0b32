// Reading .myr files. Nothing here needs a GPU.
#ifndef MYRIAD_ASSET_H
#define MYRIAD_ASSET_H

#include <myriad/contents.h>

/// An open .myr. Its tables are checked and kept in memory; its pages stay on disk until they are needed.
typedef struct MyrAsset MyrAsset;

/// A read that the host has been asked for, and has not yet finished.
typedef struct MyrRead MyrRead;

/// The host's own way to the bytes of a .myr: in a pack file, say, or over a network. `user` is kept until `release`.
typedef struct MyrReader {
  uint32_t struct_size;
  uint32_t reserved;
  uint64_t size;  ///< Of the .myr, in bytes.
  void* user;
  /// Starts to copy a range of the .myr to `destination`. Several threads call it at once. Each call must lead to one
  /// myrFinishRead, within the call or later, from any thread; `destination` is valid until then, even if the asset
  /// and the renderer are gone.
  void (*read)(void* user, uint64_t offset, uint64_t size, void* destination, MyrRead* read);
  /// Called once, from any thread, when every read is finished and no more will come, even if opening fails. It must
  /// not call the renderer. May be NULL.
  void (*release)(void* user);
} MyrReader;

/// Ends and frees a read. `failure` is NULL, or says why it failed; fewer bytes than were asked for is a failure too.
/// Any thread; it does not block.
MYR_API void myrFinishRead(MyrRead* read, uint64_t bytes_read, const char* failure);

typedef struct MyrAssetDesc {
  uint32_t struct_size;
  uint32_t reserved;
  const char* path;  ///< With a reader, only a name for messages.
  /// Default: read the file at `path`. The functions of this header wait for their reads; a renderer never does.
  const MyrReader* reader;
} MyrAssetDesc;

/// Reads and checks the tables. The caller owns the asset, and ends it with myrCloseAsset. Any thread; it waits for its
/// reads.
MYR_API MyrResult myrOpenAsset(const MyrAssetDesc* desc, MyrAsset** asset, MyrError* error);
/// NULL is allowed. A renderer that has loaded the asset keeps what it needs. Any thread, once no other call is using
/// it.
MYR_API void myrCloseAsset(MyrAsset* asset);

/// They belong to the asset. NULL gives NULL. Any thread.
MYR_API const MyrContents* myrGetAssetContents(const MyrAsset* asset);

typedef struct MyrAssetInfo {
  uint32_t struct_size;
  uint32_t format_version;  ///< Of the file.
  uint64_t file_bytes;
  uint64_t geometry_bytes;  ///< Of the file: every level, and the tables, but no clips.
  uint64_t image_bytes;     ///< Of the file.
} MyrAssetInfo;

/// Any thread.
MYR_API MyrResult myrGetAssetInfo(const MyrAsset* asset, MyrAssetInfo* info, MyrError* error);

typedef struct MyrMeshInfo {
  uint32_t struct_size;
  uint32_t levels;
  const char* name;  ///< Belongs to the asset.
  uint64_t source_triangles;
  uint64_t stored_triangles;  ///< Over all levels, like the two counts that follow.
  uint64_t pages;
  uint64_t clusters;
  uint64_t root_clusters;
  double grid_step;      ///< Positions are multiples of this, in the mesh's own units.
  double bounds_min[3];  ///< In the mesh's own units.
  double bounds_max[3];
  /// 0 unless it is made of pieces; see pieces.h. Some numbers below this may have no triangles.
  uint32_t piece_count;
  bool foliage;  ///< Its instances are plants; see plants.h.
  bool has_impostor;
  uint8_t reserved[2];
} MyrMeshInfo;

/// Any thread.
MYR_API MyrResult myrGetMeshInfo(const MyrAsset* asset, uint32_t mesh, MyrMeshInfo* info, MyrError* error);

typedef struct MyrPieceInfo {
  uint32_t struct_size;
  bool empty;  ///< It has no triangles, and its bounds are zero.
  uint8_t reserved[3];
  double bounds_min[3];  ///< In the mesh's own units, around every level of it.
  double bounds_max[3];
} MyrPieceInfo;

/// For the host's physics, say, once it has detached the piece. `piece` is below the mesh's `piece_count`. Any thread.
MYR_API MyrResult myrGetPieceInfo(const MyrAsset* asset, uint32_t mesh, uint32_t piece, MyrPieceInfo* info,
                                  MyrError* error);

/// Decodes an image at full size. `texels` has room for four bytes a texel, at the width and height that myrGetImage
/// gives. Any thread; it waits for its reads.
MYR_API MyrResult myrReadAssetImage(const MyrAsset* asset, uint32_t image, uint8_t* texels, MyrError* error);

/// Reads, checks and decodes every page. The error names the first that is bad. Any thread; it waits for its reads.
MYR_API MyrResult myrVerifyAsset(const MyrAsset* asset, MyrError* error);

/// Picks the coarsest cut through a mesh that is within an error of the source everywhere, or else full detail.
typedef struct MyrCutDesc {
  uint32_t struct_size;
  uint32_t mesh;
  double max_error;  ///< In the mesh's own units. Default: full detail.
} MyrCutDesc;

typedef struct MyrCutInfo {
  uint32_t struct_size;
  uint32_t reserved;
  uint64_t triangles;
  double error;  ///< In the mesh's own units. At full detail, it is what rounding to the grid cost.
} MyrCutInfo;

/// Reads no page, so it is quick enough to search with. Any thread.
MYR_API MyrResult myrMeasureCut(const MyrAsset* asset, const MyrCutDesc* desc, MyrCutInfo* info, MyrError* error);

/// A cut, decoded to an ordinary mesh: for physics, ray tracing or export. It does not need its asset to stay open.
typedef struct MyrCut MyrCut;

/// The caller owns the cut, and ends it with myrDestroyCut. Any thread; it waits for its reads.
MYR_API MyrResult myrExtractCut(const MyrAsset* asset, const MyrCutDesc* desc, MyrCut** cut, MyrError* error);
/// The name and the arrays belong to the cut. Lengths are in the mesh's own units. Any thread.
MYR_API MyrResult myrGetCutMesh(const MyrCut* cut, MyrTriangleMesh* mesh, MyrError* error);
/// NULL is allowed. Any thread, once no other call is using it.
MYR_API void myrDestroyCut(MyrCut* cut);

#endif
