// A thread a pixel: decodes the triangle that the visibility buffer names, finds where the pixel's ray meets it, and
// lights it (Burns and Hunt, "The Visibility Buffer", 2013).
#version 460

#include "myriad/shaders/debug_colors.glsl"
#include "myriad/shaders/lighting.glsl"
#include "render/shaders/cluster.glsl"
#include "render/shaders/frames.glsl"
#include "render/shaders/visibility.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

layout(set = 0, binding = 1) uniform restrict writeonly image2D color_target;

// Levels along the ramp of colours.
const float kRampLevels = 15.0;

struct Ray {
  vec3 origin;  // relative to the eye
  vec3 direction;
};

struct Hit {
  Instance instance;
  OpenCluster cluster;
  uint triangle;
  uvec3 corners;
  vec3 weights;
  vec3 normal;  // in the world, on the side that is seen
};

Ray rayThrough(uvec2 pixel) {
  const vec2 screen = (2.0 * vec2(pixel) + 1.0) / vec2(view.size) - 1.0;
  const vec3 offset = screen.x * view.right + screen.y * view.down;
  return view.eye.corner_secant == 0.0 ? Ray(offset, view.eye.forward)
                                       : Ray(vec3(0.0), normalize(view.eye.forward + offset));
}

Hit findHit(uvec2 pixel, Ray ray) {
  const uvec2 item = loadItem(kVisibleList, visibleOf(pixel));
  Hit hit;
  hit.cluster = openCluster(item.y);
  hit.instance = forCluster(loadInstance(item.x), hit.cluster.record, item.y);
  hit.triangle = triangleOf(pixel);
  hit.corners = decodeTriangle(hit.cluster, hit.triangle);

  // Edges are differences on the grid, which are exact. Lengths are in steps, so that their products stay in range.
  const float per_step = 1.0 / hit.instance.scale;
  const mat3 rows = mat3(hit.instance.row_x.xyz, hit.instance.row_y.xyz, hit.instance.row_z.xyz) * per_step;
  const vec3 first = decodePosition(hit.cluster, hit.corners.x);
  const vec3 to_second = (decodePosition(hit.cluster, hit.corners.y) - first) * rows;
  const vec3 to_third = (decodePosition(hit.cluster, hit.corners.z) - first) * rows;
  const vec3 from_first = (ray.origin - transformPoint(hit.instance, view.eye, first)) * per_step;

  // Möller and Trumbore (1997). The rasteriser snapped the corners, so the ray may pass just outside.
  const vec3 across = cross(ray.direction, from_first);
  const float facing = dot(cross(to_second, to_third), -ray.direction);
  const vec2 along = vec2(-dot(to_third, across), dot(to_second, across)) / (facing == 0.0 ? 1.0 : facing);
  const vec3 weights = max(vec3(1.0 - along.x - along.y, along), 0.0);
  hit.weights = weights / (weights.x + weights.y + weights.z);

  const Attribute normals = openNormals(hit.cluster);
  const vec3 normal = mat3(decodeNormal(normals, hit.corners.x), decodeNormal(normals, hit.corners.y),
                           decodeNormal(normals, hit.corners.z)) *
                      hit.weights;
  // Cofactors carry normals as they carry the cross product of the edges, so a mirror flips both alike.
  const vec3 carried = normal * mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  hit.normal = carried * (facing < 0.0 ? -1.0 : 1.0) * inversesqrt(max(dot(carried, carried), 1.0e-30));
  return hit;
}

uint materialOf(Hit hit) { return rangeMaterial(findRange(hit.cluster, hit.triangle)); }

vec3 vertexColor(Hit hit) {
  if ((attributeMask(hit.cluster.record) & kAttributeColor) == 0U) return vec3(1.0);
  const Attribute colors = openAttribute(hit.cluster, openNormals(hit.cluster).end, 4U);
  vec3 color = vec3(0.0);
  for (uint i = 0U; i < 3U; ++i) {
    color += hit.weights[i] * myrSrgbToLinear(decodeAttribute(colors, 3U, hit.corners[i]).rgb / 255.0);
  }
  return color;
}

vec3 light(Hit hit, Ray ray) {
  const Material material = loadMaterial(loadMesh(hit.instance.mesh).first_material + materialOf(hit));
  const MyrSurface surface = MyrSurface(material.base_color.rgb * vertexColor(hit), material.metallic,
                                        material.emissive, material.roughness, hit.normal);
  return myrToDisplay(myrLight(surface, -ray.direction));
}

vec3 debugColor(Hit hit, uvec2 pixel) {
  // Made from what the cluster holds, so that its colour does not change with its place in the pool.
  const Cluster record = hit.cluster.record;
  const uint cluster_id =
      uint(record.origin.x * 7919 + record.origin.y * 104729 + record.origin.z * 1299709) + record.counts;
  switch (view.mode) {
    case kTriangleMode:
      return myrIdColor(packTriangle(cluster_id, hit.triangle));
    case kClusterMode:
      return myrIdColor(cluster_id);
    case kMaterialMode:
      return myrIdColor(materialOf(hit));
    case kLodMode:
      return myrRampColor(float(clusterLevel(record)) / kRampLevels);
    case kMaxLodMode:
      return myrRampColor(float(loadMesh(hit.instance.mesh).levels - 1U) / kRampLevels);
    default:
      return myrDistanceColor(viewDepth(depthOf(pixel)));
  }
}

void main() {
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, view.size))) return;
  const uvec2 pixel = loadPixel(position);
  const Ray ray = rayThrough(position);

  vec3 color = view.mode == kShadedMode ? myrToDisplay(myrSky(ray.direction)) : vec3(0.0);
  if (depthOf(pixel) > 0.0) {
    const Hit hit = findHit(pixel, ray);
    color = view.mode == kShadedMode ? light(hit, ray) : myrShape(debugColor(hit, pixel), hit.normal, -ray.direction);
  }
  imageStore(color_target, ivec2(position), vec4(color, 1.0));
}
