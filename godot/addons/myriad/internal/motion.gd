@tool
extends RefCounted
# Keeps a view in step with TAA, FSR 2, and effects that read velocities. It foresees Godot's jitter, and writes
# Myriad's motion into Godot's velocities. Only a compositor effect can reach those, so the camera gets a compositor in
# the rendering server, with this effect before the game's own.

const Targets := preload("targets.gd")
const TAA_PHASES := 16
const GROUP_SIDE := 8
const SOURCE := """#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D motion;
layout(binding = 1) uniform sampler2D view_depth;
layout(binding = 2) uniform sampler2D scene_depth;
layout(binding = 3, rg16f) uniform restrict writeonly image2D velocity;
layout(push_constant) uniform Projection { vec2 from_z; vec2 from_w; };

void main() {
	ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
	if (any(greaterThanEqual(pixel, imageSize(velocity)))) return;
	vec2 uv = (vec2(pixel) + 0.5) / vec2(imageSize(velocity));
	float ours = textureLod(view_depth, uv, 0.0).r;
	vec2 just_nearer = from_z * (-0.999 * ours) + from_w;
	if (ours == 0.0 || texelFetch(scene_depth, pixel, 0).r > just_nearer.x / just_nearer.y) return;
	imageStore(velocity, pixel, vec4(-textureLod(motion, uv, 0.0).xy / vec2(textureSize(motion, 0)), 0.0, 0.0));
}
"""

var _device := RenderingServer.get_rendering_device()
var _shader: RID
var _pipeline: RID
var _sampler := _device.sampler_create(RDSamplerState.new())
var _effect := RenderingServer.compositor_effect_create()
var _compositor := RenderingServer.compositor_create()
var _camera: Camera3D
var _targets: Targets
var _projection: Projection # Without jitter.
var _phase := 0
var _phase_count := 0


static func is_needed(viewport: Viewport) -> bool:
	if RenderingServer.get_current_rendering_method() != "forward_plus":
		return false
	for effect in _find_effects(viewport):
		if effect.enabled and effect.needs_motion_vectors:
			return true
	return viewport.use_taa or _has_fsr2(viewport) or viewport.debug_draw == Viewport.DEBUG_DRAW_MOTION_VECTORS


func _init() -> void:
	var source := RDShaderSource.new()
	source.source_compute = SOURCE
	_shader = _device.shader_create_from_spirv(_device.shader_compile_spirv_from_source(source), "myriad motion")
	_pipeline = _device.compute_pipeline_create(_shader)


# Readies the effect for this frame, and returns the frame's jitter in pixels.
func follow(viewport: Viewport, output_width: int, targets: Targets, projection: Projection) -> Vector2:
	_targets = targets
	_projection = projection
	if not is_instance_valid(_camera) or _camera != viewport.get_camera_3d():
		if is_instance_valid(_camera):
			_camera.compositor = _camera.compositor # It goes back to its own.
		_camera = viewport.get_camera_3d()
	# With MSAA, Godot resolves its velocities last.
	var moment := RenderingServer.COMPOSITOR_EFFECT_CALLBACK_TYPE_POST_TRANSPARENT
	if viewport.msaa_3d == Viewport.MSAA_DISABLED:
		moment = RenderingServer.COMPOSITOR_EFFECT_CALLBACK_TYPE_POST_OPAQUE
	RenderingServer.compositor_effect_set_callback(_effect, moment, _write_velocities)
	var effects: Array[RID] = [_effect]
	for effect in _find_effects(viewport):
		effects.append(effect.get_rid())
	RenderingServer.compositor_set_compositor_effects(_compositor, effects)
	RenderingServer.camera_set_compositor(_camera.get_camera_rid(), _compositor)

	_phase_count = TAA_PHASES if viewport.use_taa else 0
	if _has_fsr2(viewport):
		_phase_count = int(8.0 * (float(output_width) / targets.size.x) ** 2)
	if _phase_count == 0:
		return Vector2.ZERO
	_phase = (_phase + 1) % _phase_count
	return _jitter_of(_phase)


