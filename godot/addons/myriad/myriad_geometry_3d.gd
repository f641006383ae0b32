@tool
@abstract
class_name MyriadGeometry3D
extends Node3D
## What [MyriadInstance3D] and [MyriadMultiInstance3D] share, as [GeometryInstance3D] is for Godot's own meshes.
##
## Each camera gets the detail that it can see, to within its viewport's [member Viewport.mesh_lod_threshold]. Godot
## lights it. Where Myriad cannot draw, the node shows an ordinary mesh: see [method is_virtual].

## A plant of this node has toppled or been crushed, a few frames ago. [param instance] is which of a
## [MyriadMultiInstance3D]'s, or 0. [param collider] is [code]null[/code] after a blast, or if it has left the tree.
signal plant_broke(instance: int, point: Vector3, collider: MyriadCollider3D)

const _Bounds := preload("internal/bounds.gd")
const _Faces := preload("internal/faces.gd")
const _Layout := preload("internal/layout.gd")
const _Presence := preload("internal/presence.gd")
const _Stage := preload("internal/stage.gd")

## The model to show. While a new one loads, the old one stays.
@export var asset: MyriadAsset:
	set(value):
		_reconnect(asset, value, _rebuild)
		asset = value
		_start_afresh()

## One of the asset's [member MyriadAsset.mesh_names], to show only that mesh, at this node's origin. If it is empty,
## the asset's whole scene shows.
@export var mesh := "":
	set(value):
		mesh = value
		_start_afresh()

## One of the asset's [member MyriadAsset.variant_names], to show the materials of that variant. If it is empty, the
## asset's own show.
@export var variant := "":
	set(value):
		variant = value
		if _error:
			_rebuild()
		_change_variant.call_deferred() # Its asset may be set next.

## Paint over the asset's materials.
@export var livery: MyriadLivery:
	set(value):
		_reconnect(livery, value, _apply_livery)
		livery = value
		_apply_livery()

## A camera sees the node if its [member Camera3D.cull_mask] has one of these layers.
@export_flags_3d_render var layers := 1:
	set(value):
		layers = value
		_apply_options()

## As [member GeometryInstance3D.cast_shadow].
@export var cast_shadow := GeometryInstance3D.SHADOW_CASTING_SETTING_ON:
	set(value):
		cast_shadow = value
		_apply_options()

## Divides the error that is allowed on screen, so larger values give more detail.
@export_range(0.001, 128.0, 0.001) var lod_bias := 1.0:
	set(value):
		lod_bias = value
		_apply_options()

## Whether it blocks and bounces the light of SDFGI and of a [VoxelGI]'s bake. Turn it off for what moves.
@export_enum("Disabled", "Static") var gi_mode: int = GeometryInstance3D.GI_MODE_STATIC:
	set(value):
		gi_mode = value
		_apply_options()

@export_group("Visibility Range", "visibility_range_")

## The node is hidden while the camera is nearer than this to the middle of its bounds. At 0 there is no limit.
@export_range(0.0, 4096.0, 0.01, "or_greater", "suffix:m") var visibility_range_begin := 0.0:
	set(value):
		visibility_range_begin = value
		_apply_options()

## How far the camera must pass [member visibility_range_begin], either way, before the node appears or goes.
@export_range(0.0, 4096.0, 0.01, "or_greater", "suffix:m") var visibility_range_begin_margin := 0.0:
	set(value):
		visibility_range_begin_margin = value
		_apply_options()

## The node is hidden while the camera is further than this from the middle of its bounds. At 0 there is no limit.
@export_range(0.0, 4096.0, 0.01, "or_greater", "suffix:m") var visibility_range_end := 0.0:
	set(value):
		visibility_range_end = value
		_apply_options()

## How far the camera must pass [member visibility_range_end], either way, before the node appears or goes.
@export_range(0.0, 4096.0, 0.01, "or_greater", "suffix:m") var visibility_range_end_margin := 0.0:
	set(value):
		visibility_range_end_margin = value
		_apply_options()

var _stage: _Stage # Only while in a world.
var _layout: _Layout # What should show. It is found when it is first needed.
var _presence: _Presence # What does show.
var _bounds: _Bounds # Only in the editor.
var _is_stale := false
var _error := ""


## Returns [code]true[/code] if Myriad draws this node, and [code]false[/code] if an ordinary mesh stands in for it, or
## it has nothing to show. [method Myriad.get_obstacle] says why.
func is_virtual() -> bool:
	return _get_model() != 0


## Returns what is wrong with this node's asset, mesh, variant or skeleton, or an empty string.
func get_error() -> String:
	_refresh()
	_change_variant()
	return _error


## Returns a box around what it shows, at rest and at any level of detail, in its own space.
@abstract func get_aabb() -> AABB


## As [method VisualInstance3D.set_layer_mask_value].
func set_layer_mask_value(layer_number: int, value: bool) -> void:
	var bit := 1 << (layer_number - 1)
	layers = layers | bit if value else layers & ~bit


## As [method VisualInstance3D.get_layer_mask_value].
func get_layer_mask_value(layer_number: int) -> bool:
	return layers & (1 << (layer_number - 1)) != 0


## Returns a shape for a [StaticBody3D], made from the coarsest cut that is within [param max_error] of the source. At 0
## it has every triangle. Of a [MyriadMultiInstance3D], it is one instance's. It is [code]null[/code] if there is
## nothing to show.
func create_trimesh_shape(max_error: float) -> ConcavePolygonShape3D:
	var corners := _find_corners(max_error)
	if corners.is_empty():
		return null
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(corners)
	return shape


