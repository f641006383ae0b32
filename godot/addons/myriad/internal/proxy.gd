@tool
extends RefCounted
# A stand-in in a world, for one node: the instances of the rendering server that show its meshes.

const Materials := preload("materials.gd")
const StandIn := preload("stand_in.gd")
const MAX_SEPARATE := 16 # Showings of one mesh. More go into batches.
# A batch that is near is drawn at the stand-in's full detail, so it should have about this many triangles.
const BATCH_TRIANGLES := 1 << 19
const MAX_BATCH_SIZE := 1024
const MAX_BATCHES := 4096


# One instance of the server's: a part in one place, or a batch of it.
class Item:
	var part: StandIn.Part
	var instance: RID
	var transform: Transform3D # In the model, or on its bone.
	var bone := -1
	var bone_pose := Transform3D()
	var batch: MultiMesh
	var scale := 1.0 # The largest in its batch, which Godot does not count as it picks a level of detail.


# Where each showing of a part is, among its batches.
class Slots:
	var items: Array[Item] = []
	var places: PackedInt32Array # Two for each: the item, and its place in that.


var role: Materials.Role

var _stand_in: StandIn
var _scenario: RID
var _items: Array[Item] = []
var _slots: Dictionary[StandIn.Part, Slots] = {}
var _placement := Transform3D()
var _skins: Array[SkinReference] = []
var _piece_skeleton := RID()
var _paints: Dictionary[StandIn.Part, Array] = {} # The server does not keep materials alive.
var _own_meshes: Dictionary[StandIn.Part, ArrayMesh] = {}


# `copies` is a MultiMesh's buffer. Unless it `is_scatter`, it has only the identity.
func _init(stand_in: StandIn, for_role: Materials.Role, scenario: RID, copies: PackedFloat32Array,
		is_scatter: bool) -> void:
	role = for_role
	_stand_in = stand_in
	_scenario = scenario
	for part in stand_in.parts:
		var hangs_from_bones := part.bones.count(-1) < part.bones.size()
		if is_scatter or (not hangs_from_bones and (part.plant or part.members.size() > MAX_SEPARATE)):
			_add_batches(part, copies)
		else:
			for i in part.members.size():
				_add_item(part, part.mesh.get_rid(), part.transforms[i]).bone = part.bones[i]


func place(placement: Transform3D) -> void:
	_placement = placement
	for item in _items:
		RenderingServer.instance_set_transform(item.instance, placement * item.bone_pose * item.transform)


# `bounds` are those that its visibility range is measured to.
func update(node: MyriadGeometry3D, is_shown: bool, layers: int, bounds: AABB, shadow_bias: float) -> void:
	var feeds_gi := node.gi_mode == GeometryInstance3D.GI_MODE_STATIC and not Materials.is_caster(role)
	for item in _items:
		var instance := item.instance
		var casting := node.cast_shadow
		var is_idle := false
		var lod_bias := node.lod_bias * item.scale
		if role == Materials.Role.DOUBLE:
			is_idle = casting == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
			casting = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		elif Materials.is_caster(role) and not item.part.is_blended:
			is_idle = casting == GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
			casting = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
			lod_bias *= shadow_bias
		RenderingServer.instance_set_visible(instance, is_shown and not is_idle)
		RenderingServer.instance_set_layer_mask(instance, layers)
		RenderingServer.instance_geometry_set_cast_shadows_setting(instance, casting as int)
		RenderingServer.instance_geometry_set_flag(instance, RenderingServer.INSTANCE_FLAG_USE_BAKED_LIGHT, feeds_gi)
		RenderingServer.instance_geometry_set_lod_bias(instance, lod_bias)
		RenderingServer.instance_geometry_set_visibility_range(instance, node.visibility_range_begin,
				node.visibility_range_end, node.visibility_range_begin_margin, node.visibility_range_end_margin,
				RenderingServer.VISIBILITY_RANGE_FADE_DISABLED)
		# Godot measures the range to the middle of each instance's own box.
		var is_placed := bounds.has_surface() and item.transform.basis.determinant() != 0.0
		var model_from_item := item.bone_pose * item.transform
		RenderingServer.instance_set_custom_aabb(instance,
				model_from_item.affine_inverse() * bounds if is_placed else AABB())


func attach(skeleton: Skeleton3D) -> void:
	for item in _items:
		if item.part.skin:
			_skins.append(skeleton.register_skin(item.part.skin))
			RenderingServer.instance_attach_skeleton(item.instance, _skins.back().get_skeleton())


# The skeleton itself poses what is skinned.
func pose(skeleton: Skeleton3D) -> void:
	for item in _items:
		if item.bone >= 0:
			item.bone_pose = skeleton.get_bone_global_pose(item.bone)
			RenderingServer.instance_set_transform(item.instance, _placement * item.bone_pose * item.transform)


