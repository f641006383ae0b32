@tool
extends ShaderMaterial
# A material of a plant's stand-in, which sways and falls as Myriad's plant does.

const Uniforms := preload("uniforms.gd")
# Still and moving; opaque, and then blended. Godot draws the shadows of a moving one again in every frame.
const SHADERS: Array[Shader] = [
	preload("shaders/plant.gdshader"),
	preload("shaders/plant_moving.gdshader"),
	preload("shaders/plant_blended.gdshader"),
	preload("shaders/plant_blended_moving.gdshader"),
]

static var _living: Dictionary[int, bool] = {} # By instance id, which keeps none alive.
static var _weather: Dictionary[StringName, Variant] = {}
static var _is_moving := false

var _id := get_instance_id()
var _is_blended: bool


# `weather` has the uniforms of that group in plant.gdshaderinc.
static func stir_all(weather: Dictionary[StringName, Variant], is_moving: bool) -> void:
	_weather = weather
	_is_moving = is_moving
	for id in _living:
		instance_from_id(id).call(&"_stir")


func _init(like: StandardMaterial3D, plant: Dictionary) -> void:
	_is_blended = like.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
	_living[_id] = true
	_stir()
	Uniforms.imitate(self, like)
	Uniforms.set_all(self, plant)


func _stir() -> void:
	var wanted := SHADERS[2 * int(_is_blended) + int(_is_moving)]
	if shader != wanted:
		shader = wanted
	Uniforms.set_all(self, _weather)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_living.erase(_id)
