// Ray queries on the GPU, against everything that is not hidden, on screen or not: posed, bent and broken as it is
// drawn. Rays pass through what a mask cuts out, and hit both sides of a triangle. They run no material shader, so they
// hit a surface whole and unmoved, whatever its shader does.
//
// A query runs within the next myrBeginFrame, and its hits are ready once that frame is complete.
#ifndef MYRIAD_RAYS_H
#define MYRIAD_RAYS_H

#include <myriad/renderer.h>

/// Zero is none.
typedef struct MyrQueryId {
  uint64_t value;
} MyrQueryId;

typedef struct MyrRay {
  uint32_t struct_size;
  /// Unless this is 0, instances with it in the low 32 bits of their user data are not hit: the shooter, say.
  uint32_t ignore;
  double origin[3];
  double target[3];  ///< Another point.
  bool endless;      ///< It goes on past `target`.
  uint8_t reserved[3];
  uint32_t world;   ///< It hits the instances of this world, and those that are in every world.
  uint32_t layers;  ///< A bit for each layer of instances that it hits. Default: all.
  uint32_t reserved2;
} MyrRay;

typedef struct MyrQueryDesc {
  uint32_t struct_size;
  uint32_t ray_count;  ///< From 1 to 1,048,576.
  const MyrRay* rays;
  /// The level of detail to hit, in metres. Where that is not resident, a coarser one is hit and the finer is asked
  /// for, after what views need. Default: 0.02.
  float max_error;
  /// Hits full detail instead, so that the answer depends on no camera. A ray that lacks pages gets them before any
  /// view does, and runs again in later frames, against the scene as it then is. It also waits for assets that are
  /// loading when it is asked; other queries pass through their instances.
  bool precise;
  uint8_t reserved[3];
} MyrQueryDesc;

/// The first query makes the renderer compile shaders, within this call. It lasts until its hits are taken, or it is
/// cancelled. Any thread; queued.
MYR_API MyrResult myrCastRays(MyrRenderer* renderer, const MyrQueryDesc* desc, MyrQueryId* id, MyrError* error);

typedef struct MyrHit {
  uint32_t struct_size;
  bool hit;  ///< If not, all but `coarse` is zero.
  /// It met less detail than was asked for. For a precise query, that means that a page failed or did not fit.
  bool coarse;
  uint8_t reserved[2];
  MyrInstanceId instance;  ///< Zero if it has been removed since.
  double position[3];
  double distance;     ///< Metres from the ray's origin.
  float normal[3];     ///< Of the triangle, on the side that the ray came from.
  float error;         ///< The surface that it hit is within this many metres of the source.
  uint32_t material;   ///< Its index in the asset.
  uint32_t joint;      ///< The joint of the pose that moves it most, or its piece; or else MYR_NONE.
  uint64_t user_data;  ///< Of the instance; zero if that has been removed since.
} MyrHit;

/// If the query is `ready`, fills in `hits`, which has room for one for each ray, and ends the query. Any thread; it
/// does not wait.
MYR_API MyrResult myrTakeHits(MyrRenderer* renderer, MyrQueryId id, MyrHit* hits, bool* ready, MyrError* error);
/// Ends a query without its hits. Any thread.
MYR_API MyrResult myrCancelQuery(MyrRenderer* renderer, MyrQueryId id, MyrError* error);

#endif
