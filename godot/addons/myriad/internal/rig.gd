@tool
extends RefCounted
# An asset's nodes as a Skeleton3D, and its clips as Animations.

enum Property { TRANSLATION, ROTATION, SCALE, MORPH_WEIGHTS } # MyrProperty
enum Interpolation { LINEAR, STEP, CUBIC } # MyrInterpolation

const File := preload("file.gd")
const TRACK_TYPES: Array[Animation.TrackType] = [
	Animation.TYPE_POSITION_3D,
	Animation.TYPE_ROTATION_3D,
	Animation.TYPE_SCALE_3D,
]
const SAMPLES_A_SECOND := 30.0 # Of a cubic track. Godot's own cubics have no slopes.

var _nodes := []
var _clips := []


func _init(file: File) -> void:
	if file.error.is_empty():
		_nodes = MyriadServer.describe_nodes(file.number)
		_clips = MyriadServer.describe_clips(file.number)


func create_skeleton() -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton3D"
	var bones: Dictionary[int, int] = {-1: -1} # By node.
	for index in _find_bones():
		var node: Dictionary = _nodes[index]
		bones[index] = skeleton.add_bone(node.bone_name)
		skeleton.set_bone_parent(bones[index], bones[node.parent])
		skeleton.set_bone_rest(bones[index], node.transform)
	skeleton.reset_bone_poses()
	return skeleton


func create_library(skeleton: NodePath, model: NodePath) -> AnimationLibrary:
	var first_morphs := PackedInt32Array([0])
	for node: Dictionary in _nodes:
		first_morphs.append(first_morphs[-1] + node.morph_count)
	var library := AnimationLibrary.new()
	for clip: Dictionary in _clips:
		var animation := Animation.new()
		animation.length = clip.duration
		for track: Dictionary in clip.tracks:
			if track.property == Property.MORPH_WEIGHTS:
				_add_morph_tracks(animation, track, model, first_morphs[track.node])
			else:
				_add_bone_track(animation, track, "%s:%s" % [skeleton, _nodes[track.node].bone_name])
		var title: String = clip.name.replace_chars("/:,[", ord("_"))
		while library.has_animation(title):
			title += "_"
		library.add_animation(title, animation)
	return library


# Parents come first.
func _find_bones() -> Array[int]:
	var moving: Array[int] = []
	for index in _nodes.size():
		if _nodes[index].is_joint:
			moving.append(index)
	for clip: Dictionary in _clips:
		for track: Dictionary in clip.tracks:
			if track.property != Property.MORPH_WEIGHTS:
				moving.append(track.node)
	var found: Dictionary[int, bool] = {}
	for index in moving:
		while index >= 0 and index not in found:
			found[index] = true
			index = _nodes[index].parent
	found.sort()
	return found.keys()


static func _add_bone_track(animation: Animation, track: Dictionary, path: NodePath) -> void:
	var added := _add_track(animation, TRACK_TYPES[track.property], track, path)
	var keys := _read_keys(track)
	for time in keys:
		var value := keys[time]
		if track.property == Property.ROTATION:
			animation.track_insert_key(added, time, Quaternion(value[0], value[1], value[2], value[3]).normalized())
		else:
			animation.track_insert_key(added, time, Vector3(value[0], value[1], value[2]))


static func _add_morph_tracks(animation: Animation, track: Dictionary, model: NodePath, first_morph: int) -> void:
	var keys := _read_keys(track)
	for target: int in track.width:
		var path := "%s:%s%d" % [model, MyriadInstance3D._BLEND_SHAPES, first_morph + target]
		var added := _add_track(animation, Animation.TYPE_VALUE, track, path)
		for time in keys:
			animation.track_insert_key(added, time, keys[time][target])


static func _add_track(animation: Animation, type: Animation.TrackType, track: Dictionary, path: NodePath) -> int:
	var added := animation.add_track(type)
	animation.track_set_path(added, path)
	if track.interpolation == Interpolation.STEP:
		animation.track_set_interpolation_type(added, Animation.INTERPOLATION_NEAREST)
	return added


# Values by their times.
static func _read_keys(track: Dictionary) -> Dictionary[float, PackedFloat32Array]:
	var times: PackedFloat32Array = track.times.to_float32_array()
	var values: PackedFloat32Array = track.values.to_float32_array()
	var width: int = track.width
	var is_cubic: bool = track.interpolation == Interpolation.CUBIC
	var keys: Dictionary[float, PackedFloat32Array] = {}
	for key in times.size():
		var first := (3 * key + 1) * width if is_cubic else key * width
		keys[times[key]] = values.slice(first, first + width)
		if not is_cubic or key + 1 == times.size():
			continue
		# After a value come its slope out, the next one's slope in, and the next.
		var span := times[key + 1] - times[key]
		var steps := ceili(span * SAMPLES_A_SECOND)
		for step in range(1, steps):
			var sample := PackedFloat32Array()
			for i in range(first, first + width):
				var from := values[i]
				var to := values[i + 3 * width]
				sample.append(bezier_interpolate(from, from + values[i + width] * span / 3.0,
						to - values[i + 2 * width] * span / 3.0, to, float(step) / steps))
			keys[times[key] + span * step / steps] = sample
	return keys
