@tool
extends RefCounted

const Stage := preload("res://addons/myriad/internal/stage.gd")
const TOLERANCE := 0.1 # Of any channel, as displayed.
const MIN_FRAMES := 2
const MAX_FRAMES := 300


# Waits until streaming has nothing to add.
static func settle() -> void:
	for frame in MAX_FRAMES:
		# An idle editor draws nothing. Past these frames, the add-on must ask for its own.
		if frame <= MIN_FRAMES:
			Stage.ask_for_frame()
		await RenderingServer.frame_post_draw
		if frame >= MIN_FRAMES and Myriad.is_settled():
			await (Engine.get_main_loop() as SceneTree).process_frame
			return
	push_error("streaming did not settle")


# For a scene that moves, and so never settles.
static func wait(frames: int) -> void:
	for frame in frames:
		await RenderingServer.frame_post_draw
	await (Engine.get_main_loop() as SceneTree).process_frame


static func count_differences(a: Image, b: Image) -> int:
	var count := 0
	for y in a.get_height():
		for x in a.get_width():
			var difference := a.get_pixel(x, y) - b.get_pixel(x, y)
			count += int(maxf(absf(difference.r), maxf(absf(difference.g), absf(difference.b))) > TOLERANCE)
	return count


static func side_by_side(left: Image, right: Image) -> Image:
	var both := Image.create_empty(2 * left.get_width(), left.get_height(), false, left.get_format())
	both.blit_rect(left, Rect2i(Vector2i.ZERO, left.get_size()), Vector2i.ZERO)
	both.blit_rect(right, Rect2i(Vector2i.ZERO, right.get_size()), Vector2i(left.get_width(), 0))
	return both
