// Decodes a cluster straight from its page. Any thread can read any vertex or triangle on its own.
#ifndef MYRIAD_CLUSTER_GLSL
#define MYRIAD_CLUSTER_GLSL

#include "render/scene/scene.glsl"

struct OpenCluster {
  Cluster record;
  uint word;  // of the record, in the pool
  uvec3 position_bits;
  Streams streams;
};

OpenCluster openCluster(uint slot) {
  OpenCluster cluster;
  cluster.record = loadCluster(slot);
  cluster.word = slot * kSlotWords;
  cluster.position_bits = hasFloatPositions(cluster.record)
                              ? uvec3(32U)
                              : uvec3(findMSB(cluster.record.size) + 1) + fractionBits(cluster.record);
  cluster.streams =
      locateStreams(cluster.record, cluster.position_bits.x + cluster.position_bits.y + cluster.position_bits.z);
  return cluster;
}

// The 32 bits that start `shift` bits into `low`; the shift is below 32.
// Calls with one shift share the factor, which leaves each a shift and a multiply-add.
uint funnel(uint low, uint high, uint shift) { return (low >> shift) + high * (2U << (31U - shift)); }

// Reads may look a few words past a stream; the pool ends with a spare slot for that.
uint readBits(uint word, uint bit, uint count) {
  word += bit / 32U;
  return bitField(funnel(loadWord(word), loadWord(word + 1U), bit % 32U), 0U, count);
}

uvec3 decodeTriangle(OpenCluster cluster, uint triangle) {
  const uint block = triangle / 16U;
  const uint base = bitField(block < 4U ? cluster.record.bases.x : cluster.record.bases.y, 8U * (block % 4U), 8U);
  const uint steps = loadWord(cluster.word + cluster.streams.steps + block) << (30U - 2U * (triangle % 16U));
  const uint highest = base + uint(bitCount(steps) + bitCount(steps & 0xAAAAAAAAU));

  const uint bits = deltaBits(cluster.record);
  const uint deltas = readBits(cluster.word + cluster.streams.deltas, 2U * bits * triangle, 2U * bits);
  return uvec3(highest, highest - 1U - bitField(deltas, 0U, bits), highest - 1U - (deltas >> bits));
}

// In grid steps.
vec3 decodePosition(OpenCluster cluster, uint vertex) {
  const uvec3 bits = cluster.position_bits;
  const uint first_bit = vertex * (bits.x + bits.y + bits.z);
  const uint word = cluster.word + cluster.streams.positions + first_bit / 32U;
  const uvec4 words = uvec4(loadWord(word), loadWord(word + 1U), loadWord(word + 2U), loadWord(word + 3U));
  if (hasFloatPositions(cluster.record)) return uintBitsToFloat(words.xyz);

  const uint shift = first_bit % 32U;
  const uvec3 from_x =
      uvec3(funnel(words.x, words.y, shift), funnel(words.y, words.z, shift), funnel(words.z, words.w, shift));
  const uvec2 from_y = uvec2(funnel(from_x.x, from_x.y, bits.x), funnel(from_x.y, from_x.z, bits.x));
  const uint from_z = funnel(from_y.x, from_y.y, bits.y);
  const uvec3 offset = uvec3(from_x.x, from_y.x, from_z) & ((uvec3(1U) << bits) - 1U);
  const uint fraction = fractionBits(cluster.record);
  if (fraction == 0U) return vec3(cluster.record.origin + ivec3(offset));
  // Each term is exact, and so is their sum, which was a float before it was packed.
  return vec3(cluster.record.origin + ivec3(offset >> fraction)) +
         (vec3(offset & ((1U << fraction) - 1U)) * ldexp(1.0, -int(fraction)));
}

mat3 decodePositions(OpenCluster cluster, uvec3 corners) {
  return mat3(decodePosition(cluster, corners.x), decodePosition(cluster, corners.y),
              decodePosition(cluster, corners.z));
}

// The material range that holds a triangle.
uint findRange(OpenCluster cluster, uint triangle) {
  const uint count = rangeCount(cluster.record);
  if (count == 1U) return firstMaterial(cluster.record) | (hasTwoSided(cluster.record) ? 1U << 23U : 0U);
  uint found = loadWord(cluster.word + cluster.streams.ranges);
  for (uint i = 1U; i < count; ++i) {
    const uint range = loadWord(cluster.word + cluster.streams.ranges + i);
    if (rangeFirstTriangle(range) <= triangle) found = range;
  }
  return found;
}

bool isTwoSided(OpenCluster cluster, uint triangle) {
  return hasTwoSided(cluster.record) && (!hasOneSided(cluster.record) || rangeIsTwoSided(findRange(cluster, triangle)));
}

#endif
