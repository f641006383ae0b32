extends Camera3D
# W, A, S and D fly, and the right button looks around. The left one fires, and Tab steps through the debug modes.

const SPEED := 15.0
const TURN_A_PIXEL := 0.003


func _process(delta: float) -> void:
	var way := Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S))
	position += basis * way * SPEED * delta


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	var click := event as InputEventMouseButton
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		rotation.y -= motion.relative.x * TURN_A_PIXEL
		rotation.x = clampf(rotation.x - motion.relative.y * TURN_A_PIXEL, -1.5, 1.5)
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var hit := await Myriad.cast_ray(get_world_3d(), global_position, project_position(click.position, 500))
		if hit:
			Myriad.blast_plants(hit.position, 8.0, 500_000.0)
	elif event.is_action_pressed(&"ui_focus_next"):
		Myriad.debug_mode = (Myriad.debug_mode + 1) % Myriad.DebugMode.size() as Myriad.DebugMode


static func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
