// The game's material shaders, which Myriad runs. Each has the name of its file in shaders/.
#pragma once

#include <myriad/material_shader.h>

namespace game {

MyrShaderId createMechShader(MyrRenderer* renderer);
MyrShaderId createCloakShader(MyrRenderer* renderer);
MyrShaderId createFlagShader(MyrRenderer* renderer);

}  // namespace game
