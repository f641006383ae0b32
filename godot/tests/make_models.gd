extends SceneTree
# Writes the models of the checks to models/.


# Gives the window its variants, each of which is a material. Godot's exporter writes neither those nor lobes.
class Variants:
	extends GLTFDocumentExtension

	const MATERIALS: Dictionary[String, Dictionary] = {
		"red": {"name": "Red", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}},
		"misty": {
			"alphaMode": "BLEND",
			"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 0.5], "metallicFactor": 0},
		},
		"glazed": {
			"pbrMetallicRoughness": {"baseColorFactor": [1, 0.6, 0.13, 1], "metallicFactor": 0, "roughnessFactor": 0},
			"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}},
		},
		"clear": {
			"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0},
			"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}},
		},
		# Both have the checks, and the glow's are twice as wide.
		"lit": {
			"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0},
			"emissiveFactor": [0, 1, 0],
			"emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [0.5, 0.5]}}},
		},
		"coated": {
			"extensions": {
				"KHR_materials_anisotropy": {"anisotropyStrength": 0.5},
				"KHR_materials_clearcoat": {"clearcoatFactor": 0.75},
				"KHR_materials_ior": {"ior": 2},
			},
		},
	}

	func _export_post(state: GLTFState) -> Error:
		if state.filename.get_basename() != "window":
			return OK
		var variants := []
		var mappings := []
		for title in MATERIALS:
			mappings.append({"material": state.json.materials.size(), "variants": [variants.size()]})
			variants.append({"name": title})
			state.json.materials.append(MATERIALS[title])
		state.json.extensions = {"KHR_materials_variants": {"variants": variants}}
		state.json.meshes[0].primitives[0].extensions = {"KHR_materials_variants": {"mappings": mappings}}
		return OK


func _init() -> void:
	GLTFDocument.register_gltf_document_extension(Variants.new())
	var status := OK
	var models: Dictionary[String, Node3D] = {
		"rings": _rings(),
		"arm": _arm(),
		"wall": _wall(),
		"window": _window(),
		"tree": _tree(),
	}
	for title in models:
		var document := GLTFDocument.new()
		var state := GLTFState.new()
		document.append_from_scene(models[title], state)
		if title == "arm":
			_add_clips(state)
		status = maxi(status, document.write_to_filesystem(state, "res://models/%s.glb" % title)) as Error
		models[title].free()
	quit(status)


# A dense mesh with a map, shown by two nodes; a metal ball that glows; and a pane of glass.
func _rings() -> Node3D:
	var model := Node3D.new()
	var ring := TorusMesh.new()
	ring.rings = 192
	ring.ring_segments = 96
	ring.material = _checkered()
	_add(model, ring, Transform3D(Basis(Vector3.RIGHT, 1.0), Vector3(-0.3, 0, 0)))
	_add(model, ring, Transform3D(Basis(Vector3.BACK, 0.6).scaled(Vector3.ONE * 0.5), Vector3(1.1, 0.6, 0)))

	var ball := SphereMesh.new()
	var metal := StandardMaterial3D.new()
	metal.metallic = 0.8
	metal.roughness = 0.4
	metal.emission_enabled = true
	metal.emission = Color(0, 0.3, 0.6)
	ball.material = metal
	_add(model, ball, Transform3D(Basis(), Vector3(1.1, -0.4, 0.3)))

	var pane := QuadMesh.new()
	var glass := StandardMaterial3D.new()
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	glass.albedo_color = Color(0.1, 0.9, 0.2, 0.5)
	pane.material = glass
	_add(model, pane, Transform3D(Basis(), Vector3(-0.9, 0.2, 1.0)))
	return model


# A skinned tube with a morph target, and a ball on its last bone.
func _arm() -> Node3D:
	var model := Node3D.new()
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton3D"
	model.add_child(skeleton)
	for title: String in ["Upper", "Lower"]:
		var bone := skeleton.add_bone(title)
		skeleton.set_bone_parent(bone, bone - 1)
		skeleton.set_bone_rest(bone, Transform3D(Basis(), Vector3.UP if bone else Vector3.DOWN))
	skeleton.reset_bone_poses()
	var tube := _add(skeleton, _tube(), Transform3D(), "Tube")
	tube.skeleton = ^".."
	tube.skin = skeleton.create_skin_from_rest_transforms()
	var hand := BoneAttachment3D.new()
	hand.bone_name = "Lower"
	skeleton.add_child(hand)
	var ball := SphereMesh.new()
	ball.material = _plain("Ball", Color.ORANGE)
	_add(hand, ball, Transform3D(Basis.from_scale(Vector3.ONE * 0.7), Vector3.UP * 1.2), "Ball")
	return model


