@tool
class_name MyriadAsset
extends Resource
## A model as virtual geometry: an open [code].myr[/code] file.
##
## Get one with [method @GDScript.load], and show it with a [MyriadInstance3D]. Only the file's tables are read at
## once. Its detail streams in as cameras need it.

const _StandIn := preload("internal/stand_in.gd")

var _number := 0
var _error := "This asset has no file. Load a .myr in its place."
var _stand_ins: Dictionary[int, _StandIn] = {}


## Returns why the file could not be opened, or an empty string if it is open.
func get_error() -> String:
	return _error


func _open(path: String) -> void:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		_error = "%s: %s" % [path, error_string(FileAccess.get_open_error())]
		return
	var result: Variant = MyriadServer.open_asset(file)
	if result is String:
		_error = result
	else:
		_number = result
		_error = ""


# Every node that shows this asset shares them.
func _get_stand_in(for_shadows: bool, double_sided: bool) -> _StandIn:
	var kind := int(for_shadows) + 2 * int(double_sided)
	if kind not in _stand_ins:
		_stand_ins[kind] = _StandIn.new(_number, for_shadows, double_sided)
	return _stand_ins[kind]


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		MyriadServer.close_asset(_number)
