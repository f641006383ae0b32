// The properties of StandardMaterial3D that a stand-in's own shaders keep; see uniforms.gd.
uniform vec4 albedo_color : source_color;
uniform sampler2D albedo_texture : source_color, hint_default_white;
uniform bool vertex_color_use_as_albedo;
uniform float alpha_scissor_threshold;
uniform float metallic;
uniform float metallic_specular;
uniform float roughness;
uniform sampler2D roughness_texture : hint_default_white;
uniform float normal_scale;
uniform sampler2D normal_texture : hint_normal;
uniform vec4 emission : source_color;
uniform sampler2D emission_texture : source_color, hint_default_white;
uniform bool emission_on_uv2;

struct Standard {
	vec4 color;
	float metalness;
	float perceived_roughness;
	vec3 normal_texel;
	vec3 glow;
};

Standard read_standard(vec2 uv, vec2 uv2, vec4 vertex_color) {
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	vertex_color.rgb = pow(vertex_color.rgb, vec3(2.2));
#endif
	vec4 color = albedo_color * texture(albedo_texture, uv) * (vertex_color_use_as_albedo ? vertex_color : vec4(1.0));
	vec4 response = texture(roughness_texture, uv);
	vec3 glow = emission.rgb * texture(emission_texture, emission_on_uv2 ? uv2 : uv).rgb;
	return Standard(color, metallic * response.b, roughness * response.g, texture(normal_texture, uv).rgb, glow);
}
