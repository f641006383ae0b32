// A mesh whose pages the host makes as they are asked for: terrain, fractals, anything too large to store.
// Its pages are streamed, culled and drawn like those of a file, and its hierarchy need have no end.
//
// A group is some clusters, and is made as one page. Coarser clusters stand in for it, and name it as `refined`;
// the groups that hold those are its parents. For there to be no cracks, a group's clusters together must have the same
// border, bit for bit, as all the clusters that name it together. docs/format.md explains the hierarchy.
//
// Lengths are in the mesh's own units, and positions keep about 46 bits.
#ifndef MYRIAD_PAGE_SOURCE_H
#define MYRIAD_PAGE_SOURCE_H

#include <myriad/renderer.h>

#define MYR_MAX_PARENTS 16

/// The source's own name for a group.
typedef struct MyrGroupKey {
  int64_t words[4];
} MyrGroupKey;

/// What can be said of a group without making its page. It must be the same each time.
typedef struct MyrGroupOutline {
  uint32_t struct_size;
  uint32_t level;  ///< Only for the debug modes.
  double center[3];
  double half_size;  ///< Every vertex of its page is within this of the centre, along each axis.
  /// Of a sphere about the centre that holds its children's spheres. One that sticks out of a parent's is shrunk.
  double radius;
  double error;  ///< How far the clusters that stand in for it are from the surface. It is kept below its parents'.
  uint32_t max_clusters;  ///< From 1 to 32; 1 for the root.
  uint32_t max_vertices;  ///< Over all its clusters.
  uint32_t parent_count;  ///< 0 for the root alone. No group is more than 255 steps below that.
  uint32_t reserved;
  MyrGroupKey parents[MYR_MAX_PARENTS];
} MyrGroupOutline;

typedef struct MyrClusterDesc {
  uint32_t struct_size;
  uint32_t vertex_count;    ///< At most 256.
  uint32_t triangle_count;  ///< From 1 to 128.
  uint32_t material;
  const double* positions;     ///< Three a vertex.
  const float* normals;        ///< Three a vertex.
  const uint8_t* colors;       ///< Four a vertex, sRGB with linear alpha. Default: white.
  const uint8_t* indices;      ///< Three different ones a triangle, counter-clockwise from the front.
  const MyrGroupKey* refined;  ///< The group that it stands in for; NULL at full detail.
} MyrClusterDesc;

/// A page in the making. It lasts for one call of `generate`.
typedef struct MyrPageWriter MyrPageWriter;

/// Copies the cluster. If this fails, so does the page. One thread at a time for each page, until its `generate`
/// returns.
MYR_API MyrResult myrWriteCluster(MyrPageWriter* page, const MyrClusterDesc* cluster, MyrError* error);

/// Several threads call the callbacks at once, and they must not call the renderer. One that returns false fails the
/// page, which is then treated as a failed read for as long as its group is known.
typedef struct MyrPageSource {
  uint32_t struct_size;
  /// How many groups can be known at once, kept from 64 to 2^20: the resident ones, their children and their ancestors.
  /// Past three quarters of that, the mesh is drawn coarser. They take room in the budget. Default: one for each
  /// 4 KiB of it.
  uint32_t max_groups;
  const char* name;  ///< For messages.
  MyrGroupKey root;
  uint32_t material_count;  ///< Default: one plain, double-sided material.
  uint32_t reserved;
  const MyrMaterial* materials;  ///< Without maps.
  void* user;
  /// Fills in a zeroed outline. It must be quick: it runs on the thread that manages all streaming.
  bool (*outline)(void* user, const MyrGroupKey* key, MyrGroupOutline* outline);
  /// Calls myrWriteCluster for each of the group's clusters. It runs on the reading threads.
  bool (*generate)(void* user, const MyrGroupKey* key, MyrPageWriter* page);
  /// Called once, from any thread, when nothing more will be asked, even if loading fails. May be NULL.
  void (*release)(void* user);
} MyrPageSource;

/// Loads the source as an asset of one mesh, which counts for no scene triangles. The first source that a renderer
/// loads makes it compile more shaders, within this call. It keeps the callbacks and `user` until `release`;
/// myrUnloadAsset ends it. Any thread; queued.
MYR_API MyrResult myrLoadPageSource(MyrRenderer* renderer, const MyrPageSource* source, MyrAssetId* id,
                                    MyrError* error);

#endif
