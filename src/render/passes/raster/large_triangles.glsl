// Triangles that are too much work for the workgroup that found them wait in a list, for a dispatch of their own. Each
// is split into **pieces** of about equal cost, and a **team** of threads draws a piece. So a wall keeps the whole GPU
// busy for a moment, and not a few threads for the whole pass.
//
// One atomic hands out both a triangle's place and the numbers of its pieces. Those therefore rise along the list, and
// a team finds its triangle by bisection. Solid triangles and cutouts have a list each.
#ifndef MYRIAD_LARGE_TRIANGLES_GLSL
#define MYRIAD_LARGE_TRIANGLES_GLSL

#include "render/passes/raster/triangle.glsl"
#include "render/shaders/queues.glsl"

const uint kTeam = 16U;
const uint kLargeTriangleThreads = 128U;
const uint kTeamsPerWorkgroup = kLargeTriangleThreads / kTeam;

// In pixels that one thread draws. A cutout's wait for a texture or a chain of atomics, and so count for far more.
struct Costs {
  float row;    // of finding its span
  float piece;  // in all
  float run;    // what a thread should get of a row, if that is long enough
};

Costs costsOf(bool cut_out) { return cut_out ? Costs(0.25, 3.0, 1.0) : Costs(8.0, 64.0, 2.0); }

// The threads of a team stand in rows of `in_row`. Pieces take turns at those rows, and then at runs along them.
struct Split {
  uint in_row;
  uvec2 pieces;  // across and down
};

// As many as the lists hold of either kind.
uint roomForLarge() { return draw.capacity / 32U * 4U; }

// `area` is in pixels.
Split splitOf(Triangle triangle, float area, bool cut_out) {
  const Costs costs = costsOf(cut_out);
  const vec2 box = vec2(triangle.last - triangle.first + 1);
  const float width = min(area / box.y, box.x);
  const uint in_row = 1U << findMSB(uint(clamp(width / costs.run, 1.0, float(kTeam))));
  const float turns = ceil(box.y * float(in_row) / float(kTeam));
  // The pieces of a full list must be numbered in 32 bits, and those of one triangle in 14 each way.
  const float most = min(1.0e9 / float(draw.capacity / 8U + 1U), 16000.0);
  const float wanted = min(ceil(turns * (costs.row + width / float(in_row)) / costs.piece), most);
  const float down = min(wanted, turns);
  return Split(in_row, uvec2(wanted / down + 0.5, down));
}

uint pieceCount(Split split) { return split.pieces.x * split.pieces.y; }

void drawPiece(Triangle triangle, FragmentWriter writer, Split split, uint piece) {
  const uint member = gl_LocalInvocationIndex % kTeam;
  const uvec2 team = uvec2(split.in_row, kTeam >> findLSB(split.in_row));
  const uvec2 own = uvec2(member & (team.x - 1U), member >> findLSB(team.x));
  drawLarge(triangle, writer, ivec2(uvec2(piece / split.pieces.y, piece % split.pieces.y) * team + own),
            ivec2(split.pieces * team));
}

struct LargeTriangle {
  ivec2 positions[3];  // clockwise
  uint id;
  uint view;
  vec3 depths;
  uint split;  // pieces across : 14, pieces down : 14, the logarithm of the threads in a row : 4
};

struct LargeCutout {
  mat3x4 planes;
  uint material;
};

layout(buffer_reference, std430) buffer LargeEnds { uint at[]; };
layout(buffer_reference, std430) buffer LargeTriangles { LargeTriangle at[]; };
layout(buffer_reference, std430) buffer LargeCutouts { LargeCutout at[]; };
layout(buffer_reference, std430, buffer_reference_align = 8) buffer QueuePairs { uint64_t at[]; };

// The solid triangles have the first half of the first two arrays. They take 21 of the lists' 24 bytes an item.
struct LargeLists {
  LargeEnds ends;  // of their pieces
  LargeTriangles triangles;
  LargeCutouts cutouts;
  uint first;
};

LargeLists openLargeLists(bool cut_out) {
  const uint64_t room = uint64_t(roomForLarge());
  const uint64_t start = packUint2x32(draw.work) + uint64_t(8U * kLargeTriangleList) * draw.capacity;
  return LargeLists(LargeEnds(start), LargeTriangles(start + 8UL * room), LargeCutouts(start + 104UL * room),
                    cut_out ? roomForLarge() : 0U);
}

// Returns a triangle's place in its list, which may be past the end, and the end of its pieces.
uvec2 takeLargePlace(uint queue, uint pieces) {
  const uvec2 through = subgroupInclusiveAdd(uvec2(1U, pieces));
  const uvec2 total = subgroupMax(through);
  uvec2 before = uvec2(0U);
  if (subgroupElect()) {
    QueuePairs pairs = QueuePairs(addressOfCounters());
    before = unpackUint2x32(atomicAdd(pairs.at[4U * queue + 3U], packUint2x32(total)));
    const uvec2 work = (before.yy + uvec2(0U, total.y) + kTeamsPerWorkgroup - 1U) / kTeamsPerWorkgroup;
    if (work.y > work.x && work.x < kRasterWorkgroups)
      atomicMax(counters.queues[queue].work, min(work.y, kRasterWorkgroups));
  }
  return subgroupBroadcastFirst(before) + through - uvec2(1U, 0U);
}

// Returns false if its list is full. The writer's anchor must be the triangle's first pixel.
bool listLarge(Triangle t, FragmentWriter writer, float area) {
  const bool cut_out = cutsOut(writer);
  const Split split = splitOf(t, area, cut_out);
  uvec2 taken;
  if (cut_out) {
    taken = takeLargePlace(largeTriangleQueue(pass.phase, true), pieceCount(split));
  } else {
    taken = takeLargePlace(largeTriangleQueue(pass.phase, false), pieceCount(split));
  }
  if (taken.x >= roomForLarge()) return false;
  LargeLists lists = openLargeLists(cut_out);
  lists.ends.at[lists.first + taken.x] = taken.y;
  lists.triangles.at[lists.first + taken.x] = LargeTriangle(
      ivec2[3](t.a.position, t.b.position, t.c.position), writer.id, view_index, vec3(t.a.depth, t.b.depth, t.c.depth),
      split.pieces.x | split.pieces.y << 14U | uint(findLSB(split.in_row)) << 28U);
  if (cut_out) lists.cutouts.at[taken.x] = LargeCutout(writer.planes, writer.material);
  return true;
}

// Selects the view of a piece, and draws it. `count` is of the list's triangles.
void drawListedPiece(LargeLists lists, bool cut_out, uint count, uint piece) {
  uint place = 0U;
  for (uint step = 1U << findMSB(count); step > 0U; step >>= 1U)
    place += lists.ends.at[lists.first + min(place + step, count) - 1U] <= piece ? step : 0U;

  const LargeTriangle listed = lists.triangles.at[lists.first + place];
  selectView(listed.view);
  const Triangle triangle =
      bound(ScreenVertex(listed.positions[0], listed.depths.x), ScreenVertex(listed.positions[1], listed.depths.y),
            ScreenVertex(listed.positions[2], listed.depths.z));
  FragmentWriter writer = solidWriter(listed.id);
  if (cut_out)
    writer =
        FragmentWriter(listed.id, lists.cutouts.at[place].material, triangle.first, lists.cutouts.at[place].planes);
  const Split split =
      Split(1U << (listed.split >> 28U), uvec2(bitField(listed.split, 0U, 14U), bitField(listed.split, 14U, 14U)));
  drawPiece(triangle, writer, split, lists.ends.at[lists.first + place] - 1U - piece);
}

#endif
