extends SceneTree
# Writes models/rings.glb: a dense mesh with a map, shown by two nodes; a metal ball that glows; and a pane of glass.


func _init() -> void:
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

	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(model, state)
	model.free()
	quit(document.write_to_filesystem(state, "res://models/rings.glb"))


func _checkered() -> Material:
	var image := Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
	for y in 64:
		for x in 64:
			image.set_pixel(x, y, Color(0.9, 0.3, 0.2) if (x >> 4 ^ y >> 4) & 1 else Color(0.9, 0.8, 0.6))
	var material := StandardMaterial3D.new()
	material.albedo_texture = ImageTexture.create_from_image(image)
	material.roughness = 0.6
	return material


func _add(model: Node3D, mesh: Mesh, transform: Transform3D) -> void:
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.transform = transform
	model.add_child(node)