# The meshes have the file's own weights already.
func morph(weights: PackedFloat32Array, file_weights: PackedFloat32Array) -> void:
	for item in _items:
		for target in item.part.mesh.get_blend_shape_count():
			var index := item.part.first_morph + target
			RenderingServer.instance_set_blend_shape_weight(item.instance, target, weights[index] - file_weights[index])


# Each piece has a bone, which shrinks it to a point.
func set_piece_hidden(piece: int, hidden: bool, piece_count: int) -> void:
	if not _piece_skeleton.is_valid():
		_piece_skeleton = RenderingServer.skeleton_create()
		RenderingServer.skeleton_allocate_data(_piece_skeleton, piece_count)
		for bone in piece_count:
			RenderingServer.skeleton_bone_set_transform(_piece_skeleton, bone, Transform3D())
		for item in _items:
			if item.part.is_breakable:
				RenderingServer.instance_attach_skeleton(item.instance, _piece_skeleton)
	var scale := Vector3.ZERO if hidden else Vector3.ONE
	RenderingServer.skeleton_bone_set_transform(_piece_skeleton, piece, Transform3D().scaled(scale))


func paint(livery: MyriadLivery) -> void:
	if livery == null and _paints.is_empty():
		return
	var paints: Dictionary[StandIn.Part, Array] = {}
	for item in _items:
		var part := item.part
		if Materials.is_caster(role) and not part.is_blended:
			continue
		if part not in paints:
			paints[part] = _stand_in.get_materials(part, livery)
		if item.batch:
			item.batch.mesh = _get_own_mesh(part)
		for surface in part.materials.size():
			var material: Material = paints[part][surface]
			if item.batch:
				item.batch.mesh.surface_set_material(surface, material)
			else:
				RenderingServer.instance_set_surface_override_material(item.instance, surface, material.get_rid())
	_paints = paints


# Returns false if the copy has become mirrored, or the reverse, and so needs other batches.
func move_copy(copy: int, placement: Transform3D) -> bool:
	for part in _slots:
		var slots := _slots[part]
		for i in part.transforms.size():
			var showing := 2 * (copy * part.transforms.size() + i)
			var item := slots.items[slots.places[showing]]
			var in_batch := item.transform * placement * part.transforms[i] # A mirror is its own inverse.
			if in_batch.basis.determinant() < 0.0:
				return false
			item.batch.set_instance_transform(slots.places[showing + 1], in_batch)
	return true


# `fall` is the custom data that plant.gdshaderinc describes.
func fell(copy: int, member: int, fall: Color) -> void:
	for part in _slots:
		var i := part.members.bsearch(member)
		if i < part.members.size() and part.members[i] == member:
			var slots := _slots[part]
			var showing := 2 * (copy * part.members.size() + i)
			slots.items[slots.places[showing]].batch.set_instance_custom_data(slots.places[showing + 1], fall)


func _add_item(part: StandIn.Part, base: RID, transform: Transform3D) -> Item:
	var item := Item.new()
	item.part = part
	item.instance = RenderingServer.instance_create2(base, _scenario)
	item.transform = transform
	_items.append(item)
	return item


func _add_batches(part: StandIn.Part, copies: PackedFloat32Array) -> void:
	var showings := copies.size() / 12.0 * part.members.size()
	var size := maxf(minf(float(BATCH_TRIANGLES) / part.triangles, MAX_BATCH_SIZE), showings / MAX_BATCHES)
	# In the Compatibility renderer, custom data would also make each instance black.
	var can_fall := not part.plant.is_empty()
	var made: Dictionary = MyriadServer.make_batches(copies.to_byte_array(), part.transforms, ceili(size), can_fall)
	var slots := Slots.new()
	slots.places = made.slots.to_int32_array()
	for described: Dictionary in made.batches:
		var buffer: PackedFloat32Array = described.buffer.to_float32_array()
		var batch := MultiMesh.new()
		batch.transform_format = MultiMesh.TRANSFORM_3D
		batch.use_custom_data = can_fall
		batch.mesh = part.mesh
		batch.instance_count = roundi(buffer.size() / (16.0 if can_fall else 12.0))
		# Godot then keeps a copy, and need not wait for the GPU to give one back when a single instance changes.
		batch.set_instance_transform(0, Transform3D())
		batch.buffer = buffer
		var item := _add_item(part, batch.get_rid(), described.transform)
		item.batch = batch
		item.scale = described.scale
		RenderingServer.instance_set_extra_visibility_margin(item.instance, part.plant.get("height", 0.0) * item.scale)
		slots.items.append(item)
	_slots[part] = slots


# A batch cannot override the materials of its surfaces, so one that is painted needs a mesh of its own.
func _get_own_mesh(part: StandIn.Part) -> ArrayMesh:
	if part not in _own_meshes:
		_own_meshes[part] = part.mesh.duplicate()
	return _own_meshes[part]


func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	for item in _items:
		RenderingServer.free_rid(item.instance)
	if _piece_skeleton.is_valid():
		RenderingServer.free_rid(_piece_skeleton)
