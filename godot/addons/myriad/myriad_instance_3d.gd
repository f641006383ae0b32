@tool
class_name MyriadInstance3D
extends Node3D
## Shows a [MyriadAsset], as a [MeshInstance3D] shows a mesh.
##
## Each camera gets the detail that it can see, to within its viewport's [member Viewport.mesh_lod_threshold]. Godot
## lights it. Where Myriad cannot draw, the node shows an ordinary mesh: see [method is_virtual].

const _Stage := preload("internal/stage.gd")
const _StandIn := preload("internal/stand_in.gd")

## The model to show.
@export var asset: MyriadAsset:
	set(value):
		asset = value
		_rebuild()

## A camera sees the node if its [member Camera3D.cull_mask] has one of these layers.
@export_flags_3d_render var layers := 1:
	set(value):
		layers = value
		_apply_options()

## As [member GeometryInstance3D.cast_shadow].
@export_enum("Off", "On", "Double-Sided", "Shadows Only")
var cast_shadow: int = GeometryInstance3D.SHADOW_CASTING_SETTING_ON:
	set(value):
		cast_shadow = value
		_rebuild()

## Divides the error that is allowed on screen, so larger values give more detail.
@export_range(0.001, 128.0, 0.001) var lod_bias := 1.0:
	set(value):
		lod_bias = value
		_apply_options()

## Each of the model's meshes is hidden beyond this distance from the camera. At 0 there is no limit.
@export_range(0.0, 4096.0, 0.01, "or_greater", "suffix:m") var visibility_range_end := 0.0:
	set(value):
		visibility_range_end = value
		_apply_options()

var _stage: _Stage # Only while in a world.
var _model := 0
var _is_flat := false
var _error := ""
var _meshes: Array[RID] = []
var _stand_in: _StandIn


func _init() -> void:
	set_notify_transform(true)


## Returns [code]true[/code] if Myriad draws this node, and [code]false[/code] if an ordinary mesh stands in for it, or
## it has nothing to show.
func is_virtual() -> bool:
	return _model != 0


## Returns what is wrong with this node's asset, or an empty string.
func get_error() -> String:
	return _error


func _get_configuration_warnings() -> PackedStringArray:
	if asset == null:
		return ["Give this node a .myr file as its asset."]
	return [_error] if _error else []


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_WORLD:
			_stage = _Stage.join(self)
			_rebuild()
		NOTIFICATION_EXIT_WORLD:
			_clear()
			_stage.leave(self)
			_stage = null
		NOTIFICATION_TRANSFORM_CHANGED:
			if _stage:
				_stage.note_move(self)
		NOTIFICATION_VISIBILITY_CHANGED:
			_apply_options()


func _rebuild() -> void:
	if _stage == null:
		return
	_clear()
	if asset:
		_report(asset.get_error())
	if asset and _error.is_empty():
		if _stage.can_draw():
			_add_model()
		_add_meshes()
	update_configuration_warnings()
	update_gizmos()


# The stage calls this if the renderer cannot load the asset after all.
func _fall_back(cause: String) -> void:
	_clear()
	_report(cause)
	_add_meshes()
	update_configuration_warnings()
	update_gizmos()


func _add_model() -> void:
	var result: Variant = MyriadServer.add_model(asset._number)
	if result is String:
		_report(result)
	else:
		_model = result
		_stage.watch_loading(self)


# Beside Myriad's picture they cast the shadows and show what is blended. Without it they show everything.
func _add_meshes() -> void:
	_stand_in = asset._get_stand_in(is_virtual(), cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_DOUBLE_SIDED)
	_report(_stand_in.error)
	for part in _stand_in.parts:
		_meshes.append(RenderingServer.instance_create2(part.mesh.get_rid(), get_world_3d().scenario))
	_apply_options()
	_apply_transform(global_transform)


func _clear() -> void:
	MyriadServer.remove_model(_model)
	for mesh in _meshes:
		RenderingServer.free_rid(mesh)
	_model = 0
	_meshes.clear()
	_stand_in = null
	_error = ""


func _report(error: String) -> void:
	if error:
		_error = error
		push_error("Myriad: %s: %s" % [name, error])


func _apply_transform(placement: Transform3D) -> void:
	if _model:
		# The renderer refuses a transform that flattens the model, as a scale that is animated to zero does.
		var is_refused := MyriadServer.move_model(_model, placement) is String
		if is_refused != _is_flat:
			_is_flat = is_refused
			_apply_options()
	for i in _meshes.size():
		RenderingServer.instance_set_transform(_meshes[i], placement * _stand_in.parts[i].transform)


func _apply_options() -> void:
	if _stage == null:
		return
	var is_shown := is_visible_in_tree() and layers != 0
	if _model:
		MyriadServer.set_model_options(_model, {
			"hidden": not is_shown or _is_flat or cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY,
			"world": _Stage.number_of(get_world_3d()),
			"layers": layers,
			"lod_bias": clampf(-log(maxf(lod_bias, 0.0)) / log(2.0), -12.0, 12.0),
			"draw_distance": visibility_range_end,
		})
	for i in _meshes.size():
		var mesh := _meshes[i]
		var only_casts := is_virtual() and not _stand_in.parts[i].is_blended
		var casting: int = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY if only_casts else cast_shadow
		var is_idle := only_casts and cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		RenderingServer.instance_set_visible(mesh, is_shown and not is_idle)
		RenderingServer.instance_set_layer_mask(mesh, layers)
		RenderingServer.instance_geometry_set_cast_shadows_setting(mesh, casting)
		RenderingServer.instance_geometry_set_lod_bias(mesh, lod_bias)
		RenderingServer.instance_geometry_set_visibility_range(
				mesh, 0.0, visibility_range_end, 0.0, 0.0, RenderingServer.VISIBILITY_RANGE_FADE_DISABLED)
