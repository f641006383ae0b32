@tool
extends RefCounted
# Draws Myriad's frame just before each of Godot's, with a view for every viewport that has a camera. There is one
# stage, which lasts while any node is in a world. So a project pays nothing until it has such a node.

const Settings := preload("settings.gd")
const View := preload("view.gd")

enum AssetState { LOADING, READY, FAILED } # MyrAssetState

static var _current: WeakRef = weakref(null)
static var _has_started := false
static var _obstacle := ""

var _nodes: Dictionary[Node3D, World3D] = {}
var _populations: Dictionary[World3D, int] = {}
# Sets of nodes.
var _moving := {}
var _loading := {}
var _views: Dictionary[RID, View] = {} # By viewport.


static func join(node: Node3D) -> RefCounted:
	var stage: RefCounted = _current.get_ref()
	if stage == null:
		stage = new()
		_current = weakref(stage)
	var world := node.get_world_3d()
	stage._nodes[node] = world
	stage._populations[world] = stage._populations.get(world, 0) + 1
	return stage


# The low half of an RID is its place in its owner's table. Myriad keeps 0 for what is in every world.
static func number_of(world: World3D) -> int:
	return (world.scenario.get_id() & 0xFFFFFFFF) + 1


func _init() -> void:
	if not _has_started:
		_has_started = true
		_give_up(_start_renderer())
	RenderingServer.frame_pre_draw.connect(_before_frame)
	RenderingServer.frame_post_draw.connect(_after_frame)


func leave(node: Node3D) -> void:
	var world := _nodes[node]
	_populations[world] -= 1
	if _populations[world] == 0:
		_populations.erase(world)
	_nodes.erase(node)
	_moving.erase(node)
	_loading.erase(node)


func can_draw() -> bool:
	return _obstacle.is_empty()


func note_move(node: Node3D) -> void:
	_moving[node] = true
	ask_for_frame()


func watch_loading(node: Node3D) -> void:
	_loading[node] = true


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
		"texture_budget_bytes": Settings.read(Settings.TEXTURE_BUDGET) << 20,
	})
	return failure if failure else ""


func _give_up(obstacle: Variant) -> void:
	if not obstacle:
		return
	_obstacle = obstacle
	_views.clear()
	# A server or an import shows nothing, and so loses nothing.
	if DisplayServer.get_name() != "headless":
		push_warning("Myriad shows ordinary meshes, because %s." % obstacle)
	for node: Node3D in _nodes:
		node._rebuild()


func _before_frame() -> void:
	_move_nodes()
	if can_draw():
		_check_loading()
		_give_up(_draw())


func _after_frame() -> void:
	if _views and (_moving or not MyriadServer.is_settled()):
		ask_for_frame()


# The editor draws only after the rendering server has been told of a change, which this counts as.
static func ask_for_frame() -> void:
	var window := (Engine.get_main_loop() as SceneTree).root
	RenderingServer.viewport_set_transparent_background(window.get_viewport_rid(), window.transparent_bg)


func _move_nodes() -> void:
	for node: Node3D in _moving.keys():
		var placement := node.get_global_transform_interpolated()
		node._apply_transform(placement)
		if placement.is_equal_approx(node.global_transform):
			_moving.erase(node)


func _check_loading() -> void:
	for node: Node3D in _loading.keys():
		var state: int = MyriadServer.get_model_state(node._model) if node.is_virtual() else AssetState.READY
		if state != AssetState.LOADING:
			_loading.erase(node)
		if state == AssetState.FAILED:
			node._fall_back("%s could not be loaded for drawing" % node.asset.resource_path)


# Returns a message if it fails.
func _draw() -> Variant:
	var views: Dictionary[RID, View] = {}
	var cameras: Array[Dictionary] = []
	# Every viewport puts itself in this group, the editor's too.
	for viewport: Viewport in (Engine.get_main_loop() as SceneTree).get_nodes_in_group(&"_viewports"):
		if not _is_drawn(viewport) or viewport.find_world_3d() not in _populations:
			continue
		var id := viewport.get_viewport_rid()
		var size := View.measure(viewport)
		var view: View = _views[id] if id in _views and _views[id].size == size else View.new(size)
		if view.error:
			return view.error
		views[id] = view
		cameras.append(view.follow(viewport).merged({"world": number_of(viewport.find_world_3d())}))
	_views = views
	return MyriadServer.draw(cameras)


static func _is_drawn(viewport: Viewport) -> bool:
	var camera := viewport.get_camera_3d()
	if camera == null or camera.cull_mask == 0 or viewport.disable_3d:
		return false
	var mode := RenderingServer.viewport_get_update_mode(viewport.get_viewport_rid())
	return mode != RenderingServer.VIEWPORT_UPDATE_DISABLED