## As [method create_trimesh_shape], but the convex hull, which also suits a [RigidBody3D].
func create_convex_shape(max_error: float) -> ConvexPolygonShape3D:
	var corners := _find_corners(max_error)
	return _Faces.to_mesh(corners).create_convex_shape() if corners else null


## Stands this node's broken plants up again. So does leaving the tree.
func mend_plants() -> void:
	_rebuild()


## Returns transforms and ordinary meshes in turn, as [method GridMap.get_meshes] does. A [VoxelGI] bakes these.
func get_meshes() -> Array:
	var meshes := []
	if _presence and gi_mode == GeometryInstance3D.GI_MODE_STATIC:
		for copy in _list_copies():
			meshes.append_array(_presence.list_meshes(copy))
	return meshes


func _get_configuration_warnings() -> PackedStringArray:
	if asset == null:
		return ["Give this node an asset: a .myr file, or a model that is imported as Myriad Asset."]
	return [_error] if _error else []


func _validate_property(property: Dictionary) -> void:
	if property.name in ["mesh", "variant"] and asset:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(asset.mesh_names if property.name == "mesh" else asset.variant_names)


# There is no _init, since a game's script that has its own would replace it.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			if Engine.is_editor_hint() and _bounds == null:
				_bounds = _Bounds.new()
				add_child(_bounds, false, INTERNAL_MODE_FRONT)
		NOTIFICATION_ENTER_WORLD:
			set_notify_transform(true)
			_stage = _Stage.join(self)
			_is_stale = false
			_rebuild()
		NOTIFICATION_EXIT_WORLD:
			_show(null)
			_stage.leave(self)
			_stage = null
		NOTIFICATION_TRANSFORM_CHANGED:
			if _stage:
				_stage.note_move(self)
		NOTIFICATION_VISIBILITY_CHANGED:
			_apply_options()
		NOTIFICATION_EDITOR_PRE_SAVE:
			if _stage:
				_stage.onlookers.withdraw()


# Where it shows its layout, in its own space.
@abstract func _list_copies() -> Array[Transform3D]


# Makes what it shows, in the state that its own properties ask for.
@abstract func _make_presence(is_drawn_by_myriad: bool) -> _Presence


# Its triangles, less the pieces that it does not show.
func _find_faces(max_error: float) -> _Faces:
	return _get_layout().make_faces(max_error)


func _find_corners(max_error: float) -> PackedVector3Array:
	if _get_layout() == null:
		return []
	var faces := _find_faces(maxf(max_error, 0.0))
	_report(faces.error)
	return faces.corners


# For clicks in the editor, and for rays where Myriad cannot draw.
func _get_coarse_faces() -> _Faces:
	return _get_layout().get_coarse_faces()


func _find_layout() -> _Layout:
	return asset._get_layout(mesh, [])


# Returns null if there is nothing to show.
func _get_layout() -> _Layout:
	if _layout == null and asset and asset.get_error().is_empty():
		_layout = _find_layout()
	return _layout if _layout and _layout.error.is_empty() else null


func _get_model() -> int:
	_refresh()
	return _presence.model if _presence else 0


# The asset or the mesh is another.
func _start_afresh() -> void:
	_rebuild()
	notify_property_list_changed()


# It waits for the end of the frame, so that several changes cost one, and a skeleton has entered the tree too.
func _rebuild() -> void:
	_layout = null
	if _stage and not _is_stale:
		_is_stale = true
		_stage.watch_loading(self)
		_refresh.call_deferred()


func _refresh() -> void:
	if not _is_stale or _stage == null:
		return
	var layout := _get_layout()
	if layout and _presence and _presence.model and layout.is_loading():
		return
	_is_stale = false
	_error = ""
	if asset and asset._file.is_awaited and Engine.is_editor_hint():
		_error = asset.get_error()
	elif asset:
		_report(_layout.error if _layout else asset.get_error())
	_show(null)
	if layout:
		_show(_make_presence(_stage.can_draw()))
	update_configuration_warnings()
	update_gizmos()


# The stage calls this in each frame for as long as it returns true.
func _check_loading() -> bool:
	if _is_stale:
		_refresh()
		return true
	if not is_virtual():
		return false
	if _presence.layout.has_failed():
		_report("%s could not be loaded for drawing" % _presence.layout.file.name)
		_show(_make_presence(false))
		return false
	return _presence.layout.is_loading()


func _show(presence: _Presence) -> void:
	if _presence:
		_stage.models.erase(_presence.model)
	_presence = presence
	if presence and presence.model:
		_stage.models[presence.model] = self
		_stage.watch_loading(self)
	if presence:
		_pass_variant()
	_apply_options()
	_apply_livery()
	_Stage.ask_for_frame()


func _change_variant() -> void:
	if _presence and not _is_stale and _presence.variant != variant:
		_pass_variant()
		_apply_options()
		_Stage.ask_for_frame()


func _pass_variant() -> void:
	var file := _presence.layout.file
	if variant and variant not in file.variants:
		_report("%s has no variant \"%s\"" % [file.name, variant])
	_presence.set_variant(variant)


func _apply_options() -> void:
	if _presence:
		_stage.note_layers(self)
		_presence.update(_stage.onlookers, _stage.get_shadow_bias(self))


func _apply_livery() -> void:
	if _presence:
		_presence.paint(livery)


func _report(error: String) -> void:
	if error and error != _error:
		_error = error
		push_error("Myriad: %s: %s" % [name, error])
		update_configuration_warnings()


static func _reconnect(old: Resource, new: Resource, on_change: Callable) -> void:
	if old and old.changed.is_connected(on_change):
		old.changed.disconnect(on_change)
	if new:
		new.changed.connect(on_change)
