extends Node
# Saves the demo's first moment to the file that its argument names.

const SIZE := Vector2i(1280, 720)
const SUPERSAMPLING := 2
const SHRINKING := 8

@onready var _viewport: SubViewport = $Viewport
@onready var _sun: DirectionalLight3D = $Viewport/Demo/Sun


# A small picture with a smaller error streams in the same detail, and so a device with no GPU draws only one slow
# frame.
func _ready() -> void:
	get_tree().paused = true
	_viewport.size = SIZE * SUPERSAMPLING / SHRINKING
	_viewport.mesh_lod_threshold = 1.0 / SHRINKING
	_sun.shadow_enabled = false
	await RenderingServer.frame_post_draw
	while not Myriad.is_settled():
		await RenderingServer.frame_post_draw
	_viewport.size = SIZE * SUPERSAMPLING
	_viewport.mesh_lod_threshold = 1.0
	_sun.shadow_enabled = true
	await RenderingServer.frame_post_draw
	var picture := _viewport.get_texture().get_image()
	picture.resize(SIZE.x, SIZE.y, Image.INTERPOLATE_LANCZOS)
	get_tree().quit(picture.save_jpg(OS.get_cmdline_user_args()[0], 0.88))
