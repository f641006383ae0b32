@tool
extends EditorNode3DGizmoPlugin
# Lets a click select what Myriad draws, and shows winds and colliders.

const PICK_TRIANGLES := 1 << 17 # Of all a scatter's instances together.
const MAX_PICKED_COPIES := 4096
const ARROW: PackedVector3Array = [
	Vector3.ZERO, Vector3(0, 0, -2),
	Vector3(0, 0, -2), Vector3(0.3, 0, -1.5),
	Vector3(0, 0, -2), Vector3(-0.3, 0, -1.5),
]


func _init() -> void:
	create_material("lines", Color(0.5, 0.9, 0.4))


func _get_gizmo_name() -> String:
	return "Myriad"


func _can_be_hidden() -> bool:
	return false


func _has_gizmo(node: Node3D) -> bool:
	return node is MyriadGeometry3D or node is MyriadWind3D or node is MyriadCollider3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	if node is MyriadGeometry3D:
		var triangles := _find_triangles(node)
		if triangles:
			gizmo.add_collision_triangles(triangles)
		return
	var lines := ARROW if node is MyriadWind3D else _outline(node)
	gizmo.add_lines(lines, get_material("lines", gizmo))
	gizmo.add_collision_segments(lines)


static func _find_triangles(node: MyriadGeometry3D) -> TriangleMesh:
	var layout := node._get_layout()
	if layout == null:
		return null
	if node is MyriadInstance3D:
		return node._get_coarse_faces().get_tree() if node._get_coarse_faces().corners else null
	var copies := node._list_copies().slice(0, MAX_PICKED_COPIES)
	var one := layout.make_faces(layout.get_coarse_error(ceili(float(PICK_TRIANGLES) / maxi(copies.size(), 1)))).corners
	var all := PackedVector3Array()
	for copy: Transform3D in copies:
		all.append_array(copy * one)
	var triangles := TriangleMesh.new()
	return triangles if all and triangles.create_from_faces(all) else null


static func _outline(collider: MyriadCollider3D) -> PackedVector3Array:
	var capsule := CapsuleShape3D.new()
	capsule.radius = collider.radius
	capsule.height = maxf(collider.height, 2.0 * collider.radius)
	return capsule.get_debug_mesh().surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
