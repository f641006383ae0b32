@tool
extends EditorExportPlugin
# Makes an export wait for the builds, and says what the exported game will not be able to show.

const Builds := preload("builds.gd")

var _builds: Builds


func _init(builds: Builds) -> void:
	_builds = builds


func _get_name() -> String:
	return "Myriad"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	if "linux" not in features or "x86_64" not in features:
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Myriad",
				"Myriad's library is only for Linux on x86-64. In this export, its nodes and assets will not load.")
	_builds.finish_all()


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	var error := (load(path) as MyriadAsset).get_error() if MyriadAssetLoader._loads_as_asset(path) else ""
	if error:
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Myriad", error)
