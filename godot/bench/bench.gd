extends Node
# Times Godot's meshes and Myriad's nodes on one field. The arguments are a folder for pictures, one of PARTS, and then
# optionally the copies along a side, the picture's width and height, and the cameras to use.
#
# Godot keeps its default threshold for levels of detail. Myriad gets the largest at which its picture is no further
# from Godot's at full detail than that one is.

const Field := preload("field.gd")
const CAMERAS: Dictionary[String, Array] = { # Eye and target.
	"close": [Vector3(1.2, 1.5, 1.5), Vector3(0, 1.2, 0)],
	"ground": [Vector3(-1.5, 2.6, 1.5), Vector3(60, 0, -75)],
	"aerial": [Vector3(-10, 45, 10), Vector3(60, 0, -60)],
}
# Each runs in a process of its own, in this order, since Godot's occluders can crash or hang.
const PARTS: Dictionary[String, Array] = {
	"main": [Field.Kind.MESHES, Field.Kind.NODES, Field.Kind.SCATTER, Field.Kind.WALL],
	"occluders": [Field.Kind.OCCLUDED_MESHES],
}
const THRESHOLDS: Array[float] = [2.0, 1.4, 1.0, 0.7, 0.5, 0.35, 0.25, 0.18, 0.12]
const OCCLUDERS_MSEC := 4000 # For Godot to sort them, which it does in the background.
const WARM_FRAMES := 6
const MIN_FRAMES := 5
const MIN_USEC := 300_000

var _folder := OS.get_cmdline_user_args()[0]
var _truth: Image # Godot's picture at full detail, from the camera in use.
var _allowed: Dictionary[String, float] = {} # The difference of Godot's meshes, by camera.
var _thresholds: Dictionary[String, float] = {} # Myriad's, by camera.


func _ready() -> void:
	var arguments := Array(OS.get_cmdline_user_args())
	var side := int(arguments[2]) if arguments.size() > 2 else 64
	var pixels := Vector2i(int(arguments[3]), int(arguments[4])) if arguments.size() > 4 else Vector2i(1920, 1080)
	var cameras := arguments.slice(5) if arguments.size() > 5 else CAMERAS.keys()
	if Myriad.get_obstacle():
		get_tree().quit(1)
		return
	RenderingServer.render_loop_enabled = false
	if arguments[1] == "main":
		var device := RenderingServer.get_video_adapter_name()
		print("%d copies at %dx%d, on %s\n" % [side * side, pixels.x, pixels.y, device])
		print("| Camera | Nodes | Threshold | Difference | Frame, ms | Main thread | With shadows | Main thread |")
		print("|---|---|--:|--:|--:|--:|--:|--:|")
	for kind: Field.Kind in PARTS[arguments[1]]:
		var field := Field.new(kind, side, pixels)
		add_child(field)
		if field.use_occlusion_culling:
			await _settle()
			OS.delay_msec(OCCLUDERS_MSEC)
		for camera: String in cameras.slice(0, 1) if kind == Field.Kind.WALL else cameras:
			field.camera.look_at_from_position(CAMERAS[camera][0], CAMERAS[camera][1])
			field.sun.shadow_enabled = false
			var row := "| | %s | | |" % Field.TITLES[kind]
			if kind != Field.Kind.WALL:
				row = await _compare(field, kind, camera)
			print(row, await _time(field))
			field.get_texture().get_image().save_jpg(_folder.path_join("%s-%d.jpg" % [camera, kind]))
		field.free()
	get_tree().quit()


# Sets the field's threshold, and returns the first half of its row.
func _compare(field: Field, kind: Field.Kind, camera: String) -> String:
	var truth_path := _folder.path_join(camera + "-truth.png")
	if kind == Field.Kind.MESHES:
		(await _take_truth(field)).save_png(truth_path)
	_truth = Image.load_from_file(truth_path)
	if kind == Field.Kind.NODES:
		await _find_threshold(field, camera)
	field.mesh_lod_threshold = _thresholds[camera] if kind in [Field.Kind.NODES, Field.Kind.SCATTER] else 1.0
	var difference := await _find_difference(field)
	if kind == Field.Kind.MESHES:
		_allowed[camera] = difference
	return "| %s | %s | %.2f | %.2f |" % [camera, Field.TITLES[kind], field.mesh_lod_threshold, difference]


# Returns the second half of a row.
func _time(field: Field) -> String:
	var cells := ""
	for has_shadows: bool in [false, true]:
		field.sun.shadow_enabled = has_shadows
		await _settle()
		_time_frames() # The first are slow.
		var frame_usec := _time_frames()
		cells += " %.2f | %.2f |" % [frame_usec / 1000.0, _time_main_thread(frame_usec) / 1000.0]
	return cells


# A frame at full detail takes long, so the pipelines are compiled first, and it is drawn once.
func _take_truth(field: Field) -> Image:
	await _settle()
	field.mesh_lod_threshold = 0
	_draw_frame()
	return field.get_texture().get_image()


func _find_threshold(field: Field, camera: String) -> void:
	for threshold in THRESHOLDS:
		_thresholds[camera] = threshold
		field.mesh_lod_threshold = threshold
		if await _find_difference(field) <= _allowed[camera]:
			return


# The root of the mean square, in levels of 255.
func _find_difference(field: Field) -> float:
	await _settle()
	return field.get_texture().get_image().compute_image_metrics(_truth, true).root_mean_squared


func _settle() -> void:
	var frames := 0
	while frames < WARM_FRAMES or not Myriad.is_settled():
		await get_tree().process_frame
		_draw_frame()
		frames += 1


# The mean, with frames in flight as a game has them.
func _time_frames() -> float:
	_draw_frame()
	var start := Time.get_ticks_usec()
	var frames := 0
	while frames < MIN_FRAMES or Time.get_ticks_usec() - start < MIN_USEC:
		_draw_frame()
		frames += 1
	return float(Time.get_ticks_usec() - start) / frames


# The median. The GPU is left to finish before each frame, so that none of the time is spent waiting for it.
func _time_main_thread(frame_usec: float) -> float:
	var times: Array[int] = []
	var end := Time.get_ticks_usec() + MIN_USEC
	while times.size() < MIN_FRAMES or Time.get_ticks_usec() < end:
		OS.delay_usec(int(1.2 * frame_usec))
		var start := Time.get_ticks_usec()
		_draw_frame()
		times.append(Time.get_ticks_usec() - start)
	times.sort()
	return times[times.size() >> 1]


# It is not presented, so the display plays no part.
func _draw_frame() -> void:
	RenderingServer.force_draw(false)
