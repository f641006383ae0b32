@tool
class_name MyriadAssetLoader
extends ResourceFormatLoader
## Loads [code].myr[/code] files as [MyriadAsset]s. Godot finds this class by itself.


func _get_recognized_extensions() -> PackedStringArray:
	return ["myr"]


func _handles_type(type: StringName) -> bool:
	return type in [&"Resource", &"MyriadAsset"]


func _get_resource_type(path: String) -> String:
	return "Resource" if _is_asset(path) else ""


func _get_resource_script_class(path: String) -> String:
	return "MyriadAsset" if _is_asset(path) else ""


# A bad file gives an asset that holds its error. Failing here would keep every scene that uses it from opening.
func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	var asset := MyriadAsset.new()
	asset._open(path)
	return asset


func _is_asset(path: String) -> bool:
	return path.get_extension().to_lower() == "myr"
