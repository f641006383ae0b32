@tool
extends RefCounted
# The Import dock's builds. The first start leaves one cut short, and the next must finish it.

const Report := preload("res://report.gd")
const MODEL := "res://bad/imported.obj"
const REBUILT := "res://assets/rebuilt.myr"
const CUT_SHORT := "res://assets/cut_short.glb"
const TRIANGLE := "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 1 2\n"

var _tree: SceneTree = Engine.get_main_loop()
var _files := EditorInterface.get_resource_filesystem()
var _bar: Control = EditorInterface.get_base_control().find_child("MyriadBuilds", true, false)
var _builds: Node = _bar.get(&"_builds")
var _node: MyriadInstance3D


func run(report: Report, is_second_start: bool, _folder: String) -> void:
	if not is_second_start:
		DirAccess.copy_absolute("res://models/rings.glb", CUT_SHORT)
		_import(CUT_SHORT, {})
		return
	await _finish()
	report.expect((load(CUT_SHORT) as MyriadAsset).triangle_count > 0, "a build that was cut short is resumed")

	_node = MyriadInstance3D.new()
	_node.name = "Faulty"
	EditorInterface.get_edited_scene_root().add_child(_node)
	_write(TRIANGLE)
	_import(MODEL, {})
	_node.asset = load(MODEL)
	report.expect("still being imported" in _node.get_error(), "an import returns before its build ends")
	report.expect(await _finish(), "the editor shows the build, and goes on")
	report.expect(_node.is_virtual() and _node.get_error().is_empty(), "the node then shows it")
	report.expect("degenerate" in "".join(_node.asset.warnings),
			"the asset has its warnings: %s" % [_node.asset.warnings])
	report.expect(_files.get_filesystem_path(MODEL.get_base_dir()).find_file_index(MODEL.get_file()) >= 0,
			"the dock lists it")

	_import(MODEL, {"scale": 3.0, "up": 1})
	await _finish()
	report.expect(_node.get_aabb().size.distance_to(Vector3(3, 0, 3)) < 0.01,
			"new options show with no reload: %s" % _node.get_aabb())

	_import(MODEL, {})
	_bar.find_children("*", "Button", true, false)[0].emit_signal(&"pressed")
	report.expect("cancelled" in _node.get_error(), "a build can be cancelled")
	_write("v 0 0 0\nf 1 2 3\n")
	_import(MODEL, {})
	await _finish()
	report.expect(MODEL in _node.get_error() and "cancelled" not in _node.get_error(),
			"a bad model is an error on the node: " + _node.get_error())
	_write(TRIANGLE)
	_import(MODEL, {})
	await _finish()
	report.expect(_node.is_virtual() and _node.get_error().is_empty(), "once it is mended, it shows")

	await _check_rebuilt_file(report)
	_node.free()


# As when the command line writes it again.
func _check_rebuilt_file(report: Report) -> void:
	DirAccess.copy_absolute((load(MODEL) as MyriadAsset)._paths[0], REBUILT)
	_files.update_file(REBUILT)
	_node.asset = load(REBUILT)
	await _tree.create_timer(1.1).timeout # Godot knows a change by the second.
	DirAccess.copy_absolute("res://assets/rings.myr", REBUILT + ".new")
	DirAccess.rename_absolute(REBUILT + ".new", REBUILT)
	_files.scan_sources()
	await _files.resources_reload
	await _tree.process_frame
	report.expect(_node.asset.triangle_count > 1000 and _node.is_virtual(), "a .myr that is written again is reloaded")


func _write(text: String) -> void:
	FileAccess.open(MODEL, FileAccess.WRITE).store_string(text)


# As the dock's Reimport does. The build is held back, or one so small would end while Godot shows its own progress.
func _import(path: String, options: Dictionary[String, Variant]) -> void:
	_builds.process_mode = Node.PROCESS_MODE_DISABLED
	var import := ConfigFile.new()
	import.set_value("remap", "importer", "myriad")
	for option in options:
		import.set_value("params", option, options[option])
	import.save(path + ".import")
	_files.update_file(path)
	_files.reimport_files([path])
	_builds.process_mode = Node.PROCESS_MODE_INHERIT


# Returns whether the bar showed.
func _finish() -> bool:
	var has_shown := _bar.visible
	while _bar.visible:
		await _tree.process_frame
	return has_shown
