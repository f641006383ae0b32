@tool
extends RefCounted
# Steps the plants by the winds and colliders in the tree, and passes on what breaks.

const PlantMaterial := preload("plant_material.gd")
const SECONDS_TO_REST := 10.0
const WIND_PERIOD := 1024.0 # In meters and in seconds.

# The renderer keeps the same, for as long as it lasts. A Vector2 would have too few digits.
static var _clock := 0.0
static var _drift_x := 0.0
static var _drift_z := 0.0
static var _seconds_left := 0.0 # Until all is still.

var _blasts: Array[Array] = []


func is_moving() -> bool:
	return _seconds_left > 0.0 or not _blasts.is_empty()


func blast(center: Vector3, radius: float, force: float) -> void:
	if radius > 0.0 and force > 0.0:
		_blasts.append([0, center, center, Vector3.ZERO, Vector3.ZERO, radius, force, true])


func step(tree: SceneTree) -> void:
	var seconds := tree.root.get_process_delta_time()
	if tree.paused or seconds <= 0.0:
		return
	var wind := _find_wind(tree)
	var velocity := wind.get_velocity() if wind else Vector2.ZERO
	var gusts := clampf(wind.gusts, 0.0, 1.0) if wind else 0.0
	var colliders := _blasts + _sweep_colliders(tree)
	_blasts = []
	if velocity or colliders:
		_seconds_left = SECONDS_TO_REST + seconds
	if not is_moving():
		return
	var failure: Variant = MyriadServer.step_plants(
			{"seconds": seconds, "wind": velocity, "gusts": gusts, "colliders": colliders})
	if failure:
		push_error("Myriad: %s" % failure)
		return
	_seconds_left -= seconds
	_clock += seconds
	_drift_x = fposmod(_drift_x + velocity.x * seconds, WIND_PERIOD)
	_drift_z = fposmod(_drift_z + velocity.y * seconds, WIND_PERIOD)
	PlantMaterial.stir_all({
		&"wind_velocity": velocity,
		&"wind_drift": Vector2(_drift_x, _drift_z),
		&"wind_gusts": gusts,
		&"wind_time": fmod(_clock, WIND_PERIOD),
		&"clock": _clock,
	}, is_moving())


# Signals wait for the end of the frame, since what they call may change the tree.
func report_breaks(tree: SceneTree, models: Dictionary[int, MyriadGeometry3D]) -> void:
	var breaks: Array = MyriadServer.take_breaks()
	if breaks.is_empty():
		return
	var colliders: Dictionary[int, MyriadCollider3D] = {}
	for collider: MyriadCollider3D in tree.get_nodes_in_group(MyriadCollider3D._GROUP):
		colliders[collider._id] = collider
	for plant: Dictionary in breaks:
		var node := models[plant.model]
		var way: Vector2 = plant.direction
		node._presence.fell(plant.copy, plant.member,
				Color(way.x, way.y, _clock - plant.seconds, 1 if plant.topples else 2))
		_announce.call_deferred(weakref(node), weakref(colliders.get(plant.collider)), plant.copy, plant.position)


static func _announce(plant: WeakRef, breaker: WeakRef, copy: int, point: Vector3) -> void:
	if plant.get_ref():
		(plant.get_ref() as MyriadGeometry3D).plant_broke.emit(copy, point, breaker.get_ref())
	if plant.get_ref() and breaker.get_ref():
		(breaker.get_ref() as MyriadCollider3D).broke_plant.emit(plant.get_ref(), copy, point)


static func _find_wind(tree: SceneTree) -> MyriadWind3D:
	for wind: MyriadWind3D in tree.get_nodes_in_group(MyriadWind3D._GROUP):
		if wind.is_visible_in_tree():
			return wind
	return null


static func _sweep_colliders(tree: SceneTree) -> Array[Array]:
	var sweeps: Array[Array] = []
	if not Engine.is_editor_hint():
		for collider: MyriadCollider3D in tree.get_nodes_in_group(MyriadCollider3D._GROUP):
			if collider.is_visible_in_tree():
				sweeps.append(collider._sweep())
	return sweeps
