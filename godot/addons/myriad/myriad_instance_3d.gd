@tool
class_name MyriadInstance3D
extends MyriadGeometry3D
## Shows a [MyriadAsset], as a [MeshInstance3D] shows a mesh.
##
## [b]Characters.[/b] Give each part a node, with the same [member skeleton] and [member MyriadGeometry3D.livery]. To
## swap a part, set its [member MyriadGeometry3D.asset] or its [member MyriadGeometry3D.mesh].[br]
## [b]Pieces.[/b] A model that is imported [code]as_pieces[/code] has a piece for each of its nodes, which can be hidden
## or detached at no cost in memory.

const _BLEND_SHAPES := "blend_shapes/"
const _ONE_COPY: PackedFloat32Array = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]

## The [Skeleton3D] that it follows. The asset's joints and nodes find their bones by name. As with a [MeshInstance3D],
## the pose is shown in this node's space, so make it a child of the skeleton.
@export_node_path("Skeleton3D") var skeleton := NodePath():
	set(value):
		skeleton = value
		_rebuild()

## The only piece to show, or -1 for the whole model. [method detach_piece] sets it.
@export_range(-1, 65534) var piece := -1:
	set(value):
		piece = value
		_rebuild()

var _followed: Skeleton3D
var _misfit := "" # Why it does not follow its skeleton.
var _blend_values: Dictionary[int, float] = {}
var _hidden_pieces := PackedByteArray() # 1 for each that is.
var _own_faces: _Faces # While it shows only some pieces.


## Returns a box around the model at rest, or around its one [member piece].
func get_aabb() -> AABB:
	var layout := _get_layout()
	if layout == null:
		return AABB()
	return layout.piece_bounds[piece] if _has_piece(piece) else layout.bounds


## Returns the number of morph targets in all the meshes that it shows. Each is also a property, as
## [code]blend_shapes/0[/code], for an [AnimationPlayer] to drive.
func get_blend_shape_count() -> int:
	return _get_layout().morph_weights.size() if _get_layout() else 0


## Returns the weight of a morph target. It starts as the file has it.
func get_blend_shape_value(index: int) -> float:
	if index in _blend_values:
		return _blend_values[index]
	return _get_layout().morph_weights[index] if index >= 0 and index < get_blend_shape_count() else 0.0


## Sets the weight of a morph target.
func set_blend_shape_value(index: int, value: float) -> void:
	_blend_values[index] = value
	if _presence:
		_presence.morph(_blend_values)


## Returns the names that its pieces had as nodes. A piece's number is its place here.
func get_piece_names() -> PackedStringArray:
	return _get_layout().piece_names if _get_layout() else PackedStringArray()


## Returns the bounds of a piece, in this node's space.
func get_piece_aabb(number: int) -> AABB:
	return _get_layout().piece_bounds[number] if _check_piece(number) else AABB()


## Returns whether a piece is hidden or detached.
func is_piece_hidden(number: int) -> bool:
	return number >= 0 and number < _hidden_pieces.size() and _hidden_pieces[number] != 0


## A hidden piece is not drawn, casts no shadow, stops no ray, and is left out of shapes that are made afterwards.
func set_piece_hidden(number: int, hidden: bool) -> void:
	if not _check_piece(number):
		return
	_hidden_pieces.resize(get_piece_names().size())
	_hidden_pieces[number] = int(hidden)
	_own_faces = null
	if _presence:
		_presence.set_piece_hidden(number, hidden)


## Hides a piece, and returns a new node that shows only that one. Add it to the tree, below a [RigidBody3D] say. Given
## this node's [member Node3D.global_transform], it starts where the piece was.
func detach_piece(number: int) -> MyriadInstance3D:
	if not _check_piece(number):
		return null
	set_piece_hidden(number, true)
	var detached := MyriadInstance3D.new()
	for property: StringName in [&"asset", &"mesh", &"variant", &"livery", &"layers", &"cast_shadow", &"lod_bias"]:
		detached.set(property, get(property))
	detached.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	detached.piece = number
	return detached


func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for index in get_blend_shape_count():
		properties.append({
			"name": _BLEND_SHAPES + str(index),
			"type": TYPE_FLOAT,
			"hint": PROPERTY_HINT_RANGE,
			"hint_string": "-1,1,0.001,or_less,or_greater",
		})
	return properties


func _get(property: StringName) -> Variant:
	if property.begins_with(_BLEND_SHAPES):
		return get_blend_shape_value(property.to_int())
	return null


func _set(property: StringName, value: Variant) -> bool:
	if property.begins_with(_BLEND_SHAPES):
		set_blend_shape_value(property.to_int(), value)
		return true
	return false


func _has_piece(number: int) -> bool:
	return number >= 0 and number < get_piece_names().size()


func _check_piece(number: int) -> bool:
	if not _has_piece(number):
		push_error("Myriad: %s: it has no piece %d, of %d" % [name, number, get_piece_names().size()])
	return _has_piece(number)


func _start_afresh() -> void:
	_blend_values.clear()
	_hidden_pieces.clear()
	super()


func _find_layout() -> _Layout:
	_misfit = ""
	_own_faces = null
	_follow(get_node_or_null(skeleton) as Skeleton3D if is_inside_tree() else null)
	if _followed == null:
		if is_inside_tree() and not skeleton.is_empty():
			_misfit = "there is no Skeleton3D at %s" % skeleton
		return super()
	var bones := PackedStringArray()
	for bone in _followed.get_bone_count():
		bones.append(_followed.get_bone_name(bone))
	var layout := asset._get_layout(mesh, bones)
	if layout.error.is_empty():
		return layout
	_misfit = layout.error
	return super()


func _follow(followed: Skeleton3D) -> void:
	if is_instance_valid(_followed):
		_followed.bone_list_changed.disconnect(_rebuild)
	_followed = followed
	if followed:
		followed.bone_list_changed.connect(_rebuild)


func _list_copies() -> Array[Transform3D]:
	return [Transform3D()]


func _make_presence(is_drawn_by_myriad: bool) -> _Presence:
	_report(_misfit)
	if piece >= 0 and not _has_piece(piece):
		_report("it has no piece %d, of %d" % [piece, get_piece_names().size()])
		return null
	var presence := _Presence.new(self, _get_layout(), _ONE_COPY, piece, is_drawn_by_myriad)
	if is_instance_valid(_followed) and _misfit.is_empty():
		presence.follow(_followed)
	presence.morph(_blend_values)
	for number in _hidden_pieces.size():
		if _hidden_pieces[number]:
			presence.set_piece_hidden(number, true)
	return presence


func _find_faces(max_error: float) -> _Faces:
	if not _has_piece(piece):
		return _get_layout().make_faces(max_error, _hidden_pieces)
	var others := PackedByteArray()
	others.resize(get_piece_names().size())
	others.fill(1)
	others[piece] = int(is_piece_hidden(piece))
	return _get_layout().make_faces(max_error, others, true)


func _get_coarse_faces() -> _Faces:
	if piece < 0 and _hidden_pieces.is_empty():
		return super()
	if _own_faces == null:
		_own_faces = _find_faces(_get_layout().get_coarse_error())
	return _own_faces
