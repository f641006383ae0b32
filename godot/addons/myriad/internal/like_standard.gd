@tool
extends ShaderMaterial
# For a shader that includes standard.gdshaderinc. It takes those uniforms from a StandardMaterial3D.

const COPIED: Array[StringName] = [
	&"albedo_color",
	&"albedo_texture",
	&"vertex_color_use_as_albedo",
	&"metallic",
	&"metallic_specular",
	&"roughness",
	&"roughness_texture",
	&"normal_texture",
	&"emission",
	&"emission_energy_multiplier",
	&"emission_texture",
]


func _init(like: StandardMaterial3D) -> void:
	resource_name = like.resource_name
	for property in COPIED:
		set_shader_parameter(property, like.get(property))
	set_shader_parameter(&"normal_scale", like.normal_scale if like.normal_enabled else 0.0)
	if like.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		set_shader_parameter(&"alpha_scissor_threshold", like.alpha_scissor_threshold)


func set_parameters(values: Dictionary) -> void:
	for uniform: StringName in values:
		set_shader_parameter(uniform, values[uniform])
