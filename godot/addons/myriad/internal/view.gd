@tool
extends RefCounted
# What one viewport sees of Myriad: a G-buffer, and a triangle over the whole screen that hands it to Godot's lighting.

const Faces := preload("faces.gd")
const Motion := preload("motion.gd")
const Onlookers := preload("onlookers.gd")
const Targets := preload("targets.gd")
const World := preload("world.gd")
const SURFACE_SHADER := preload("shaders/view.gdshader")
const PICTURE_SHADER := preload("shaders/view_debug.gdshader")
const MIN_PIXEL_ERROR := 0.01

var targets: Targets

var _material: ShaderMaterial
var _mesh := Faces.to_mesh([Vector3(-1, -1, 0), Vector3(3, -1, 0), Vector3(-1, 3, 0)])
var _instance := RenderingServer.instance_create()
var _scenario := RID()
var _motion: Motion


func _init() -> void:
	RenderingServer.instance_set_base(_instance, _mesh.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(_instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)
	RenderingServer.instance_geometry_set_flag(_instance, RenderingServer.INSTANCE_FLAG_IGNORE_OCCLUSION_CULLING, true)
	RenderingServer.instance_geometry_set_flag(_instance, RenderingServer.INSTANCE_FLAG_USE_BAKED_LIGHT, false)


# Makes the targets that the viewport now needs. They have an error if that fails.
func fit(viewport: Viewport) -> void:
	var size := Vector2i(Vector2(_measure(viewport)) * viewport.scaling_3d_scale).maxi(1)
	var names := Targets.PICTURE
	if Myriad.debug_mode == Myriad.DebugMode.SHADED:
		names = Targets.MOVING_SURFACE if Motion.is_needed(viewport) else Targets.SURFACE
	if targets and targets.size == size and targets.names == names:
		return
	if "motion" not in names:
		_motion = null
	elif _motion == null:
		_motion = Motion.new()
	targets = Targets.new(size, names)
	_material = ShaderMaterial.new()
	_material.shader = PICTURE_SHADER if names == Targets.PICTURE else SURFACE_SHADER
	_mesh.surface_set_material(0, _material)
	for target in targets.textures:
		RenderingServer.material_set_param(_material.get_rid(), target + "_image", targets.textures[target])


# Readies the triangle for this frame, and returns the camera for MyriadServer.draw. Its world's nodes are in `layers`.
func follow(viewport: Viewport, layers: int) -> Dictionary:
	var camera := viewport.get_camera_3d()
	var world := viewport.find_world_3d()
	var pose := camera.get_camera_transform()
	var projection := Projection.create_depth_correction(true) * _project(camera, targets.size.aspect())
	var mask := camera.cull_mask & ~Onlookers.LAYERS
	if mask != camera.cull_mask:
		RenderingServer.camera_set_cull_mask(camera.get_camera_rid(), mask)
	# A move late in the frame has not reached the server yet, and the shader knows its camera by its pose.
	RenderingServer.camera_set_transform(camera.get_camera_rid(), pose)
	_material.set_shader_parameter(&"camera_pose", pose)
	_material.set_shader_parameter(&"camera_zoom", projection.x.x)
	_material.set_shader_parameter(&"camera_layers", mask)

	if world.scenario != _scenario:
		_scenario = world.scenario
		RenderingServer.instance_set_scenario(_instance, _scenario)
	# Godot picks lights, decals and probes by these two.
	RenderingServer.instance_set_layer_mask(_instance, mask & layers)
	RenderingServer.instance_set_custom_aabb(_instance, AABB(pose.origin, Vector3.ZERO).grow(camera.far))
	return {
		"transform": pose,
		"projection": projection,
		"jitter": _motion.follow(viewport, _measure(viewport).x, targets, projection) if _motion else Vector2.ZERO,
		"world": World.number_of(world),
		"layers": mask,
		"pixel_error": maxf(viewport.mesh_lod_threshold, MIN_PIXEL_ERROR),
		"mode": Myriad.debug_mode,
	}


# The pixels that the viewport's 3D fills, after any upscaling.
static func _measure(viewport: Viewport) -> Vector2i:
	if viewport is SubViewport:
		return (viewport as SubViewport).size
	return (viewport.get_visible_rect().size * viewport.get_stretch_transform().get_scale()).round()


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


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_instance)
