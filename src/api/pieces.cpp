#include <myriad/pieces.h>

#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

MyrResult myrSetPieceHidden(MyrRenderer* renderer, MyrInstanceId instance, std::uint32_t piece, bool hidden,
                            MyrError* error) {
  return guard(error, [&] {
    unwrap(renderer).addFeatures(layout::kScenePieces);
    renderer->editScene([&](scene::Scene& scene) { scene.hidePiece(instance.value, piece, hidden); });
  });
}

MyrResult myrDetachPiece(MyrRenderer* renderer, MyrInstanceId instance, std::uint32_t piece,
                         const MyrTransform* world_from_mesh, MyrInstanceId* detached, MyrError* error) {
  return guard(error, [&] {
    required(detached, "detached") = {};
    unwrap(renderer).addFeatures(layout::kScenePieces);
    renderer->editScene([&](scene::Scene& scene) {
      detached->value = scene.detachPiece(instance.value, piece, toTransform(world_from_mesh));
    });
  });
}
