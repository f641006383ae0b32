// glTF's transmission and volume, for which StandardMaterial3D has no tint.
//
// Blending passes as much of the light behind as is left of every color, unbent and unblurred, so that particles and
// other glass show through a window. The rest is read from the screen, which has only what is opaque.
shader_type spatial;
render_mode cull_disabled, depth_prepass_alpha;

#include "standard.gdshaderinc"

uniform bool has_alpha;
uniform bool is_double_sided;
uniform bool leaves_solid_parts; // To Myriad, which draws what stops nearly all light.

// MyrLobes
uniform float ior;
uniform float transmission;
uniform sampler2D transmission_texture : hint_default_white;
uniform float thickness;
uniform sampler2D thickness_texture : hint_default_white;
uniform vec3 attenuation_color;
uniform float attenuation_distance;

uniform sampler2D screen : hint_screen_texture, repeat_disable, filter_linear_mipmap;
uniform sampler2D screen_depth : hint_depth_texture, repeat_disable, filter_nearest;

varying flat float mesh_scale;

// From this alpha on, both Myriad and Godot's depth pass take a surface for opaque, and so draw nothing behind it.
const float SOLID = 0.99;
const float MOST_ALPHA = 0.98;
const float FROSTED = 0.15; // The blur from which nothing shows sharply.

// The Compatibility renderer takes a shader's colors in sRGB, and blends in that.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
const vec3 GAMMA = vec3(2.2);
#else
const vec3 GAMMA = vec3(1.0);
#endif

void vertex() {
	mesh_scale = length(MODEL_MATRIX[0].xyz);
}

void fragment() {
	Standard surface = read_standard(UV, UV2, COLOR);
	float coverage = has_alpha ? surface.color.a : step(alpha_scissor_threshold, surface.color.a);
	float clearness = transmission * texture(transmission_texture, UV).r;
	bool is_left = leaves_solid_parts && !IN_SHADOW_PASS && coverage * (1.0 - clearness) >= SOLID;
	if (is_left || !(FRONT_FACING || is_double_sided)) {
		discard;
	}
	if (normal_scale != 0.0) {
		vec3 bent = surface.normal_texel * 2.0 - 1.0;
		NORMAL = normalize((TANGENT * bent.x + BINORMAL * bent.y) * normal_scale + NORMAL * bent.z);
	}

	// The shares of the light behind that enter it, and that leave it.
	vec3 base = pow(surface.color.rgb, GAMMA);
	float path = thickness * texture(thickness_texture, UV).g * mesh_scale;
	float reflectance = 0.16 * metallic_specular * metallic_specular;
	float grazing = pow(1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0), 5.0);
	float entering = clearness * (1.0 - surface.metalness) * (1.0 - reflectance);
	vec3 leaving = base * entering;
	if (attenuation_distance > 0.0) {
		leaving *= pow(max(attenuation_color, 1e-6), vec3(path / attenuation_distance));
	}
	leaving = pow(leaving, 1.0 / GAMMA);

	vec4 exit = PROJECTION_MATRIX * vec4(VERTEX + refract(-VIEW, NORMAL, 1.0 / ior) * path, 1.0);
	vec2 behind = exit.xy / exit.w * 0.5 + 0.5;
	if (path == 0.0 || textureLod(screen_depth, behind, 0.0).r > FRAGCOORD.z) {
		behind = SCREEN_UV;
	}
	float blur = surface.perceived_roughness * min(2.0 * ior - 2.0, 1.0);
	vec3 seen = textureLod(screen, behind, blur * log2(VIEWPORT_SIZE.y) * 0.6).rgb * EXPOSURE;

	float sharpness = path > 0.0 ? 0.0 : 1.0 - smoothstep(0.0, FROSTED, blur);
	float passing = min(leaving.r, min(leaving.g, leaving.b)) * sharpness;
	float alpha = max(1.0 - passing, 1e-4);
	float alpha_here = mix(alpha, 1.0, grazing);
	// Blending scales all that the surface gives, so that is divided by its alpha beforehand.
	ALBEDO = pow(min(base * mix(1.0 - clearness, 1.0, surface.metalness) / alpha, 1.0), 1.0 / GAMMA);
	SPECULAR = metallic_specular / sqrt(alpha);
	METALLIC = surface.metalness;
	ROUGHNESS = surface.perceived_roughness;
	EMISSION = (surface.glow + seen * (leaving - passing) * (1.0 - grazing)) / alpha_here;
	ALPHA = coverage * (entering > 0.0 ? min(alpha_here, MOST_ALPHA) : 1.0);
	if (IN_SHADOW_PASS) {
		ALPHA = step(0.5, coverage * (1.0 - entering));
	}
}
