#version 460

#include "material.glsl"

void main() {
  if (opacity(baseColor().a) < 0.5) discard;
}
