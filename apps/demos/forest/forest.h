// What `demo:forest` needs besides its source: which meshes are plants, how they behave, and the mechs.
#pragma once

#include "animation/cast.h"
#include "demos/forest/species.h"
#include "demos/mechs/parts.h"
#include "plants/staging.h"

namespace app::demos::forest {

constexpr std::uint32_t kUsualMechs = 16;
/// Of the mechs' product lines.
constexpr std::uint32_t kLines = 2;

/// The meshes are the mechs' parts, then each species, then the tracer, and then the rest.
constexpr std::uint32_t kFirstPlantMesh = mechs::kSlots * kLines;
constexpr std::uint32_t kTracerMesh = kFirstPlantMesh + kSpeciesCount;

/// `model` is the demo's source or asset. Its parts are taken out of the instances of `contents`.
Cast castPatrol(const MyrContents* model, std::uint32_t count, Contents& contents);

/// With the script of that many mechs.
Staging stage(std::uint32_t count);

}  // namespace app::demos::forest
