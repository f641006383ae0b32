@tool
extends RefCounted
# An open .myr. It outlasts a reload of its asset for as long as a node still shows it.

const Images := preload("images.gd")
const Materials := preload("materials.gd")
# An imported file has a ConfigFile with this suffix beside it, from when its build is asked for until that succeeds.
const BUILD_SUFFIX := ".build"

var number := 0
var name := ""
var error := "This asset has no file. Load a .myr in its place."
var is_awaited := false # Its first build has not ended.

var triangles := 0
var meshes := PackedStringArray()
var materials := PackedStringArray()
var variants := PackedStringArray()
var warnings := PackedStringArray()
var is_animated := false
var has_blending := false

var _swaps := [] # For no variant and then for each: the material that shows in place of each.
var _images: Images
var _materials: Dictionary[int, Materials] = {}


func open(path: String, shown_name: String) -> void:
	name = shown_name
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		error = "%s: %s" % [name, error_string(FileAccess.get_open_error())]
		return
	var build := ConfigFile.new()
	if file.get_length() == 0 and build.load(path + BUILD_SUFFIX) == OK:
		is_awaited = not build.has_section_key("build", "error")
		error = build.get_value("build", "error", "%s is still being imported" % name)
		return
	var result: Variant = MyriadServer.open_asset(file, name)
	if result is String:
		error = result
		return
	number = result
	error = ""
	_images = Images.new(number)
	var summary: Dictionary = MyriadServer.describe_asset(number)
	triangles = summary.triangles
	meshes = summary.meshes
	materials = summary.materials
	variants = summary.variants
	_swaps = summary.swaps
	warnings = summary.warnings
	is_animated = summary.is_animated
	has_blending = summary.has_blending


# As in MyrInstanceOptions: from 1, or 0 if there is none of that name.
func find_variant(variant: String) -> int:
	return variants.find(variant) + 1


# Of what shows on the triangles that have this material.
func name_material(index: int, variant: String) -> String:
	return materials[_swaps[find_variant(variant)][index]]


func get_materials(role: Materials.Role) -> Materials:
	if role not in _materials:
		_materials[role] = Materials.new(MyriadServer.describe_materials(number), _images, role)
	return _materials[role]


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		MyriadServer.close_asset(number)