# Godot's exporter writes no cubic tracks.
func _add_clips(state: GLTFState) -> void:
	var names := state.nodes.map(func(node: GLTFNode) -> String: return node.resource_name)
	var turn := {"sampler": 0, "target": {"node": names.find("Lower"), "path": "rotation"}}
	var swell := {"sampler": 1, "target": {"node": names.find("Tube"), "path": "weights"}}
	var times := _add_floats(state, GLTFAccessor.TYPE_SCALAR, 2, [0, 1])
	var turns := _add_floats(state, GLTFAccessor.TYPE_VEC4, 2, [0, 0, 0, 1, 0, 0, 0.6, 0.8])
	var with_slopes := _add_floats(state, GLTFAccessor.TYPE_VEC4, 6,
			[0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, -2, 0, 0, 0, 0.6, 0.8, 0, 0, 0, 0])
	state.json["animations"] = [
		{"name": "bend", "samplers": [{"input": times, "output": turns}, {"input": times, "output": times}],
				"channels": [turn, swell]},
		{"name": "swing", "samplers": [{"input": times, "output": with_slopes, "interpolation": "CUBICSPLINE"}],
				"channels": [turn]},
	]


func _add_floats(state: GLTFState, type: GLTFAccessor.GLTFAccessorType, count: int, values: PackedFloat32Array) -> int:
	var accessor := GLTFAccessor.new()
	accessor.buffer_view = state.append_data_to_buffers(values.to_byte_array(), false)
	accessor.accessor_type = type
	accessor.component_type = GLTFAccessor.COMPONENT_TYPE_SINGLE_FLOAT
	accessor.count = count
	if type == GLTFAccessor.TYPE_SCALAR:
		accessor.min = [values[0]]
		accessor.max = [values[-1]]
	var accessors := state.get_accessors()
	accessors.append(accessor)
	state.set_accessors(accessors)
	return accessors.size() - 1


func _tube() -> ArrayMesh:
	var cylinder := CylinderMesh.new()
	cylinder.top_radius = 0.25
	cylinder.bottom_radius = 0.25
	cylinder.rings = 32
	var arrays := cylinder.get_mesh_arrays()
	var swollen := []
	swollen.resize(Mesh.ARRAY_MAX)
	swollen[Mesh.ARRAY_VERTEX] = PackedVector3Array()
	swollen[Mesh.ARRAY_NORMAL] = arrays[Mesh.ARRAY_NORMAL]
	arrays[Mesh.ARRAY_TANGENT] = null
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array()
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array()
	for position: Vector3 in arrays[Mesh.ARRAY_VERTEX]:
		var lower := smoothstep(-0.3, 0.3, position.y)
		arrays[Mesh.ARRAY_BONES].append_array([0, 1, 0, 0])
		arrays[Mesh.ARRAY_WEIGHTS].append_array([1.0 - lower, lower, 0.0, 0.0])
		swollen[Mesh.ARRAY_VERTEX].append(position * Vector3(2, 1, 2))
	var mesh := ArrayMesh.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	mesh.add_blend_shape(&"swell")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [swollen])
	mesh.surface_set_material(0, _plain("Skin", Color.SEA_GREEN))
	return mesh


# Two rows of three bricks.
func _wall() -> Node3D:
	var model := Node3D.new()
	var brick := BoxMesh.new()
	brick.size = Vector3(0.9, 0.9, 0.4)
	brick.material = _plain("Brick", Color.FIREBRICK)
	for i in 6:
		_add(model, brick, Transform3D(Basis(), Vector3(i % 3 - 1, floorf(i / 3.0) - 0.5, 0)), "Brick%d" % i)
	return model


func _window() -> Node3D:
	var model := Node3D.new()
	var pane := QuadMesh.new()
	pane.size = Vector2(3, 1.8)
	pane.material = _checkered()
	_add(model, pane, Transform3D())
	return model


# A green cone on a thin trunk, 3 m tall, as one mesh.
func _tree() -> Node3D:
	var tool := SurfaceTool.new()
	for radii: Vector3 in [Vector3(0.12, 0.12, 0.75), Vector3(0.02, 0.7, 2.25)]:
		var part := CylinderMesh.new()
		part.top_radius = radii.x
		part.bottom_radius = radii.y
		part.height = 1.5
		part.rings = 12
		part.radial_segments = 24
		tool.append_from(part, 0, Transform3D(Basis(), Vector3.UP * radii.z))
	tool.set_material(_plain("Plant", Color.GREEN))
	var model := Node3D.new()
	_add(model, tool.commit(), Transform3D(), "Tree")
	return model


func _plain(title: String, color: Color) -> Material:
	var material := StandardMaterial3D.new()
	material.resource_name = title
	material.albedo_color = color
	return material


func _checkered() -> Material:
	var image := Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
	for y in 64:
		for x in 64:
			image.set_pixel(x, y, Color(0.9, 0.3, 0.2) if (x >> 4 ^ y >> 4) & 1 else Color(0.9, 0.8, 0.6))
	var material := StandardMaterial3D.new()
	material.albedo_texture = ImageTexture.create_from_image(image)
	material.roughness = 0.6
	return material


func _add(parent: Node3D, mesh: Mesh, transform: Transform3D, title := "Mesh") -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.name = title
	node.mesh = mesh
	node.transform = transform
	parent.add_child(node, true)
	return node
