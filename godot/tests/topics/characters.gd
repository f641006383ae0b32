extends "../comparison.gd"
# Skeletons, clips, morph targets and parts, with their shadows.


# The asset's own skeleton and clips, beside those that Godot imports.
func check_clips() -> void:
	var clips: Dictionary[String, String] = {"arm": "bend", "CesiumMan": "", "RobotExpressive": "Dance"}
	for model in clips:
		if not ResourceLoader.exists("res://models/%s.glb" % model):
			continue
		await prepare(func(s: Studio) -> void:
			s.show_model(Node3D.new())
			s.sun.shadow_enabled = true)
		await show_nodes(model, load("res://assets/%s.glb" % model).instantiate())
		await change(model + " in a clip", func(s: Studio) -> void:
			var player: AnimationPlayer = s.model.get_node("AnimationPlayer")
			player.play(clips[model] if clips[model] else player.get_animation_list()[0])
			player.seek(0.8, true)
			player.pause())


# Godot's importer leaves out the slopes of a rotation, so this is checked by glTF's formula.
func check_cubic_track() -> void:
	var clip := (load("res://assets/arm.glb") as MyriadAsset).create_animation_library().get_animation(&"swing")
	var half_way := Quaternion(0, 0, 0.6 / 2 + (1 + 2) / 8.0, (1 + 0.8) / 2).normalized()
	report.expect(clip.rotation_track_interpolate(0, 0.5).angle_to(half_way) < 0.002, "a cubic track has its slopes")


# A skeleton that Godot has imported, below a node that turns it, and with a modifier that only lasts for its update.
func check_godots_skeleton() -> void:
	for model: String in ["arm", "CesiumMan"]:
		if not ResourceLoader.exists("res://models/%s.glb" % model):
			continue
		await prepare(func(s: Studio) -> void:
			s.show_model(Node3D.new())
			s.sun.shadow_enabled = true)
		await show_nodes(model, _replace_meshes(model))
		await change(model + " looks at a target", func(s: Studio) -> void:
			var skeleton := _skeleton_of(s.model)
			var look := LookAtModifier3D.new()
			skeleton.add_child(look)
			look.bone = maxi(skeleton.find_bone("Lower"), 0)
			look.forward_axis = SkeletonModifier3D.BONE_AXIS_PLUS_Y
			look.primary_rotation_axis = Vector3.AXIS_Z
			look.target_node = look.get_path_to(s.lamp))


func check_morph_target() -> void:
	await prepare(func(s: Studio) -> void: s.sun.shadow_enabled = true)
	await show_nodes("arm", _replace_meshes("arm"))
	await change("morphed", func(s: Studio) -> void:
		if s == ours:
			s.model.find_child("Model", true, false).set(&"blend_shapes/0", 0.8)
		else:
			s.model.find_child("Tube").set(&"blend_shapes/swell", 0.8))


# No frame may show neither part.
func check_swap() -> void:
	var empty := last
	await show_model("wall")
	var least := Pictures.count_differences(empty, last)
	ours.model.set(&"asset", ResourceLoader.load("res://assets/rings.myr", "", ResourceLoader.CACHE_MODE_IGNORE))
	for frame in 12:
		await RenderingServer.frame_post_draw
		least = mini(least, Pictures.count_differences(empty, ours.get_texture().get_image()))
	report.expect(least > 1000, "each frame of a swap shows a part: at least %d pixels" % least)
	var fit := theirs.model.transform
	theirs.show_model(load("res://models/rings.glb").instantiate())
	await change("swapped", func(s: Studio) -> void: s.model.transform = fit)


func check_misfit() -> void:
	var skeleton := Skeleton3D.new()
	skeleton.add_bone("Upper")
	var node := MyriadInstance3D.new()
	node.name = "Faulty"
	node.asset = load("res://assets/arm.glb")
	node.skeleton = ^".."
	skeleton.add_child(node)
	await show_nodes("arm", skeleton)
	report.expect('"Lower"' in node.get_error(), "a part that does not fit shows at rest: " + node.get_error())


# Godot's import of the model, with a Myriad node in place of its meshes.
func _replace_meshes(model: String) -> Node3D:
	var scene: Node3D = load("res://models/%s.glb" % model).instantiate()
	for mesh in scene.find_children("*", "MeshInstance3D"):
		mesh.free()
	var node := MyriadInstance3D.new()
	node.name = "Model"
	node.asset = load("res://assets/%s.glb" % model)
	node.skeleton = ^".."
	_skeleton_of(scene).add_child(node)
	return scene


static func _skeleton_of(scene: Node) -> Skeleton3D:
	return scene.find_children("*", "Skeleton3D")[0]
