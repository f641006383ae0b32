extends SceneTree
# Writes models/knot.ply: a carved trefoil knot of half a million triangles, which stands in for a scan.

const ALONG := 1440
const AROUND := 180
const HEADER := """ply
format binary_little_endian 1.0
element vertex %d
property float x
property float y
property float z
element face %d
property list uchar int vertex_indices
end_header
"""


func _init() -> void:
	var file := FileAccess.open("res://models/knot.ply", FileAccess.WRITE)
	file.store_string(HEADER % [ALONG * AROUND, ALONG * AROUND])
	for i in ALONG:
		file.store_buffer(_ring(TAU * i / ALONG).to_byte_array())
	for i in ALONG:
		for j in AROUND:
			file.store_8(4)
			for corner: Vector2i in [Vector2i(i, j), Vector2i(i, j + 1), Vector2i(i + 1, j + 1), Vector2i(i + 1, j)]:
				file.store_32(corner.x % ALONG * AROUND + corner.y % AROUND)
	quit()


static func _middle(turn: float) -> Vector3:
	return 0.36 * Vector3(sin(turn) + 2 * sin(2 * turn), cos(turn) - 2 * cos(2 * turn) + 3.2, -sin(3 * turn))


# Strands that twist, each with a finer twist the other way.
static func _ring(turn: float) -> PackedVector3Array:
	var forward := (_middle(turn + 0.001) - _middle(turn)).normalized()
	var side := forward.cross(Vector3.BACK).normalized()
	var points := PackedVector3Array()
	for j in AROUND:
		var angle := TAU * j / AROUND
		var radius := 0.16 + 0.045 * absf(sin(2.5 * angle + 18 * turn)) + 0.007 * sin(15 * angle - 150 * turn)
		points.append(_middle(turn) + side.rotated(forward, angle) * radius)
	return points
