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
Attribute openAttribute(uint vertex_count, inout uint word, uint channel_count) {
  Attribute stream = Attribute(word + channel_count, uvec4(0U), ivec4(0));
  [[unroll]] for (uint i = 0U; i < channel_count; ++i) {
    const uint channel = loadWord(word + i);
    stream.bits[i] = channelBits(channel);
    stream.base[i] = channelBase(channel);
  }
  word = stream.word + wordsForBits(strideOf(stream) * vertex_count);
  return stream;
}

ivec4 decodeChannels(Attribute stream, uint channel_count, uint vertex) {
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
  return values;
}

// For an attribute of bytes, of which a vertex has 32 bits at most.
vec4 decodeBytes(Attribute stream, uint channel_count, uint vertex) {
  const uint first_bit = vertex * strideOf(stream);
  const uint word = stream.word + first_bit / 32U;
  uint fields = funnel(loadWord(word), loadWord(word + 1U), first_bit % 32U);
  ivec4 values = stream.base;
  [[unroll]] for (uint i = 0U; i < channel_count; ++i) {
    values[i] += int(fields & ((1U << stream.bits[i]) - 1U));
    fields >>= stream.bits[i];
  }
  return vec4(values);
}

// `mask` is the cluster's.
Attribute openUvs(uint vertex_count, inout uint word, uint mask) {
  Attribute stream = openAttribute(vertex_count, word, 2U);
  stream.base <<= uvBaseShift(mask);
  return stream;
}

vec2 decodeUv(Attribute stream, uint vertex) {
  const ivec2 channels = decodeChannels(stream, 2U, vertex).xy;
  const ivec2 exponents = ivec2(uvExponent(channels.x), uvExponent(channels.y));
  return ldexp(vec2(uvSteps(channels.x), uvSteps(channels.y)), exponents - kUvFractionBits);
}

// Where a cluster's sets of UVs from the third on are. Only scenes with maps on those read them.
struct MoreUvs {
  uint word;
  uint vertex_count;
  uint mask;
};

bool hasSet(MoreUvs more, uint uv_set) {
  return kHasMoreUvs && uv_set >= 2U && (more.mask & kAttributeMoreUvs) != 0U && uv_set - 2U < loadWord(more.word);
}

Attribute openSet(MoreUvs more, uint uv_set) {
  uint word = more.word + 1U;
  for (uint earlier = 2U; earlier < uv_set; ++earlier) openUvs(more.vertex_count, word, more.mask);
  return openUvs(more.vertex_count, word, more.mask);
}

struct Attributes {
  uint mask;
  Attribute normals;
  Attribute colors;
  Attribute uvs;
  Attribute second_uvs;
  Attribute tangents;
  uvec2 more_uvs;  // their word, and the vertex count
};

MoreUvs moreUvsOf(Attributes streams) { return MoreUvs(streams.more_uvs.x, streams.more_uvs.y, streams.mask); }

// Leaves out what only maps need, unless it is `mapped`.
Attributes openAttributes(OpenCluster cluster, bool mapped) {
  Attributes streams = {};
  streams.mask = attributeMask(cluster.record) & (mapped ? kKnownAttributes : kAttributeColor);
  const uint count = vertexCount(cluster.record);
  uint word = cluster.word + cluster.streams.attributes;
  if ((attributeMask(cluster.record) & kAttributeDeformation) != 0U) word += loadWord(word + 1U);
  streams.normals = openAttribute(count, word, 2U);
  if ((streams.mask & kAttributeColor) != 0U) streams.colors = openAttribute(count, word, 4U);
  if ((streams.mask & kAttributeUv) != 0U) streams.uvs = openUvs(count, word, streams.mask);
  if ((streams.mask & kAttributeSecondUv) != 0U) streams.second_uvs = openUvs(count, word, streams.mask);
  if ((streams.mask & kAttributeTangent) != 0U) streams.tangents = openAttribute(count, word, 2U);
  streams.more_uvs = uvec2(word, count);
  return streams;
}

// In the mesh's axes.
struct Vertex {
  vec3 normal;
  vec4 tangent;  // as in glTF; zero if there is none
  vec4 color;    // linear
  vec4 uvs;      // the first two sets; the first stands in for the second
};

Vertex bareVertex() { return Vertex(vec3(0.0), vec4(0.0), vec4(0.0), vec4(0.0)); }

Vertex decodeVertex(Attributes streams, uint index) {
  const vec2 folded = decodeBytes(streams.normals, 2U, index).xy;
  Vertex vertex = Vertex(normalize(unfoldNormal(folded)), vec4(0.0), vec4(1.0), vec4(0.0));
  if ((streams.mask & kAttributeColor) != 0U) {
    const vec4 encoded = decodeBytes(streams.colors, 4U, index) / 255.0;
    vertex.color = vec4(myrSrgbToLinear(encoded.rgb), encoded.a);
  }
  if ((streams.mask & kAttributeUv) != 0U) vertex.uvs = decodeUv(streams.uvs, index).xyxy;
  if ((streams.mask & kAttributeSecondUv) != 0U) vertex.uvs.zw = decodeUv(streams.second_uvs, index);
  if ((streams.mask & kAttributeTangent) != 0U) {
    const vec2 channels = decodeBytes(streams.tangents, 2U, index).xy;
    vertex.tangent = vec4(unfoldTangent(folded, channels.x), 1.0 - 2.0 * channels.y);
  }
  return vertex;
}

// Only what says whether a cutout is there: one set of UVs, and alpha.
vec3 decodeCutout(Attributes streams, uint uv_set, uint index) {
  Attribute uvs = uv_set == 1U && (streams.mask & kAttributeSecondUv) != 0U ? streams.second_uvs : streams.uvs;
  if (hasSet(moreUvsOf(streams), uv_set)) uvs = openSet(moreUvsOf(streams), uv_set);
  vec3 values = vec3(0.0, 0.0, 1.0);
  if ((streams.mask & kAttributeUv) != 0U) values.xy = decodeUv(uvs, index);
  if ((streams.mask & kAttributeColor) != 0U) values.z = decodeBytes(streams.colors, 4U, index).a / 255.0;
  return values;
}

#endif
