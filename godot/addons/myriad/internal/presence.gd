@tool
extends RefCounted
# All that one node has in its world: a model in Myriad's renderer, and the proxies that Godot draws. It passes each
# change on to them, and keeps what a proxy that is made later must catch up with.

const Layout := preload("layout.gd")
const Materials := preload("materials.gd")
const Onlookers := preload("onlookers.gd")
const Proxy := preload("proxy.gd")
const World := preload("world.gd")
const MAX_LOD_BIAS := 12.0

var layout: Layout
var model := 0 # None where Myriad does not draw it.
var variant := ""

var _node: MyriadGeometry3D
var _copies: PackedFloat32Array
var _piece: int
var _placement: Transform3D
var _proxies: Dictionary[Materials.Role, Proxy] = {}
var _skeleton: Skeleton3D
var _morph_weights := PackedFloat32Array() # None until one is set.
var _hidden_pieces: Dictionary[int, bool] = {}
var _falls: Dictionary[Vector2i, Color] = {} # By copy and member.
var _livery: MyriadLivery


# Nothing shows until the first update.
func _init(node: MyriadGeometry3D, shown: Layout, copies: PackedFloat32Array, piece: int, is_virtual: bool) -> void:
	_node = node
	layout = shown
	_copies = copies
	_piece = piece
	_placement = node.global_transform
	if not is_virtual:
		return
	var desc := {"transform": _placement, "copies": copies.to_byte_array(), "piece": piece}
	var result: Variant = MyriadServer.add_model(layout.number, desc)
	if result is String:
		node._report("%s. The project's settings under rendering/myriad have the limits" % result)
	else:
		model = result


func update(onlookers: Onlookers, shadow_bias: float) -> void:
	var world := _node.get_world_3d()
	var is_shown := _node.is_visible_in_tree()
	var has_range := _node.visibility_range_begin > 0.0 or _node.visibility_range_end > 0.0
	var bounds := _node.get_aabb() if has_range else AABB()
	if model:
		MyriadServer.set_model_options(model, {
			"hidden": not is_shown or _node.cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY,
			"world": World.number_of(world),
			"layers": _node.layers,
			"lod_bias": clampf(-log(maxf(_node.lod_bias, 0.0)) / log(2.0), -MAX_LOD_BIAS, MAX_LOD_BIAS),
			"variant": layout.file.find_variant(variant),
			"begin": _node.visibility_range_begin,
			"begin_margin": _node.visibility_range_begin_margin,
			"end": _node.visibility_range_end,
			"end_margin": _node.visibility_range_end_margin,
			"center": bounds.get_center(),
		})
	if is_instance_valid(_skeleton):
		bounds = bounds.grow(bounds.get_longest_axis_size() / 2.0) # For limbs that reach out.
	var proxies: Dictionary[Materials.Role, Proxy] = {}
	for role in _find_roles(onlookers.is_watched(world)):
		proxies[role] = _proxies[role] if role in _proxies else _make_proxy(role)
		var layers := onlookers.translate(_node.layers) if role == Materials.Role.DOUBLE else _node.layers
		proxies[role].update(_node, is_shown, layers, bounds, shadow_bias)
	_proxies = proxies


# The next update shows it.
func set_variant(value: String) -> void:
	variant = value
	_proxies.clear()


func place(placement: Transform3D) -> void:
	_placement = placement
	if model:
		MyriadServer.move_model(model, placement)
	for role in _proxies:
		_proxies[role].place(placement)


func move_copy(copy: int, placement: Transform3D) -> void:
	if model:
		MyriadServer.move_copy(model, copy, placement)
	for role: Materials.Role in _proxies.keys():
		if not _proxies[role].move_copy(copy, placement):
			_proxies.erase(role)
			_node._apply_options.call_deferred()


# Before the first update.
func follow(skeleton: Skeleton3D) -> void:
	_skeleton = skeleton
	# Only within this signal does a skeleton have the pose that its modifiers, such as IK, have made.
	skeleton.skeleton_updated.connect(_pose)
	_pose()


func morph(values: Dictionary[int, float]) -> void:
	if values.is_empty():
		return
	_morph_weights = layout.morph_weights.duplicate()
	for index in values:
		if index >= 0 and index < _morph_weights.size():
			_morph_weights[index] = values[index]
	if model:
		MyriadServer.morph_model(model, _morph_weights.to_byte_array())
	for role in _proxies:
		_proxies[role].morph(_morph_weights, layout.morph_weights)


func set_piece_hidden(piece: int, hidden: bool) -> void:
	if piece >= layout.piece_names.size() or _piece >= 0:
		return
	_hidden_pieces[piece] = hidden
	if model:
		MyriadServer.set_piece_hidden(model, piece, hidden)
	for role in _proxies:
		_proxies[role].set_piece_hidden(piece, hidden, layout.piece_names.size())


func paint(livery: MyriadLivery) -> void:
	if model and livery != _livery:
		MyriadServer.paint_model(model, livery._get_number() if livery else 0)
	_livery = livery
	for role in _proxies:
		_proxies[role].paint(livery)


# Myriad has felled the plant itself.
func fell(copy: int, member: int, fall: Color) -> void:
	_falls[Vector2i(copy, member)] = fall
	for role in _proxies:
		_proxies[role].fell(copy, member, fall)


# Transforms and meshes in turn.
func list_meshes(copy: Transform3D) -> Array:
	var meshes := []
	for part in layout.get_stand_in(Materials.Role.WHOLE, _piece, layout.file.find_variant(variant)).parts:
		for transform in part.transforms:
			meshes.append_array([copy * transform, part.mesh])
	return meshes


func _find_roles(is_watched: bool) -> Array[Materials.Role]:
	var roles: Array[Materials.Role] = []
	if DisplayServer.get_name() == "headless":
		return roles
	if model == 0:
		roles.append(Materials.Role.WHOLE)
	elif _node.cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_DOUBLE_SIDED:
		roles.append(Materials.Role.DOUBLE_SIDED_CASTER)
	elif _node.cast_shadow != GeometryInstance3D.SHADOW_CASTING_SETTING_OFF or layout.file.has_blending:
		roles.append(Materials.Role.CASTER)
	if model and is_watched:
		roles.append(Materials.Role.DOUBLE)
	return roles


func _make_proxy(role: Materials.Role) -> Proxy:
	var stand_in := layout.get_stand_in(role, _piece, layout.file.find_variant(variant))
	_node._report(stand_in.error)
	var proxy := Proxy.new(stand_in, role, _node.get_world_3d().scenario, _copies, _node is MyriadMultiInstance3D)
	proxy.place(_placement)
	proxy.paint(_livery)
	if is_instance_valid(_skeleton):
		proxy.attach(_skeleton)
		proxy.pose(_skeleton)
	if _morph_weights:
		proxy.morph(_morph_weights, layout.morph_weights)
	for piece in _hidden_pieces:
		proxy.set_piece_hidden(piece, _hidden_pieces[piece], layout.piece_names.size())
	for plant in _falls:
		proxy.fell(plant.x, plant.y, _falls[plant])
	return proxy


func _pose() -> void:
	if model:
		MyriadServer.pose_model(model, _skeleton)
	for role in _proxies:
		_proxies[role].pose(_skeleton)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		MyriadServer.remove_model(model)
