@tool
extends RefCounted
# An asset's materials as Godot's own, for one role of its stand-in. Each is made when it is first asked for.

enum Role {
	WHOLE, # Myriad does not draw it, so the stand-in is all that shows.
	CASTER, # Beside Myriad's picture, it casts the shadows and shows what is blended, which includes glass.
	DOUBLE_SIDED_CASTER,
	DOUBLE, # It shows what is opaque to the onlookers, which get no picture from Myriad.
}

const Images := preload("images.gd")
const PlantMaterial := preload("plant_material.gd")
const Uniforms := preload("uniforms.gd")
const GLASS_SHADER := preload("shaders/glass.gdshader")
const GLIMPSED_SIDE := 1024 # Of a map that no camera of the game sees.
const REFLECTANCE_OF_FULL_SPECULAR := 0.16 # Head on. Godot's goes with the square of metallic_specular.
const ALPHA_OF_CLEAR_PLANT := 0.2 # The shader that sways has no glass, and so blends.

var images: Images
var role: Role

var _descriptions: Array # As src/assets/materials.h has them.
var _materials: Dictionary[int, Material] = {}


static func is_caster(of_role: Role) -> bool:
	return of_role in [Role.CASTER, Role.DOUBLE_SIDED_CASTER]


func _init(descriptions: Array, asset_images: Images, for_role: Role) -> void:
	_descriptions = descriptions
	images = asset_images
	role = for_role


func is_blended(index: int) -> bool:
	return _descriptions[index].blended


# `plant` has the measures of one that sways, or is empty. `livery` may be null.
func get_material(index: int, plant: Dictionary, livery: MyriadLivery) -> Material:
	var from: Dictionary = _descriptions[index]
	var zone := livery._find_zone(from.name, from.blended) if livery else null
	if zone or plant:
		return _make(_paint(from, zone) if zone else from, plant)
	if index not in _materials:
		_materials[index] = _make(from, plant)
	return _materials[index]


static func _paint(bare: Dictionary, zone: MyriadLiveryZone) -> Dictionary:
	var from := bare.duplicate()
	var color := zone.color.srgb_to_linear()
	from.base_color = Color(color, bare.base_color.a)
	from.unlit = false
	from.metallic = zone._get_finished_metallic()
	from.roughness = zone._get_finished_roughness()
	from.metallic_roughness_map = null
	if zone.finish == MyriadLiveryLayer.Finish.GLOW:
		from.emissive = Color(color * zone.glow, 1.0)
		from.emissive_map = null
	# The map and the vertices of a cut-out also have its outline.
	if not from.masked and not from.has_alpha:
		from.base_color_map = null
		from.hides_vertex_colors = true
	return from


func _make(from: Dictionary, plant: Dictionary) -> Material:
	var is_seen: bool = from.blended or not is_caster(role)
	var material := StandardMaterial3D.new()
	material.resource_name = from.name
	if from.double_sided or (role == Role.DOUBLE_SIDED_CASTER and not is_seen):
		material.cull_mode = BaseMaterial3D.CULL_DISABLED
	if is_seen or from.masked:
		_set_color(material, from)
	if is_seen and from.unlit:
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	elif is_seen:
		_set_response(material, from)
		_set_lobes(material, from)
	if plant.is_empty():
		return _make_glass(material, from) if from.transmission > 0.0 else material
	if from.transmission > 0.0:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
		material.albedo_color.a *= lerpf(1.0, ALPHA_OF_CLEAR_PLANT, from.transmission)
	return PlantMaterial.new(material, plant)


func _set_color(material: StandardMaterial3D, from: Dictionary) -> void:
	material.albedo_color = from.base_color.linear_to_srgb()
	material.albedo_texture = _get_texture(from, &"base_color_map")
	material.vertex_color_use_as_albedo = "hides_vertex_colors" not in from
	material.vertex_color_is_srgb = true
	if from.base_color_map:
		material.texture_repeat = from.base_color_map.repeats
		if from.base_color_map.nearest:
			material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	if from.has_alpha:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS # As Godot imports glTF.
	elif from.masked:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
		material.alpha_scissor_threshold = from.alpha_cutoff


func _set_response(material: StandardMaterial3D, from: Dictionary) -> void:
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
		material.ao_on_uv2 = from.ao_on_uv2
	if from.emissive != Color.BLACK:
		material.emission_enabled = true
		material.emission = from.emissive.linear_to_srgb()
		material.emission_texture = _get_texture(from, &"emissive_map")
		material.emission_on_uv2 = from.emission_on_uv2
		if from.emissive_map:
			material.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY


func _set_lobes(material: StandardMaterial3D, from: Dictionary) -> void:
	var reflectance: float = ((from.ior - 1.0) / (from.ior + 1.0)) ** 2 * from.specular_color.get_luminance()
	material.metallic_specular = minf(sqrt(reflectance * from.specular / REFLECTANCE_OF_FULL_SPECULAR), 1.0)
	if from.clearcoat > 0.0:
		material.clearcoat_enabled = true
		material.clearcoat = from.clearcoat
		material.clearcoat_roughness = from.clearcoat_roughness
		material.clearcoat_texture = _get_texture(from, &"clearcoat_map")
	if from.sheen_color != Color.BLACK:
		# A rim spreads from the outline over all the surface as that gets rougher, so it must then be fainter.
		material.rim_enabled = true
		material.rim = from.sheen_color.v * (1.0 - from.roughness)
	if from.anisotropy > 0.0:
		material.anisotropy_enabled = true
		material.anisotropy = from.anisotropy
		material.anisotropy_flowmap = (_get_texture(from, &"anisotropy_map") if from.anisotropy_map
				else _make_flow(from.anisotropy_rotation))


func _make_glass(like: StandardMaterial3D, from: Dictionary) -> Material:
	var glass := ShaderMaterial.new()
	glass.shader = GLASS_SHADER
	Uniforms.imitate(glass, like)
	Uniforms.set_all(glass, {
		"has_alpha": from.has_alpha,
		"is_double_sided": from.double_sided and from.thickness == 0.0, # A volume is seen from outside.
		"leaves_solid_parts": is_caster(role),
		"ior": maxf(from.ior, 1.0),
		"transmission": from.transmission,
		"transmission_texture": _get_texture(from, &"transmission_map"),
		"thickness": from.thickness,
		"thickness_texture": _get_texture(from, &"thickness_map"),
		"attenuation_color": Vector3(from.attenuation_color.r, from.attenuation_color.g, from.attenuation_color.b),
		"attenuation_distance": from.attenuation_distance,
	})
	return glass


func _get_texture(from: Dictionary, map: StringName) -> ImageTexture:
	if from[map] == null:
		return null
	return images.get_texture(from[map].image,
			Images.FULL_SIDE if from.blended or role == Role.WHOLE else GLIMPSED_SIDE)


# Godot turns the grain only by a map.
static func _make_flow(angle: float) -> ImageTexture:
	var image := Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	image.fill(Color(0.5 + 0.5 * cos(angle), 0.5 + 0.5 * sin(angle), 0.0))
	return ImageTexture.create_from_image(image)
