// From a pixel of the visibility buffer back to its surface (Burns and Hunt, "The Visibility Buffer", 2013).
#ifndef MYRIAD_HIT_GLSL
#define MYRIAD_HIT_GLSL

#include "render/plants/impostor_point.glsl"
#include "render/poses/deformation.glsl"
#include "render/shaders/depth_bias.glsl"
#include "render/shaders/pixel_rays.glsl"
#include "render/shaders/visibility.glsl"

struct Hit {
  Point point;
  Instance instance;
  Cluster cluster;
  uint material;   // in the asset
  vec3 weights;    // of its triangle's corners
  vec3 posed;      // on the grid
  vec2 recession;  // metres of view depth, to the next pixel right and down
};

uvec2 itemOf(uvec2 pixel) { return loadVisible(visibleOf(pixel)); }

const vec2 kUnknownWeights = vec2(-1.0);

// `known` is the weights of the second corner and the third, for a triangle that this shader cannot place.
Hit findHit(uvec2 pixel, Ray ray, bool mapped, vec2 known) {
  const uvec2 item = itemOf(pixel);
  const OpenCluster cluster = openCluster(item.y);
  const Instance instance = loadRef(item.x);
  const uvec3 corners = decodeTriangle(cluster, triangleOf(pixel));
  const mat3 positions = decodePositions(cluster, corners);
  const Attributes streams = openAttributes(cluster, mapped);
  Vertex a = decodeVertex(streams, corners.x);
  Vertex b = decodeVertex(streams, corners.y);
  Vertex c = decodeVertex(streams, corners.z);
  const mat3 rest_normals = mat3(a.normal, b.normal, c.normal);
  const Deformer deformer = openDeformer(cluster, openPose(item.x));
  const mat3 posed = mat3(poseVertex(deformer, cluster, corners.x, positions[0], a),
                          poseVertex(deformer, cluster, corners.y, positions[1], b),
                          poseVertex(deformer, cluster, corners.z, positions[2], c));

  const Facet facet = placeFacet(forCluster(instance, cluster.record, item.y), posed);
  Crossing crossing = findCrossing(facet, ray);
  if (kHasShaping && known.x >= 0.0) crossing.weights = vec3(1.0 - known.x - known.y, known);
  const mat3 weights = mat3(crossing.weights, crossing.dx, crossing.dy);
  // Derivatives are taken of differences, which keep their precision far from the origin.
  const mat3x4 uvs = mat3x4(vec4(0.0), b.uvs - a.uvs, c.uvs - a.uvs) * weights;
  const vec4 frame = frameOf(cluster.record, item.y);
  mat3 at_rest = mat3(vec3(0.0), positions[1] - positions[0], positions[2] - positions[0]) * weights * frame.w;
  at_rest[0] += frame.xyz + positions[0] * frame.w;

  const uint range = findRange(cluster, triangleOf(pixel));
  const uint material = rangeMaterial(range);
  const mat3 normals = mat3(a.normal, b.normal, c.normal) * weights;
  const vec3 normal = normals[0];
  const vec3 relative = biasesDepth(cluster.record) && knowsVertices(deformer.pose.displacement)
                            ? transformPoint(instance, view.eye, posed * weights[0])
                            : pointAlong(ray, depthOf(pixel));
  const bool from_behind =
      isSeenFromBehind(range, crossing.clockwise != isMirrored(instance, deformer.pose), instance, normal, relative);
  const mat3 carried =
      mat3(carryNormalLinearly(rowsOf(instance), normal), carryNormalLinearly(rowsOf(instance), b.normal - normal),
           carryNormalLinearly(rowsOf(instance), c.normal - normal));
  const float rise = dot(crossing.weights.yz, vec2(dot(facet.to_second, carried[1]), dot(facet.to_third, carried[2])));
  const Point point =
      Point(normal, spreadOf(normal, normals[1], normals[2]), lostNormalsOf(lostNormalsStep(cluster.record)),
            mat3x4(a.tangent, b.tangent, c.tangent) * weights[0], mat3x4(a.color, b.color, c.color) * weights[0],
            Uvs(a.uvs + uvs[0], uvs[1], uvs[2]),
            MoreUvsAt(moreUvsOf(streams), corners, mat3x2(weights[0].yz, weights[1].yz, weights[2].yz)), at_rest,
            rest_normals * weights[0], relative, cross(facet.to_second, facet.to_third),
            bulgeOf(rise / facet.per_step, carried[0]), from_behind ? -1.0 : 1.0, item.x,
            firstMaterialOf(item.x, loadMesh(instance.mesh)) + material);
  const vec2 edge_depths = view.eye.forward * mat2x3(facet.to_second, facet.to_third) / facet.per_step;
  return Hit(point, instance, cluster.record, material, crossing.weights, posed * crossing.weights,
             edge_depths * mat2(crossing.dx.yz, crossing.dy.yz));
}

Hit findHit(uvec2 pixel, Ray ray, bool mapped) { return findHit(pixel, ray, mapped, kUnknownWeights); }

// As depthOf, without the bias of a close layer, which is only there to keep the order. A forward view has no ids
// to find the surface by; see ViewKind::redrawsForDepth.
float trueDepthOf(uvec2 pixel, uvec2 position) {
  if (!kBiasesDepth || viewHas(kViewForward)) return depthOf(pixel);
  if (isImpostor(pixel) || !biasesDepth(openCluster(itemOf(pixel).y).record)) return depthOf(pixel);
  return deviceDepth(dot(findHit(pixel, rayThrough(position), false).point.relative, view.eye.forward));
}

Point findImpostorPoint(uvec2 pixel, uvec2 position, out Finish finish) {
  const uint ref = impostorOf(pixel);
  return impostorPoint(ref, glimpse(openBillboard(ref), position), pointAlong(rayThrough(position), depthOf(pixel)),
                       finish);
}

// Without maps. An impostor passes for a cluster one level above its mesh's root.
Hit findAnyHit(uvec2 pixel, uvec2 position) {
  if (!hasAny(kSceneFeatures, kSceneImpostors) || !isImpostor(pixel))
    return findHit(pixel, rayThrough(position), false);
  Finish finish;
  const Point point = findImpostorPoint(pixel, position, finish);
  const Instance instance = loadRef(point.ref);
  const Mesh mesh = loadMesh(instance.mesh);
  const Cluster cluster = Cluster(ivec3(instanceOf(point.ref)), kNoGroup, uvec3(0U), 0U,
                                  min(mesh.levels, kMaxLevels - 1U) << 20U, 0U, uvec2(0U));
  return Hit(point, instance, cluster, point.material - mesh.first_material, vec3(0.0), point.at_rest[0], vec2(0.0));
}

vec3 seenNormal(Hit hit) { return carryNormal(rowsOf(hit.instance), hit.point.normal * hit.point.side); }

#endif
