// Puts the sky behind each sample and its layers in front, averages them, and tone-maps that into the target.
// The fourth number of any light here is the share of it that is unlit, which is not tone-mapped.
#version 460

#define ACCESS readonly
#include "frame.glsl"
#include "layers.glsl"

layout(location = 0) out vec4 display_color;
layout(location = 1) out float view_depth;

// Of two at one depth, the later drawn is in front.
bool isBehind(uint layer, uint other) {
  const float depth = layers[layer - 1U].depth;
  return depth < layers[other - 1U].depth || (depth == layers[other - 1U].depth && layer < other);
}

vec4 unpackHalves(uvec2 halves) { return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y)); }

// Takes them from the nearest, each by a look through the whole list, until no light gets through.
vec4 blendOver(vec4 behind, ivec2 position) {
  const int index = position.y * int(size.x) + position.x;
  const uint head = index < heads.length() ? heads[index] : 0U;
  vec4 sum = vec4(0.0);
  vec4 through = vec4(1.0);
  bool is_in_volume = false;
  for (uint last = 0U; through.a > 1.0e-4;) {
    uint nearest = 0U;
    for (uint layer = head; layer != 0U; layer = layers[layer - 1U].next) {
      if ((last == 0U || isBehind(layer, last)) && (nearest == 0U || isBehind(nearest, layer))) nearest = layer;
    }
    if (nearest == 0U) break;
    last = nearest;
    const vec4 color = unpackHalves(layers[nearest - 1U].color);
    const vec4 glass = unpackHalves(layers[nearest - 1U].glass);
    // The front of a volume stands for all of it.
    if (glass.a < 0.0 && is_in_volume) continue;
    is_in_volume = is_in_volume || glass.a != 0.0;
    sum += vec4(color.rgb, color.a < 0.0) * abs(color.a) * through;
    through *= mix(vec4(1.0), vec4(glass.rgb, (glass.r + glass.g + glass.b) / 3.0), abs(color.a));
  }
  return sum + behind * through;
}

void main() {
  const ivec2 first = ivec2(gl_FragCoord.xy) * int(supersampling);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < int(supersampling * supersampling); ++i) {
    const ivec2 position = first + ivec2(i % 2, i / 2);
    const vec4 drawn = texelFetch(sample_colors, position, 0);
    const vec3 sky = gain * myrSky(frameLighting(), rayDirection(vec2(position) + 0.5));
    const vec4 empty = mode == kShadedMode ? vec4(sky, 0.0) : vec4(0.0, 0.0, 0.0, 1.0);
    sum += blendOver(drawn.a == 0.0 ? empty : vec4(drawn.rgb, drawn.a - 1.0), position);
  }
  const vec4 mean = sum / float(supersampling * supersampling);
  display_color = vec4(myrLinearToSrgb(mix(myrToneMap(mean.rgb), mean.rgb, mean.a)), 1.0);

  const float z = texelFetch(sample_depths, first, 0).x;
  view_depth = z == 0.0 ? 0.0 : (orthographic != 0U ? (z - depth_terms.y) / depth_terms.x : depth_terms.y / z);
}
