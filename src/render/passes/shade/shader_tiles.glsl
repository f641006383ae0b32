// The lists of tiles, one for each material shader.
#include "render/shaders/screen_tiles.glsl"

uint tileIndex(uint shader, uint place) { return shader * tilesOfView().x * tilesOfView().y * draw.view_count + place; }

uint shaderOfPixel(uvec2 pixel) {
  if (!isDrawn(pixel)) return kPlainShader;
  return isImpostor(pixel) ? kImpostorShader : shaderOfVisible(visibleOf(pixel));
}
