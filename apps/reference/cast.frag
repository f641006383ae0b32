#version 460

#include "material.glsl"

void main() {
  if (baseColor().a < (material.alpha_cutoff >= 0.0 ? material.alpha_cutoff : 0.5)) discard;
}
