extends Node
# What a topic's checks stand on: two studios, of which one shows Myriad's nodes and the other Godot's own import of the
# same model. Each method that starts with check_ gets a fresh pair. Saved pictures have Myriad's on the left.

const Pictures := preload("pictures.gd")
const Report := preload("report.gd")
const Studio := preload("studio.gd")

var ours := Studio.new()
var theirs := Studio.new()
var last: Image # Godot's latest picture.
var extra_frames := 0 # For what takes Godot some frames.
var report: Report
var expects_virtual: bool

var _folder: String


func run(check: StringName, to: Report, is_virtual: bool, folder: String) -> void:
	report = to
	expects_virtual = is_virtual
	_folder = folder
	add_child(ours)
	add_child(theirs)
	await prepare(func(_s: Studio) -> void: pass)
	await call(check)


# Does the same to both studios.
func prepare(action: Callable) -> void:
	action.call(ours)
	action.call(theirs)
	await Pictures.wait(extra_frames)
	await Pictures.settle()
	last = theirs.get_texture().get_image()


# The same, and then the two pictures must differ in far fewer pixels than it changed.
func change(title: String, action: Callable) -> void:
	var before := last
	await prepare(action)
	judge(title, ours.get_texture().get_image(), last, Pictures.count_differences(before, last))


func judge(title: String, our_picture: Image, their_picture: Image, changed: int) -> void:
	save(title, our_picture, their_picture)
	report.expect_alike(title, Pictures.count_differences(our_picture, their_picture), changed)


func save(title: String, left: Image, right: Image) -> void:
	Pictures.side_by_side(left, right).save_png(_folder.path_join(title.validate_filename() + ".png"))


func show_model(model: String) -> void:
	var node := MyriadInstance3D.new()
	node.asset = load("res://assets/%s.%s" % [model, "myr" if model == "rings" else "glb"])
	await show_nodes(model, node)
	report.expect(node.is_virtual() == expects_virtual and node.get_error().is_empty(), "the node shows the right kind")


# Beside Godot's import of the model, at a size that fills the picture.
func show_nodes(model: String, nodes: Node3D) -> void:
	ours.show_model(nodes)
	theirs.show_model(load("res://models/%s.glb" % model).instantiate())
	var whole := MyriadInstance3D.new()
	whole.asset = load("res://assets/%s.glb" % model)
	var bounds := whole.get_aabb()
	whole.free()
	var fit := Transform3D().translated(-bounds.get_center()).scaled(Vector3.ONE * 3 / bounds.get_longest_axis_size())
	await change(model, func(s: Studio) -> void: s.model.transform = fit)


# One of the model's meshes alone, at the origin.
func show_mesh(model: String, index: int) -> void:
	var node := MyriadInstance3D.new()
	node.asset = load("res://assets/%s.glb" % model)
	node.mesh = node.asset.mesh_names[index]
	ours.show_model(node)
	var scene: Node = load("res://models/%s.glb" % model).instantiate()
	var mesh := MeshInstance3D.new()
	mesh.mesh = scene.find_children("*", "MeshInstance3D")[index].get(&"mesh")
	scene.free()
	theirs.show_model(mesh)
	await change("a mesh of " + model, func(_s: Studio) -> void: pass)
