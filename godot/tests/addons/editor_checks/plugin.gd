@tool
extends EditorPlugin
# Runs the checks of the editor on edited.tscn. It takes the arguments of checks.gd, and does nothing without them.


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty():
		return
	while EditorInterface.get_resource_filesystem().is_scanning() or EditorInterface.get_edited_scene_root() == null:
		await get_tree().process_frame
	EditorInterface.set_main_screen_editor("3D")
	# A first start knows the add-on's classes only by now.
	var report: RefCounted = load("res://report.gd").new()
	for topic: String in ["viewport", "importing"]:
		var checks: RefCounted = load("res://addons/editor_checks/%s.gd" % topic).new()
		await checks.call(&"run", report, arguments[0] == "virtual", arguments[1])
	report.call(&"finish", get_tree())
