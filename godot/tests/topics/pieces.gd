extends "../comparison.gd"
# A model that is imported as pieces, beside a node for each.


func check_pieces() -> void:
	await prepare(func(s: Studio) -> void: s.sun.shadow_enabled = true)
	await show_model("wall")
	var wall: MyriadInstance3D = ours.model
	var hidden := wall.get_piece_names().find("Brick4")
	wall.set_piece_hidden(hidden, true)
	theirs.model.find_child("Brick4").set(&"visible", false)
	await change("a piece is hidden", func(_s: Studio) -> void: pass)

	var loose := wall.get_piece_names().find("Brick2")
	var detached := wall.detach_piece(loose)
	detached.position = Vector3(-1.2, 0.3, 1.0)
	wall.add_child(detached)
	var brick: MeshInstance3D = theirs.model.find_child("Brick2")
	var middle := brick.position
	brick.position += detached.position
	await change("a piece is detached", func(_s: Studio) -> void: pass)
	report.expect(detached.get_aabb().get_center().distance_to(middle) < 0.01, "its bounds are the piece's")
	var counts := [wall.create_trimesh_shape(0).get_faces().size(), detached.create_trimesh_shape(0).get_faces().size()]
	report.expect(counts == [4 * 36, 36], "shapes have only the pieces that show: %s" % [counts])

	var targets: PackedVector3Array = [Vector3(0, 0.5, 0), Vector3(-1, 0.5, 0), brick.position]
	var starts := Transform3D().translated(Vector3.BACK * 0.5) * targets
	var hits := await Myriad.cast_rays(ours.world_3d, wall.global_transform * starts, wall.global_transform * targets)
	report.expect(hits[0].is_empty(), "a ray passes through the hole")
	report.expect(hits[1].get("piece") == wall.get_piece_names().find("Brick3"), "a ray names the piece that it hits")
	report.expect(hits[2].get("node") == detached and hits[2].piece == loose, "a ray hits the detached piece")

	wall.set_piece_hidden(hidden, false)
	theirs.model.find_child("Brick4").set(&"visible", true)
	await change("a piece is shown again", func(_s: Studio) -> void: pass)
