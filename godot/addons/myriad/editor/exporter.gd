@tool
extends EditorExportPlugin
# Makes an export wait for the builds.

const Builds := preload("builds.gd")

var _builds: Builds


func _init(builds: Builds) -> void:
	_builds = builds


func _get_name() -> String:
	return "Myriad"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_builds.finish_all()
