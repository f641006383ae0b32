extends Node
# Compares a MyriadInstance3D with Godot's own import of the same model. The arguments are "virtual" or "ordinary", for
# what the node should be showing, and a folder for the pictures: Myriad's on the left, and Godot's on the right.

const Studio := preload("studio.gd")
const Pictures := preload("pictures.gd")
const Report := preload("report.gd")

var _expects_virtual := OS.get_cmdline_user_args()[0] == "virtual"
var _folder := OS.get_cmdline_user_args()[1]
var _ours := Studio.new()
var _theirs := Studio.new()
var _last: Image
var _report := Report.new()


func _ready() -> void:
	add_child(_ours)
	add_child(_theirs)
	await Pictures.settle()
	_last = _theirs.get_texture().get_image()

	await _show("rings")
	await _check_light()
	await _check_properties()
	await _check_detail()
	await _check_cameras()
	await _check_window()
	await _check_other_models()
	await _check_bad_files()
	_check_children()
	_report.finish(get_tree())


func _check_light() -> void:
	await _change("casts a shadow", func(s: Studio) -> void: s.sun.shadow_enabled = true)
	await _change("takes a shadow", func(s: Studio) -> void:
		s.post.visible = true
		s.post.position = s.sun.basis.z * 3)
	await _change("meets a mesh", func(s: Studio) -> void:
		s.post.transform = Transform3D(Basis.from_scale(Vector3(3, 0.8, 0.8)), Vector3(0, -0.1, 0.2)))
	await _change("lamp", func(s: Studio) -> void:
		s.post.visible = false
		s.sun.visible = false
		s.lamp.visible = true)
	await _change("lamp's shadow", func(s: Studio) -> void: s.lamp.shadow_enabled = true)
	await _change("fog", func(s: Studio) -> void:
		s.environment.fog_enabled = true
		s.environment.fog_density = 0.15)
	await _change("tone mapping", func(s: Studio) -> void:
		s.environment.fog_enabled = false
		s.environment.tonemap_mode = Environment.TONE_MAPPER_ACES
		s.lamp.visible = false
		s.sun.visible = true)


func _check_properties() -> void:
	await _change("moved", func(s: Studio) -> void:
		s.stand.transform = Transform3D(Basis(Vector3.UP, 0.7).scaled(Vector3(1.1, 0.9, 1)), Vector3(0.3, 0, 0)))
	await _change("no size", func(s: Studio) -> void: s.stand.scale = Vector3.ZERO)
	await _change("mirrored", func(s: Studio) -> void: s.stand.basis = Basis.from_scale(Vector3(-1, 1, 1)))
	await _change("hidden", func(s: Studio) -> void: s.stand.visible = false)
	await _change("shown", func(s: Studio) -> void:
		s.stand.visible = true
		s.stand.transform = Transform3D())
	await _change("casts none", func(s: Studio) -> void: s.set_on_model(&"cast_shadow", 0))
	await _change("only casts", func(s: Studio) -> void: s.set_on_model(&"cast_shadow", 3))
	await _change("in a layer", func(s: Studio) -> void:
		s.set_on_model(&"cast_shadow", 1)
		s.set_on_model(&"layers", 4))
	await _change("layer masked", func(s: Studio) -> void: s.camera.cull_mask = 3)
	await _change("in range", func(s: Studio) -> void:
		s.camera.cull_mask = 5
		s.set_on_model(&"visibility_range_end", 20.0))
	await _change("out of range", func(s: Studio) -> void: s.set_on_model(&"visibility_range_end", 2.0))
	await _change("back in the tree", func(s: Studio) -> void:
		s.stand.remove_child(s.model)
		s.set_on_model(&"visibility_range_end", 0.0)
		s.stand.add_child(s.model))


