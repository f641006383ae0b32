extends "../comparison.gd"
# A game's own scripts on the add-on's classes. Godot calls only the last _init.


class Statue:
	extends MyriadInstance3D

	func _init() -> void:
		asset = load("res://assets/window.glb")


class Colors:
	extends MyriadLivery

	func _init() -> void:
		zones = [MyriadLiveryZone.new()]


class Gale:
	extends MyriadWind3D

	func _init() -> void:
		speed = 30


class Boot:
	extends MyriadCollider3D

	func _init() -> void:
		radius = 0.1


func check_own_init() -> void:
	var statue := Statue.new()
	statue.livery = Colors.new()
	var material := StandardMaterial3D.new()
	material.roughness = statue.livery.zones[0].roughness
	ours.show_model(statue)
	theirs.show_model(load("res://models/window.glb").instantiate())
	await prepare(func(_s: Studio) -> void: theirs.set_on_model(&"material_override", material))
	await change("a node with a script moves", func(s: Studio) -> void: s.model.position.x = 1)
	statue.livery.zones[0].color = Color.RED
	material.albedo_color = Color.RED
	await change("a livery with a script is edited", func(_s: Studio) -> void: pass)

	for node: Node3D in [Gale.new(), Boot.new()]:
		ours.add_child(node)
		report.expect(node.is_in_group(node.get(&"_GROUP")), "the plants find a wind or a collider with a script")
		node.free()
