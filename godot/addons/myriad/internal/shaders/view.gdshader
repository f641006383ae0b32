// Gives Godot's lighting the surface that Myriad drew at each pixel, as if a mesh had been drawn there.
shader_type spatial;
render_mode cull_disabled;

#include "view.gdshaderinc"

uniform sampler2D albedo_image : filter_nearest;
uniform sampler2D normal_image : filter_nearest;
uniform sampler2D material_image : filter_nearest;
uniform sampler2D emissive_image : filter_nearest;

void fragment() {
	vec4 surface = find_surface(SCREEN_UV, PROJECTION_MATRIX, INV_PROJECTION_MATRIX);
	if (surface.w < 0.0) {
		discard;
	}
	DEPTH = surface.w;
	LIGHT_VERTEX = surface.xyz;
	ivec2 pixel = pixel_at(SCREEN_UV);
	NORMAL = normalize(mat3(VIEW_MATRIX) * (texelFetch(normal_image, pixel, 0).xyz * 2.0 - 1.0));
	ALBEDO = texelFetch(albedo_image, pixel, 0).rgb;
	EMISSION = texelFetch(emissive_image, pixel, 0).rgb;
	vec3 material = texelFetch(material_image, pixel, 0).rgb;
	AO = material.r;
	ROUGHNESS = material.g;
	METALLIC = material.b;
}
