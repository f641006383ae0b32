// Draws a shaped cluster into the visibility buffer or a cascade. One module serves both tiers, so its atomics have 32
// bits, and it takes two steps: the first keeps the nearest depth, and in the second, whichever has that leaves its id.
#include "render/passes/hardware/shaped/fragment.glsl"
#include "render/shaders/counts.glsl"

void main() {
  const Point point = interpolatedPoint();
  const uint opacity = opacityForHost(point);
  const uint index = pixelIndex(pixelOfFragment(gl_FragCoord.xy)) + kHostMarks;
  const uint depth = floatBitsToUint(max(gl_FragCoord.z, 0.0));
  const bool names = pass.step == kNamingStep;
  if (kMayBlend && opacity == kTranslucent && !names) addShapedLayer(point, 1U);
  if (opacity != kSolid) return;

  WordsToWrite words = WordsToWrite(draw.pixels);
  if (kCasting) {
    writeCaster(index, gl_FragCoord.z);
  } else if (!names) {
    if (atomicMax(words.at[2U * index + 1U], depth) < depth) atomicExchange(words.at[2U * index], 0U);
    countOverdraw(index);
  } else if (words.at[2U * index + 1U] == depth) {
    atomicMax(words.at[2U * index], ids.w);
  }
}
