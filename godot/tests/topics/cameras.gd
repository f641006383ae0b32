extends "../comparison.gd"
# Lenses, sizes and several views of one world.


func check_cameras() -> void:
	await show_model("rings")
	await change("orthogonal", func(s: Studio) -> void: s.camera.set_orthogonal(3.0, 0.1, 12.0))
	await change("off centre", func(s: Studio) -> void: s.camera.set_frustum(0.1, Vector2(0.02, 0.01), 0.1, 50.0))
	await change("scaled", func(s: Studio) -> void:
		s.camera.set_perspective(45.0, 0.1, 50.0)
		s.scaling_3d_scale = 0.77)
	await change("overridden 2D", func(s: Studio) -> void:
		s.scaling_3d_scale = 1
		s.size_2d_override = Vector2i(50, 90)
		s.camera.keep_aspect = Camera3D.KEEP_WIDTH)


# The window and a viewport show one world from two places.
func check_window() -> void:
	await show_model("rings")
	var window := get_window()
	var own_world := window.world_3d
	window.content_scale_size = Vector2i(100, 100)
	window.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_EXPAND
	var camera := Camera3D.new()
	camera.fov = 35
	camera.transform = Transform3D(Basis(), Vector3(-3, 2, 3)).looking_at(Vector3.ZERO)
	add_child(camera)
	var pictures: Array[Image] = []
	for studio: Studio in [theirs, theirs, ours]:
		theirs.stand.visible = not pictures.is_empty()
		window.world_3d = studio.world_3d
		camera.make_current()
		await Pictures.settle()
		pictures.append(window.get_texture().get_image())
	judge("window", pictures[2], pictures[1], Pictures.count_differences(pictures[0], pictures[1]))
	await change("beside the window", func(s: Studio) -> void: s.camera.position.x += 0.5)
	camera.free()
	window.world_3d = own_world


# A range hides the model from the further of two cameras.
func check_range_for_each_camera() -> void:
	await show_model("rings")
	var pictures: Array[Image] = []
	var far := SubViewport.new()
	far.size = ours.size
	far.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	far.world_3d = ours.world_3d
	var camera := Camera3D.new()
	camera.fov = 15
	camera.position.z = 15
	far.add_child(camera)
	add_child(far)
	for state: Array in [[true, 0.0], [false, 0.0], [true, 10.0]]:
		ours.model.visible = state[0]
		ours.set_on_model(&"visibility_range_end", state[1])
		await Pictures.settle()
		pictures.append(far.get_texture().get_image())
	var changed := Pictures.count_differences(pictures[0], pictures[1])
	judge("out of the far camera's range", pictures[2], pictures[1], changed)
	judge("within the near camera's", ours.get_texture().get_image(), last, changed)
