@tool
extends RefCounted
# Draws Myriad's frame just before each of Godot's, with a view for every viewport that has a camera. There is one
# stage, which lasts while any node is in a world. So a project pays nothing until it has such a node.

const Monitors := preload("monitors.gd")
const Onlookers := preload("onlookers.gd")
const Plants := preload("plants.gd")
const Settings := preload("settings.gd")
const Stage := preload("stage.gd")
const View := preload("view.gd")
const World := preload("world.gd")

static var _current: WeakRef = weakref(null)
static var _has_started := false
static var _obstacle := ""

var models: Dictionary[int, MyriadGeometry3D] = {} # The node of each of the server's.
var onlookers := Onlookers.new(Engine.get_main_loop())
var plants := Plants.new()

var _tree: SceneTree = Engine.get_main_loop()
var _monitors := Monitors.new()
var _worlds: Dictionary[World3D, World] = {}
var _homes: Dictionary[MyriadGeometry3D, World3D] = {}
var _moving: Dictionary[MyriadGeometry3D, bool] = {}
var _loading: Dictionary[MyriadGeometry3D, bool] = {}
var _views: Dictionary[RID, View] = {} # By viewport.
var _last_frame := -1 # Of the engine's process frames, the one in which Myriad last drew.


# Null while no node is in a world.
static func current() -> Stage:
	return _current.get_ref()


static func join(node: MyriadGeometry3D) -> Stage:
	var stage := current()
	if stage == null:
		start()
		stage = new()
		_current = weakref(stage)
	var world := node.get_world_3d()
	if world not in stage._worlds:
		stage._worlds[world] = World.new()
	stage._worlds[world].add(node)
	stage._homes[node] = world
	return stage


# Starts the renderer, the first time. Returns why Myriad cannot draw, or an empty string.
static func start() -> String:
	if not _has_started:
		_has_started = true
		_give_up(_start_renderer())
	return _obstacle


# The editor draws only after the rendering server has been told of a change, which this counts as.
static func ask_for_frame() -> void:
	var tree := Engine.get_main_loop() as SceneTree
	if tree and tree.root:
		RenderingServer.viewport_set_transparent_background(tree.root.get_viewport_rid(), tree.root.transparent_bg)


func _init() -> void:
	RenderingServer.frame_pre_draw.connect(_before_frame)
	RenderingServer.frame_post_draw.connect(_after_frame)


func leave(node: MyriadGeometry3D) -> void:
	var world := _homes[node]
	_worlds[world].remove(node)
	if _worlds[world].nodes.is_empty():
		_worlds.erase(world)
	_homes.erase(node)
	_moving.erase(node)
	_loading.erase(node)


func can_draw() -> bool:
	return _obstacle.is_empty()


func is_settled() -> bool:
	if not can_draw():
		return true
	return _last_frame >= 0 and _moving.is_empty() and _loading.is_empty() and MyriadServer.is_settled()


func get_nodes(world: World3D) -> Array[MyriadGeometry3D]:
	var nodes: Array[MyriadGeometry3D] = []
	if world in _worlds:
		nodes.assign(_worlds[world].nodes.keys())
	return nodes


func get_shadow_bias(node: MyriadGeometry3D) -> float:
	return _worlds[_homes[node]].shadow_bias


func get_stats() -> Dictionary:
	if not can_draw():
		return {}
	var all: Dictionary = MyriadServer.get_stats()
	all.merge({"drawn_clusters": 0, "drawn_triangles": 0, "achieved_pixel_error": 0.0})
	for view: View in _views.values():
		var own: Dictionary = MyriadServer.get_view_stats(view.targets.number)
		all.drawn_clusters += own.drawn_clusters
		all.drawn_triangles += own.drawn_triangles
		all.achieved_pixel_error = maxf(all.achieved_pixel_error, own.achieved_pixel_error)
	return all


func note_move(node: MyriadGeometry3D) -> void:
	_moving[node] = true
	ask_for_frame()


func note_layers(node: MyriadGeometry3D) -> void:
	_worlds[_homes[node]].add(node)


func watch_loading(node: MyriadGeometry3D) -> void:
	_loading[node] = true


# Brings nodes that have changed up to date, and lets those whose assets have failed fall back.
func check_loading() -> void:
	for node: MyriadGeometry3D in _loading.keys():
		if not node._check_loading():
			_loading.erase(node)


# For rays, while Godot draws nothing: in an idle editor, or with the window minimized.
func keep_frames_coming() -> void:
	if can_draw() and Engine.get_process_frames() > _last_frame + 1:
		_move_nodes()
		_submit({})


