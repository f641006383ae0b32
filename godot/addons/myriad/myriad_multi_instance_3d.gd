@tool
class_name MyriadMultiInstance3D
extends MyriadGeometry3D
## Shows very many instances of a [MyriadAsset], as a [MultiMeshInstance3D] does of a mesh.
##
## Unlike that, it culls each instance and picks its detail separately, so one node can hold a whole forest.
## [codeblock]
## forest.instance_count = 10_000
## for i in forest.instance_count:
##     forest.set_instance_transform(i, Transform3D(Basis(), Vector3(randf(), 0, randf()) * 500))
## [/codeblock]

const _FLOATS := 12 # For each instance.

## New instances start at this node's origin.
@export_range(0, 16384, 1, "or_greater") var instance_count := 0:
	get:
		@warning_ignore("integer_division")
		return _buffer.size() / _FLOATS
	set(value):
		var old_count := instance_count
		_buffer.resize(maxi(value, 0) * _FLOATS)
		_rebuild()
		for index in range(old_count, value):
			_store(index, Transform3D())

## Every instance's transform, as in the [member MultiMesh.buffer] of one that has no colors or custom data. Setting it
## is the quick way to place them all. To move a few in each frame, use [method set_instance_transform].
@export_storage var buffer: PackedFloat32Array:
	get:
		return _buffer.duplicate()
	set(value):
		if value.size() % _FLOATS != 0:
			push_error("Myriad: %s: a buffer needs %d floats for each instance" % [name, _FLOATS])
			return
		_buffer = value.duplicate()
		_rebuild()

var _buffer := PackedFloat32Array()


## Returns a box around all its instances.
func get_aabb() -> AABB:
	return MyriadServer.enclose_copies(_buffer.to_byte_array(), _get_layout().bounds) if _get_layout() else AABB()


## Returns where an instance stands, in this node's space.
func get_instance_transform(instance: int) -> Transform3D:
	if not _check_instance(instance):
		return Transform3D()
	var placement := Transform3D()
	for row in 3:
		var first := instance * _FLOATS + row * 4
		for column in 3:
			placement.basis[column][row] = _buffer[first + column]
		placement.origin[row] = _buffer[first + 3]
	return placement


## Places an instance, in this node's space.
func set_instance_transform(instance: int, placement: Transform3D) -> void:
	if not _check_instance(instance):
		return
	_store(instance, placement)
	if _presence and not _is_stale:
		_presence.move_copy(instance, placement)


func _check_instance(instance: int) -> bool:
	var exists := instance >= 0 and instance < instance_count
	if not exists:
		push_error("Myriad: %s: it has no instance %d, of %d" % [name, instance, instance_count])
	return exists


func _store(instance: int, placement: Transform3D) -> void:
	var rows := placement.basis.transposed()
	for row in 3:
		var first := instance * _FLOATS + row * 4
		_buffer[first] = rows[row].x
		_buffer[first + 1] = rows[row].y
		_buffer[first + 2] = rows[row].z
		_buffer[first + 3] = placement.origin[row]


func _list_copies() -> Array[Transform3D]:
	var copies: Array[Transform3D] = []
	for instance in instance_count:
		copies.append(get_instance_transform(instance))
	return copies


# The presence shares the buffer, and so sees each move.
func _make_presence(is_drawn_by_myriad: bool) -> _Presence:
	return _Presence.new(self, _get_layout(), _buffer, -1, is_drawn_by_myriad)
