@tool
extends RefCounted
# What nodes show of an asset: its scene or one mesh, on one kind of skeleton or none. It makes their stand-ins.

enum AssetState { LOADING, READY, FAILED } # MyrAssetState

const Faces := preload("faces.gd")
const File := preload("file.gd")
const Materials := preload("materials.gd")
const Settings := preload("settings.gd")
const StandIn := preload("stand_in.gd")
const COARSE_TRIANGLES := 16384

var file: File
var number := 0
var error := ""
var bounds := AABB()
var morph_weights := PackedFloat32Array()
var piece_names := PackedStringArray()
var piece_bounds: Array[AABB] = []

var _stand_ins: Dictionary[Vector3i, StandIn] = {} # By role, piece and variant.
var _piece_shapes: Dictionary[Vector2i, Variant] = {} # By whether they are for a caster, and by variant.
var _coarse_faces: Faces


func _init(of_file: File, mesh: String, bones: PackedStringArray) -> void:
	file = of_file
	var result: Variant = MyriadServer.add_layout(file.number, mesh, bones)
	if result is String:
		error = "%s: %s" % [file.name, result]
		return
	number = result
	var summary: Dictionary = MyriadServer.describe_layout(number)
	bounds = summary.bounds
	morph_weights = summary.morph_weights.to_float32_array()
	for piece: Dictionary in summary.pieces:
		piece_names.append(piece.name)
		piece_bounds.append(piece.bounds)


# Of its asset in the renderer, like the next. Asking starts to load it.
func is_loading() -> bool:
	return is_same(MyriadServer.load_layout(number), AssetState.LOADING)


func has_failed() -> bool:
	return is_same(MyriadServer.load_layout(number), AssetState.FAILED)


# Of one piece, or with -1 of all.
func get_stand_in(role: Materials.Role, piece: int, variant: int) -> StandIn:
	var key := Vector3i(role, piece, variant)
	if key not in _stand_ins:
		var is_caster := Materials.is_caster(role)
		var shapes: Variant = (_make_shapes(is_caster, variant, false) if piece < 0
				else _find_piece(is_caster, variant, piece))
		_stand_ins[key] = StandIn.new(shapes, file.get_materials(role))
	return _stand_ins[key]


func make_faces(max_error: float, hidden_pieces := PackedByteArray(), only_pieces := false) -> Faces:
	return Faces.new(MyriadServer.make_faces(number, max_error, hidden_pieces, only_pieces))


func get_coarse_error(max_triangles := COARSE_TRIANGLES) -> float:
	return MyriadServer.find_error_of_faces(number, max_triangles)


func get_coarse_faces() -> Faces:
	if _coarse_faces == null:
		_coarse_faces = make_faces(get_coarse_error())
	return _coarse_faces


func _make_shapes(is_caster: bool, variant: int, by_piece: bool) -> Variant:
	return MyriadServer.make_stand_in(number, variant, Settings.read(Settings.STAND_IN_TRIANGLES), is_caster, by_piece)


# All pieces are cut at once, so that the next one to be detached costs little.
func _find_piece(is_caster: bool, variant: int, piece: int) -> Variant:
	var key := Vector2i(int(is_caster), variant)
	if key not in _piece_shapes:
		_piece_shapes[key] = _make_shapes(is_caster, variant, true)
	var shapes: Variant = _piece_shapes[key]
	if shapes is String:
		return shapes
	return shapes.filter(func(shape: Dictionary) -> bool: return shape.piece == piece)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		MyriadServer.remove_layout(number)
