// The visibility buffer: 64 bits a pixel. Depth is in the high word, so one atomic maximum keeps the nearest triangle.
// The low word is the cluster's place in the visible lists, and the triangle's place in the cluster. 0 is empty.
#ifndef MYRIAD_VISIBILITY_GLSL
#define MYRIAD_VISIBILITY_GLSL

#include "render/shaders/view.glsl"

layout(buffer_reference, std430) restrict readonly buffer PixelsToRead { uvec2 at[]; };
layout(buffer_reference, std430) writeonly buffer PixelsToStore { uvec2 at[]; };
layout(buffer_reference, std430) buffer WordsToWrite { uint at[]; };

uint packTriangle(uint visible, uint triangle) { return (visible << kTriangleBits) | triangle; }
uint packImpostor(uint ref) { return kFirstImpostorId | instanceOf(ref) | uint(isStump(ref)) << kInstanceBits; }
bool isImpostor(uvec2 pixel) { return pixel.x >= kFirstImpostorId; }
uint impostorOf(uvec2 pixel) { return instanceOf(pixel.x) | bitField(pixel.x, kInstanceBits, 1U) * kStump; }
uint visibleOf(uvec2 pixel) { return pixel.x >> kTriangleBits; }
uint triangleOf(uvec2 pixel) { return bitField(pixel.x, 0U, kTriangleBits); }
float depthOf(uvec2 pixel) { return uintBitsToFloat(pixel.y); }
// By us, and not by the host.
bool isDrawn(uvec2 pixel) { return depthOf(pixel) > 0.0 && pixel.x != kHostId; }

uint pixelIndex(uvec2 position) { return view_index * draw.view_pixels + position.y * draw.pitch + position.x; }
uint layerIndex(uint layer, uint index) { return layer * draw.layer_pixels + index; }

// A fragment's coordinates, from its view's corner.
vec2 placeOfFragment(vec2 coordinates) { return coordinates - vec2(draw.viewport_origin); }

// Fragments run in quads, so at an odd size or origin, helpers lie past the view's edge. They write nothing, but they
// do read.
uvec2 pixelAt(vec2 place) { return min(uvec2(max(place, 0.0)), draw.size - 1U); }
uvec2 pixelOfFragment(vec2 coordinates) { return pixelAt(placeOfFragment(coordinates)); }

uvec2 loadPixel(uvec2 position) { return PixelsToRead(draw.pixels).at[pixelIndex(position)]; }

void storePixel(uvec2 position, uvec2 pixel) {
  PixelsToStore pixels = PixelsToStore(draw.pixels);
  pixels.at[pixelIndex(position)] = pixel;
}

#endif
