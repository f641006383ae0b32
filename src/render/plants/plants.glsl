// How a plant moves: trunk, branches and leaves in three bands, after Sousa, "Vegetation Procedural Animation and
// Shading in Crysis" (2007). A vertex moves by a continuous and `precise` function of where it is at rest, and of
// nothing else. So plants need no data of their own on their vertices, and no cut can crack.
#ifndef MYRIAD_PLANTS_GLSL
#define MYRIAD_PLANTS_GLSL

#include "render/scene/scene.glsl"
#include "render/shaders/affine.glsl"

const bool kHasPlants = hasAny(kSceneFeatures, kScenePlants);

layout(buffer_reference, std430) restrict readonly buffer AllSpecies { Species at[]; };
layout(buffer_reference, std430) restrict readonly buffer Plants { Plant at[]; };

layout(buffer_reference, std430) restrict readonly buffer Stirs { Stir at[]; };
layout(buffer_reference, std430) restrict writeonly buffer StirsToWrite { Stir at[]; };

Species loadSpecies(uint record) { return AllSpecies(scene.records).at[record]; }
uint loadFall(uint ref) { return Plants(scene.plants).at[instanceOf(ref)].fall; }

bool hasStump(uint instance) {
  const uint record = kHasPlants ? speciesOf(loadExtras(instance)) : kNoRecord;
  return record != kNoRecord && loadFall(instance) != kStanding && loadSpecies(record).topples != 0U;
}

// Metres a second.
const float kGale = 20.0;
// How far leaves then swing, as a share of the crown's radius.
const float kLeafSwing = 0.015;
// Past a break, the surface closes to a point within this share of the height, and rises by this much of that.
const float kTaper = 0.1;
const float kSplinter = 0.1;

// Like a cosine, with a period of 1, and this slope at most.
const float kWaveSlope = 6.0;
vec3 wave(vec3 phase) {
  precise vec3 ramp = abs(fma(fract(phase), vec3(2.0), vec3(-1.0)));
  precise vec3 eased = fma(ramp * ramp, fma(ramp, vec3(-4.0), vec3(6.0)), vec3(-1.0));
  return eased;
}

float heightInMetres(Instance instance, Species species) {
  const vec3 stem = transformVector(instance, species.up);
  precise float height = sqrt(preciseDot(stem, stem)) * species.height;
  return max(height, 1.0e-3);
}

// The same instance, put through `rows` about a point of its grid.
Instance turnedAbout(Instance instance, vec3 pivot, mat3 rows, float stretch) {
  const vec3 before = transformVector(instance, pivot);
  const mat3 old = mat3(instance.row_x.xyz, instance.row_y.xyz, instance.row_z.xyz);
  precise vec3 row_x = old[0] * rows[0].x + old[1] * rows[0].y + old[2] * rows[0].z;
  precise vec3 row_y = old[0] * rows[1].x + old[1] * rows[1].y + old[2] * rows[1].z;
  precise vec3 row_z = old[0] * rows[2].x + old[1] * rows[2].y + old[2] * rows[2].z;
  instance.row_x.xyz = row_x;
  instance.row_y.xyz = row_y;
  instance.row_z.xyz = row_z;
  precise vec3 rest = instance.translation_rest + (before - transformVector(instance, pivot));
  instance.translation_rest = rest;
  instance.scale *= stretch;
  return instance;
}

// Moves each point along `lean` by its height above the root, and scales that height.
Instance sheared(Instance instance, Species species, vec2 lean, float rise) {
  precise float stretch = 1.0 + abs(lean.x) + abs(lean.y);
  return turnedAbout(instance, species.root, mat3(1.0, lean.x, 0.0, 0.0, rise, 0.0, 0.0, lean.y, 1.0), stretch);
}

