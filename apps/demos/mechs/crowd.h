// The mechs of `demo:mechs`. One stands in the middle, and the rest in rings that stand or march around it.
#pragma once

#include "animation/cast.h"

namespace app::demos::mechs {

constexpr std::uint32_t kUsualMechs = 200;
constexpr std::uint32_t kMostMechs = 20'000;

/// `model` is the demo's source or asset. Its parts are taken out of the instances of `contents`.
Cast castCrowd(const MyrContents* model, std::uint32_t count, Contents& contents);

}  // namespace app::demos::mechs
