@tool
extends EditorPlugin
# Compares the two models of edited.tscn, as the editor's viewport shows them. It takes the arguments of checks.gd, and
# does nothing without them.


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty():
		return
	while EditorInterface.get_resource_filesystem().is_scanning() or EditorInterface.get_edited_scene_root() == null:
		await get_tree().process_frame
	EditorInterface.set_main_screen_editor("3D")
	var scene := EditorInterface.get_edited_scene_root()

	var pictures: Array[Image] = []
	var tools: GDScript = load("res://pictures.gd")
	for shown: String in ["", "Theirs", "Ours"]:
		for model: String in ["Theirs", "Ours"]:
			scene.get_node(model).visible = model == shown
		await tools.settle()
		pictures.append(EditorInterface.get_editor_viewport_3d().get_texture().get_image())
	tools.side_by_side(pictures[2], pictures[1]).save_png(arguments[1].path_join("viewport.png"))

	var report: RefCounted = load("res://report.gd").new()
	var wrong: int = tools.count_differences(pictures[2], pictures[1])
	report.expect_alike("the viewport", wrong, tools.count_differences(pictures[0], pictures[1]))
	report.expect(scene.get_node("Ours").is_virtual() == (arguments[0] == "virtual"), "the node shows the right kind")
	report.expect(await _click(Vector3(-0.3, 0, 0)) == [], "a click through the ring selects nothing")
	report.expect(await _click(Vector3(1.1, -0.4, 0.3)) == [scene.get_node("Ours")], "a click on the ball selects it")
	EditorInterface.get_selection().clear()
	await tools.settle()
	report.finish(get_tree())


# Returns what is then selected.
func _click(point: Vector3) -> Array:
	var viewport := EditorInterface.get_editor_viewport_3d()
	var corner: Vector2 = viewport.get_parent().global_position
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = pressed
		event.position = corner + viewport.get_camera_3d().unproject_position(point)
		get_tree().root.push_input(event)
		await get_tree().process_frame
	return EditorInterface.get_selection().get_selected_nodes()
