@tool
extends Control
# Lies over one of the editor's 3D views, and takes the assets that are dropped on it. The mouse passes through it, but
# for while such a drag lasts.

const Edits := preload("edits.gd")
const DISTANCE := 5.0 # From the camera, where the drop misses the ground.

var _viewport: SubViewport


func _init(viewport: SubViewport) -> void:
	_viewport = viewport
	name = "MyriadDropTarget"
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	set_anchors_preset(Control.PRESET_FULL_RECT)
	viewport.get_parent().get_parent().add_child(self)


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAG_BEGIN and _can_drop_data(Vector2.ZERO, get_viewport().gui_get_drag_data()):
		mouse_filter = Control.MOUSE_FILTER_STOP
	elif what == NOTIFICATION_DRAG_END:
		mouse_filter = Control.MOUSE_FILTER_IGNORE


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	var has_files: bool = data is Dictionary and data.get("type") == "files"
	return has_files and Array(data.files).all(MyriadAssetLoader._loads_as_asset)


func _drop_data(at: Vector2, data: Variant) -> void:
	if EditorInterface.get_edited_scene_root() == null:
		var scene := Node3D.new()
		scene.name = "Node3D"
		EditorInterface.add_root_node(scene)
	var root := EditorInterface.get_edited_scene_root()
	var camera := _viewport.get_camera_3d()
	var origin := camera.project_ray_origin(at)
	var direction := camera.project_ray_normal(at)
	var on_ground: Variant = Plane.PLANE_XZ.intersects_ray(origin, direction)
	var point: Vector3 = on_ground if on_ground != null else origin + direction * DISTANCE
	EditorInterface.get_selection().clear()
	for file: String in data.files:
		var node := (load(file) as MyriadAsset).instantiate()
		node.position = (root as Node3D).to_local(point) if root is Node3D else point
		Edits.add_node("Add Myriad Asset", root, node)
		EditorInterface.get_selection().add_node(node)