# A large error on screen spoils the picture, and a bias as large mends it.
func _check_detail() -> void:
	_ours.mesh_lod_threshold *= 128
	await Pictures.settle()
	var spoiled := Pictures.count_differences(_ours.get_texture().get_image(), _last)
	_ours.set_on_model(&"lod_bias", 128.0)
	await Pictures.settle()
	_judge("biased", _ours.get_texture().get_image(), _last, spoiled)
	_ours.mesh_lod_threshold /= 128
	_ours.set_on_model(&"lod_bias", 1.0)


func _check_cameras() -> void:
	await _change("orthogonal", func(s: Studio) -> void: s.camera.set_orthogonal(3.0, 0.1, 12.0))
	await _change("off centre", func(s: Studio) -> void: s.camera.set_frustum(0.1, Vector2(0.02, 0.01), 0.1, 50.0))
	await _change("scaled", func(s: Studio) -> void:
		s.camera.set_perspective(45.0, 0.1, 50.0)
		s.scaling_3d_scale = 0.77)
	await _change("overridden 2D", func(s: Studio) -> void:
		s.scaling_3d_scale = 1
		s.size_2d_override = Vector2i(50, 90)
		s.camera.keep_aspect = Camera3D.KEEP_WIDTH)


# The window and a viewport show one world from two places.
func _check_window() -> void:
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
	for studio: Studio in [_theirs, _theirs, _ours]:
		_theirs.stand.visible = not pictures.is_empty()
		window.world_3d = studio.world_3d
		camera.make_current()
		await Pictures.settle()
		pictures.append(window.get_texture().get_image())
	_judge("window", pictures[2], pictures[1], Pictures.count_differences(pictures[0], pictures[1]))
	await _change("beside the window", func(s: Studio) -> void: s.camera.position.x += 0.5)
	camera.free()
	window.world_3d = own_world


func _check_other_models() -> void:
	for file in ResourceLoader.list_directory("res://models"):
		if file.get_extension() == "glb" and file != "rings.glb":
			await _change("before " + file.get_basename(), func(s: Studio) -> void: s.model.visible = false)
			await _show(file.get_basename())


func _check_bad_files() -> void:
	for file: String in ["empty", "truncated", "text", "bad_pages"]:
		var node := MyriadInstance3D.new()
		node.asset = load("res://bad/%s.myr" % file)
		_ours.add_child(node)
		await Pictures.settle()
		_report.expect(file + ".myr" in node.get_error(), "%s.myr is an error on its node: %s" % [file, node.get_error()])
		node.free()


func _check_children() -> void:
	var output := []
	OS.execute("env", [], output)
	_report.expect("PATH=" in output[0] and "myriad_layer" not in output[0] and "VK_LAYER_MYRIAD" not in output[0],
			"a child does not inherit the layer")


func _show(model: String) -> void:
	var node := MyriadInstance3D.new()
	node.asset = load("res://models/%s.myr" % model)
	_ours.show_model(node)
	_theirs.show_model(load("res://models/%s.glb" % model).instantiate())
	var bounds := AABB()
	for mesh: MeshInstance3D in _theirs.model.find_children("*", "MeshInstance3D"):
		bounds = bounds.merge(mesh.global_transform * mesh.get_aabb())
	var fit := Transform3D().translated(-bounds.get_center()).scaled(Vector3.ONE * 3 / bounds.get_longest_axis_size())
	await _change(model, func(s: Studio) -> void: s.model.transform = fit)
	_report.expect(node.is_virtual() == _expects_virtual and node.get_error().is_empty(), "the node shows the right kind")


func _change(title: String, change: Callable) -> void:
	change.call(_ours)
	change.call(_theirs)
	await Pictures.settle()
	var theirs := _theirs.get_texture().get_image()
	_judge(title, _ours.get_texture().get_image(), theirs, Pictures.count_differences(_last, theirs))
	_last = theirs


func _judge(title: String, ours: Image, theirs: Image, changed: int) -> void:
	Pictures.side_by_side(ours, theirs).save_png(_folder.path_join(title.validate_filename() + ".png"))
	_report.expect_alike(title, Pictures.count_differences(ours, theirs), changed)
