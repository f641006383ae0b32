// Sums that keep about 48 bits, as a float and what it leaves out: Dekker, "A Floating-Point Technique for Extending
// the Available Precision" (1971). They need neither doubles nor a fused multiply-add.
#ifndef MYRIAD_FLOAT_PAIRS_GLSL
#define MYRIAD_FLOAT_PAIRS_GLSL

// Adds to a sum, and keeps what rounding lost.
void accumulate(inout vec3 sum, inout vec3 lost, vec3 term) {
  precise vec3 total = sum + term;
  precise vec3 taken = total - sum;
  precise vec3 all_lost = lost + ((sum - (total - taken)) + (term - taken));
  sum = total;
  lost = all_lost;
}

// The first 12 bits. Products of such halves are exact.
vec3 upperHalf(vec3 value) { return uintBitsToFloat(floatBitsToUint(value) & 0xFFFFF000U); }

void accumulateProduct(inout vec3 sum, inout vec3 lost, mat3 matrix, vec3 vector) {
  for (uint i = 0U; i < 3U; ++i) {
    const vec3 upper = upperHalf(matrix[i]);
    const float along = upperHalf(vector)[i];
    precise vec3 lower = matrix[i] - upper;
    precise float rest = vector[i] - along;
    accumulate(sum, lost, upper * along);
    accumulate(sum, lost, upper * rest);
    accumulate(sum, lost, lower * along);
    accumulate(sum, lost, lower * rest);
  }
}

// From the bits of a double within a float's range.
vec2 splitDouble(uvec2 bits) {
  const int exponent = int(bitfieldExtract(bits.y, 20, 11)) - 1023;
  if (exponent < -70) return vec2(0.0);
  const uint upper = 1U << 23U | bitfieldExtract(bits.y, 0, 20) << 3U | bits.x >> 29U;
  const vec2 parts = ldexp(vec2(upper, bitfieldExtract(bits.x, 0, 29)), exponent - ivec2(23, 52));
  return int(bits.y) < 0 ? -parts : parts;
}

#endif
