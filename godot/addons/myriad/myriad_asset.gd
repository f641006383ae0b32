@tool
class_name MyriadAsset
extends Resource
## A model as virtual geometry: an open [code].myr[/code] file.
##
## [method @GDScript.load] gives one for a [code].myr[/code], and for a model that the Import dock imports as
## [b]Myriad Asset[/b]. Show it with a [MyriadInstance3D] or a [MyriadMultiInstance3D]. Only the file's tables are read
## at once. Its detail streams in as cameras need it.

const _File := preload("internal/file.gd")
const _Layout := preload("internal/layout.gd")
const _Rig := preload("internal/rig.gd")
const _SHOWN := PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY

## Of the source, with each mesh counted once.
@export_custom(PROPERTY_HINT_NONE, "", _SHOWN) var triangle_count: int:
	get:
		return _file.triangles

## The values that [member MyriadGeometry3D.mesh] can take.
@export_custom(PROPERTY_HINT_NONE, "", _SHOWN) var mesh_names: PackedStringArray:
	get:
		return _file.meshes

## The values that [member MyriadLiveryZone.material] can take.
@export_custom(PROPERTY_HINT_NONE, "", _SHOWN) var material_names: PackedStringArray:
	get:
		return _file.materials

## The values that [member MyriadGeometry3D.variant] can take.
@export_custom(PROPERTY_HINT_NONE, "", _SHOWN) var variant_names: PackedStringArray:
	get:
		return _file.variants

## What its import skipped or changed.
@export_custom(PROPERTY_HINT_NONE, "", _SHOWN) var warnings: PackedStringArray:
	get:
		return _file.warnings

# The file, and its name in messages. Godot reloads a resource by copying what is stored, which thus opens it again.
@export_storage var _paths: PackedStringArray:
	set(value):
		_paths = value
		_reopen()

var _file := _File.new()
var _layouts: Dictionary[Array, _Layout] = {}


## Returns why the file could not be opened, or an empty string if it is open.
func get_error() -> String:
	return _file.error


## Returns new nodes that show this asset. That is a [MyriadInstance3D] or, if the asset has skins or clips, a [Node3D]
## with an [AnimationPlayer] and a [Skeleton3D], whose child [code]Model[/code] is the [MyriadInstance3D]. Dropping the
## asset on the 3D view adds the same.
func instantiate() -> Node3D:
	var model := MyriadInstance3D.new()
	model.asset = self
	var root: Node3D = model
	if _file.is_animated:
		var skeleton := create_skeleton()
		var player := AnimationPlayer.new()
		player.name = "AnimationPlayer"
		player.add_animation_library(&"", create_animation_library())
		model.name = "Model"
		model.skeleton = ^".."
		skeleton.add_child(model)
		root = Node3D.new()
		root.add_child(skeleton)
		root.add_child(player)
	root.name = resource_path.get_file().get_basename().validate_node_name() if resource_path else "Model"
	return root


## Returns a new skeleton, with a bone for each of the asset's joints and animated nodes, and for all above those.
func create_skeleton() -> Skeleton3D:
	return _Rig.new(_file).create_skeleton()


## Returns the asset's clips, for the skeleton of [method create_skeleton] and a [MyriadInstance3D] of the whole asset.
## The paths lead to those from the [member AnimationMixer.root_node].
func create_animation_library(skeleton := ^"Skeleton3D", model := ^"Skeleton3D/Model") -> AnimationLibrary:
	return _Rig.new(_file).create_library(skeleton, model)


func _reopen() -> void:
	_file = _File.new()
	_layouts.clear()
	if _paths.size() == 2:
		_file.open(_paths[0], _paths[1])
	emit_changed()


# Every node that shows the same of this asset shares one, and with it the stand-ins.
func _get_layout(mesh: String, bones: PackedStringArray) -> _Layout:
	var key := [mesh, bones]
	if key not in _layouts:
		_layouts[key] = _Layout.new(_file, mesh, bones)
	return _layouts[key]
