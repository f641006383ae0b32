// A triangle over the screen, which puts what Myriad drew at its depth.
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

ivec2 pixel_at(vec2 uv) {
	return ivec2(uv * vec2(textureSize(depth_image, 0)));
}

// In view space. Its w is the depth for Godot's buffer, and below 0 where there is nothing to show.
vec4 find_surface(vec2 uv, mat4 clip_from_view, mat4 view_from_clip) {
	float view_depth = texelFetch(depth_image, pixel_at(uv), 0).r;
	vec3 near = unproject(view_from_clip, vec3(uv * 2.0 - 1.0, 1.0));
	vec3 ray = unproject(view_from_clip, vec3(uv * 2.0 - 1.0, 0.01)) - near;
	vec3 position = near - ray * (view_depth + near.z) / ray.z;
	vec4 clip = clip_from_view * vec4(position, 1.0);
	return vec4(position, view_depth == 0.0 ? -1.0 : clip.z / clip.w);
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
