// A cluster's attributes. Any thread can read any vertex on its own.
#ifndef MYRIAD_VERTICES_GLSL
#define MYRIAD_VERTICES_GLSL

#include "myriad/shaders/lighting.glsl"
#include "render/shaders/cluster.glsl"

// An attribute's stream, with up to four channels and 64 bits a vertex.
struct Attribute {
  uint word;  // of the first vertex
  uvec4 bits;
  ivec4 base;
};

uint strideOf(Attribute stream) { return stream.bits.x + stream.bits.y + stream.bits.z + stream.bits.w; }

// Moves `word` on to the next attribute.
Attribute openAttribute(OpenCluster cluster, inout uint word, uint channel_count) {
  Attribute stream = Attribute(word + channel_count, uvec4(0U), ivec4(0));
  [[unroll]] for (uint i = 0U; i < channel_count; ++i) {
    const uint channel = loadWord(word + i);
    stream.bits[i] = channelBits(channel);
    stream.base[i] = channelBase(channel);
  }
  word = stream.word + wordsForBits(strideOf(stream) * vertexCount(cluster.record));
  return stream;
}

vec4 decodeAttribute(Attribute stream, uint channel_count, uint vertex) {
  const uint first_bit = vertex * strideOf(stream);
  const uint word = stream.word + first_bit / 32U;
  const uint middle = loadWord(word + 1U);
  uvec2 fields =
      uvec2(funnel(loadWord(word), middle, first_bit % 32U), funnel(middle, loadWord(word + 2U), first_bit % 32U));
  ivec4 values = stream.base;
  [[unroll]] for (uint i = 0U; i < channel_count; ++i) {
    values[i] += int(bitField(fields.x, 0U, stream.bits[i]));
    fields = uvec2(funnel(fields.x, fields.y, stream.bits[i]), fields.y >> stream.bits[i]);
  }
  return vec4(values);
}

struct Attributes {
  uint mask;
  Attribute normals;
  Attribute colors;
  Attribute uvs;
  Attribute second_uvs;
  Attribute tangents;
};

// Leaves out what only maps need, unless it is `mapped`.
Attributes openAttributes(OpenCluster cluster, bool mapped) {
  Attributes streams;
  streams.mask = attributeMask(cluster.record) & (mapped ? kKnownAttributes : kAttributeColor);
  uint word = cluster.word + cluster.streams.attributes;
  if ((attributeMask(cluster.record) & kAttributeDeformation) != 0U) word += loadWord(word + 1U);
  streams.normals = openAttribute(cluster, word, 2U);
  if ((streams.mask & kAttributeColor) != 0U) streams.colors = openAttribute(cluster, word, 4U);
  if ((streams.mask & kAttributeUv) != 0U) streams.uvs = openAttribute(cluster, word, 2U);
  if ((streams.mask & kAttributeSecondUv) != 0U) streams.second_uvs = openAttribute(cluster, word, 2U);
  if ((streams.mask & kAttributeTangent) != 0U) streams.tangents = openAttribute(cluster, word, 2U);
  return streams;
}

// In the mesh's axes.
struct Vertex {
  vec3 normal;
  vec4 tangent;  // as in glTF; zero if there is none
  vec4 color;    // linear
  vec4 uvs;      // both sets; the first stands in for the second
};

Vertex decodeVertex(Attributes streams, uint index) {
  const vec2 folded = decodeAttribute(streams.normals, 2U, index).xy;
  Vertex vertex = Vertex(normalize(unfoldNormal(folded)), vec4(0.0), vec4(1.0), vec4(0.0));
  if ((streams.mask & kAttributeColor) != 0U) {
    const vec4 encoded = decodeAttribute(streams.colors, 4U, index) / 255.0;
    vertex.color = vec4(myrSrgbToLinear(encoded.rgb), encoded.a);
  }
  if ((streams.mask & kAttributeUv) != 0U) vertex.uvs = decodeAttribute(streams.uvs, 2U, index).xyxy / kUvSteps;
  if ((streams.mask & kAttributeSecondUv) != 0U) {
    vertex.uvs.zw = decodeAttribute(streams.second_uvs, 2U, index).xy / kUvSteps;
  }
  if ((streams.mask & kAttributeTangent) != 0U) {
    const vec2 channels = decodeAttribute(streams.tangents, 2U, index).xy;
    vertex.tangent = vec4(unfoldTangent(folded, channels.x), 1.0 - 2.0 * channels.y);
  }
  return vertex;
}

// Only what says whether a cutout is there: one set of UVs, and alpha.
vec3 decodeCutout(Attributes streams, uint uv_set, uint index) {
  const Attribute uvs = uv_set != 0U && (streams.mask & kAttributeSecondUv) != 0U ? streams.second_uvs : streams.uvs;
  vec3 values = vec3(0.0, 0.0, 1.0);
  if ((streams.mask & kAttributeUv) != 0U) values.xy = decodeAttribute(uvs, 2U, index).xy / kUvSteps;
  if ((streams.mask & kAttributeColor) != 0U) values.z = decodeAttribute(streams.colors, 4U, index).a / 255.0;
  return values;
}

#endif
