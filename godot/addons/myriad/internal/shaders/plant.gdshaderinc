// A plant's stand-in. It moves by the formulas of the renderer's plants.glsl for the default species, less the flutter
// of leaves and the lean away from colliders. BLENDED and MOVING pick its kind.
//
// An instance's custom data is its fall: the way along X and Z, the clock when it broke, and 1 to topple or 2 to be
// crushed.

#include "standard.gdshaderinc"

// MyrPlantShape
uniform vec3 root;
uniform vec3 up;
uniform float height;
uniform float crown_radius;

// The weather
uniform vec2 wind_velocity;
uniform vec2 wind_drift;
uniform float wind_gusts;
uniform float wind_time;
uniform float clock;

const float WIND_PERIOD = 1024.0;
const float GALE = 20.0;
const float MOST_LEAN = 0.7;
const float FREQUENCY = 1.6;
const float STUMP = 0.06;

// Like a cosine, with a period of 1.
vec3 wave(vec3 phase) {
	vec3 ramp = abs(fract(phase) * 2.0 - 1.0);
	return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

// Offsets are from the root, in shares of the height. `place` is the root's in the world.
vec3 sway(vec3 offset, mat3 mesh_from_world, vec2 place, float meters) {
	vec2 cells = (place - wind_drift) / WIND_PERIOD;
	vec3 fronts = cells.x * vec3(9.0, -5.0, 23.0) + cells.y * vec3(4.0, 13.0, -17.0);
	vec2 own = place.x * vec2(0.213, -0.137) + place.y * vec2(0.171, 0.293);
	float hertz = FREQUENCY / sqrt(meters);
	vec3 phases = fract(round(vec3(hertz, 0.77 * hertz, 0.3 + hertz) * WIND_PERIOD) * (wind_time / WIND_PERIOD));
	vec3 rocking = wave(phases + fract(own).xyy);
	vec2 felt = wind_velocity / GALE * (1.0 + wind_gusts * dot(wave(fronts), vec3(0.45, 0.35, 0.2)));
	vec2 level = felt * (1.0 + 0.35 * rocking.x) + vec2(-felt.y, felt.x) * 0.2 * rocking.y;
	level *= 0.25 / pow(max(meters, 0.1), 0.25);
	level *= MOST_LEAN / max(length(level), MOST_LEAN);
	vec3 lean = mesh_from_world * vec3(level.x, 0.0, level.y);

	float rise = dot(offset, up);
	float h = clamp(rise, 0.0, 1.0);
	vec3 outward = offset - up * rise;
	vec3 bend = lean * h * h - up * h * (dot(lean, lean) * h * h * 2.0 / 3.0 + 2.0 * dot(lean, outward));
	float crown = crown_radius / height;
	float freedom = min(dot(outward, outward) / (crown * crown), 1.0) * clamp(4.0 * rise, 0.0, 1.0);
	float branch = wave(vec3(phases.z + own.y + dot(offset, vec3(1.7, 0.9, 2.3)))).x;
	return offset + bend + (up + lean / MOST_LEAN) * (0.1 * crown * min(length(felt), 1.5) * branch * freedom);
}

vec3 topple(vec3 offset, vec3 way, float progress) {
	vec3 from_hinge = offset - up * STUMP;
	vec2 in_plane = vec2(dot(from_hinge, way), dot(from_hinge, up));
	if (in_plane.y < 0.0) {
		return offset;
	}
	float angle = 2.0 * atan(0.96 * progress * (0.15 + 0.85 * progress * progress));
	vec2 change = in_plane * cos(angle) + vec2(in_plane.y, -in_plane.x) * sin(angle) - in_plane;
	return offset + way * change.x + up * change.y;
}

vec3 crush(vec3 offset, vec3 way, float progress) {
	return offset + (0.8 * way - 0.88 * up) * progress * dot(offset, up);
}

void vertex() {
	float scale = length(mat3(MODEL_MATRIX) * up);
	float meters = max(scale * height, 0.001);
	mat3 mesh_from_world = transpose(mat3(MODEL_MATRIX)) / max(scale, 1e-20);
	vec3 offset = (VERTEX - root) / height;
	if (INSTANCE_CUSTOM.w == 0.0) {
#ifdef MOVING
		// Godot knows by the mention of TIME that shadows which it has kept are out of date.
		offset = sway(offset, mesh_from_world, (MODEL_MATRIX * vec4(root, 1.0)).xz, meters + 0.0 * TIME);
#endif
	} else {
		bool topples = INSTANCE_CUSTOM.w == 1.0;
		vec3 way = normalize(mesh_from_world * vec3(INSTANCE_CUSTOM.x, 0.0, INSTANCE_CUSTOM.y));
		float seconds = min((topples ? 0.55 : 0.2) * sqrt(meters), 10.0);
		float progress = clamp((clock - INSTANCE_CUSTOM.z) / seconds, 0.0, 1.0);
		offset = topples ? topple(offset, way, progress) : crush(offset, way, progress);
	}
	VERTEX = root + offset * height;
}

void fragment() {
	Standard surface = read_standard(UV, UV2, COLOR);
	ALBEDO = surface.color.rgb;
	ALPHA = surface.color.a;
#ifndef BLENDED
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif
	METALLIC = surface.metalness;
	SPECULAR = metallic_specular;
	ROUGHNESS = surface.perceived_roughness;
	NORMAL_MAP = surface.normal_texel;
	NORMAL_MAP_DEPTH = normal_scale;
	EMISSION = surface.glow;
}
