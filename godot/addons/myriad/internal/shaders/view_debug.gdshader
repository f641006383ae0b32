// Shows the finished picture of a debug mode, among Godot's own meshes.
shader_type spatial;
render_mode cull_disabled, unshaded, fog_disabled;

#include "view.gdshaderinc"

uniform sampler2D color_image : filter_nearest;

void fragment() {
	vec4 surface = find_surface(SCREEN_UV, PROJECTION_MATRIX, INV_PROJECTION_MATRIX);
	if (surface.w < 0.0) {
		discard;
	}
	DEPTH = surface.w;
	ALBEDO = pow(texelFetch(color_image, pixel_at(SCREEN_UV), 0).rgb, vec3(2.2));
}
