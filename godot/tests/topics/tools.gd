extends "../comparison.gd"
# Debug modes and statistics.


func check_debug_modes() -> void:
	if not expects_virtual:
		return
	var empty := last
	await show_mesh("rings", 0)
	var covered := Pictures.count_differences(empty, last)
	Myriad.debug_mode = Myriad.DebugMode.CLUSTERS
	await Pictures.settle()
	var picture := ours.get_texture().get_image()
	save("clusters", picture, last)
	report.expect(absi(Pictures.count_differences(empty, picture) - covered) < covered * 0.1,
			"a debug mode has the same outline")
	report.expect(Pictures.count_differences(last, picture) > covered * 0.8, "a debug mode has other colors")
	Myriad.debug_mode = Myriad.DebugMode.SHADED
	await Pictures.settle()
	judge("shaded again", ours.get_texture().get_image(), last, covered)


func check_monitors() -> void:
	report.expect(Myriad.get_obstacle().is_empty() == expects_virtual, "the obstacle: " + Myriad.get_obstacle())
	if not expects_virtual:
		return
	await show_mesh("rings", 0)
	var triangles := (theirs.model as MeshInstance3D).mesh.get_faces().size() / 3.0
	var in_scene: float = Performance.get_custom_monitor(&"Myriad/Triangles in the Scene")
	var drawn: float = Performance.get_custom_monitor(&"Myriad/Triangles Drawn")
	report.expect(in_scene == triangles and drawn > 0 and drawn <= triangles,
			"monitors: %d of %d triangles" % [drawn, in_scene])
