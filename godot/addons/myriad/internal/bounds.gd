@tool
extends VisualInstance3D
# The editor draws a selected node's box around the visual instances in it, and so each Myriad node has one of these.


func _get_aabb() -> AABB:
	return (get_parent() as MyriadGeometry3D).get_aabb()
