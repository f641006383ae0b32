extends "../comparison.gd"
# Wind and colliders. The camera looks along the sun's light, so a plant hides its own shadow unless the two have
# parted.

var _trees := MyriadMultiInstance3D.new()
var _still: Image


func check_wind() -> void:
	if not await _plant_trees():
		return
	var wind := MyriadWind3D.new()
	wind.speed = 30
	wind.rotation.y = -PI / 2
	ours.add_child(wind)
	for moment in 2:
		await Pictures.wait(10)
		_judge_shadows("in the wind %d" % moment)
	var hits := await Myriad.cast_rays(ours.world_3d, [Vector3(-1.5, 2.7, 5), Vector3(-4, 2.4, 0)],
			[Vector3(-1.5, 2.7, -5), Vector3(0, 2.4, 0)])
	report.expect(hits[0].is_empty() and (hits[1].is_empty() or hits[1].position.x > -1.5), "the top leans downwind")
	wind.free()
	await _rest()
	report.expect(Pictures.count_differences(_still, ours.get_texture().get_image()) < 20,
			"without wind they stand again")


func check_collider() -> void:
	if not await _plant_trees():
		return
	var heard := []
	_trees.plant_broke.connect(func(instance: int, _point: Vector3, by: MyriadCollider3D) -> void:
		heard.append([instance, by]))
	var collider := MyriadCollider3D.new()
	collider.broke_plant.connect(func(node: MyriadGeometry3D, instance: int, _point: Vector3) -> void:
		heard.append([node, instance]))
	collider.radius = 0.3
	collider.force = 500 # A tree of 3 m takes 1,800.
	ours.add_child(collider)
	for x: float in [0.0, 3.0]:
		collider.position = Vector3(x, 1, 0)
		await Pictures.wait(5)
	report.expect(heard.is_empty(), "a weak collider breaks nothing")
	collider.force = 5000
	collider.position.x = 0.0
	await Pictures.wait(8)
	report.expect(heard == [[1, collider], [_trees, 1]],
			"a strong one breaks the tree that it passes through: %s" % [heard])
	_judge_shadows("falling")
	collider.free()
	await _rest()
	_judge_shadows("fallen")

	heard.clear()
	Myriad.blast_plants(Vector3(-2, 1, 0), 2.0, 50_000.0)
	await _rest()
	report.expect(heard == [[0, null]], "a blast breaks the other: %s" % [heard])
	_trees.mend_plants()
	await _rest()
	report.expect(Pictures.count_differences(_still, ours.get_texture().get_image()) < 20, "they are mended")


func _plant_trees() -> bool:
	ours.show_model(_trees)
	if not expects_virtual:
		return false
	_trees.asset = load("res://assets/tree.glb")
	_trees.instance_count = 2
	_trees.set_instance_transform(0, Transform3D(Basis(), Vector3(-1.5, 0, 0)))
	_trees.set_instance_transform(1, Transform3D(Basis(Vector3.UP, 2.0), Vector3(1.5, 0, 0)))
	ours.ground.transform = Transform3D().scaled(Vector3.ONE * 20)
	ours.sun.rotation_degrees = Vector3(-35, 0, 0)
	ours.sun.shadow_enabled = true
	ours.sun.directional_shadow_max_distance = 12
	ours.camera.set_orthogonal(5.0, 0.1, 12.0)
	ours.camera.transform = Transform3D(ours.sun.basis, Vector3.UP + ours.sun.basis.z * 5)
	await Pictures.settle()
	_still = ours.get_texture().get_image()
	return true


func _rest() -> void:
	Engine.time_scale = 30
	await Pictures.wait(14)
	Engine.time_scale = 1
	await Pictures.settle()


func _judge_shadows(title: String) -> void:
	var picture := ours.get_texture().get_image()
	save(title, picture, _still)
	var shaded := 0
	for y in picture.get_height():
		for x in picture.get_width():
			var color := picture.get_pixel(x, y)
			shaded += int(color.s < 0.1 and color.v < 0.45)
	# A shadow that stood still would show in half of the pixels that changed.
	report.expect_alike(title, 2 * shaded, Pictures.count_differences(_still, picture))
