@tool
extends MyriadMultiInstance3D
# Places its instances in rows over a rectangle of the ground, the same way each time.

@export var area := Rect2(0, 0, 100, 100)
@export var spacing := 5.0
## How far each strays from its row, as a share of the spacing.
@export_range(0.0, 1.0) var disorder := 1.0
@export var scales := Vector2(0.8, 1.2)


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = name.hash()
	var counts := Vector2i(area.size / spacing)
	instance_count = counts.x * counts.y
	for z in counts.y:
		for x in counts.x:
			var spot := area.position + (Vector2(x, z) + Vector2(random.randf(), random.randf()) * disorder) * spacing
			var turn := Basis(Vector3.UP,
					random.randf() * TAU).scaled(Vector3.ONE * random.randf_range(scales.x, scales.y))
			set_instance_transform(z * counts.x + x, Transform3D(turn, Vector3(spot.x, 0, spot.y)))


func _validate_property(property: Dictionary) -> void:
	if property.name in ["buffer", "instance_count"]:
		property.usage &= ~PROPERTY_USAGE_STORAGE
