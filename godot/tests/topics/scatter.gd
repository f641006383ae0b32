extends "../comparison.gd"
# A MyriadMultiInstance3D beside as many of Godot's scenes.


func check_scatter() -> void:
	var scatter := MyriadMultiInstance3D.new()
	scatter.asset = load("res://assets/rings.myr")
	ours.show_model(scatter)
	theirs.show_model(Node3D.new())
	await prepare(func(s: Studio) -> void: s.sun.shadow_enabled = true)
	await change("scattered", func(_s: Studio) -> void:
		for i in 4:
			var basis := Basis(Vector3.UP, i).scaled(Vector3(-0.5 if i == 1 else 0.5, 0.5, 0.5))
			_place(i, Transform3D(basis, Vector3(i % 2 * 2 - 1, -0.4, 0.7 - floorf(i / 2.0) * 2))))
	report.expect(scatter.is_virtual() == expects_virtual, "the node shows the right kind")
	await change("one moved", func(_s: Studio) -> void: _place(0, Transform3D(Basis().scaled(Vector3.ONE * 0.7))))
	await change("one mirrored",
			func(_s: Studio) -> void: _place(0, Transform3D(Basis().scaled(Vector3(-0.7, 0.7, 0.7)))))
	await change("all moved", func(s: Studio) -> void: s.stand.rotation.y = 0.8)

	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = BoxMesh.new()
	multimesh.instance_count = 1
	var tilted := Transform3D(Basis.from_euler(Vector3(0.3, 0.5, 0.2)), Vector3(0.1, 0.2, 0.3))
	multimesh.set_instance_transform(0, tilted)
	scatter.buffer = multimesh.buffer
	report.expect(scatter.get_instance_transform(0).is_equal_approx(tilted), "its buffer is a MultiMesh's")
	for child in theirs.model.get_children():
		child.set(&"transform", tilted)
		child.set(&"visible", child.get_index() == 0)
	await change("from a buffer", func(_s: Studio) -> void: pass)

	var saved := PackedScene.new()
	saved.pack(scatter)
	var restored: MyriadMultiInstance3D = saved.instantiate()
	report.expect(restored.buffer == scatter.buffer, "a scene keeps its instances")
	restored.free()


func _place(index: int, placement: Transform3D) -> void:
	var scatter: MyriadMultiInstance3D = ours.model
	if index == scatter.instance_count:
		scatter.instance_count += 1
	scatter.set_instance_transform(index, placement)
	while index >= theirs.model.get_child_count():
		theirs.model.add_child(load("res://models/rings.glb").instantiate())
	theirs.model.get_child(index).set(&"transform", placement)
