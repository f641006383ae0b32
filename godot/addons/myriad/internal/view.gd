@tool
extends RefCounted
# What one viewport sees of Myriad: a G-buffer, and a triangle over the whole screen that hands it to Godot's lighting.

const SHADER := preload("view.gdshader")
const FORMATS: Dictionary[String, RenderingDevice.DataFormat] = {
	"albedo": RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT,
	"normal": RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT,
	"material": RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM,
	"emissive": RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT,
	"depth": RenderingDevice.DATA_FORMAT_R32_SFLOAT,
}
const MIN_PIXEL_ERROR := 0.01

var size: Vector2i
var error := ""

var _number := 0
var _material := ShaderMaterial.new()
var _mesh := ArrayMesh.new()
var _instance := RenderingServer.instance_create()
var _scenario := RID()
var _images: Array[RID] = [] # The rendering device's.
var _textures: Array[RID] = [] # The rendering server's, for the same images.


# The pixels in which the viewport's 3D is drawn, before any upscaling.
static func measure(viewport: Viewport) -> Vector2i:
	var output := (viewport.get_visible_rect().size * viewport.get_stretch_transform().get_scale()).round()
	if viewport is SubViewport:
		output = viewport.size
	return Vector2i(output * viewport.scaling_3d_scale).maxi(1)


func _init(pixels: Vector2i) -> void:
	size = pixels
	_material.shader = SHADER
	var targets := {}
	for target in FORMATS:
		targets[target] = _add_target(target)
	var result: Variant = MyriadServer.add_view(size, targets)
	if result is String:
		error = result
		return
	_number = result

	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array([Vector3(-1, -1, 0), Vector3(3, -1, 0), Vector3(-1, 3, 0)])
	_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	_mesh.surface_set_material(0, _material)
	RenderingServer.instance_set_base(_instance, _mesh.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(_instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)
	RenderingServer.instance_geometry_set_flag(_instance, RenderingServer.INSTANCE_FLAG_IGNORE_OCCLUSION_CULLING, true)


func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	if _number:
		MyriadServer.remove_view(_number)
	RenderingServer.free_rid(_instance)
	for texture in _textures:
		RenderingServer.free_rid(texture)
	# Godot keeps them until its frames in flight are done, and those come after Myriad's.
	for image in _images:
		RenderingServer.get_rendering_device().free_rid(image)


# Readies the triangle for this frame, and returns the camera for MyriadServer.draw.
func follow(viewport: Viewport) -> Dictionary:
	var camera := viewport.get_camera_3d()
	var pose := camera.get_camera_transform()
	var projection := Projection.create_depth_correction(true) * _project(camera, size.aspect())
	# A move late in the frame has not reached the server yet, and the shader knows its camera by its pose.
	RenderingServer.camera_set_transform(camera.get_camera_rid(), pose)
	_material.set_shader_parameter(&"camera_pose", pose)
	_material.set_shader_parameter(&"camera_zoom", projection.x.x)
	_material.set_shader_parameter(&"camera_layers", camera.cull_mask)

	var scenario := viewport.find_world_3d().scenario
	if scenario != _scenario:
		_scenario = scenario
		RenderingServer.instance_set_scenario(_instance, scenario)
	RenderingServer.instance_set_layer_mask(_instance, camera.cull_mask)
	# Godot picks lights and probes by the bounds.
	RenderingServer.instance_set_custom_aabb(_instance, AABB(pose.origin, Vector3.ZERO).grow(camera.far))
	return {
		"view": _number,
		"transform": pose,
		"projection": projection,
		"layers": camera.cull_mask,
		"pixel_error": maxf(viewport.mesh_lod_threshold, MIN_PIXEL_ERROR),
	}


# Camera3D.get_camera_projection has the shape of the viewport's 2D, which is not always that of its pixels.
static func _project(camera: Camera3D, aspect: float) -> Projection:
	var keeps_width := camera.keep_aspect == Camera3D.KEEP_WIDTH
	match camera.projection:
		Camera3D.PROJECTION_ORTHOGONAL:
			return Projection.create_orthogonal_aspect(camera.size, aspect, camera.near, camera.far, keeps_width)
		Camera3D.PROJECTION_FRUSTUM:
			return Projection.create_frustum_aspect(
					camera.size, aspect, camera.frustum_offset, camera.near, camera.far, keeps_width)
	return Projection.create_perspective(camera.fov, aspect, camera.near, camera.far, keeps_width)


func _add_target(target: String) -> Dictionary:
	var device := RenderingServer.get_rendering_device()
	var format := RDTextureFormat.new()
	format.width = size.x
	format.height = size.y
	format.format = FORMATS[target]
	format.usage_bits = RenderingDevice.TEXTURE_USAGE_STORAGE_BIT | RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
	var image := device.texture_create(format, RDTextureView.new())
	if not image.is_valid():
		return {}
	device.set_resource_name(image, "myriad " + target)
	_images.append(image)
	_textures.append(RenderingServer.texture_rd_create(image))
	RenderingServer.material_set_param(_material.get_rid(), target + "_image", _textures.back())
	return {
		"image": device.get_driver_resource(RenderingDevice.DRIVER_RESOURCE_TEXTURE, image, 0),
		"view": device.get_driver_resource(RenderingDevice.DRIVER_RESOURCE_TEXTURE_VIEW, image, 0),
	}
