@tool
extends RefCounted
# Sets the uniforms of a stand-in's own shaders.

const STANDARD: Array[StringName] = [
	&"albedo_color",
	&"albedo_texture",
	&"vertex_color_use_as_albedo",
	&"metallic",
	&"metallic_specular",
	&"roughness",
	&"roughness_texture",
	&"normal_texture",
	&"emission",
	&"emission_texture",
	&"emission_on_uv2",
]


# Those of standard.gdshaderinc.
static func imitate(material: ShaderMaterial, like: StandardMaterial3D) -> void:
	material.resource_name = like.resource_name
	for property in STANDARD:
		material.set_shader_parameter(property, like.get(property))
	material.set_shader_parameter(&"normal_scale", like.normal_scale if like.normal_enabled else 0.0)
	if like.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		material.set_shader_parameter(&"alpha_scissor_threshold", like.alpha_scissor_threshold)


static func set_all(material: ShaderMaterial, values: Dictionary) -> void:
	for uniform: StringName in values:
		material.set_shader_parameter(uniform, values[uniform])
