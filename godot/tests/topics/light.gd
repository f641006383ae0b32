extends "../comparison.gd"
# Godot's lights, shadows, environment and probes.


func check_light() -> void:
	await show_model("rings")
	await change("casts a shadow", func(s: Studio) -> void: s.sun.shadow_enabled = true)
	await change("takes a shadow", func(s: Studio) -> void:
		s.post.visible = true
		s.post.position = s.sun.basis.z * 3)
	await change("meets a mesh", func(s: Studio) -> void:
		s.post.transform = Transform3D(Basis.from_scale(Vector3(3, 0.8, 0.8)), Vector3(0, -0.1, 0.2)))
	await change("lamp", func(s: Studio) -> void:
		s.post.visible = false
		s.sun.visible = false
		s.lamp.visible = true)
	await change("lamp's shadow", func(s: Studio) -> void: s.lamp.shadow_enabled = true)
	await change("fog", func(s: Studio) -> void:
		s.environment.fog_enabled = true
		s.environment.fog_density = 0.15)
	await change("tone mapping", func(s: Studio) -> void:
		s.environment.fog_enabled = false
		s.environment.tonemap_mode = Environment.TONE_MAPPER_ACES
		s.lamp.visible = false
		s.sun.visible = true)


func check_shadow_detail() -> void:
	if not expects_virtual:
		return
	await show_model("rings")
	var triangles: Array[int] = []
	for threshold: float in [1.0, 0.125]:
		await prepare(func(s: Studio) -> void:
			s.sun.shadow_enabled = true
			s.mesh_lod_threshold = threshold)
		triangles.append(
				ours.get_render_info(Viewport.RENDER_INFO_TYPE_SHADOW, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME))
	report.expect(triangles[0] > 0 and triangles[1] == triangles[0],
			"a finer picture leaves the shadows' triangles as they are: %s" % [triangles])


func check_ambient_occlusion() -> void:
	if RenderingServer.get_current_rendering_method() != "forward_plus":
		return
	await show_model("rings")
	await prepare(func(s: Studio) -> void:
		s.sun.visible = false
		s.environment.ambient_light_color = Color.WHITE)
	await change("ambient occlusion", func(s: Studio) -> void:
		s.environment.ssao_enabled = true
		s.environment.ssao_intensity = 6)


func check_light_mask() -> void:
	await show_model("rings")
	await prepare(func(s: Studio) -> void: s.set_on_model(&"layers", 2))
	await change("left out of a light", func(s: Studio) -> void: s.sun.light_cull_mask = 1)


# The only light is what the model's glowing ball casts on the floor.
func check_voxel_gi() -> void:
	if RenderingServer.get_current_rendering_method() != "forward_plus":
		return
	await show_model("rings")
	await prepare(func(s: Studio) -> void:
		s.sun.visible = false
		s.environment.ambient_light_color = Color.BLACK)
	extra_frames = 2
	await change("voxel GI", func(s: Studio) -> void:
		var voxels := VoxelGI.new()
		voxels.subdiv = VoxelGI.SUBDIV_64
		voxels.size = Vector3(8, 3, 8)
		s.add_child(voxels)
		voxels.bake(s)
		voxels.data.energy = 8)


# With the same light.
func check_sdfgi() -> void:
	if RenderingServer.get_current_rendering_method() != "forward_plus":
		return
	await show_model("rings")
	await prepare(func(s: Studio) -> void:
		s.sun.visible = false
		s.environment.ambient_light_color = Color.BLACK
		s.environment.background_color = Color.BLACK)
	extra_frames = 8
	await change("SDFGI", func(s: Studio) -> void:
		s.environment.sdfgi_cascades = 1
		s.environment.sdfgi_min_cell_size = 0.1
		s.environment.sdfgi_energy = 40
		s.environment.sdfgi_enabled = true)


# The camera sees the model only in a mirror.
func check_reflection() -> void:
	await show_model("rings")
	extra_frames = 20
	await prepare(func(s: Studio) -> void:
		var mirror := StandardMaterial3D.new()
		mirror.metallic = 1
		mirror.roughness = 0
		s.post.material_override = mirror
		s.post.transform = Transform3D(Basis.from_scale(Vector3(4, 4, 0.1)), Vector3(0, 0, 4))
		s.post.layers = 2
		s.post.visible = true
		s.camera.look_at_from_position(Vector3(0, 0, 2), Vector3(0, 0, 4))
		s.set_on_model(&"layers", 4)
		s.stand.visible = false
		var probe := ReflectionProbe.new()
		probe.name = "Probe"
		probe.position = Vector3(0, 0, 3)
		probe.cull_mask = 5
		probe.mesh_lod_threshold = 0.1
		s.add_child(probe))
	await change("reflected", func(s: Studio) -> void:
		s.stand.visible = true
		s.get_node("Probe").set(&"position", Vector3(0, 0, 3.01)))
	await change("left out of a probe", func(s: Studio) -> void: s.get_node("Probe").set(&"cull_mask", 1))
	var probe: ReflectionProbe = ours.get_node("Probe")
	ours.model.free()
	report.expect(probe.cull_mask == 1, "the probe gets its own mask back")
