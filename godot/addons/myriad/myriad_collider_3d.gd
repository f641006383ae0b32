@tool
class_name MyriadCollider3D
extends Node3D
## A capsule that bends and breaks the plants that Myriad draws.
##
## Make it a child of a foot or a vehicle. It is swept along its way, so it is never too fast to touch. It has nothing
## to do with Godot's physics, and does nothing in the editor or while it is hidden.

## It has toppled or crushed a plant, a few frames ago. See also [signal MyriadGeometry3D.plant_broke].
signal broke_plant(node: MyriadGeometry3D, instance: int, point: Vector3)

const _GROUP := &"_myriad_colliders"

static var _last_id := 0

## As [member CapsuleShape3D.radius].
@export_range(0.001, 10.0, 0.001, "or_greater", "suffix:m") var radius := 0.5:
	set(value):
		radius = value
		update_gizmos()

## Along its Y, with both caps. At twice the radius or less, it is a sphere.
@export_range(0.0, 10.0, 0.001, "or_greater", "suffix:m") var height := 2.0:
	set(value):
		height = value
		update_gizmos()

## The most that it pushes with. A plant breaks at 200 newtons times the square of its height in meters.
@export_range(1.0, 1000000.0, 1.0, "or_greater", "exp", "suffix:N") var force := 1000.0

var _id := _take_id()
var _last_ends := PackedVector3Array()


## Makes its next move a jump, which touches nothing on the way.
func teleport() -> void:
	_last_ends.clear()


static func _take_id() -> int:
	_last_id += 1
	return _last_id


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(_GROUP)
	if what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_VISIBILITY_CHANGED, NOTIFICATION_RESET_PHYSICS_INTERPOLATION]:
		teleport()


# Its move since the last call, as MyriadServer.step_plants takes it.
func _sweep() -> Array:
	var placement := get_global_transform_interpolated()
	var half := Vector3.UP * maxf(height / 2.0 - radius, 0.0)
	var ends := PackedVector3Array([placement * -half, placement * half])
	var before := _last_ends if _last_ends else ends
	_last_ends = ends
	var reach := maxf(radius * placement.basis.x.length(), 0.001)
	return [_id, ends[0], ends[1], ends[0] - before[0], ends[1] - before[1], reach, maxf(force, 0.001), false]
