shader_type spatial;
render_mode cull_disabled, depth_prepass_alpha;

#define BLENDED
#include "plant.gdshaderinc"