# Returns why it cannot, and what to do about that.
static func _start_renderer() -> String:
	var device := RenderingServer.get_rendering_device()
	if device == null:
		return "this renderer has no Vulkan device. Set rendering/renderer/rendering_method to forward_plus or mobile"
	if RenderingServer.get_current_rendering_driver_name() != "vulkan":
		return "Godot is not using Vulkan. Set rendering/rendering_device/driver to vulkan"
	if not RenderingServer.is_on_render_thread():
		return "Godot renders on a thread of its own. Set rendering/driver/threads/thread_model to Safe"
	if ProjectSettings.get_setting_with_override("xr/shaders/enabled"):
		return "it has no views for XR. If the project does not use that, turn off xr/shaders/enabled"
	var failure: Variant = MyriadServer.start({
		"instance": device.get_driver_resource(RenderingDevice.DRIVER_RESOURCE_TOPMOST_OBJECT, RID(), 0),
		"physical_device": device.get_driver_resource(RenderingDevice.DRIVER_RESOURCE_PHYSICAL_DEVICE, RID(), 0),
		"device": device.get_driver_resource(RenderingDevice.DRIVER_RESOURCE_LOGICAL_DEVICE, RID(), 0),
		"queue": device.get_driver_resource(RenderingDevice.DRIVER_RESOURCE_COMMAND_QUEUE, RID(), 0),
		"queue_family": device.get_driver_resource(RenderingDevice.DRIVER_RESOURCE_QUEUE_FAMILY, RID(), 0),
		"budget_bytes": Settings.read(Settings.GEOMETRY_BUDGET) << 20,
		"max_instances": Settings.read(Settings.MAX_INSTANCES),
		"texture_budget_bytes": Settings.read(Settings.TEXTURE_BUDGET) << 20,
	})
	return failure if failure else ""


static func _give_up(obstacle: Variant) -> void:
	if not obstacle:
		return
	_obstacle = obstacle
	# A server or an import shows nothing, and so loses nothing.
	if DisplayServer.get_name() != "headless":
		push_warning("Myriad shows ordinary meshes, because %s." % obstacle)
	var stage := current()
	if stage:
		stage._views.clear()
		for node in stage._homes:
			node._show(null)
			node._rebuild()


func _before_frame() -> void:
	check_loading()
	_move_nodes()
	if can_draw():
		plants.step(_tree)
		plants.report_breaks(_tree, models)
		_draw()


func _after_frame() -> void:
	if can_draw() and (_loading or (_views and (plants.is_moving() or not is_settled()))):
		ask_for_frame()


func _move_nodes() -> void:
	for node: MyriadGeometry3D in _moving.keys():
		var placement := node.get_global_transform_interpolated()
		if node._presence:
			node._presence.place(placement)
		if placement.is_equal_approx(node.global_transform):
			_moving.erase(node)


func _draw() -> void:
	var views: Dictionary[RID, View] = {}
	var cameras: Dictionary[int, Dictionary] = {}
	var with_sdfgi: Dictionary[World3D, bool] = {}
	var pixel_errors: Dictionary[World, float] = {}
	# Every viewport puts itself in this group, the editor's too.
	for viewport: Viewport in _tree.get_nodes_in_group(&"_viewports"):
		var camera := viewport.get_camera_3d()
		var world := viewport.find_world_3d()
		if camera and camera.is_part_of_edited_scene():
			onlookers.add(camera)
		elif camera and world in _worlds and _is_drawn(viewport):
			var id := viewport.get_viewport_rid()
			var view: View = _views[id] if id in _views else View.new()
			view.fit(viewport)
			if view.targets.error:
				_give_up(view.targets.error)
				return
			views[id] = view
			var home := _worlds[world]
			cameras[view.targets.number] = view.follow(viewport, home.get_layers())
			pixel_errors[home] = maxf(pixel_errors.get(home, 0.0), cameras[view.targets.number].pixel_error)
			var environment := camera.environment if camera.environment else world.environment
			if environment and environment.sdfgi_enabled:
				with_sdfgi[world] = true
	_views = views
	var has_changed := onlookers.update(with_sdfgi)
	for home in pixel_errors:
		has_changed = home.fit_shadow_bias(pixel_errors[home]) or has_changed
	if has_changed:
		for node in _homes:
			node._apply_options()
	_submit(cameras)


func _submit(cameras: Dictionary[int, Dictionary]) -> void:
	_last_frame = Engine.get_process_frames()
	_give_up(MyriadServer.draw(cameras))


static func _is_drawn(viewport: Viewport) -> bool:
	var mode := RenderingServer.viewport_get_update_mode(viewport.get_viewport_rid())
	return mode != RenderingServer.VIEWPORT_UPDATE_DISABLED and not viewport.disable_3d
