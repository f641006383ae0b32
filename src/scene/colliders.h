#pragma once

#include <span>
#include <vector>

#include "layout/plants.h"

namespace myr::scene {

/// The tree that layout::ColliderNode describes, over all that the colliders sweep through. It is split at medians.
std::vector<layout::ColliderNode> buildColliderTree(std::span<const layout::Collider> colliders);

}  // namespace myr::scene
