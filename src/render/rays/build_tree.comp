// One step of building the tree over all instances. They are sorted by counting, into cells along a curve that halves
// the longest side at each bit (Vinkler et al., "Extended Morton Codes", 2017); each box then bounds a run of the row
// below. Where they crowd, a cell holds thousands, so they are sorted once more, into cells that share them out evenly.
// The order only sets how tight the boxes are, so it can be kept while things move.
#version 460

#include "render/rays/tree.glsl"

layout(local_size_x = kTreeThreads) in;

layout(constant_id = 0) const uint kStep = kSpanCells;

layout(buffer_reference, std430) buffer Cells {
  TreeBox span;
  uint at[];
};
layout(buffer_reference, std430) buffer Ranks { uvec2 at[]; };

// Of a place on the curve, below those of its cell.
const uint kFineBits = 32U - 2U * kBlockBits;
const uint kCellsPerThread = kBlockCells / kTreeThreads;
// The span is of this many for each thread, so that one instance far from all others seldom stretches the cells.
const uint kSamples = 4U;

shared Box spans[kTreeThreads];
shared uint sums[kTreeThreads];

Box boundRef(uint ref) {
  const Instance instance = loadRef(ref);
  const Pose pose = openPose(ref, kNow);
  if (kHasPlants) keepStir(ref, pose.sway);
  const Node root = loadNode(loadMesh(instance.mesh).root, pose);
  if (root.half_size.x < 0.0) return kEmptyBox;
  Affine placing = Affine(instance.row_x, instance.row_y, instance.row_z);
  placing.row_x.w += instance.translation_rest.x;
  placing.row_y.w += instance.translation_rest.y;
  placing.row_z.w += instance.translation_rest.z;
  return apply(placing, root.center, root.half_size + 0.5);
}

Box boundInstance(uint index) {
  Box box = kEmptyBox;
  const uint parts = isShown(loadInstance(index)) ? (hasStump(index) ? 2U : 1U) : 0U;
  for (uint part = 0U; part < parts; ++part) box = join(box, boundRef(index | (part * kStump)));
  return box;
}

void spanCells(Cells cells) {
  Box span = kEmptyBox;
  for (uint i = 0U; i < kSamples; ++i) {
    const float share = float(gl_LocalInvocationIndex * kSamples + i) / float(kTreeThreads * kSamples);
    const Box box = boundInstance(uint(share * float(scene.instance_count)));
    const vec3 center = 0.5 * (box.least + box.most);
    if (box.least.x <= box.most.x) span = join(span, Box(center, center));
  }
  spans[gl_LocalInvocationIndex] = span;
  barrier();
  if (gl_LocalInvocationIndex != 0U) return;
  for (uint i = 1U; i < kTreeThreads; ++i) span = join(span, spans[i]);
  cells.span = TreeBox(span.least, 0U, span.most, 0U);
}

uint placeOnCurve(Box box, TreeBox span) {
  vec3 offset = 0.5 * (box.least + box.most) - span.least;
  vec3 size = span.most - span.least;
  uint place = 0U;
  for (uint bit = 0U; bit < 32U; ++bit) {
    const vec3 axis = size.x >= max(size.y, size.z) ? vec3(1, 0, 0) : (size.y > size.z ? vec3(0, 1, 0) : vec3(0, 0, 1));
    size -= 0.5 * size * axis;
    const bool is_far = dot(offset - size, axis) > 0.0;
    if (is_far) offset -= size * axis;
    place = 2U * place + uint(is_far);
  }
  return place;
}

void pickCell(Cells cells, uint index) {
  const Box box = boundInstance(index);
  Ranks ranks = Ranks(queries.ranks);
  ranks.at[index].x = box.least.x <= box.most.x ? placeOnCurve(box, cells.span) : index << kFineBits;
}

void countInstance(Cells cells, uint index) {
  Ranks ranks = Ranks(queries.ranks);
  ranks.at[index].y = atomicAdd(cells.at[ranks.at[index].x >> kFineBits], 1U);
}

// Once the cells are summed.
uint countBefore(Cells cells, uint cell) {
  return cell < kTreeCells ? cells.at[kTreeCells + cell / kBlockCells] + cells.at[cell] : scene.instance_count;
}

// Moves an instance along the curve, to about the share of all instances that come before it.
void spreadInstance(Cells cells, uint index) {
  Ranks ranks = Ranks(queries.ranks);
  const uint place = ranks.at[index].x;
  const float rank =
      mix(float(countBefore(cells, place >> kFineBits)), float(countBefore(cells, (place >> kFineBits) + 1U)),
          float(bitField(place, 0U, kFineBits)) / float(1U << kFineBits));
  ranks.at[index].x = min(uint(rank / float(scene.instance_count) * float(kTreeCells)), kTreeCells - 1U) << kFineBits;
}

// Replaces each count of a block by the sum of those before it, and returns the block's.
uint sumBlock(Cells cells, uint block) {
  const uint first = block * kBlockCells + gl_LocalInvocationIndex * kCellsPerThread;
  uint own = 0U;
  for (uint i = 0U; i < kCellsPerThread; ++i) own += cells.at[first + i];
  uint through = own;
  for (uint apart = 1U; apart < kTreeThreads; apart *= 2U) {
    sums[gl_LocalInvocationIndex] = through;
    barrier();
    if (gl_LocalInvocationIndex >= apart) through += sums[gl_LocalInvocationIndex - apart];
    barrier();
  }
  uint before = through - own;
  for (uint i = 0U; i < kCellsPerThread; ++i) {
    const uint count = cells.at[first + i];
    cells.at[first + i] = before;
    before += count;
  }
  return through;
}

void storeBox(uint row, uint index, Box box, uint instance) {
  TreeBoxes boxes = TreeBoxes(queries.boxes);
  boxes.at[queries.rows[row].y + index] = TreeBox(box.least, instance, box.most, 0U);
}

void placeInstance(Cells cells, uint index) {
  const uvec2 rank = Ranks(queries.ranks).at[index];
  storeBox(0U, countBefore(cells, rank.x >> kFineBits) + rank.y, boundInstance(index), index);
}

void boundRun(uint row, uint index) {
  Box box = kEmptyBox;
  for (uint child = 0U; child < kMaxChildren; ++child) {
    const TreeBox below = loadTreeBox(row - 1U, min(index * kMaxChildren + child, rowLength(row - 1U) - 1U));
    box = join(box, Box(below.least, below.most));
  }
  storeBox(row, index, box, 0U);
}

void main() {
  Cells cells = Cells(queries.cells);
  const uint index = gl_GlobalInvocationID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x * kTreeThreads;
  if (kStep == kSpanCells) spanCells(cells);
  if (kStep == kSumBlocks) sumBlock(cells, kBlockCells);
  if (kStep == kSumCells) {
    const uint total = sumBlock(cells, gl_WorkGroupID.x);
    if (gl_LocalInvocationIndex == kTreeThreads - 1U) cells.at[kTreeCells + gl_WorkGroupID.x] = total;
  }
  if (index >= rowLength(pass.step)) return;
  if (kStep == kPickCells) pickCell(cells, index);
  if (kStep == kCountCells) countInstance(cells, index);
  if (kStep == kSpreadCells) spreadInstance(cells, index);
  if (kStep == kBoundInstances) placeInstance(cells, index);
  if (kStep == kBoundRow) boundRun(pass.step, index);
}
