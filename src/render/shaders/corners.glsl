// A triangle's corners in its cluster, as the three low bytes of a word.
#ifndef MYRIAD_CORNERS_GLSL
#define MYRIAD_CORNERS_GLSL

uint packCorners(uvec3 corners) { return corners.x | corners.y << 8U | corners.z << 16U; }
uvec3 unpackCorners(uint word) { return (uvec3(word) >> uvec3(0U, 8U, 16U)) & 0xFFU; }

#endif
