// Finds what an impostor shows at a pixel. layout/impostors.h describes its atlas.
//
// It is small on screen, so its projection is taken to be affine. Each pixel picks one of the four frames around the
// direction of the eye, at random but by their weights, so the picture changes a pixel at a time as that turns.
#ifndef MYRIAD_IMPOSTORS_GLSL
#define MYRIAD_IMPOSTORS_GLSL

#include "layout/impostors.h"
#include "render/shaders/random.glsl"
#include "render/shaders/refs.glsl"
#include "render/shaders/view.glsl"
#include "render/textures/textures.glsl"

layout(buffer_reference, std430) restrict readonly buffer Impostors { Impostor at[]; };

Impostor loadImpostor(uint species) { return Impostors(scene.records).at[species + 1U]; }

// An impostor as a view sees it. Vectors are in the mesh's axes, and lengths in radii of its sphere.
struct Billboard {
  vec4 screen;    // its centre and half its size, in pixels
  vec4 depths;    // metres: the change of view depth for a pixel right and down and for a radius of height, and its own
  mat2x3 across;  // the change of a point for those pixels, square to `toward`
  vec3 toward;    // the eye
  vec2 frame;     // of that direction
  vec4 kept;      // a plane: behind it, the plant has broken away
  uvec4 ids;      // its ref, the frames along a side of its atlas, its shape's texture, and the view that sees it
};

// The inverse of frameDirection.
vec2 frameToward(vec3 direction, uint views) {
  vec2 folded = direction.xy / dot(abs(direction), vec3(1.0));
  if (direction.z < 0.0) folded = (1.0 - abs(folded.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(folded, vec2(0.0)));
  return (0.5 * folded + 0.5) * float(views - 1U);
}

// A straight lean of this share is the nearest to the curve that `bend` gives.
const float kImpostorLean = 0.75;

Instance placeImpostor(Instance instance, uint ref, Sway sway) {
  if (sway.height == 0.0) return instance;
  return sheared(instance, loadSpecies(speciesOf(loadExtras(instanceOf(ref)))), kImpostorLean * sway.stir.world_lean,
                 1.0);
}

Billboard openBillboard(uint ref) {
  const uint species = speciesOf(loadExtras(instanceOf(ref)));
  const Impostor impostor = loadImpostor(species);
  const Sway sway = kHasPlants ? openSway(ref, species) : atRest();
  const Instance instance = placeImpostor(loadRef(ref), ref, sway);
  const vec3 center = transformPoint(instance, view.eye, impostor.sphere.xyz);
  const float depth = dot(center, view.eye.forward);
  const float radius = impostor.sphere.w * instance.scale;

  // From radii to pixels and view depth, and back.
  const mat2x3 strides = pixelStrides() * (isOrthographic() ? 1.0 : depth);
  const mat3 world_from_screen = mat3(strides[0], strides[1], isOrthographic() ? view.eye.forward : center / depth);
  const mat3 from_screen = inverse(transpose(rowsOf(instance))) * world_from_screen / radius;
  const mat3 to_screen = inverse(from_screen);

  Billboard board;
  board.toward = -normalize(from_screen[2]);
  const vec2 rises = board.toward * mat2x3(from_screen);
  board.across = mat2x3(from_screen) - outerProduct(board.toward, rises);
  board.depths = vec4(vec3(rises, -1.0) / length(from_screen[2]), depth);
  board.frame = frameToward(board.toward, impostor.views);
  board.ids = uvec4(ref, impostor.views, impostor.shape_texture, view_index);

  const Node root = loadNode(loadMesh(instance.mesh).root);
  const vec3 sides = (abs(root.center - impostor.sphere.xyz) + root.half_size) / impostor.sphere.w;
  const mat2x3 axes = transpose(mat3x2(to_screen));
  const vec4 clip = view.clip_from_relative * vec4(center, 1.0);
  board.screen =
      vec4((0.5 * clip.xy / clip.w + 0.5) * vec2(draw.size),
           min(vec2(dot(abs(axes[0]), sides), dot(abs(axes[1]), sides)) * 1.1, vec2(length(axes[0]), length(axes[1]))));

  const float below = dot(impostor.sphere.xyz - sway.root, sway.up) - sway.girth.z * sway.height;
  board.kept = -sway.cut * vec4(sway.up * impostor.sphere.w, below);
  return board;
}

struct Glimpse {
  bool covered;
  uvec2 texel;
  vec4 shape;
  vec3 point;
  mat2x3 across;  // as the billboard's
  float depth;    // metres
};

Glimpse glimpse(Billboard board, uvec2 pixel) {
  const vec2 offset = vec2(pixel) + 0.5 - board.screen.xy;
  const uvec2 cell = uvec2(ivec2(floor(offset)));
  const vec2 dice = randomAt(cell.x * 0x9E3779B1U + cell.y * 0x85EBCA77U + instanceOf(board.ids.x) * 0xC2B2AE3DU).xy;
  const vec2 frame = min(floor(board.frame + dice * (255.0 / 256.0)), float(board.ids.y - 1U));

  // The frame is turned to face the eye, so that it is not foreshortened.
  const vec3 direction = frameDirection(frame, board.ids.y);
  const vec3 point = board.across * offset;
  const vec3 turned =
      point - (board.toward + direction) * (dot(point, direction) / (1.0 + dot(board.toward, direction)));
  const vec3 right = frameRight(direction);
  const vec2 place = 0.5 * vec2(dot(turned, right), dot(turned, cross(right, direction))) + 0.5;

  Glimpse seen;
  seen.texel = uvec2((frame + clamp(place, 0.0, 0.999)) * float(openTexture(board.ids.z).size.x / board.ids.y));
  seen.shape = round(255.0 * fetchTexel(board.ids.z, seen.texel));
  const float height = (seen.shape.z - kImpostorHeightBias) / (kImpostorHeightBias - 1.0);
  seen.point = point + board.toward * height;
  seen.across = board.across;
  seen.depth = dot(board.depths, vec4(offset, height, 1.0));
  seen.covered = seen.shape.z > 0.0 && dot(point, point) <= 1.0 && dot(board.kept, vec4(seen.point, 1.0)) >= 0.0;
  return seen;
}

#endif
