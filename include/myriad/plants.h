// Plants that sway, bend and break. Every instance of a mesh that was built as foliage is a plant.
//
// The GPU moves them, one step for each myrStepPlants. The first step or state makes the renderer compile shaders,
// within that call.
#ifndef MYRIAD_PLANTS_H
#define MYRIAD_PLANTS_H

#include <myriad/renderer.h>

/// What the builder measured of a mesh that it took for foliage. Lengths are in the mesh's own units.
typedef struct MyrPlantShape {
  uint32_t struct_size;
  float up[3];          ///< Along its trunk; of unit length.
  double root[3];       ///< The middle of its foot.
  double height;        ///< From the root to its top.
  double crown_radius;  ///< The furthest that any level of it reaches from the line of its trunk.
  double trunk_radius;  ///< About as far as it reaches from that line, just above its foot.
} MyrPlantShape;

/// For the host's physics, say, or to move a mesh of its own as the plant moves. MyrMeshInfo says which meshes are
/// foliage. It needs no renderer. Any thread.
MYR_API MyrResult myrGetPlantShape(const MyrAsset* asset, uint32_t mesh, MyrPlantShape* shape, MyrError* error);

typedef enum MyrFall {
  MYR_FALL_AUTO = 0,    ///< It topples if it has a trunk much thinner than its crown, and is otherwise crushed.
  MYR_FALL_TOPPLE = 1,  ///< It falls until it lies level, and leaves a stump.
  MYR_FALL_CRUSH = 2,   ///< It is pressed flat where it stands.
  MYR_FALL_MAX_ENUM = 0x7FFFFFFF
} MyrFall;

/// How the plants of one mesh behave. Shares are of a plant's height, and forces are for a plant a metre tall: they
/// grow with the square of its height, so one species serves every scale.
typedef struct MyrSpecies {
  uint32_t struct_size;
  MyrFall fall;
  float strength;   ///< Newtons on its trunk that break it; INFINITY if nothing does. Default: 200.
  float stiffness;  ///< Newtons that bend it as far as it goes. Default: 100.
  float reach;      ///< The share, from its trunk, within which it is touched. Default: half its crown's radius.
  float stump;      ///< The share at which it breaks, up to 0.5. Default: 0.06.
  float frequency;  ///< Hertz at which a plant a metre tall springs back; taller ones are slower. Default: 1.6.
  float damping;    ///< From 0 to 1: the ratio to critical damping. Default: 0.25.
  float sway;       ///< A factor on the wind, up to 4. Default: 1.
  bool still;       ///< Nothing moves or touches it: for one that stands indoors, say.
  uint8_t reserved[3];
} MyrSpecies;

/// For every plant of that mesh, now and later. Any thread; queued.
MYR_API MyrResult myrSetSpecies(MyrRenderer* renderer, MyrAssetId asset, uint32_t mesh, const MyrSpecies* species,
                                MyrError* error);

/// A capsule, or a sphere if its ends are the same point.
typedef struct MyrCollider {
  uint32_t struct_size;
  uint32_t id;        ///< The host's own; events name it.
  double ends[2][3];  ///< Where they are when the step ends.
  /// How far each end has come within the step. Everything on the way is touched, however fast.
  float moved[2][3];
  float radius;  ///< Above zero, like the force.
  float force;  ///< The most newtons that it pushes with. One that touches a trunk with the plant's strength breaks it.
  /// A blast strikes once and is not solid. Its force fades to nothing at its radius, and points away from it.
  bool blast;
  bool report_touches;
  uint8_t reserved[6];
} MyrCollider;

typedef struct MyrPlantStep {
  uint32_t struct_size;
  float seconds;  ///< Above zero. Plants move alike whether a time comes in many steps or in few.
  /// Metres a second along X and Z, up to 60. A change shows at once, so blend it over some steps.
  float wind[2];
  float gusts;  ///< From 0 to 1: how much the wind's speed varies from place to place.
  uint32_t collider_count;
  const MyrCollider* colliders;  ///< They last for this step.
} MyrPlantStep;

/// At most 64 steps may wait for a frame. Any thread; queued.
MYR_API MyrResult myrStepPlants(MyrRenderer* renderer, const MyrPlantStep* step, MyrError* error);

typedef enum MyrPlantEventKind {
  MYR_PLANT_TOUCHED = 0,  ///< In each step, for each collider with `report_touches` that is within its reach.
  MYR_PLANT_TOPPLED = 1,
  MYR_PLANT_CRUSHED = 2,
  MYR_PLANT_MAX_ENUM = 0x7FFFFFFF
} MyrPlantEventKind;

typedef struct MyrPlantEvent {
  uint32_t struct_size;
  MyrPlantEventKind kind;
  MyrInstanceId plant;
  uint64_t frame;      ///< That reported it.
  double position[3];  ///< On its trunk, as that stands at rest.
  uint32_t collider;   ///< Its id.
  float force;
  float direction[2];  ///< Along X and Z, of unit length: the way that it was pushed.
  uint64_t user_data;  ///< Of the plant's instance; zero if that has been removed since.
} MyrPlantEvent;

/// Takes up to `capacity` of the oldest events of completed frames. It does not wait.
///
/// A frame reports at most `max_plant_events` breaks, and as many touches. Further breaks come with a later step.
/// Further touches are counted in `lost_touches`, as are those that 16 frames' worth of untaken ones leave no room for.
/// Any thread.
MYR_API MyrResult myrTakePlantEvents(MyrRenderer* renderer, uint32_t capacity, MyrPlantEvent* events, uint32_t* count,
                                     MyrError* error);

/// All of a plant that outlasts a few seconds: what a saved game or another player needs.
typedef struct MyrPlantState {
  uint32_t struct_size;
  float seconds;  ///< Of steps since it broke. Within 10, every plant has come to rest.
  MyrInstanceId plant;
  float direction[2];  ///< That it fell in, along X and Z. Of any length but zero, if it is broken.
  bool broken;
  uint8_t reserved[7];
} MyrPlantState;

/// Fills in up to `capacity` of the plants that are broken, as far as completed frames have reported and the host has
/// set. `count` gets how many there are, which may be more. Any thread.
MYR_API MyrResult myrGetBrokenPlants(MyrRenderer* renderer, uint32_t capacity, MyrPlantState* states, uint32_t* count,
                                     MyrError* error);
/// Breaks or mends plants, with no event. If one of them is wrong, none changes. This comes before all the steps that
/// wait for the same frame, whichever was called first. Any thread; queued.
MYR_API MyrResult myrSetPlantStates(MyrRenderer* renderer, uint32_t count, const MyrPlantState* states,
                                    MyrError* error);

#endif
