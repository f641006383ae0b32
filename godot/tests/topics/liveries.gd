extends "../comparison.gd"
# A livery beside Godot's own materials and decals.


func check_zones() -> void:
	await show_model("arm")
	var zone := MyriadLiveryZone.new()
	zone.material = "Skin"
	zone.color = Color.CRIMSON
	var livery := MyriadLivery.new()
	livery.zones = [zone]
	var material := StandardMaterial3D.new()
	material.albedo_color = zone.color
	material.roughness = zone.roughness
	ours.model.set(&"livery", livery)
	theirs.model.find_child("Tube").set(&"material_override", material)
	await change("painted", func(_s: Studio) -> void: pass)
	zone.color = Color.ROYAL_BLUE
	material.albedo_color = zone.color
	await change("a zone is edited", func(_s: Studio) -> void: pass)
	zone.finish = MyriadLiveryLayer.Finish.BRUSHED
	material.metallic = 1
	await change("brushed", func(_s: Studio) -> void: pass)
	zone.finish = MyriadLiveryLayer.Finish.GLOW
	material.metallic = 0
	material.emission_enabled = true
	material.emission = (zone.color.srgb_to_linear() * zone.glow).linear_to_srgb()
	await change("glowing", func(_s: Studio) -> void: pass)
	ours.model.set(&"livery", null)
	theirs.model.find_child("Tube").set(&"material_override", null)
	await change("stripped", func(_s: Studio) -> void: pass)


func check_painted_scatter() -> void:
	var scatter := MyriadMultiInstance3D.new()
	scatter.asset = load("res://assets/window.glb")
	scatter.instance_count = 1
	await show_nodes("window", scatter)
	var zone := MyriadLiveryZone.new()
	zone.color = Color.CRIMSON
	scatter.livery = MyriadLivery.new()
	scatter.livery.zones = [zone]
	var material := StandardMaterial3D.new()
	material.albedo_color = zone.color
	material.roughness = zone.roughness
	theirs.set_on_model(&"material_override", material)
	await change("a painted scatter", func(_s: Studio) -> void: pass)


func check_decal() -> void:
	if not expects_virtual:
		return
	await show_model("wall")
	var image := Image.create_empty(32, 32, false, Image.FORMAT_RGB8)
	image.fill(Color.YELLOW)
	image.fill_rect(Rect2i(0, 0, 16, 16), Color.BLUE)
	var decal := MyriadLiveryDecal.new()
	decal.texture = ImageTexture.create_from_image(image)
	decal.position = Vector3(0.2, 0.1, 0.2)
	decal.size = Vector2(2, 1.4)
	decal.depth = 0.1
	decal.roughness = 1
	var livery := MyriadLivery.new()
	livery.decals = [decal]
	ours.model.set(&"livery", livery)
	var projector := Decal.new()
	projector.texture_albedo = decal.texture
	projector.transform = Transform3D(Basis(Vector3.RIGHT, PI / 2), decal.position)
	projector.size = Vector3(decal.size.x, decal.depth, decal.size.y)
	theirs.model.add_child(projector)
	await change("decal", func(_s: Studio) -> void: pass)

	# Godot has nothing like these.
	var zone := MyriadLiveryZone.new()
	var edits: Dictionary[String, Callable] = {
		"a built-in shape": func() -> void:
			decal.texture = null
			decal.shape = "42",
		"a decal that glows": func() -> void:
			decal.shape = "circle"
			decal.color = Color.CYAN
			decal.finish = MyriadLiveryLayer.Finish.GLOW,
		"a zone that is appended": func() -> void:
			livery.zones.append(zone)
			livery.emit_changed(),
		"a pattern": func() -> void:
			zone.pattern = MyriadLiveryZone.Pattern.CHECKS
			zone.pattern_size = 0.3,
	}
	for edit in edits:
		var before := ours.get_texture().get_image()
		edits[edit].call()
		await Pictures.settle()
		report.expect(Pictures.count_differences(before, ours.get_texture().get_image()) > 500, edit + " shows")
