@tool
class_name MyriadAssetLoader
extends ResourceFormatLoader
## Loads [code].myr[/code] files as [MyriadAsset]s. Godot finds this class by itself.

const _IMPORTER := "myriad"
const _MODEL_EXTENSIONS: PackedStringArray = ["gltf", "glb", "ply", "obj", "stl", "fbx"]


func _get_recognized_extensions() -> PackedStringArray:
	return ["myr"]


func _handles_type(type: StringName) -> bool:
	return type in [&"Resource", &"MyriadAsset"]


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "myr" else ""


# The editor asks every loader about every file, and by the answer knows which to offer for a node's asset.
func _get_resource_script_class(path: String) -> String:
	return "MyriadAsset" if _loads_as_asset(path) else ""


# A bad or missing file gives an asset that holds its error. Failing would keep every scene that uses it from opening.
func _load(path: String, original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	var asset := MyriadAsset.new()
	asset._paths = [path, original_path]
	return asset


static func _loads_as_asset(path: String) -> bool:
	var extension := path.get_extension().to_lower()
	if extension not in _MODEL_EXTENSIONS:
		return extension == "myr"
	var import := ConfigFile.new()
	return import.load(path + ".import") == OK and import.get_value("remap", "importer", "") == _IMPORTER
