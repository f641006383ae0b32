@tool
class_name MyriadLivery
extends Resource
## Paint for a [MyriadGeometry3D]: colors, finishes, patterns, wear and decals, which need no UVs.
##
## A change shows at once on all who wear it. Each zone is painted over those before it, and then each decal. Lengths
## and places are in the asset's scene at rest or, for one rigid [member MyriadGeometry3D.mesh], in that mesh. An
## ordinary mesh that stands in for a node takes only the zones' colors and finishes.[br]
## [b]Note:[/b] After you change an array in place, as with [method Array.append], call [method Resource.emit_changed].

## The built-in shapes.
const SHAPES := "star,circle,ring,chevron,stripe,diamond,triangle,hexagon,cross,bolt"

## Up to 64.
@export var zones: Array[MyriadLiveryZone] = []:
	set(value):
		zones = value
		emit_changed()

## Up to 64.
@export var decals: Array[MyriadLiveryDecal] = []:
	set(value):
		decals = value
		emit_changed()

## An image on the model's UVs, whose channels zones can follow.
@export var mask: Texture2D:
	set(value):
		mask = value
		emit_changed()

## The UVs that [member mask] lies on.
@export_enum("First", "Second") var mask_uv_set := 0:
	set(value):
		mask_uv_set = value
		emit_changed()

var _number := 0 # In the renderer, once a node that Myriad draws has worn it.
var _is_stale := false
var _watched: Dictionary[Resource, Callable] = {}
# Not in _init, which a game's script may replace.
@warning_ignore("unused_private_class_variable")
var _connection := changed.connect(_note_change)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		MyriadServer.remove_livery(_number)


func _get_number() -> int:
	if _number == 0:
		var result: Variant = MyriadServer.add_livery()
		if result is String:
			_complain(result)
			return 0
		_number = result
		_update()
	return _number


# The last zone that covers all of a material, or null.
func _find_zone(material: String, is_blended: bool) -> MyriadLiveryZone:
	var found: MyriadLiveryZone
	for zone in zones:
		if zone and zone.mask_channel == MyriadLiveryZone.Channel.NONE:
			if zone.material == material or (zone.material.is_empty() and not is_blended):
				found = zone
	return found


# The update waits for the end of the frame, since a livery may be wrong half way through several changes.
func _note_change() -> void:
	_watch_parts()
	if _number and not _is_stale:
		_is_stale = true
		_update.call_deferred()


func _watch_parts() -> void:
	for part in _watched:
		part.changed.disconnect(_watched[part])
	_watched.clear()
	_watch(mask, _note_new_texels)
	for zone in zones:
		_watch(zone, emit_changed)
		_watch(zone.pattern_texture if zone else null, _note_new_texels)
	for decal in decals:
		_watch(decal, emit_changed)
		_watch(decal.texture if decal else null, _note_new_texels)


func _watch(part: Resource, on_change: Callable) -> void:
	if part and part not in _watched:
		_watched[part] = on_change
		part.changed.connect(on_change)


func _note_new_texels() -> void:
	if _number:
		MyriadServer.forget_textures(_number)
	emit_changed()


func _update() -> void:
	_is_stale = false
	_complain(MyriadServer.update_livery(_number, self))


func _complain(error: Variant) -> void:
	if error:
		push_error("Myriad: %s: %s" % [resource_path if resource_path else "a livery", error])
