@tool
extends RefCounted
# The 3D view: its picture, clicks, drops, the Myriad menu, and the preview of a camera.

const Menu := preload("res://addons/myriad/editor/menu.gd")
const Pictures := preload("res://pictures.gd")
const Report := preload("res://report.gd")

var _report: Report
var _folder: String
var _tree: SceneTree = Engine.get_main_loop()
var _scene := EditorInterface.get_edited_scene_root()
var _ours: MyriadInstance3D = _scene.get_node("Ours")
var _viewport := EditorInterface.get_editor_viewport_3d()
var _selection := EditorInterface.get_selection()
var _menu: Menu = EditorInterface.get_base_control().find_child("MyriadMenu", true, false)


func run(report: Report, expects_virtual: bool, folder: String) -> void:
	_report = report
	_folder = folder
	await _compare("the viewport")
	report.expect(_ours.is_virtual() == expects_virtual, "the node shows the right kind")
	report.expect(ProjectSettings.has_setting("rendering/myriad/max_instances"),
			"the project's settings have the budgets")
	report.expect(await _click(Vector3(-0.3, 0, 0)) == [], "a click through the ring selects nothing")
	report.expect(await _click(Vector3(1.1, -0.4, 0.3)) == [_ours], "a click on the ball selects it")
	_check_collision()
	_selection.clear()
	if expects_virtual:
		await _check_debug_mode()
		await _check_preview()
	await _check_drop()
	await _check_framing()
	_selection.clear()


func _compare(title: String) -> void:
	var pictures: Array[Image] = []
	for shown: String in ["", "Theirs", "Ours"]:
		for model: String in ["Theirs", "Ours"]:
			_scene.get_node(model).set(&"visible", model == shown)
		pictures.append(await _take_picture())
	Pictures.side_by_side(pictures[2], pictures[1]).save_png(_folder.path_join(title + ".png"))
	_report.expect_alike(title, Pictures.count_differences(pictures[2], pictures[1]),
			Pictures.count_differences(pictures[0], pictures[1]))


func _check_collision() -> void:
	_menu.get_popup().id_pressed.emit(Menu.Action.CREATE_COLLISION)
	_menu._dialog.get_ok_button().pressed.emit()
	var holders := _ours.find_children("*", "CollisionShape3D")
	_report.expect(holders.size() == 1 and holders[0].get(&"shape") is ConcavePolygonShape3D,
			"the menu makes a collision shape")
	_undo()
	_report.expect(_ours.get_child_count() == 0, "that is undone")


func _check_debug_mode() -> void:
	var shaded := await _take_picture()
	_menu.get_popup().id_pressed.emit(Myriad.DebugMode.CLUSTERS)
	_report.expect(Pictures.count_differences(shaded, await _take_picture()) > 500, "the menu shows a debug mode")
	_menu.get_popup().id_pressed.emit(Myriad.DebugMode.SHADED)


func _check_preview() -> void:
	EditorInterface.edit_node(_scene.get_node("Camera"))
	await Pictures.settle()
	var boxes := _viewport.get_parent().get_parent().find_children("*", "CheckBox", true, false)
	var preview: CheckBox = boxes.filter(func(box: CheckBox) -> bool: return box.text == "Preview")[0]
	preview.button_pressed = true
	await _compare("the preview of a camera")
	preview.button_pressed = false
	_selection.clear()


func _check_drop() -> void:
	var point := Vector3(1, 0, -1)
	EditorInterface.get_file_system_dock().force_drag({"type": "files", "files": ["res://assets/arm.glb"]}, null)
	var motion := InputEventMouseMotion.new()
	motion.position = _on_screen(point)
	motion.button_mask = MOUSE_BUTTON_MASK_LEFT
	_tree.root.warp_mouse(motion.position) # A drop goes by the real one.
	_tree.root.push_input(motion)
	await _press(point, false)
	var dropped := _scene.get_node_or_null("arm") as Node3D
	_report.expect(dropped != null and dropped.position.distance_to(point) < 0.1,
			"a dropped asset lands under the mouse")
	var saved := PackedScene.new()
	saved.pack(_scene)
	var restored := saved.instantiate()
	_report.expect(restored.has_node("arm/Skeleton3D/Model") and restored.has_node("arm/AnimationPlayer"),
			"it is saved with its skeleton and clips")
	restored.free()
	_selection.clear()
	_undo()


func _check_framing() -> void:
	var camera := _viewport.get_camera_3d()
	var pose := camera.global_transform
	_ours.transform = Transform3D(Basis().scaled(Vector3.ONE * 20), Vector3(300, 40, -70))
	_selection.add_node(_ours)
	_menu.get_popup().id_pressed.emit(Menu.Action.FRAME)
	await Pictures.settle()
	var bounds := _ours.global_transform * _ours.get_aabb()
	var seen := Rect2(camera.unproject_position(bounds.get_center()), Vector2.ZERO)
	for corner in 8:
		seen = seen.expand(camera.unproject_position(bounds.get_endpoint(corner)))
	var whole := Rect2(Vector2.ZERO, _viewport.size)
	_report.expect(whole.encloses(seen) and seen.size.y > whole.size.y / 3.0,
			"a framed node fills the view: %s of %s" % [seen, whole])
	_tree.root.get_texture().get_image().save_png(_folder.path_join("editor.png"))
	_ours.transform = Transform3D()
	camera.global_transform = pose


func _take_picture() -> Image:
	await Pictures.settle()
	return _viewport.get_texture().get_image()


# Returns what is then selected.
func _click(point: Vector3) -> Array[Node]:
	await _press(point, true)
	await _press(point, false)
	return _selection.get_selected_nodes()


func _press(point: Vector3, pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = pressed
	event.position = _on_screen(point)
	_tree.root.push_input(event)
	await _tree.process_frame


func _on_screen(point: Vector3) -> Vector2:
	return (_viewport.get_parent() as Control).global_position + _viewport.get_camera_3d().unproject_position(point)


func _undo() -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(_scene)).undo()
