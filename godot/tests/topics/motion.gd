extends "../comparison.gd"
# What TAA and FSR 2 get: jitter and velocities. An effect of the game's own reads both, and so is shown to survive.

const Spy := preload("../spy.gd")


func check_velocities() -> void:
	if not await _watch("arm", Spy.VELOCITY):
		return
	await _move("the camera moves", func(s: Studio) -> void: s.camera.position.x += 0.1)
	await _move("the node moves", func(s: Studio) -> void: s.stand.position.y += 0.06)
	await _move("a bone moves", func(s: Studio) -> void:
		var skeleton: Skeleton3D = s.model.find_children("*", "Skeleton3D", true, false)[0]
		var bone := skeleton.find_bone("Lower")
		skeleton.set_bone_pose_rotation(bone, skeleton.get_bone_pose_rotation(bone) * Quaternion(Vector3.BACK, 0.15)))
	await prepare(func(s: Studio) -> void:
		s.post.visible = true
		s.post.transform = Transform3D(Basis.from_scale(Vector3(1, 1, 0.1)), Vector3(0.3, 0.5, 1)))
	await _move("it moves behind a mesh", func(s: Studio) -> void: s.stand.position.x += 0.06)


func check_jitter() -> void:
	if not await _watch("wall", Spy.COLOR):
		return
	await _jitter("TAA", func(s: Studio) -> void: s.use_taa = true)
	await _jitter("FSR 2", func(s: Studio) -> void:
		s.use_taa = false
		s.scaling_3d_mode = Viewport.SCALING_3D_MODE_FSR2
		s.scaling_3d_scale = 0.75)


func _watch(model: String, what: int) -> bool:
	if RenderingServer.get_current_rendering_method() != "forward_plus":
		return false
	await show_nodes(model, load("res://assets/%s.glb" % model).instantiate())
	await prepare(func(s: Studio) -> void:
		var compositor := Compositor.new()
		compositor.compositor_effects = [Spy.new(what)]
		s.camera.compositor = compositor)
	return true


func _move(title: String, step: Callable) -> void:
	await Pictures.settle()
	var still := _seen_by(theirs)
	for frame in 3:
		step.call(ours)
		step.call(theirs)
		await Pictures.wait(1)
	judge(title, _seen_by(ours), _seen_by(theirs), Pictures.count_differences(still, _seen_by(theirs)))


func _jitter(title: String, enable: Callable) -> void:
	await prepare(enable)
	var wrong := 0
	var changed := 0
	for frame in 6:
		var before := _seen_by(theirs)
		await Pictures.wait(1)
		wrong += Pictures.count_differences(_seen_by(ours), _seen_by(theirs))
		changed += Pictures.count_differences(before, _seen_by(theirs))
	report.expect_alike("the jitter of " + title, wrong, changed)


static func _seen_by(studio: Studio) -> Image:
	return (studio.camera.compositor.compositor_effects[0] as Spy).read()