static func _has_fsr2(viewport: Viewport) -> bool:
	return viewport.scaling_3d_mode == Viewport.SCALING_3D_MODE_FSR2 and viewport.scaling_3d_scale <= 1.0


# The game's own: the camera's, or else those of its world's first WorldEnvironment that has any.
static func _find_effects(viewport: Viewport) -> Array[CompositorEffect]:
	var compositor := viewport.get_camera_3d().compositor
	if compositor == null:
		var group := "_world_compositor_%d" % viewport.find_world_3d().scenario.get_id()
		var holder := viewport.get_tree().get_first_node_in_group(group) as WorldEnvironment
		compositor = holder.compositor if holder else null
	var effects: Array[CompositorEffect] = []
	if compositor:
		effects.assign(compositor.compositor_effects.filter(is_instance_valid))
	return effects


static func _jitter_of(phase: int) -> Vector2:
	return Vector2(_halton(phase, 2), _halton(phase, 3)) - Vector2(0.5, 0.5)


static func _halton(index: int, base: int) -> float:
	@warning_ignore("integer_division")
	return (index % base + _halton(index / base, base)) / base if index > 0 else 0.0


func _write_velocities(_moment: int, data: RenderData) -> void:
	var buffers := data.get_render_scene_buffers() as RenderSceneBuffersRD
	var size := buffers.get_internal_size()
	if (size - _targets.size).length_squared() > 2 or not buffers.has_texture(&"render_buffers", &"velocity"):
		return
	_find_phase(data.get_render_scene_data().get_cam_projection(), size)
	var uniforms: Array[RDUniform] = []
	for image: RID in [_targets.images.motion, _targets.images.depth, buffers.get_depth_layer(0)]:
		uniforms.append(_make_uniform(uniforms.size(), RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE,
				[_sampler, image]))
	uniforms.append(_make_uniform(uniforms.size(), RenderingDevice.UNIFORM_TYPE_IMAGE, [buffers.get_velocity_layer(0)]))
	var depth_terms: PackedFloat32Array = [_projection.z.z, _projection.z.w, _projection.w.z, _projection.w.w]
	var constants := depth_terms.to_byte_array()

	var list := _device.compute_list_begin()
	_device.compute_list_bind_compute_pipeline(list, _pipeline)
	_device.compute_list_bind_uniform_set(list, UniformSetCacheRD.get_cache(_shader, 0, uniforms), 0)
	_device.compute_list_set_push_constant(list, constants, constants.size())
	_device.compute_list_dispatch(list, ceili(float(size.x) / GROUP_SIDE), ceili(float(size.y) / GROUP_SIDE), 1)
	_device.compute_list_end()


# Godot does not tell its number of frames, which picks the jitter. But its projection shows which it has picked.
func _find_phase(jittered: Projection, size: Vector2i) -> void:
	var ahead := Vector4(0, 0, -1, 1)
	var shift := (jittered * ahead - _projection * ahead) / (jittered * ahead).w
	var seen := Vector2(shift.x, shift.y) * Vector2(size) / 2.0
	if _jitter_of(_phase).distance_to(seen) < 0.01:
		return
	for phase in _phase_count:
		if _jitter_of(phase).distance_to(seen) < _jitter_of(_phase).distance_to(seen):
			_phase = phase


static func _make_uniform(binding: int, type: RenderingDevice.UniformType, ids: Array[RID]) -> RDUniform:
	var uniform := RDUniform.new()
	uniform.binding = binding
	uniform.uniform_type = type
	for id in ids:
		uniform.add_id(id)
	return uniform


func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	if is_instance_valid(_camera):
		_camera.compositor = _camera.compositor
	RenderingServer.free_rid(_compositor)
	RenderingServer.free_rid(_effect)
	_device.free_rid(_sampler)
	_device.free_rid(_shader)
