@tool
extends RefCounted
# An asset's materials as Godot's own. Each is made, and its images read, when it is first asked for.

var error := ""

var _asset: int
var _for_shadows: bool
var _double_sided: bool
var _descriptions: Array
var _materials: Dictionary[int, StandardMaterial3D] = {}
var _textures: Dictionary[int, ImageTexture] = {}


func _init(asset: int, for_shadows: bool, double_sided: bool) -> void:
	_asset = asset
	_for_shadows = for_shadows
	_double_sided = double_sided
	_descriptions = MyriadServer.get_materials(asset)


func is_blended(index: int) -> bool:
	return _descriptions[index].blended


func get_material(index: int) -> StandardMaterial3D:
	if index not in _materials:
		var from: Dictionary = _descriptions[index]
		var is_seen: bool = from.blended or not _for_shadows
		var material := StandardMaterial3D.new()
		material.resource_name = from.name
		if from.double_sided or (_double_sided and not is_seen):
			material.cull_mode = BaseMaterial3D.CULL_DISABLED
		if is_seen or from.masked:
			_set_color(material, from)
		if is_seen:
			_set_response(material, from)
		_materials[index] = material
	return _materials[index]


func _set_color(material: StandardMaterial3D, from: Dictionary) -> void:
	material.albedo_color = from.base_color.linear_to_srgb()
	material.albedo_texture = _get_texture(from.base_color_map)
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	if from.base_color_map:
		material.texture_repeat = from.base_color_map.repeats
		if from.base_color_map.nearest:
			material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	if from.blended:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS # As Godot imports glTF.
	elif from.masked:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
		material.alpha_scissor_threshold = from.alpha_cutoff


func _set_response(material: StandardMaterial3D, from: Dictionary) -> void:
	if from.unlit:
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		return
	material.metallic = from.metallic
	material.metallic_texture = _get_texture(from.metallic_roughness_map)
	material.metallic_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_BLUE
	material.roughness = from.roughness
	material.roughness_texture = material.metallic_texture
	material.roughness_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_GREEN
	if from.normal_map:
		material.normal_enabled = true
		material.normal_texture = _get_texture(from.normal_map)
		material.normal_scale = from.normal_map.strength
	if from.occlusion_map:
		material.ao_enabled = true
		material.ao_texture = _get_texture(from.occlusion_map)
	if from.emissive != Color.BLACK:
		material.emission_enabled = true
		material.emission = from.emissive.linear_to_srgb()
		material.emission_texture = _get_texture(from.emissive_map)
		if from.emissive_map:
			material.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY


func _get_texture(map: Variant) -> ImageTexture:
	if map == null:
		return null
	if map.image not in _textures:
		var read: Variant = MyriadServer.read_image(_asset, map.image)
		if read is String:
			error = read
			return null
		var image := Image.create_from_data(read.width, read.height, false, Image.FORMAT_RGBA8, read.texels)
		image.generate_mipmaps()
		_textures[map.image] = ImageTexture.create_from_image(image)
	return _textures[map.image]
