@tool
extends RefCounted
# A layout as ordinary meshes, made from its cuts.

const Materials := preload("materials.gd")


# Surfaces of one mesh that are all blended or all opaque, with what src/assets/stand_in.h says of that mesh.
class Part:
	var mesh: ArrayMesh
	var is_blended: bool
	var materials := PackedInt32Array() # Of each surface.
	var triangles := 0
	var members: PackedInt32Array
	var bones: PackedInt32Array
	var transforms: Array[Transform3D] = []
	var skin: Skin
	var first_morph: int
	var is_breakable: bool
	var plant := {} # Empty unless it moves as a plant.


var parts: Array[Part] = []
var error := ""

var _materials: Materials


# Takes the result of MyriadServer.make_stand_in.
func _init(shapes: Variant, materials: Materials) -> void:
	if shapes is String:
		error = shapes
		return
	_materials = materials
	for shape: Dictionary in shapes:
		_add_parts(shape, false)
		if materials.role != Materials.Role.DOUBLE:
			_add_parts(shape, true)
	error = materials.images.error


# For each of the part's surfaces. `livery` may be null.
func get_materials(part: Part, livery: MyriadLivery) -> Array[Material]:
	var materials: Array[Material] = []
	for index in part.materials:
		materials.append(_materials.get_material(index, part.plant, livery))
	return materials


func _add_parts(shape: Dictionary, is_blended: bool) -> void:
	var surfaces: Array = shape.surfaces.filter(
			func(surface: Dictionary) -> bool: return _materials.is_blended(surface.material) == is_blended)
	# Without Myriad, nothing moves a plant.
	var sways: bool = shape.plant != null and _materials.role != Materials.Role.WHOLE
	for first in range(0, surfaces.size(), RenderingServer.MAX_MESH_SURFACES):
		var part := _make_part(shape)
		part.is_blended = is_blended
		part.plant = shape.plant if sways else {}
		for surface: Dictionary in surfaces.slice(first, first + RenderingServer.MAX_MESH_SURFACES):
			_add_surface(part, surface)
			part.mesh.surface_set_material(part.materials.size(),
					_materials.get_material(surface.material, part.plant, null))
			part.materials.append(surface.material)
		parts.append(part)


static func _make_part(shape: Dictionary) -> Part:
	var part := Part.new()
	part.members = shape.members
	part.bones = shape.bones
	part.transforms.assign(shape.transforms)
	part.first_morph = shape.first_morph
	part.is_breakable = shape.is_breakable
	if shape.binds:
		part.skin = Skin.new()
		for bind: Dictionary in shape.binds:
			part.skin.add_bind(bind.bone, bind.pose)
	part.mesh = ArrayMesh.new()
	part.mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	for target: int in shape.surfaces[0].morphs.size():
		part.mesh.add_blend_shape(str(target))
	return part


static func _add_surface(part: Part, surface: Dictionary) -> void:
	var arrays := _make_arrays(surface, surface.tangents)
	arrays[Mesh.ARRAY_INDEX] = surface.indices.to_int32_array()
	if surface.uvs:
		arrays[Mesh.ARRAY_TEX_UV] = surface.uvs.to_vector2_array()
	if surface.second_uvs:
		arrays[Mesh.ARRAY_TEX_UV2] = surface.second_uvs.to_vector2_array()
	if surface.colors:
		arrays[Mesh.ARRAY_COLOR] = surface.colors.to_color_array()
	var flags := 0
	if surface.bones:
		arrays[Mesh.ARRAY_BONES] = surface.bones.to_int32_array()
		arrays[Mesh.ARRAY_WEIGHTS] = surface.weights.to_float32_array()
		if arrays[Mesh.ARRAY_BONES].size() > 4 * arrays[Mesh.ARRAY_VERTEX].size():
			flags = Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS
	var morphs: Array[Array] = []
	for morph: Dictionary in surface.morphs:
		morphs.append(_make_arrays(morph, surface.tangents))
	var lods: Dictionary[float, PackedInt32Array] = {}
	for lod_error: float in surface.lods:
		lods[lod_error] = surface.lods[lod_error].to_int32_array()
	part.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, morphs, lods, flags)
	part.triangles += arrays[Mesh.ARRAY_INDEX].size() / 3


static func _make_arrays(vertices: Dictionary, tangents: PackedByteArray) -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices.positions.to_vector3_array()
	arrays[Mesh.ARRAY_NORMAL] = vertices.normals.to_vector3_array()
	if tangents:
		arrays[Mesh.ARRAY_TANGENT] = tangents.to_float32_array()
	return arrays
