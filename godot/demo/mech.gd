@tool
extends Node3D
# A mech of five parts on one Skeleton3D, which an AnimationPlayer walks. Its legs break what they wade through.

const LIBRARY: MyriadAsset = preload("res://models/mechs.myr")
const LINES: Array[String] = ["Lancer", "Bulwark", "Wasp", "Mortar", "Paladin", "Mantis"]
const SLOTS: Array[String] = ["head", "torso", "arms", "legs", "weapon"]
const SPEED := 2.04 # At which the clip's feet do not slide.
const PATROL := 150.0

## Picks the parts.
@export var variation := 0
@export var livery: MyriadLivery

@onready var _start := position


func _ready() -> void:
	var skeleton := LIBRARY.create_skeleton()
	add_child(skeleton)
	var random := RandomNumberGenerator.new()
	random.seed = variation
	for slot in SLOTS:
		var part := MyriadInstance3D.new()
		part.asset = LIBRARY
		part.mesh = "%s %s" % [LINES[random.randi() % LINES.size()], slot]
		part.livery = livery
		part.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		if slot == "weapon":
			_attach(skeleton, "weapon socket", part)
		else:
			part.skeleton = ^".."
			skeleton.add_child(part)
	for knee: String in ["left knee", "right knee"]:
		var collider := MyriadCollider3D.new()
		collider.radius = 0.8
		collider.height = 5
		collider.force = 400_000
		_attach(skeleton, knee, collider)

	var player := AnimationPlayer.new()
	player.add_animation_library(&"", LIBRARY.create_animation_library())
	player.get_animation(&"walk").loop_mode = Animation.LOOP_LINEAR
	add_child(player)
	player.play(&"walk")
	player.advance(random.randf() * 2)
	if Engine.is_editor_hint():
		player.pause()
		set_process(false)


func _process(delta: float) -> void:
	position += basis.z * SPEED * delta
	if position.distance_to(_start) > PATROL:
		_start = position
		rotate_y(PI)


static func _attach(skeleton: Skeleton3D, bone: String, node: Node3D) -> void:
	var holder := BoneAttachment3D.new()
	holder.bone_name = bone
	holder.add_child(node)
	skeleton.add_child(holder)
