// Scan conversion with edge functions in fixed point (Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988).
// They are exact and follow the top-left rule, so triangles that share an edge cover each pixel on it once.
#ifndef MYRIAD_TRIANGLE_GLSL
#define MYRIAD_TRIANGLE_GLSL

#include "render/passes/raster/fragment_writer.glsl"
#include "render/shaders/screen.glsl"

// The most pixels along a side that keep a Scan exact.
const int kSmallTriangle = 64;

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

float smallDepthAt(Triangle t, ivec2 pixel) {
  const ivec2 offset = pixel * kSubpixels - t.a.position;
  const vec2 weights = vec2(cross32(offset, t.c.position - t.a.position), cross32(t.b.position - t.a.position, offset));
  return t.a.depth + dot(weights, vec2(t.b.depth - t.a.depth, t.c.depth - t.a.depth)) / float(smallDoubleArea(t));
}

// A small triangle, row by row. From one pixel to the next, an edge function changes by whole multiples of kSubpixels.
// Divided by that and rounded to a whole number and a half, it keeps its signs, fits a float, and is never 0. So no
// edge crosses a row nearer to a pixel than the error of a division, and spans need no test of each pixel.
struct Scan {
  vec3 row;  // the edge functions at its first pixel
  vec3 per_row;
  vec3 per_pixel;
  vec3 to_left;  // each takes its edge function to where it ends the span, or to 0
  vec3 to_right;
  vec3 widths;  // where an edge leaves the right end alone
  vec2 slope;   // of depth, by the second edge function and the third
  float depth;  // where those are 0
};

Scan beginScan(Triangle t) {
  const Edges edges = edgesOf(t);
  const ivec2 start = t.first * kSubpixels;
  const ivec3 exact = ivec3(cross32(ivec2(edges.dx.x, edges.dy.x), start - t.b.position),
                            cross32(ivec2(edges.dx.y, edges.dy.y), start - t.c.position),
                            cross32(ivec2(edges.dx.z, edges.dy.z), start - t.a.position));
  const ivec3 whole = (exact + edges.bias) >> kSubpixelBits;
  const vec2 slope = vec2(t.b.depth - t.a.depth, t.c.depth - t.a.depth) / float(exact.x + exact.y + exact.z);
  const vec2 rest = vec2(exact.yz - whole.yz * kSubpixels - kSubpixels / 2);
  // A level edge passes for a left one that crosses each row far to one side.
  const vec3 inverse = 1.0 / (vec3(edges.dy) - vec3(equal(edges.dy, ivec3(0))) / float(4 * kSmallTriangle));
  return Scan(vec3(whole) + 0.5, vec3(edges.dx), -vec3(edges.dy), min(inverse, 0.0), max(inverse, 0.0),
              mix(vec3(t.last.x - t.first.x), vec3(0.0), greaterThan(edges.dy, ivec3(0))), slope * float(kSubpixels),
              t.a.depth + dot(rest, slope));
}

// The current row's first pixel, and a bound on its last, from the triangle's first column.
vec2 spanOf(Scan scan) {
  const vec3 lefts = scan.row * scan.to_left;
  const vec3 rights = fma(scan.row, scan.to_right, scan.widths);
  return vec2(ceil(max(lefts.x, max(lefts.y, lefts.z))), min(rights.x, min(rights.y, rights.z)));
}

float depthAt(Scan scan, float x) {
  const vec2 weights = fma(scan.per_pixel.yz, vec2(x), scan.row.yz);
  return fma(weights.x, scan.slope.x, fma(weights.y, scan.slope.y, scan.depth));
}

// Draws a small solid triangle in one thread.
void drawSmall(Triangle t, uint id) {
  Scan scan = beginScan(t);
  for (int y = t.first.y; y <= t.last.y; ++y, scan.row += scan.per_row) {
    const vec2 span = spanOf(scan);
    int column = t.first.x + int(span.x);
    for (float x = span.x; x <= span.y; ++x, ++column) drawPixel(solidWriter(id), uvec2(column, y), depthAt(scan, x));
  }
}

// Draws every `stride.x`th pixel of every `stride.y`th row, from `offset` into its span and its rows. No depth depends
// on either, so any threads may share a triangle.
void drawLarge(Triangle t, FragmentWriter writer, ivec2 offset, ivec2 stride) {
  const Edges edges = edgesOf(t);
  const vec2 slope = vec2(t.b.depth - t.a.depth, t.c.depth - t.a.depth) / float(doubleArea(t));
  const ivec2 start = ivec2(t.first.x, t.first.y + offset.y) * kSubpixels;
  i64vec3 row = i64vec3(cross64(ivec2(edges.dx.x, edges.dy.x), start - t.b.position),
                        cross64(ivec2(edges.dx.y, edges.dy.y), start - t.c.position),
                        cross64(ivec2(edges.dx.z, edges.dy.z), start - t.a.position)) +
                i64vec3(edges.bias);
  const vec3 per_pixel = vec3(edges.dy) * float(kSubpixels);
  // A level edge passes for a left one that crosses the row far to one side.
  const vec3 pixels_per_unit = 1.0 / mix(per_pixel, vec3(-1.0e-12), equal(edges.dy, ivec3(0)));
  const bvec3 is_right = greaterThan(edges.dy, ivec3(0));
  const int width = t.last.x - t.first.x;
  const float depth_per_pixel = -dot(per_pixel.yz, slope);

  for (int y = t.first.y + offset.y; y <= t.last.y; y += stride.y, row += i64vec3(edges.dx) * (stride.y * kSubpixels)) {
    // Floats find the pixel that is nearest to each edge, and integers say which side of it that is on.
    const ivec3 nearest = ivec3(clamp(vec3(row) * pixels_per_unit + 0.5, 0.0, float(width)));
    const ivec3 is_outside = ivec3(lessThan(row, i64vec3(edges.dy) * i64vec3(nearest * kSubpixels)));
    const ivec3 lefts = mix(nearest + is_outside, ivec3(0), is_right);
    const ivec3 rights = mix(ivec3(width), nearest - is_outside, is_right);
    const int left = max(lefts.x, max(lefts.y, lefts.z));
    const int count = min(rights.x, min(rights.y, rights.z)) - left + 1;
    const vec2 weights = vec2(row.yz - i64vec2(edges.bias.yz) - i64vec2(edges.dy.yz) * int64_t(left * kSubpixels));
    precise float depth = fma(weights.x, slope.x, fma(weights.y, slope.y, t.a.depth));
    for (int x = offset.x; x < count; x += stride.x)
      drawPixel(writer, uvec2(t.first.x + left + x, y), fma(float(x), depth_per_pixel, depth));
  }
}

#endif
