#pragma once

#include <myriad/renderer.h>

#include "api/boundary.h"
#include "render/renderer.h"

struct MyrRenderer : myr::render::Renderer {
  using Renderer::Renderer;
};

namespace myr::api {

inline render::Renderer& unwrap(MyrRenderer* renderer) { return required(renderer, "renderer"); }

}  // namespace myr::api
