extends "../comparison.gd"
# What a MyriadInstance3D has in common with a MeshInstance3D.


func check_properties() -> void:
	await show_model("rings")
	await prepare(func(s: Studio) -> void: s.sun.shadow_enabled = true)
	await change("moved", func(s: Studio) -> void:
		s.stand.transform = Transform3D(Basis(Vector3.UP, 0.7).scaled(Vector3(1.1, 0.9, 1)), Vector3(0.3, 0, 0)))
	await change("no size", func(s: Studio) -> void: s.stand.scale = Vector3.ZERO)
	await change("mirrored", func(s: Studio) -> void: s.stand.basis = Basis.from_scale(Vector3(-1, 1, 1)))
	await change("hidden", func(s: Studio) -> void: s.stand.visible = false)
	await change("shown", func(s: Studio) -> void:
		s.stand.visible = true
		s.stand.transform = Transform3D())
	await change("casts none", func(s: Studio) -> void: s.set_on_model(&"cast_shadow", 0))
	await change("only casts", func(s: Studio) -> void: s.set_on_model(&"cast_shadow", 3))
	await change("in a layer", func(s: Studio) -> void:
		s.set_on_model(&"cast_shadow", 1)
		s.set_on_model(&"layers", 4))
	await change("layer masked", func(s: Studio) -> void: s.camera.cull_mask = 3)
	await change("in range", func(s: Studio) -> void:
		s.camera.cull_mask = 5
		s.set_on_model(&"visibility_range_end", 20.0))
	await change("out of range", func(s: Studio) -> void: s.set_on_model(&"visibility_range_end", 2.0))
	await change("back in the tree", func(s: Studio) -> void:
		s.stand.remove_child(s.model)
		s.set_on_model(&"visibility_range_end", 0.0)
		s.stand.add_child(s.model))


# A large error on screen spoils the picture, and a bias as large mends it.
func check_detail() -> void:
	await show_model("rings")
	ours.mesh_lod_threshold *= 128
	await Pictures.settle()
	var spoiled := Pictures.count_differences(ours.get_texture().get_image(), last)
	ours.set_on_model(&"lod_bias", 128.0)
	await Pictures.settle()
	judge("biased", ours.get_texture().get_image(), last, spoiled)
	ours.mesh_lod_threshold /= 128
	ours.set_on_model(&"lod_bias", 1.0)


# Godot measures to the middle of the bounds, and its margins hold a change back.
func check_visibility_range() -> void:
	await show_mesh("rings", 0)
	var middle: Vector3 = ours.model.get_aabb().get_center()
	var distance := middle.distance_to(ours.camera.position)
	await prepare(func(s: Studio) -> void: s.sun.shadow_enabled = true)
	await change("too near", func(s: Studio) -> void: s.model.set(&"visibility_range_begin", distance * 1.02))
	await change("far enough", func(s: Studio) -> void: s.model.set(&"visibility_range_begin", distance * 0.98))
	await change("too far", func(s: Studio) -> void: s.model.set(&"visibility_range_end", distance * 0.99))
	var hidden := last
	await prepare(func(s: Studio) -> void:
		s.model.set(&"visibility_range_begin", 0.0)
		s.model.set(&"visibility_range_end_margin", 0.5)
		s.model.set(&"visibility_range_end", distance + 0.4))
	var held_back := ours.get_texture().get_image()
	await change("past the margin", func(s: Studio) -> void: s.model.set(&"visibility_range_end", distance + 0.6))
	var changed := Pictures.count_differences(hidden, last)
	judge("within the margin", held_back, hidden, changed)
	await prepare(func(s: Studio) -> void: s.model.set(&"visibility_range_end", distance - 0.4))
	judge("back within the margin", ours.get_texture().get_image(), last, changed)


func check_bounds() -> void:
	await show_mesh("rings", 0)
	var found: AABB = ours.model.get_aabb()
	var truth: AABB = theirs.model.get_aabb()
	report.expect(found.grow(0.001).encloses(truth) and truth.grow(0.05).encloses(found), "its bounds: %s" % found)


func check_other_models() -> void:
	for model: String in ["CesiumMan", "CommonTree_1"]:
		if ResourceLoader.exists("res://models/%s.glb" % model):
			await prepare(func(s: Studio) -> void:
				s.show_model(Node3D.new())
				s.sun.shadow_enabled = true)
			await show_model(model)
