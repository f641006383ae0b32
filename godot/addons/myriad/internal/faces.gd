@tool
extends RefCounted
# Bare triangles of a model, for shapes, clicks and rays.

var error := ""
var corners := PackedVector3Array() # Three to a triangle.
var materials := PackedInt32Array()
var pieces := PackedInt32Array()

var _tree: TriangleMesh


static func to_mesh(triangles: PackedVector3Array) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = triangles
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


# Takes the result of MyriadServer.make_faces.
func _init(made: Variant) -> void:
	if made is String:
		error = made
		return
	corners = made.corners.to_vector3_array()
	materials = made.materials.to_int32_array()
	pieces = made.pieces.to_int32_array()


func get_tree() -> TriangleMesh:
	if _tree == null:
		_tree = TriangleMesh.new()
		if corners:
			_tree.create_from_faces(corners)
	return _tree
