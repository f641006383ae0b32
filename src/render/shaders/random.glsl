#ifndef MYRIAD_RANDOM_GLSL
#define MYRIAD_RANDOM_GLSL

// Four independent channels, from 0 to 1.
vec4 randomAt(uint cell) {
  cell = (cell ^ (cell >> 15U)) * 0x2C1B3C6DU;
  cell = (cell ^ (cell >> 13U)) * 0x297A2D39U;
  return unpackUnorm4x8(cell ^ (cell >> 16U));
}

#endif
