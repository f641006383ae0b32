#include "host/renderer.h"

#include "common/failure.h"

namespace app {

MyrLighting lightingOf(const Look& look, const ModelLights& lights) {
  MyrLighting lighting = look.lighting ? *look.lighting : get<MyrLighting>(myrGetDefaultLighting);
  lights.setSunOf(lighting);
  for (float& channel : lighting.sun_color) channel *= look.sun_strength;
  return lighting;
}

}  // namespace app
