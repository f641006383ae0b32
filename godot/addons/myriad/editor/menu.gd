@tool
extends MenuButton
# The Myriad menu of the 3D view: the debug modes, and what can be done to the selected nodes.

enum Action { FRAME = 100, CREATE_COLLISION } # Below these, an item is a debug mode.

const Edits := preload("edits.gd")
const SEPARATOR := 99

var _dialog := ConfirmationDialog.new()
var _max_error := SpinBox.new()


func _init() -> void:
	name = "MyriadMenu"
	text = "Myriad"
	flat = false
	theme_type_variation = &"FlatMenuButton"
	switch_on_hover = true
	var popup := get_popup()
	popup.add_item("Frame Selection", Action.FRAME)
	popup.add_item("Create Static Collision...", Action.CREATE_COLLISION)
	popup.add_separator("Show", SEPARATOR)
	for mode: String in Myriad.DebugMode:
		popup.add_radio_check_item(mode.capitalize(), Myriad.DebugMode[mode])
	popup.id_pressed.connect(_choose)
	about_to_popup.connect(_update)

	_max_error.prefix = "Within"
	_max_error.suffix = "m of the source"
	_max_error.step = 0.001
	_max_error.value = 0.02
	_dialog.title = "Create Static Collision"
	_dialog.add_child(_max_error)
	_dialog.confirmed.connect(_create_collision)
	add_child(_dialog)


func _update() -> void:
	var popup := get_popup()
	for action: int in Action.values():
		popup.set_item_disabled(popup.get_item_index(action), _get_selected().is_empty())
	for mode: int in Myriad.DebugMode.values():
		popup.set_item_checked(popup.get_item_index(mode), mode == Myriad.debug_mode)


func _choose(id: int) -> void:
	match id:
		Action.FRAME:
			_frame()
		Action.CREATE_COLLISION:
			_dialog.popup_centered(Vector2(320, 0) * EditorInterface.get_editor_scale())
		_:
			Myriad.debug_mode = id as Myriad.DebugMode


# The editor's own Focus Selection goes to a node's origin, which a scan may lie far from, and keeps its distance.
func _frame() -> void:
	var nodes := _get_selected()
	var bounds := nodes[0].global_transform * nodes[0].get_aabb()
	for node in nodes:
		bounds = bounds.merge(node.global_transform * node.get_aabb())
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var distance := bounds.size.length() / 2.0 / sin(deg_to_rad(camera.fov) / 2.0)
	camera.global_position = bounds.get_center() + camera.global_basis.z * maxf(distance, 2.0 * camera.near)


func _create_collision() -> void:
	for node in _get_selected():
		var shape := node.create_trimesh_shape(_max_error.value)
		if shape == null:
			continue
		var body := StaticBody3D.new()
		body.name = "StaticBody3D"
		for copy in node._list_copies():
			var holder := CollisionShape3D.new()
			holder.name = "CollisionShape3D%d" % (body.get_child_count() + 1)
			holder.shape = shape
			holder.transform = copy
			body.add_child(holder)
		Edits.add_node("Create Static Collision", node, body)


# With those below the selected ones, as in a character.
static func _get_selected() -> Array[MyriadGeometry3D]:
	var found: Array[MyriadGeometry3D] = []
	for selected in EditorInterface.get_selection().get_selected_nodes():
		for node: Node in [selected] + selected.find_children("*", "Node3D"):
			if node is MyriadGeometry3D and node not in found:
				found.append(node)
	return found
