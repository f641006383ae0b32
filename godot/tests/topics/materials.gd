extends "../comparison.gd"
# Variants, glass and lobes, beside materials that are made here: Godot imports none of those.


func check_variants() -> void:
	await show_model("window")
	var red := StandardMaterial3D.new()
	red.albedo_color = Color.RED
	await _show_variant("red", red)
	var hit := await Myriad.cast_ray(ours.find_world_3d(), ours.camera.position, Vector3.ZERO)
	report.expect(hit.get("material") == "Red", "a ray names the variant's material")

	var mist := StandardMaterial3D.new()
	mist.albedo_color = Color(Color.GREEN, 0.5)
	mist.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	await _show_variant("misty", mist)
	await _show_variant("", null)

	var pane: MeshInstance3D = theirs.model.find_children("*", "MeshInstance3D")[0]
	var lit: StandardMaterial3D = pane.mesh.surface_get_material(0).duplicate()
	var wide := lit.albedo_texture.get_image().get_region(Rect2i(0, 0, 32, 32))
	lit.roughness = 1
	lit.emission_enabled = true
	lit.emission = Color.GREEN
	lit.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY
	wide.resize(64, 64, Image.INTERPOLATE_NEAREST)
	lit.emission_texture = ImageTexture.create_from_image(wide)
	await _show_variant("lit", lit)


# A thin pane multiplies what is behind it, and lets the sun through.
func check_glass() -> void:
	await show_model("window")
	await prepare(func(s: Studio) -> void:
		s.sun.shadow_enabled = true
		s.post.visible = true
		s.post.position = Vector3(0, 0, -1))
	await _show_variant("glazed", _make_filter(Color(1.0, 0.6, 0.13)))
	await prepare(func(s: Studio) -> void: s.stand.visible = false)
	await change("glass that casts no shadow", func(s: Studio) -> void:
		s.stand.visible = true
		s.set_on_model(&"cast_shadow", GeometryInstance3D.SHADOW_CASTING_SETTING_OFF))

	await _show_variant("clear", _make_filter(Color.WHITE))
	var smoke := StandardMaterial3D.new()
	smoke.albedo_color = Color(Color.BLACK, 0.8)
	smoke.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	await change("what is blended shows through glass", func(s: Studio) -> void: s.post.material_override = smoke)


func check_lobes() -> void:
	var node := MyriadInstance3D.new()
	node.asset = load("res://assets/window.glb")
	node.variant = "coated"
	ours.show_model(node)
	report.expect(node.get_error().is_empty(), "the variant exists")
	var material: StandardMaterial3D = node.get_meshes()[1].surface_get_material(0)
	report.expect(material.clearcoat_enabled and is_equal_approx(material.clearcoat, 0.75), "a stand-in has its coat")
	report.expect(material.anisotropy_enabled and is_equal_approx(material.anisotropy, 0.5), "and its grain")
	# An index of 2 mirrors a ninth.
	report.expect(is_equal_approx(0.16 * material.metallic_specular ** 2, 1.0 / 9.0), "and its index of refraction")


static func _make_filter(linear: Color) -> Material:
	# Mobile halves what every shader gives, and so also what it multiplies by.
	var gain := 2.0 if RenderingServer.get_current_rendering_method() == "mobile" else 1.0
	var filter := StandardMaterial3D.new()
	filter.albedo_color = Color(linear * gain, 1.0).linear_to_srgb()
	filter.blend_mode = BaseMaterial3D.BLEND_MODE_MUL
	filter.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return filter


func _show_variant(variant: String, like: Material) -> void:
	ours.set_on_model(&"variant", variant)
	theirs.set_on_model(&"material_override", like)
	await change("the variant '%s'" % variant, func(_s: Studio) -> void: pass)
