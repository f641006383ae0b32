@tool
extends RefCounted
# An asset's materials as Godot's own, for one role of its stand-in. Each is made when it is first asked for.

enum Role {
	WHOLE, # Myriad does not draw it, so the stand-in is all that shows.
	CASTER, # Beside Myriad's picture, it casts the shadows and shows what is blended.
	DOUBLE_SIDED_CASTER,
	DOUBLE, # It shows what is opaque to the onlookers, which get no picture from Myriad.
}

const Images := preload("images.gd")
const GLIMPSED_SIDE := 1024 # Of a map that no camera of the game sees.

var images: Images
var role: Role

var _descriptions: Array
var _materials: Dictionary[int, StandardMaterial3D] = {}


static func is_caster(of_role: Role) -> bool:
	return of_role in [Role.CASTER, Role.DOUBLE_SIDED_CASTER]


func _init(descriptions: Array, asset_images: Images, for_role: Role) -> void:
	_descriptions = descriptions
	images = asset_images
	role = for_role


func is_blended(index: int) -> bool:
	return _descriptions[index].blended


func get_material(index: int) -> StandardMaterial3D:
	if index not in _materials:
		var from: Dictionary = _descriptions[index]
		var is_seen: bool = from.blended or not is_caster(role)
		var material := StandardMaterial3D.new()
		material.resource_name = from.name
		if from.double_sided or (role == Role.DOUBLE_SIDED_CASTER and not is_seen):
			material.cull_mode = BaseMaterial3D.CULL_DISABLED
		if is_seen or from.masked:
			_set_color(material, from)
		if is_seen:
			_set_response(material, from)
		_materials[index] = material
	return _materials[index]


func _set_color(material: StandardMaterial3D, from: Dictionary) -> void:
	material.albedo_color = from.base_color.linear_to_srgb()
	material.albedo_texture = _get_texture(from, &"base_color_map")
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
	material.metallic_texture = _get_texture(from, &"metallic_roughness_map")
	material.metallic_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_BLUE
	material.roughness = from.roughness
	material.roughness_texture = material.metallic_texture
	material.roughness_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_GREEN
	if from.normal_map:
		material.normal_enabled = true
		material.normal_texture = _get_texture(from, &"normal_map")
		material.normal_scale = from.normal_map.strength
	if from.occlusion_map:
		material.ao_enabled = true
		material.ao_texture = _get_texture(from, &"occlusion_map")
	if from.emissive != Color.BLACK:
		material.emission_enabled = true
		material.emission = from.emissive.linear_to_srgb()
		material.emission_texture = _get_texture(from, &"emissive_map")
		if from.emissive_map:
			material.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY


func _get_texture(from: Dictionary, map: StringName) -> ImageTexture:
	if from[map] == null:
		return null
	return images.get_texture(from[map].image,
			Images.FULL_SIDE if from.blended or role == Role.WHOLE else GLIMPSED_SIDE)