// `progress` runs from 0 to 1. The turn is given by the tangent of its half, which needs no sine.
Instance toppled(Instance instance, Species species, vec2 way, float progress) {
  const float kLevel = 0.96;
  precise float tangent = kLevel * progress * (0.15 + 0.85 * progress * progress);
  precise vec2 sine = way * (2.0 * tangent / (1.0 + tangent * tangent));
  precise vec2 fold = sine * tangent;
  precise mat3 rows =
      mat3(1.0 - way.x * fold.x, sine.x, -way.x * fold.y, -sine.x, 1.0 - way.x * fold.x - way.y * fold.y, -sine.y,
           -way.y * fold.x, sine.y, 1.0 - way.y * fold.y);
  precise vec3 hinge = species.root + species.up * (species.stump * species.height);
  return turnedAbout(instance, hinge, rows, 1.001);
}

// A fall is a change of the whole transform, so that bounds, levels of detail and impostors all follow it.
Instance fallen(Instance instance, uint ref, uint when) {
  const uint record = speciesOf(loadExtras(instanceOf(ref)));
  if (record != kNoRecord && !isStump(ref) && loadFall(ref) != kStanding) {
    const Species species = loadSpecies(record);
    const Plant plant = Plants(scene.plants).at[instanceOf(ref)];
    const float age = when == kBefore && scene.plants_stepped != 0U ? plant.last_age : plant.age;
    const vec2 way = unpackSnorm2x16(plant.fall);
    precise float seconds = (species.topples != 0U ? 0.55 : 0.2) * sqrt(heightInMetres(instance, species));
    precise float progress = min(age / min(seconds, kLongestFall), 1.0);
    precise vec3 pressed = vec3(way * (0.8 * progress), 1.0 - 0.88 * progress);
    instance = species.topples != 0U ? toppled(instance, species, way, progress)
                                     : sheared(instance, species, pressed.xy, pressed.z);
  }
  return instance;
}

// Vectors are in the mesh's axes, and lengths are shares of its height.
struct Sway {
  float height;  // grid steps; 0 if it is at rest, and what follows is then not set
  vec3 root;
  vec3 up;
  Stir stir;
  vec3 swing;     // of a branch's tip
  float flutter;  // of a leaf there
  vec3 girth;     // the crown's radius, the trunk's, and where that breaks
  float cut;      // 1 if all above the break is gone, -1 if all below, or 0
};

const Stir kUnstirred = Stir(vec3(0.0), 0.0, vec2(0.0), vec2(0.0));

Sway atRest() { return Sway(0.0, vec3(0.0), vec3(0.0), kUnstirred, vec3(0.0), 0.0, vec3(0.0), 0.0); }

// The wind's lean on a plant, and how hard it blows there as a share of a gale.
vec3 blow(Wind wind, Instance instance, Species species, out vec2 phases) {
  const float height = heightInMetres(instance, species);
  precise vec2 place = vec2(instance.row_x.w, instance.row_z.w) + transformVector(instance, species.root).xz;
  precise vec2 cells = (place - wind.drift) / kWindPeriod;
  precise vec3 fronts = cells.x * vec3(9.0, -5.0, 23.0) + cells.y * vec3(4.0, 13.0, -17.0);
  precise vec2 own = place.x * vec2(0.213, -0.137) + place.y * vec2(0.171, 0.293);
  precise float hertz = species.frequency / sqrt(height);
  precise vec4 cycles =
      fract(round(vec4(hertz, 0.77 * hertz, 0.3 + hertz, 2.7) * kWindPeriod) * (wind.time / kWindPeriod));
  precise vec4 all_phases = cycles + fract(own).xyyx;
  phases = all_phases.zw;

  const vec3 rocking = wave(all_phases.xyy);
  precise vec2 felt =
      wind.velocity * (species.sway / kGale * (1.0 + wind.gusts * preciseDot(wave(fronts), vec3(0.45, 0.35, 0.2))));
  precise vec2 lean = (felt * (1.0 + 0.35 * rocking.x) + vec2(-felt.y, felt.x) * (0.2 * rocking.y)) *
                      (kGaleLean / sqrt(sqrt(max(height, 0.1))));
  precise float strength = sqrt(felt.x * felt.x + felt.y * felt.y);
  return vec3(lean, min(strength, 1.5));
}

