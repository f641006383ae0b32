// The debug modes, with a thread for each pixel.
#version 460

#include "myriad/shaders/debug_colors.glsl"
#include "render/shaders/hit.glsl"
#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

// What the red end of the ramp stands for.
const float kRampLevels = 15.0;
const float kRampTextureLevels = 8.0;
const float kRampDraws = 8.0;

const vec3 kRed = vec3(0.95, 0.2, 0.15);
const vec3 kYellow = vec3(0.95, 0.85, 0.2);
const vec3 kGreen = vec3(0.25, 0.85, 0.3);
const vec3 kBlue = vec3(0.2, 0.45, 1.0);
const vec3 kGrey = vec3(0.65);

vec3 rasterizerColor(uint visible) {
  uint bin = 2U * (visible / draw.capacity);
  if (visible % draw.capacity >= queueLength(binQueue(kEarly, bin)) + queueLength(binQueue(kLate, bin))) ++bin;
  if (bin == kSolidBin || bin == kMixedBin) return kRed;
  return bin == kTinyBin ? kGreen : (bin == kLargeBin ? kYellow : kBlue);
}

vec3 residencyColor(Hit hit) {
  if (hit.cluster.refined == kNoGroup) return kBlue;
  const Mesh mesh = loadMesh(hit.instance.mesh);
  const uint leaf = groupSlot(mesh.root, hit.cluster.refined);
  const Node finer = loadNode(leaf, openPose(hit.point.ref));
  if (finer.link != kNoLink) return kGreen;
  return needsDetail(forNode(hit.instance, mesh, leaf), view.lod_eye, finer, draw.cut.pixel_error) ? kRed : kGrey;
}

// Of its material's first map. It is darker where a finer level is wanted.
vec3 textureLevelColor(uvec2 pixel, uvec2 position) {
  const Point point = findHit(pixel, rayThrough(position), true).point;
  const Material material = loadMaterial(point.material);
  if (mapRoles(material) == 0U) return kGrey;
  uint level;
  uint wanted;
  // The others ask for their tiles too, so that the budget is shared as it is when shading.
  for (uint i = uint(bitCount(mapRoles(material))); i-- > 0U;) {
    const Map map = loadMap(point.material + mapOffset(material) + i);
    level = residentLevel(map.texture_word, placeMap(map, uvsWith(point, map.uv_set)), wanted);
  }
  return myrRampColor(float(level) / kRampTextureLevels) * (level > wanted ? 0.5 : 1.0);
}

vec3 debugColor(Hit hit, uvec2 pixel, uvec2 position) {
  // Made from what the cluster holds, so that its colour does not change with its place in the pool.
  const ivec3 origin = hit.cluster.origin;
  const uint cluster_id = uint(origin.x * 7919 + origin.y * 104729 + origin.z * 1299709) + hit.cluster.counts;
  switch (draw.cut.mode) {
    case kTriangleMode:
      return myrIdColor(packTriangle(cluster_id, triangleOf(pixel)));
    case kClusterMode:
      return myrIdColor(cluster_id);
    case kMaterialMode:
      return myrIdColor(hit.material);
    case kLodMode:
      return myrRampColor(float(clusterLevel(hit.cluster)) / kRampLevels);
    case kMaxLodMode:
      return myrRampColor(float(loadMesh(hit.instance.mesh).levels - 1U) / kRampLevels);
    case kOverdrawMode:
      return myrRampColor((float(Lights(draw.colors).at[pixelIndex(position)].x) - 1.0) / (kRampDraws - 1.0));
    case kRasterizerMode:
      return isImpostor(pixel) ? kGrey : rasterizerColor(visibleOf(pixel));
    case kTextureLevelMode:
      return isImpostor(pixel) ? kGrey : textureLevelColor(pixel, position);
    case kResidencyMode:
      return isImpostor(pixel) ? kGrey : residencyColor(hit);
  }
  return myrDistanceColor(viewDepth(depthOf(pixel)));
}

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  const uvec2 pixel = loadPixel(position);
  vec3 color = vec3(0.0);
  if (depthOf(pixel) > 0.0) {
    const Ray ray = rayThrough(position);
    const Hit hit = findAnyHit(pixel, position);
    color = myrShadeFlat(debugColor(hit, pixel, position), seenNormal(hit), -normalize(ray.direction));
  }
  const vec3 unlit = depthOf(pixel) > 0.0 ? myrSrgbToLinear(color) : draw.look.lighting.background_color;
  writeShaded(position, vec4(unlit, brightnessOf(unlit)), depthOf(pixel) > 0.0 ? 1.0 : backgroundAlpha());
}
