@tool
extends RefCounted
# An asset as ordinary meshes, made from its cuts.

const Materials := preload("materials.gd")
const Settings := preload("settings.gd")
const PICK_TRIANGLES := 16384


class Part:
	var mesh: ArrayMesh
	var transform: Transform3D
	var is_blended: bool


var parts: Array[Part] = []
var error := ""

var _asset: int
var _pick_mesh: TriangleMesh


func _init(asset: int, for_shadows: bool, double_sided: bool) -> void:
	_asset = asset
	var shapes: Variant = MyriadServer.make_stand_in(asset, Settings.read(Settings.STAND_IN_TRIANGLES), for_shadows)
	if shapes is String:
		error = shapes
		return
	var materials := Materials.new(asset, for_shadows, double_sided)
	for shape: Dictionary in shapes:
		for is_blended: bool in [false, true]:
			var surfaces: Array = shape.surfaces.filter(
					func(surface: Dictionary) -> bool: return materials.is_blended(surface.material) == is_blended)
			for first in range(0, surfaces.size(), RenderingServer.MAX_MESH_SURFACES):
				var mesh := _make_mesh(surfaces.slice(first, first + RenderingServer.MAX_MESH_SURFACES), materials)
				for transform: Transform3D in shape.transforms:
					_add_part(mesh, transform, is_blended)
	error = materials.error


# The whole model, coarsely. Every part has its own copy of its triangles here, so more parts get a coarser cut.
func get_pick_mesh() -> TriangleMesh:
	if _pick_mesh:
		return _pick_mesh
	_pick_mesh = TriangleMesh.new()
	var shapes: Variant = MyriadServer.make_stand_in(_asset, ceili(float(PICK_TRIANGLES) / parts.size()), false)
	if shapes is String:
		return _pick_mesh
	var faces := PackedVector3Array()
	for shape: Dictionary in shapes:
		var corners := PackedVector3Array()
		for surface: Dictionary in shape.surfaces:
			var positions: PackedVector3Array = surface.positions.to_vector3_array()
			for index: int in surface.indices.to_int32_array():
				corners.append(positions[index])
		for transform: Transform3D in shape.transforms:
			faces.append_array(transform * corners)
	_pick_mesh.create_from_faces(faces)
	return _pick_mesh


func _add_part(mesh: ArrayMesh, transform: Transform3D, is_blended: bool) -> void:
	var part := Part.new()
	part.mesh = mesh
	part.transform = transform
	part.is_blended = is_blended
	parts.append(part)


static func _make_mesh(surfaces: Array, materials: Materials) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for surface: Dictionary in surfaces:
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = surface.positions.to_vector3_array()
		arrays[Mesh.ARRAY_NORMAL] = surface.normals.to_vector3_array()
		arrays[Mesh.ARRAY_INDEX] = surface.indices.to_int32_array()
		if surface.tangents:
			arrays[Mesh.ARRAY_TANGENT] = surface.tangents.to_float32_array()
		if surface.uvs:
			arrays[Mesh.ARRAY_TEX_UV] = surface.uvs.to_vector2_array()
		if surface.colors:
			arrays[Mesh.ARRAY_COLOR] = surface.colors.to_color_array()
		var lods := {}
		for lod_error: float in surface.lods:
			lods[lod_error] = surface.lods[lod_error].to_int32_array()
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], lods)
		mesh.surface_set_material(mesh.get_surface_count() - 1, materials.get_material(surface.material))
	return mesh
