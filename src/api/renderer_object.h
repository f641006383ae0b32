#pragma once

#include <myriad/renderer.h>

#include "api/boundary.h"
#include "render/renderer.h"

struct MyrRenderer : myr::render::Renderer {
  using Renderer::Renderer;
};

namespace myr::api {

inline render::Renderer& unwrap(MyrRenderer* renderer) { return required(renderer, "renderer"); }

template <typename Edit>
MyrResult editScene(MyrRenderer* renderer, MyrError* error, const Edit& edit) {
  return guard(error, [&] { unwrap(renderer).editScene(edit); });
}

/// The two have one layout, so that a hundred thousand need no converting.
inline const scene::Transform* asTransforms(const MyrTransform* transforms) {
  static_assert(sizeof(scene::Transform) == sizeof(MyrTransform) &&
                offsetof(scene::Transform, translation) == offsetof(MyrTransform, translation));
  return reinterpret_cast<const scene::Transform*>(transforms);
}

/// Null is the defaults.
scene::InstanceOptions toInstanceOptions(const MyrInstanceOptions* from);

/// Null is the identity.
inline scene::Transform toTransform(const MyrTransform* transform) {
  return transform == nullptr ? scene::Transform{} : *asTransforms(transform);
}

}  // namespace myr::api