Stir findStir(uint index, Species species, uint when) {
  const Plant plant = Plants(scene.plants).at[index];
  const Instance instance = loadInstance(index);
  vec2 phases;
  const vec3 blown = blow(scene.winds[when], instance, species, phases) * (plant.fall == kStanding ? 1.0 : 0.0);
  precise vec2 lean = (when == kBefore && scene.plants_stepped != 0U ? plant.last_lean : plant.lean) + blown.xy;
  precise vec2 limited = lean * (kMostLean / max(sqrt(lean.x * lean.x + lean.y * lean.y), kMostLean));
  precise vec3 in_mesh = (instance.row_x.xyz * limited.x + instance.row_z.xyz * limited.y) / instance.scale;
  return Stir(in_mesh, blown.z, limited, phases);
}

Sway swayOf(uint ref, Species species, Stir stir) {
  if (isStump(ref)) stir = kUnstirred;
  const bool stands = loadFall(ref) == kStanding;
  precise vec3 swing = (species.up + stir.lean * (1.0 / kMostLean)) * (kBranchSwing * species.crown * stir.strength);
  precise float flutter = kLeafSwing * species.crown * stir.strength;
  return Sway(species.still != 0U && stands ? 0.0 : species.height, species.root, species.up, stir, swing, flutter,
              vec3(species.crown, species.trunk, species.stump),
              stands || species.topples == 0U ? 0.0 : (isStump(ref) ? 1.0 : -1.0));
}

Sway openSway(uint ref, uint record, uint when) {
  if (record == kNoRecord) return atRest();
  return swayOf(ref, loadSpecies(record), findStir(instanceOf(ref), loadSpecies(record), when));
}

void keepStir(uint ref, Sway sway) {
  StirsToWrite stirs = StirsToWrite(scene.stirs);
  if (sway.height != 0.0 && !isStump(ref)) stirs.at[instanceOf(ref)] = sway.stir;
}

// From what was kept.
Sway openSway(uint ref, uint record) {
  const Stir stir = Stirs(scene.stirs).at[instanceOf(ref)];
  return record == kNoRecord ? atRest() : swayOf(ref, loadSpecies(record), stir);
}

// The trunk's part of the move of a point at a share of the height. It keeps the trunk's length, to second order, and
// turns each slice of the plant with it.
vec3 bend(Sway sway, float rise, vec3 outward) {
  const float h = clamp(rise, 0.0, 1.0);
  precise float drop = h * (preciseDot(sway.stir.lean, sway.stir.lean) * (2.0 / 3.0) * h * h +
                            2.0 * preciseDot(sway.stir.lean, outward));
  precise vec3 move = sway.stir.lean * (h * h) - sway.up * drop;
  return move;
}

// Folds what lies past the break into a splintered cap.
vec3 closeBreak(Sway sway, vec3 offset, float rise, vec3 outward) {
  precise float past = (rise - sway.girth.z) * sway.cut;
  if (past <= 0.0) return offset;
  precise float taper = min(past / (sway.cut > 0.0 ? kTaper : sway.girth.z), 1.0);
  precise float within = min(sway.girth.y / max(sqrt(preciseDot(outward, outward)), 1.0e-9), 1.0);
  precise vec3 closed =
      outward * (within * (1.0 - taper)) + sway.up * (sway.girth.z + sway.cut * taper * kTaper * kSplinter);
  return closed;
}

// How freely a point swings, from 0 on the trunk or the ground, to 1.
float freedom(Sway sway, float rise, float squared_radius) {
  precise float share = min(squared_radius / (sway.girth.x * sway.girth.x), 1.0) * clamp(4.0 * rise, 0.0, 1.0);
  return share;
}

vec3 swayPoint(Sway sway, vec3 position) {
  precise vec3 offset = (position - sway.root) * (1.0 / sway.height);
  const float rise = preciseDot(offset, sway.up);
  precise vec3 outward = fma(sway.up, vec3(-rise), offset);
  const float tip = freedom(sway, rise, preciseDot(outward, outward));
  precise float branch = sway.stir.phases.x + preciseDot(offset, kSwingCycles);
  precise vec3 leaf = fma(offset.yzx, vec3(19.0), fma(offset.zxy, vec3(11.0), sway.stir.phases.yyy));
  precise vec3 free_move = fma(sway.swing, wave(vec3(branch)).xxx, wave(leaf) * sway.flutter);
  precise vec3 swayed = fma(fma(free_move, vec3(tip), bend(sway, rise, outward)), vec3(sway.height), position);
  if (sway.cut == 0.0) return swayed;
  const vec3 closed = closeBreak(sway, offset, rise, outward);
  precise vec3 capped = sway.root + closed * sway.height;
  return closed == offset ? swayed : capped;
}

