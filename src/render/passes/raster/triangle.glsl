// Scan conversion with edge functions in fixed point (Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988).
// They are exact and follow the top-left rule, so triangles that share an edge cover each pixel on it once.
#ifndef MYRIAD_TRIANGLE_GLSL
#define MYRIAD_TRIANGLE_GLSL

#include "render/passes/raster/fragment_writer.glsl"
#include "render/shaders/screen.glsl"

// The most pixels along a side that keep edge functions within 32 bits.
const int kSmallTriangle = 160;

struct ScreenVertex {
  ivec2 position;  // subpixels from the centre of the top-left pixel
  float depth;
};

ScreenVertex toScreen(vec4 clip) {
  return ScreenVertex(ivec2(snap(clip)) + (ivec2(draw.size) - 1) * (kSubpixels / 2), clip.z * (1.0 / clip.w));
}

struct Triangle {
  ScreenVertex a;
  ScreenVertex b;
  ScreenVertex c;
  ivec2 first;  // the pixels around it, on screen
  ivec2 last;
  bool small;
};

Triangle bound(ScreenVertex a, ScreenVertex b, ScreenVertex c) {
  const ivec2 least = min(a.position, min(b.position, c.position));
  const ivec2 most = max(a.position, max(b.position, c.position));
  return Triangle(a, b, c, max((least + kSubpixels - 1) >> kSubpixelBits, 0),
                  min(most >> kSubpixelBits, ivec2(draw.size) - 1),
                  all(lessThanEqual(most - least, ivec2(kSmallTriangle * kSubpixels))));
}

bool coversPixels(Triangle triangle) { return all(lessThanEqual(triangle.first, triangle.last)); }

int cross32(ivec2 u, ivec2 v) { return u.x * v.y - u.y * v.x; }
int64_t cross64(ivec2 u, ivec2 v) { return int64_t(u.x) * int64_t(v.y) - int64_t(u.y) * int64_t(v.x); }

// Positive if the corners run clockwise on screen, as the back of a triangle does.
int64_t doubleArea(Triangle t) { return cross64(t.b.position - t.a.position, t.c.position - t.a.position); }

int smallDoubleArea(Triangle t) { return cross32(t.b.position - t.a.position, t.c.position - t.a.position); }

// The functions below take clockwise triangles.
Triangle reversed(Triangle t) { return Triangle(t.a, t.c, t.b, t.first, t.last, t.small); }

// The edges opposite a, b and c.
struct Edges {
  ivec3 dx;
  ivec3 dy;
  ivec3 bias;  // -1 where a pixel exactly on the edge belongs to the neighbour
};

Edges edgesOf(Triangle t) {
  const ivec3 x = ivec3(t.a.position.x, t.b.position.x, t.c.position.x);
  const ivec3 y = ivec3(t.a.position.y, t.b.position.y, t.c.position.y);
  const ivec3 dx = x.zxy - x.yzx;
  const ivec3 dy = y.zxy - y.yzx;
  return Edges(dx, dy, -ivec3(greaterThan(mix(dy, -dx, equal(dy, ivec3(0))), ivec3(0))));
}

// Draws rows `first.y` to `last.y` of a small triangle, in one thread. Unless it is only a few pixels wide, each row's
// span is found first, roughly, so that a thin triangle costs what it covers.
void drawSmall(Triangle t, FragmentWriter writer, bool by_spans) {
  const Edges edges = edgesOf(t);
  const ivec2 start = t.first * kSubpixels;
  ivec3 row = ivec3(cross32(ivec2(edges.dx.x, edges.dy.x), start - t.b.position),
                    cross32(ivec2(edges.dx.y, edges.dy.y), start - t.c.position),
                    cross32(ivec2(edges.dx.z, edges.dy.z), start - t.a.position));
  const vec2 slope = vec2(t.b.depth - t.a.depth, t.c.depth - t.a.depth) / float(row.x + row.y + row.z);
  const float base = t.a.depth - dot(vec2(edges.bias.yz), slope);
  row += edges.bias;
  const ivec3 per_pixel = edges.dy * kSubpixels;
  const float width = float(t.last.x - t.first.x);
  const vec3 pixels_per_unit = by_spans ? 1.0 / vec3(per_pixel | ivec3(equal(per_pixel, ivec3(0)))) : vec3(0.0);

  for (int y = t.first.y; y <= t.last.y; ++y, row += edges.dx * kSubpixels) {
    ivec2 span = ivec2(t.first.x, t.last.x);
    ivec3 inside = row;
    if (by_spans) {
      const vec3 crossing = vec3(row) * pixels_per_unit;
      const vec3 lefts = mix(vec3(0.0), crossing, lessThan(per_pixel, ivec3(0)));
      const vec3 rights = mix(vec3(width), crossing, greaterThan(per_pixel, ivec3(0)));
      const ivec2 ends = ivec2(clamp(
          vec2(max(lefts.x, max(lefts.y, lefts.z)) + 0.99, min(rights.x, min(rights.y, rights.z)) + 0.01), 0.0, width));
      span = t.first.x + ends;
      inside -= per_pixel * ends.x;
    }
    for (int x = span.x; x <= span.y; ++x, inside -= per_pixel) {
      if ((inside.x | inside.y | inside.z) >= 0) drawPixel(writer, uvec2(x, y), base + dot(vec2(inside.yz), slope));
    }
  }
}

// Draws every `stride.x`th pixel of every `stride.y`th row, from `offset`, by spans.
void drawLarge(Triangle t, FragmentWriter writer, ivec2 offset, ivec2 stride) {
  const Edges edges = edgesOf(t);
  const vec2 slope = vec2(t.b.depth - t.a.depth, t.c.depth - t.a.depth) / float(doubleArea(t));
  const float base = t.a.depth - dot(vec2(edges.bias.yz), slope);  // as in drawSmall, so that either gives one depth
  const i64vec3 per_pixel = -i64vec3(edges.dy) * kSubpixels;

  for (int y = t.first.y + ((offset.y - t.first.y) & (stride.y - 1)); y <= t.last.y; y += stride.y) {
    const ivec2 start = ivec2(0, y * kSubpixels);
    const i64vec3 row = i64vec3(cross64(ivec2(edges.dx.x, edges.dy.x), start - t.b.position),
                                cross64(ivec2(edges.dx.y, edges.dy.y), start - t.c.position),
                                cross64(ivec2(edges.dx.z, edges.dy.z), start - t.a.position));
    const vec3 crossing = vec3(row) / (vec3(mix(edges.dy, ivec3(1), equal(edges.dy, ivec3(0)))) * float(kSubpixels));
    const vec3 lefts = mix(vec3(t.first.x), crossing, lessThan(edges.dy, ivec3(0)));
    const vec3 rights = mix(vec3(t.last.x), crossing, greaterThan(edges.dy, ivec3(0)));
    const int left = int(clamp(max(lefts.x, max(lefts.y, lefts.z)) - 0.5, float(t.first.x), float(t.last.x)));
    const int right = int(clamp(min(rights.x, min(rights.y, rights.z)) + 0.5, float(t.first.x), float(t.last.x)));

    i64vec3 inside = row + i64vec3(edges.bias) + per_pixel * (left + offset.x);
    for (int x = left + offset.x; x <= right; x += stride.x, inside += per_pixel * stride.x) {
      if ((inside.x | inside.y | inside.z) < 0) continue;
      drawPixel(writer, uvec2(x, y), base + dot(vec2(inside.yz), slope));
    }
  }
}

#endif
