shader_type spatial;
render_mode cull_disabled;

#define MOVING
#include "plant.gdshaderinc"
