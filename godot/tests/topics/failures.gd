extends "../comparison.gd"
# What is missing, corrupt or too large is an error on its node.


func check_bad_files() -> void:
	for file: String in ["empty.myr", "truncated.myr", "text.myr", "bad_pages.myr", "missing.myr", "text.ply"]:
		var node := _add(load("res://bad/" + file))
		await Pictures.settle()
		report.expect(file in node.get_error(), "%s is an error on its node: %s" % [file, node.get_error()])
		node.free()


func check_bad_properties() -> void:
	var wrong: Dictionary[StringName, Variant] = {
		&"mesh": "Nothing",
		&"piece": 77,
		&"skeleton": ^"Nowhere",
		&"variant": "Unknown",
	}
	for property in wrong:
		var node := _add(load("res://assets/rings.myr"))
		node.set(property, wrong[property])
		report.expect(str(wrong[property]) in node.get_error(),
				"a wrong %s is an error: %s" % [property, node.get_error()])
		node.free()


# The budget of this project has room for 16,384 instances.
func check_too_many_instances() -> void:
	if not expects_virtual:
		return
	var scatter := MyriadMultiInstance3D.new()
	scatter.name = "Faulty"
	scatter.asset = load("res://assets/wall.glb")
	scatter.instance_count = 20_000
	for i in range(1, scatter.instance_count):
		scatter.set_instance_transform(i, Transform3D(Basis(), Vector3(i, 0, 100)))
	ours.show_model(scatter)
	theirs.show_model(load("res://models/wall.glb").instantiate())
	await change("too many instances", func(_s: Studio) -> void: pass)
	report.expect(not scatter.is_virtual() and "rendering/myriad" in scatter.get_error(), scatter.get_error())


func check_children() -> void:
	var output := []
	OS.execute("env", [], output)
	report.expect("PATH=" in output[0] and "myriad_layer" not in output[0] and "VK_LAYER_MYRIAD" not in output[0],
			"a child does not inherit the layer")


func _add(asset: MyriadAsset) -> MyriadInstance3D:
	var node := MyriadInstance3D.new()
	node.name = "Faulty"
	node.asset = asset
	ours.add_child(node)
	return node
