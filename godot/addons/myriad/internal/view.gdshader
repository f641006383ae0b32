// Gives Godot's lighting the surface that Myriad drew at each pixel, as if a mesh had been drawn there.
shader_type spatial;
render_mode cull_disabled;

uniform sampler2D albedo_image : filter_nearest;
uniform sampler2D normal_image : filter_nearest;
uniform sampler2D material_image : filter_nearest;
uniform sampler2D emissive_image : filter_nearest;
uniform sampler2D depth_image : filter_nearest;

// Every camera and probe in the world draws this triangle, but the images are right for only one.
uniform mat4 camera_pose;
uniform float camera_zoom;
uniform int camera_layers;

bool is_near(vec4 a, vec4 b) {
	return all(lessThanEqual(abs(a - b), 1e-5 * max(abs(a), 1.0)));
}

vec3 unproject(mat4 view_from_clip, vec3 point) {
	vec4 position = view_from_clip * vec4(point, 1.0);
	return position.xyz / position.w;
}

void vertex() {
	// Godot may round a stretched or scaled size the other way, which also changes the zoom.
	bool is_own_camera = (CAMERA_VISIBLE_LAYERS == uint(camera_layers)
			&& abs(PROJECTION_MATRIX[0][0] / camera_zoom - 1.0) < 0.01
			&& all(lessThan(abs(VIEWPORT_SIZE - vec2(textureSize(depth_image, 0))), vec2(1.5))));
	for (int i = 0; i < 4; i++) {
		is_own_camera = is_own_camera && is_near(INV_VIEW_MATRIX[i], camera_pose[i]);
	}
	POSITION = vec4(is_own_camera ? VERTEX.xy : vec2(0.0), 0.5, 1.0);
}

void fragment() {
	ivec2 pixel = ivec2(SCREEN_UV * vec2(textureSize(depth_image, 0)));
	float view_depth = texelFetch(depth_image, pixel, 0).r;
	vec3 near = unproject(INV_PROJECTION_MATRIX, vec3(SCREEN_UV * 2.0 - 1.0, 1.0));
	vec3 ray = unproject(INV_PROJECTION_MATRIX, vec3(SCREEN_UV * 2.0 - 1.0, 0.01)) - near;
	vec3 position = near - ray * (view_depth + near.z) / ray.z;
	vec4 clip = PROJECTION_MATRIX * vec4(position, 1.0);
	if (view_depth == 0.0 || clip.z < 0.0) {
		discard;
	}
	DEPTH = clip.z / clip.w;
	LIGHT_VERTEX = position;
	NORMAL = normalize(mat3(VIEW_MATRIX) * (texelFetch(normal_image, pixel, 0).xyz * 2.0 - 1.0));
	ALBEDO = texelFetch(albedo_image, pixel, 0).rgb;
	EMISSION = texelFetch(emissive_image, pixel, 0).rgb;
	vec3 material = texelFetch(material_image, pixel, 0).rgb;
	AO = material.r;
	ROUGHNESS = material.g;
	METALLIC = material.b;
}
