@tool
extends RefCounted
# One query of Myriad.cast_rays. Where Myriad cannot draw, the CPU answers it from coarse cuts at rest.

const File := preload("file.gd")
const Stage := preload("stage.gd")
const World := preload("world.gd")

var _stage := Stage.current()
var _world: World3D
var _from: PackedVector3Array
var _to: PackedVector3Array
var _layers: int
var _exclude: MyriadGeometry3D
var _hits: Array[Dictionary] = []


func _init(world: World3D, from: PackedVector3Array, to: PackedVector3Array, layers: int,
		exclude: MyriadGeometry3D) -> void:
	_world = world
	_from = from
	_to = to
	_layers = layers
	_exclude = exclude
	for ray in from.size():
		_hits.append({})


func cast(precise: bool) -> Array[Dictionary]:
	if _world == null or _from.size() != _to.size():
		push_error("Myriad: rays need a world, and as many ends as starts")
	elif _stage and _stage.can_draw():
		await _cast_on_gpu(precise)
	elif _stage:
		for node in _stage.get_nodes(_world):
			if node != _exclude and node.layers & _layers and node.is_visible_in_tree() and node._get_layout():
				_cast_on_cpu(node)
	return _hits


func _cast_on_gpu(precise: bool) -> void:
	# The renderer refuses a ray of no length, which is a miss.
	var rays := range(_from.size()).filter(func(ray: int) -> bool: return _from[ray] != _to[ray])
	if rays.is_empty():
		return
	_stage.check_loading() # A precise query waits for the assets that are loading when it is asked.
	var query: Variant = MyriadServer.add_query({
		"from": _pick(_from, rays),
		"to": _pick(_to, rays),
		"world": World.number_of(_world),
		"layers": _layers,
		"ignore": _exclude._get_model() if _exclude else 0,
		"precise": precise,
	})
	var found: Variant = query if query is String else await _wait_for(query)
	if found is String:
		push_error("Myriad: %s" % found)
		return
	for i in rays.size():
		var hit: Variant = found[i]
		if hit:
			var node := _stage.models[hit.model]
			_note(rays[i], node, node._presence.layout.file, hit)


func _wait_for(query: int) -> Variant:
	var found: Variant = null
	while found == null:
		await (Engine.get_main_loop() as SceneTree).process_frame
		_stage.keep_frames_coming()
		found = MyriadServer.take_hits(query) if _stage.can_draw() else "it stopped drawing before rays were answered"
	MyriadServer.remove_query(query)
	return found


func _cast_on_cpu(node: MyriadGeometry3D) -> void:
	if node.cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY:
		return
	var bounds := node._get_layout().bounds
	var copies := node._list_copies()
	for copy in copies.size():
		var placement := node.global_transform * copies[copy]
		if placement.basis.determinant() == 0.0:
			continue
		var inverse := placement.affine_inverse()
		for ray in _from.size():
			var from := inverse * _from[ray]
			var to: Vector3 = inverse * _hits[ray].get("position", _to[ray])
			if bounds.intersects_segment(from, to) == null:
				continue
			var faces := node._get_coarse_faces()
			var hit := faces.get_tree().intersect_segment(from, to)
			if hit:
				var normal: Vector3 = (hit.normal * inverse.basis).normalized()
				_note(ray, node, node.asset._file, {
					"copy": copy,
					"position": placement * hit.position,
					"normal": normal if normal.dot(_to[ray] - _from[ray]) < 0.0 else -normal,
					"material": faces.materials[hit.face_index],
					"bone": -1,
					"piece": faces.pieces[hit.face_index],
				})


func _note(ray: int, node: MyriadGeometry3D, file: File, hit: Dictionary) -> void:
	_hits[ray] = {
		"node": node,
		"instance": hit.copy,
		"position": hit.position,
		"normal": hit.normal,
		"material": file.name_material(hit.material, node.variant),
		"bone": hit.bone,
		"piece": hit.piece,
	}


static func _pick(points: PackedVector3Array, rays: Array) -> PackedByteArray:
	var picked := PackedVector3Array()
	for ray: int in rays:
		picked.append(points[ray])
	return picked.to_byte_array()
