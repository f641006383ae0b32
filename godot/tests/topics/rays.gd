extends "../comparison.gd"
# Rays and collision shapes, beside rays through the triangles that Godot imports.

const RAYS_A_SIDE := 12
const MAX_GRAZING := 4 # Rays at the outline, which may hit one surface and miss the other.

var _from := PackedVector3Array()
var _to := PackedVector3Array()
var _truth: Array[Dictionary] = []


func check_rays() -> void:
	await _aim()
	var hits := await Myriad.cast_rays(ours.world_3d, _from, _to)
	_compare("rays", hits, 0.002 if expects_virtual else 0.01)
	var ray := _truth.find_custom(func(hit: Dictionary) -> bool: return not hit.is_empty())
	report.expect(hits[ray].get("node") == ours.model and hits[ray].normal.dot(_truth[ray].normal) > 0.9,
			"a hit has its node and normal")

	var model: MyriadInstance3D = ours.model
	model.layers = 2
	for range_end: float in [0.0, 0.1]:
		model.visibility_range_end = range_end
		report.expect(await _hits(ray, ours.world_3d, 2), "a ray hits its layers, at any range")
		report.expect(not await _hits(ray, ours.world_3d, 5), "a ray passes through other layers")
	report.expect(not await _hits(ray, ours.world_3d, 2, model), "a ray passes through what it excludes")
	report.expect(not await _hits(ray, theirs.world_3d, 2), "a ray hits nothing of another world")
	RenderingServer.render_loop_enabled = false
	report.expect(await _hits(ray, ours.world_3d, 2), "a ray is answered while Godot draws nothing")
	RenderingServer.render_loop_enabled = true


func check_what_is_hit() -> void:
	var scatter := MyriadMultiInstance3D.new()
	scatter.asset = load("res://assets/wall.glb")
	scatter.instance_count = 3
	scatter.set_instance_transform(2, Transform3D(Basis(), Vector3(50, 0, 0)))
	ours.show_model(scatter)
	var hit := await Myriad.cast_ray(ours.world_3d, Vector3(50, 0.5, 5), Vector3(50, 0.5, -5))
	report.expect(hit.get("instance") == 2 and hit.material == "Brick",
			"a hit off screen names its instance and material")
	if not expects_virtual:
		return
	ours.show_model(load("res://assets/arm.glb").instantiate())
	var skeleton: Skeleton3D = ours.model.get_node("Skeleton3D")
	skeleton.set_bone_pose_rotation(skeleton.find_bone("Lower"), Quaternion(Vector3.BACK, PI / 2))
	hit = await Myriad.cast_ray(ours.world_3d, Vector3(-0.7, 0, 5), Vector3(-0.7, 0, -5))
	report.expect(hit.get("bone") == skeleton.find_bone("Lower"), "a ray hits the posed skin, and names the bone")


func check_shapes() -> void:
	await _aim()
	var model: MyriadInstance3D = ours.model
	var holder := CollisionShape3D.new()
	var body := StaticBody3D.new()
	body.add_child(holder)
	model.add_child(body)
	var counts: Array[int] = []
	for max_error: float in [0.002, 0.02]:
		holder.shape = model.create_trimesh_shape(max_error)
		counts.append(holder.shape.get_faces().size())
		_compare("a shape within %s" % max_error, await _cast_at_bodies(), 1.5 * max_error)
	report.expect(counts[1] * 4 < counts[0], "a coarser shape has fewer triangles: %s" % [counts])
	holder.shape = model.create_convex_shape(0.02)
	await _cast_at_bodies()
	var through_hole := PhysicsRayQueryParameters3D.create(Vector3.UP * 5, Vector3.DOWN * 5)
	report.expect(not ours.world_3d.direct_space_state.intersect_ray(through_hole).is_empty(), "a hull fills the ring")


func _aim() -> void:
	await show_mesh("rings", 0)
	var triangles := TriangleMesh.new()
	triangles.create_from_faces((theirs.model as MeshInstance3D).mesh.get_faces())
	for x in RAYS_A_SIDE:
		for z in RAYS_A_SIDE:
			_from.append(Vector3(0.3, 4, 0.5))
			_to.append(Vector3(x + 0.5, 0, z + 0.5) * 3.0 / RAYS_A_SIDE - Vector3(1.6, 1, 1.6))
			_truth.append(triangles.intersect_segment(_from[-1], _to[-1]))


func _hits(ray: int, world: World3D, layers: int, exclude: MyriadGeometry3D = null) -> bool:
	var hit := await Myriad.cast_ray(world, _from[ray], _to[ray], layers, exclude)
	return not hit.is_empty()


func _cast_at_bodies() -> Array[Dictionary]:
	for frame in 2:
		await get_tree().physics_frame
	var hits: Array[Dictionary] = []
	for ray in _from.size():
		hits.append(ours.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(_from[ray],
				_to[ray])))
	return hits


# The tolerance is along the true normal.
func _compare(title: String, hits: Array[Dictionary], tolerance: float) -> void:
	var wrong := 0
	var true_hits := 0
	for ray in hits.size():
		true_hits += int(not _truth[ray].is_empty())
		if hits[ray] and _truth[ray]:
			wrong += int(absf((hits[ray].position - _truth[ray].position).dot(_truth[ray].normal)) > tolerance)
		else:
			wrong += int(hits[ray].is_empty() != _truth[ray].is_empty())
	report.expect(wrong <= MAX_GRAZING and true_hits > 10 * MAX_GRAZING,
			"%s: %d wrong, of %d hits" % [title, wrong, true_hits])