vec3 swayDirection(Sway sway, vec3 position, vec3 direction) {
  const float slope = 2.0 * clamp(dot(position - sway.root, sway.up) / sway.height, 0.0, 1.0);
  const vec3 turned =
      direction + slope * (sway.stir.lean * dot(direction, sway.up) - sway.up * dot(direction, sway.stir.lean));
  return turned * inversesqrt(max(dot(turned, turned), 1.0e-30));
}

// The most that anything moves.
float swayReach(Sway sway) {
  precise float lean = sqrt(preciseDot(sway.stir.lean, sway.stir.lean));
  precise float reach = lean * (1.0 + lean * (2.0 / 3.0) + 2.0 * sway.girth.x) +
                        sqrt(preciseDot(sway.swing, sway.swing)) + 1.75 * sway.flutter;
  return reach;
}

// Of two intervals, the second of which is not negative.
vec2 product(vec2 signed_range, vec2 range) {
  return vec2(min(signed_range.x * range.x, signed_range.x * range.y),
              max(signed_range.y * range.x, signed_range.y * range.y));
}

// Around a box once it sways: each term of swayPoint, in interval arithmetic. It is empty if all of it has broken away.
Box swayBox(Sway sway, vec3 center, vec3 half_size) {
  const vec2 kBoth = vec2(-1.0, 1.0);
  const vec3 lean = sway.stir.lean;
  const vec3 offset = (center - sway.root) / sway.height;
  const vec3 extent = half_size / sway.height;
  const float rise = dot(offset, sway.up);
  const float tall = dot(extent, abs(sway.up));
  const vec2 rises = clamp(rise + kBoth * tall, 0.0, 1.0);
  const vec2 radii = max(length(offset - sway.up * rise) + kBoth * length(extent), 0.0);
  const vec2 tips = vec2(freedom(sway, rises.x, radii.x * radii.x), freedom(sway, rises.y, radii.y * radii.y));

  const vec3 level_lean = lean - sway.up * dot(lean, sway.up);
  const vec2 leans = rises * rises;
  const vec2 drops = dot(lean, lean) * (2.0 / 3.0) * leans * rises +
                     2.0 * product(dot(level_lean, offset) + kBoth * dot(abs(level_lean), extent), rises);
  const float branch = wave(vec3(sway.stir.phases.x + dot(offset, kSwingCycles))).x;
  const vec2 swings = product(clamp(branch + kBoth * (kWaveSlope * dot(extent, kSwingCycles)), -1.0, 1.0), tips);

  const vec3 lows = 0.5 * vec3(leans.x, drops.x, swings.x);
  const vec3 highs = 0.5 * vec3(leans.y, drops.y, swings.y);
  const vec3 middle = center + mat3(lean, -sway.up, sway.swing) * (highs + lows) * sway.height;
  const vec3 varies = mat3(abs(lean), abs(sway.up), abs(sway.swing)) * (highs - lows);
  const vec3 reach = half_size + (varies + sway.flutter * tips.y + 1.0e-5) * sway.height;
  const Box box = Box(middle - reach, middle + reach);

  const float past = (rise - sway.girth.z) * sway.cut;
  if (sway.cut == 0.0 || past + tall < -1.0e-5) return box;
  if (past - tall > max(kTaper, sway.girth.z)) return kEmptyBox;
  const vec3 hinge = sway.root + sway.up * (sway.girth.z * sway.height);
  const float cap = (sway.girth.y + kTaper * kSplinter) * sway.height;
  return join(box, Box(hinge - cap, hinge + cap));
}

#endif
