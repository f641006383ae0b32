@tool
extends EditorImportPlugin
# "Myriad Asset" in the Import dock. An import of Godot's stops the editor until it returns, so this only asks for a
# build.

const Build := preload("build.gd")
const Builds := preload("builds.gd")
const UP_AXES: Dictionary[String, Vector3] = {
	"+Y": Vector3.UP,
	"+Z": Vector3.BACK,
	"+X": Vector3.RIGHT,
	"-Y": Vector3.DOWN,
	"-Z": Vector3.FORWARD,
	"-X": Vector3.LEFT,
}

var _builds: Builds


func _init(builds: Builds) -> void:
	_builds = builds


func _get_importer_name() -> String:
	return MyriadAssetLoader._IMPORTER


func _get_visible_name() -> String:
	return "Myriad Asset"


func _get_recognized_extensions() -> PackedStringArray:
	return MyriadAssetLoader._MODEL_EXTENSIONS


func _get_save_extension() -> String:
	return "myr"


func _get_resource_type() -> String:
	return "Resource"


# What Godot can read itself stays Godot's, until the user chooses otherwise.
func _get_priority() -> float:
	return 0.5


func _can_import_threaded() -> bool:
	return false


func _get_preset_name(_preset: int) -> String:
	return "Default"


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return [
		_option("scale", 1.0, PROPERTY_HINT_RANGE, "0.000001,1000,0.000001,or_greater,hide_control"),
		_option("up", 0, PROPERTY_HINT_ENUM, ",".join(UP_AXES.keys())),
		_option("foliage", 0, PROPERTY_HINT_ENUM, "Detect,All Meshes,None"),
		_option("as_pieces", false),
		_option("precision", 0.0, PROPERTY_HINT_RANGE, "0,1,0.000001,hide_control,suffix:m"),
		_option("allow_outside_files", false),
	]


func _import(source: String, save_path: String, options: Dictionary, _variants: Array[String],
		_made: Array[String]) -> Error:
	var up: Vector3 = UP_AXES.values()[options.up]
	var arguments := PackedStringArray()
	for number: float in [options.scale, up.x, up.y, up.z, options.as_pieces, options.allow_outside_files,
			options.foliage, options.precision]:
		arguments.append(String.num_scientific(number))
	_builds.add(Build.new(source, save_path + ".myr", arguments))
	# A failure is an error of the asset's, since one of the import's would keep the scenes that use it from opening.
	return OK


static func _option(name: String, default: Variant, hint := PROPERTY_HINT_NONE, hint_string := "") -> Dictionary:
	return {"name": name, "default_value": default, "property_hint": hint, "hint_string": hint_string}
