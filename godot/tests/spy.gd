extends CompositorEffect
# Keeps a copy of the colors or the velocities that Godot is about to give to TAA.

enum { COLOR, VELOCITY }

const SOURCE := """#version 450
layout(local_size_x = 1) in;
layout(binding = 0) uniform sampler2D seen;
layout(binding = 1, rgba8) uniform writeonly image2D copy;

void main() {
	vec3 value = texelFetch(seen, ivec2(gl_WorkGroupID.xy), 0).rgb;
	imageStore(copy, ivec2(gl_WorkGroupID.xy), vec4(%s, 1.0));
}
"""

var _device := RenderingServer.get_rendering_device()
var _what: int
var _shader: RID
var _pipeline: RID
var _sampler := _device.sampler_create(RDSamplerState.new())
var _copy: RID
var _size: Vector2i


func _init(what: int) -> void:
	_what = what
	effect_callback_type = EFFECT_CALLBACK_TYPE_POST_TRANSPARENT
	needs_motion_vectors = what == VELOCITY
	var source := RDShaderSource.new()
	source.source_compute = SOURCE % ("0.5 + 16.0 * value" if what == VELOCITY else "sqrt(value)")
	_shader = _device.shader_create_from_spirv(_device.shader_compile_spirv_from_source(source))
	_pipeline = _device.compute_pipeline_create(_shader)


func read() -> Image:
	return Image.create_from_data(_size.x, _size.y, false, Image.FORMAT_RGBA8, _device.texture_get_data(_copy, 0))


func _render_callback(_moment: int, data: RenderData) -> void:
	var buffers := data.get_render_scene_buffers() as RenderSceneBuffersRD
	var usage := RenderingDevice.TEXTURE_USAGE_STORAGE_BIT | RenderingDevice.TEXTURE_USAGE_CAN_COPY_FROM_BIT
	_size = buffers.get_internal_size()
	_copy = buffers.create_texture(&"spy", &"copy", RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM, usage,
			RenderingDevice.TEXTURE_SAMPLES_1, _size, 1, 1, true, false)
	var seen := RDUniform.new()
	seen.uniform_type = RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE
	seen.add_id(_sampler)
	seen.add_id(buffers.get_velocity_layer(0) if _what == VELOCITY else buffers.get_color_layer(0))
	var copy := RDUniform.new()
	copy.binding = 1
	copy.uniform_type = RenderingDevice.UNIFORM_TYPE_IMAGE
	copy.add_id(_copy)
	var list := _device.compute_list_begin()
	_device.compute_list_bind_compute_pipeline(list, _pipeline)
	_device.compute_list_bind_uniform_set(list, UniformSetCacheRD.get_cache(_shader, 0, [seen, copy]), 0)
	_device.compute_list_dispatch(list, _size.x, _size.y, 1)
	_device.compute_list_end()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_device.free_rid(_sampler)
		_device.free_rid(_shader)
