extends SubViewport
# A field of scans, 3 m apart and each turned differently, as one of the contenders shows it.

enum Kind { MESHES, OCCLUDED_MESHES, NODES, SCATTER, WALL }

const TITLES: Array[String] = [
	"`MeshInstance3D`",
	"`MeshInstance3D` and occluder",
	"`MyriadInstance3D`",
	"`MyriadMultiInstance3D`",
	"One quad over the picture",
]
const PITCH := 3.0
const SCALE := 0.04
const MAX_OCCLUDER_VERTICES := 1024 # With more in each of so many occluders, Godot 4.6 hangs.

var camera := Camera3D.new()
var sun := DirectionalLight3D.new()

var _asset: MyriadAsset = load("res://virtual.glb")


func _init(kind: Kind, side: int, pixels: Vector2i) -> void:
	size = pixels
	own_world_3d = true
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	use_occlusion_culling = kind == Kind.OCCLUDED_MESHES
	camera.fov = 60
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.3, 0.3, 0.3)
	sun.rotation_degrees = Vector3(-50, 30, 0)
	add_child(camera)
	add_child(sun)

	var placements: Array[Transform3D] = []
	for i in side * side:
		var turn := Basis.from_euler(Vector3(-PI / 2, i * 2.399963, 0)).scaled(Vector3.ONE * SCALE)
		placements.append(Transform3D(turn, Vector3(i % side, 0, -floorf(float(i) / side)) * PITCH))
	match kind:
		Kind.MESHES, Kind.OCCLUDED_MESHES:
			_add_each(_make_mesh(), placements)
		Kind.NODES:
			_add_each(_make_node(), placements)
		Kind.SCATTER:
			_add_scatter(placements)
		Kind.WALL:
			_add_wall()
	if use_occlusion_culling:
		_add_each(_make_occluder(), placements)


func _add_each(original: Node3D, placements: Array[Transform3D]) -> void:
	for placement in placements:
		var copy: Node3D = original.duplicate()
		copy.transform = placement
		add_child(copy)
	original.free()


func _add_scatter(placements: Array[Transform3D]) -> void:
	var scatter := MyriadMultiInstance3D.new()
	scatter.asset = _asset
	scatter.mesh = _asset.mesh_names[0]
	scatter.instance_count = placements.size()
	for i in placements.size():
		scatter.set_instance_transform(i, placements[i])
	add_child(scatter)


# What Godot takes to light a picture, whatever draws it.
func _add_wall() -> void:
	var wall := MeshInstance3D.new()
	wall.mesh = QuadMesh.new()
	wall.transform = Transform3D(Basis.from_scale(Vector3.ONE * 10), Vector3.FORWARD)
	camera.add_child(wall)


func _make_mesh() -> MeshInstance3D:
	var scene: Node = load("res://ordinary.glb").instantiate()
	var node := MeshInstance3D.new()
	node.mesh = scene.find_children("*", "MeshInstance3D")[0].get(&"mesh")
	scene.free()
	return node


func _make_node() -> MyriadInstance3D:
	var node := MyriadInstance3D.new()
	node.asset = _asset
	node.mesh = _asset.mesh_names[0]
	return node


func _make_occluder() -> OccluderInstance3D:
	var source := _make_node()
	var occluder := ArrayOccluder3D.new()
	var max_error := 0.02 / SCALE
	while occluder.vertices.is_empty() or occluder.vertices.size() > MAX_OCCLUDER_VERTICES:
		var vertices: Dictionary[Vector3, int] = {}
		var indices := PackedInt32Array()
		for corner in source.create_trimesh_shape(max_error).get_faces():
			indices.append(vertices.get_or_add(corner, vertices.size()))
		occluder.set_arrays(vertices.keys(), indices)
		max_error *= 1.5
	source.free()
	var node := OccluderInstance3D.new()
	node.occluder = occluder
	return node
