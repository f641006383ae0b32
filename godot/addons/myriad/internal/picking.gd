@tool
extends EditorNode3DGizmoPlugin
# Lets a click in the editor's viewport select a MyriadInstance3D.


func _get_gizmo_name() -> String:
	return "MyriadInstance3D"


func _can_be_hidden() -> bool:
	return false


func _has_gizmo(node: Node3D) -> bool:
	return node is MyriadInstance3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node: MyriadInstance3D = gizmo.get_node_3d()
	if node._stand_in and node._stand_in.parts:
		gizmo.add_collision_triangles(node._stand_in.get_pick_mesh())
