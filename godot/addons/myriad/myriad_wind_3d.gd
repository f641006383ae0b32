@tool
class_name MyriadWind3D
extends Node3D
## Sways every plant that Myriad draws.
##
## It blows level with the ground, toward this node's -Z. There is one wind for all worlds: that of the first such node
## that is visible. A plant is a mesh that the import took for [code]foliage[/code].

const _GROUP := &"_myriad_winds"

## A change shows at once, so tween it.
@export_range(0.0, 60.0, 0.1, "suffix:m/s") var speed := 5.0

## How much the speed varies from place to place.
@export_range(0.0, 1.0, 0.01) var gusts := 0.5


## Returns the wind along the world's X and Z, in meters a second.
func get_velocity() -> Vector2:
	var way := -global_basis.z
	# The renderer refuses more than 60, which rounding could give.
	return Vector2(way.x, way.z).normalized() * clampf(speed, 0.0, 59.99)


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(_GROUP)
