@tool
extends SubViewport
# A world of its own, with a floor, lights, a camera and a place for a model. The checks have two: in one the model is
# Myriad's, and in the other Godot's.

var camera := Camera3D.new()
var sun := DirectionalLight3D.new()
var lamp := OmniLight3D.new()
var ground := MeshInstance3D.new()
var post := MeshInstance3D.new()
var environment := Environment.new()
var stand := Node3D.new()
var model: Node3D


func _init() -> void:
	size = Vector2i(160, 120)
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	positional_shadow_atlas_size = 1024
	# The two simplify in different ways, so at a whole pixel of error most edges would differ.
	mesh_lod_threshold = 0.1
	world_3d = World3D.new()
	world_3d.environment = environment
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color(0.2, 0.25, 0.35)
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.3, 0.3, 0.3)

	camera.fov = 45
	camera.transform = Transform3D(Basis(), Vector3(0.5, 2, 4.5)).looking_at(Vector3(0, -0.3, 0))
	sun.rotation_degrees = Vector3(-50, 40, 0)
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 9
	lamp.position = Vector3(-1.5, 2, 1.5)
	lamp.omni_range = 10
	lamp.light_energy = 3
	lamp.visible = false
	post.mesh = BoxMesh.new()
	post.visible = false
	ground.mesh = PlaneMesh.new()
	ground.transform = Transform3D(Basis.from_scale(Vector3.ONE * 4), Vector3(0, -1, 0))
	for node: Node in [camera, sun, lamp, post, ground, stand]:
		add_child(node)


func show_model(node: Node3D) -> void:
	if model:
		model.free()
	model = node
	stand.add_child(model)


# Of the MyriadInstance3D, or of each MeshInstance3D.
func set_on_model(property: StringName, value: Variant) -> void:
	if model is MyriadInstance3D:
		model.set(property, value)
	for mesh in model.find_children("*", "MeshInstance3D"):
		mesh.set(property, value)
