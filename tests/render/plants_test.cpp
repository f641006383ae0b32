// Plants that are touched, bent and broken, and their impostors.
#include "support/plants.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{160, 120};
constexpr float kUnbreakable = std::numeric_limits<float>::infinity();
constexpr float kCrushing = 1.0e6F;

glm::dmat4 at(const glm::dvec3& place) { return glm::translate(glm::dmat4(1.0), place); }

double distanceToSegment(const glm::dvec3& point, const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dvec3 along = to - from;
  return glm::distance(point,
                       from + (along * std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0)));
}

/// From a trunk to the axis of a moving capsule, by trying every time and every place along that.
double leastDistance(const MyrCollider& collider, const glm::dvec3& foot, const glm::dvec3& top) {
  constexpr int kSteps = 40;
  double least = std::numeric_limits<double>::infinity();
  for (int time = 0; time <= kSteps; ++time) {
    const auto end = [&](int i) {
      return glm::make_vec3(collider.ends[i]) - (glm::dvec3(glm::make_vec3(collider.moved[i])) * (1.0 * time / kSteps));
    };
    for (int place = 0; place <= kSteps; ++place) {
      least = std::min(least, distanceToSegment(glm::mix(end(0), end(1), 1.0 * place / kSteps), foot, top));
    }
    if (least > 8.0) break;
  }
  return least;
}

double meanBrightness(const app::Picture& picture) {
  double sum = 0.0;
  for (std::size_t i = 0; i < picture.color.size(); ++i) {
    sum += picture.depth[i] > 0.0F ? glm::dot(glm::dvec3(picture.color[i]), glm::dvec3(1.0)) : 0.0;
  }
  return sum / static_cast<double>(countDrawn(picture));
}

class Plants : public GpuTest {
 protected:
  void setSpecies(MyrSpecies species) const {
    species.struct_size = sizeof species;
    app::call(myrSetSpecies, renderer, studio.asset, 0U, &species);
  }

  std::vector<MyrPlantEvent> eventsOfAFrame() {
    studio.renderer.draw(camera, app::Outputs::kNone);
    std::vector events(4096, MyrPlantEvent{.struct_size = sizeof(MyrPlantEvent)});
    events.resize(app::get<std::uint32_t>(myrTakePlantEvents, renderer, 4096U, events.data()));
    return events;
  }

  /// Topples what stands on the X axis, toward +X, and lets it fall for a while.
  void shoot(float seconds) const {
    stepPlants(studio, 1.0F / 60.0F, std::array{sphereAlong({-500.0, 1.0, 0.0}, {500.0, 1.0, 0.0}, 0.01F, kCrushing)});
    stepPlants(studio, seconds);
  }

  Built built{modelOf(makeTree()), kAsFoliage};
  Studio studio{device, kSize, built, {.max_plant_events = 512}};
  MyrRenderer* renderer = studio.renderer.handle();
  MyrCamera camera = cameraAt({1.0, 2.0, 7.0}, {1.0, 2.0, 0.0});
  Random random{3};
};

TEST(PlantShape, IsInTheMeshsOwnUnits) {
  constexpr glm::vec3 kFoot{30.0F, -2.0F, 7.0F};
  Mesh tree = makeTree();
  float crown = 0.0F;
  for (glm::vec3& position : tree.positions) {
    crown = std::max(crown, std::hypot(position.x, position.z));
    position += kFoot;
  }
  const Built built(modelOf(tree), kAsFoliage);
  const auto shape = app::get<MyrPlantShape>(myrGetPlantShape, built.asset.get(), 0U);
  EXPECT_LT(glm::distance(glm::make_vec3(shape.root), glm::dvec3(kFoot)), 0.02);
  EXPECT_EQ(glm::make_vec3(shape.up), glm::vec3(0.0F, 1.0F, 0.0F));
  EXPECT_NEAR(shape.height, 4.0, 0.02);
  EXPECT_NEAR(shape.crown_radius, crown, 0.15);
  EXPECT_NEAR(shape.trunk_radius, 0.12, 0.02);

  MyrPlantShape none{.struct_size = sizeof none};
  EXPECT_EQ(myrGetPlantShape(built.asset.get(), 1, &none, nullptr), MYR_ERROR_INVALID_ARGUMENT);
  const Built plain(modelOf(tree), {.foliage = MYR_FOLIAGE_NONE});
  EXPECT_EQ(myrGetPlantShape(plain.asset.get(), 0, &none, nullptr), MYR_ERROR_INVALID_ARGUMENT);
}

TEST_F(Plants, AreTouchedAsBruteForceHasIt) {
  constexpr float kReach = 0.1F;
  constexpr double kDoubt = 0.06;  // the most that sampling the sweep can miss by
  setSpecies({.strength = kUnbreakable, .reach = kReach});
  const glm::dvec3 far_away(1.0e5, 0.0, -1.0e5);
  const auto somewhere = [&] { return far_away + (randomPoint(random) * glm::dvec3(25.0, 2.0, 25.0)); };
  std::map<std::uint64_t, glm::dmat4> plants;
  for (int i = 0; i < 400; ++i) {
    const glm::dmat4 tilted = glm::rotate(at(somewhere()), 0.3, randomPoint(random));
    const glm::dmat4 placed = glm::scale(tilted, glm::dvec3(random.between(0.3F, 1.5F)));
    const MyrInstanceId plant = addInstance(studio, 0, placed);
    const MyrInstanceOptions options{.struct_size = sizeof options, .user_data = ~plant.value};
    app::call(myrSetInstanceOptions, renderer, plant, &options);
    plants[plant.value] = placed;
  }
  std::vector<MyrCollider> colliders;
  for (std::uint32_t id = 0; id < 150; ++id) {
    const glm::dvec3 end = somewhere();
    colliders.push_back(sphereAlong(end + (1.5 * randomPoint(random)), end, random.between(0.1F, 1.0F), 1.0F));
    for (double& coordinate : colliders.back().ends[1]) coordinate += id % 2 == 0 ? random.between(-1.0F, 1.0F) : 0.0F;
    colliders.back().id = id;
    colliders.back().report_touches = true;
  }

  stepPlants(studio, 0.1F, colliders);
  std::set<std::pair<std::uint64_t, std::uint32_t>> touches;
  for (const MyrPlantEvent& event : eventsOfAFrame()) {
    EXPECT_TRUE(event.kind == MYR_PLANT_TOUCHED && touches.emplace(event.plant.value, event.collider).second);
    EXPECT_EQ(event.user_data, ~event.plant.value);
  }
  EXPECT_GT(touches.size(), 50U);
  for (const auto& [plant, placed] : plants) {
    const glm::dvec3 top = placed * glm::dvec4(0.0, 4.0, 0.0, 1.0);
    for (const MyrCollider& collider : colliders) {
      const double gap = leastDistance(collider, placed[3], top) - collider.radius -
                         (kReach * glm::distance(glm::dvec3(placed[3]), top));
      EXPECT_TRUE(std::abs(gap) < kDoubt || touches.contains({plant, collider.id}) == (gap < 0.0)) << gap;
    }
  }
}

TEST_F(Plants, ToppleUnderAFastShotAndLeaveAStump) {
  const app::Picture standing = studio.settled(camera);
  shoot(10.0F);
  const std::vector events = eventsOfAFrame();
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].kind, MYR_PLANT_TOPPLED);
  EXPECT_EQ(events[0].plant.value, studio.renderer.instances()[0].value);
  EXPECT_LT(glm::distance(glm::make_vec3(events[0].position), {0.0, 1.0, 0.0}), 0.05);
  EXPECT_EQ(events[0].force, kCrushing);
  EXPECT_GT(events[0].direction[0], 0.99F);

  const auto across = [](double x, double y) { return rayBetween({x, y, 5.0}, {x, y, -5.0}); };
  const std::vector hits = castRays(studio, std::array{across(0.0, 0.1), across(0.0, 2.0), across(2.8, 0.4)}, camera);
  EXPECT_TRUE(hits[0].hit) << "the stump";
  EXPECT_FALSE(hits[1].hit) << "where it stood";
  EXPECT_TRUE(hits[2].hit) << "the crown";
  EXPECT_GT(countDifferent(standing, studio.settled(camera), 0.01F), countDrawn(standing));
}

TEST_F(Plants, AreCrushedFlatIfTheirSpeciesSaysSo) {
  setSpecies({.fall = MYR_FALL_CRUSH});
  shoot(10.0F);
  const std::vector events = eventsOfAFrame();
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].kind, MYR_PLANT_CRUSHED);
  const app::Picture from_above = tracePicture(studio, cameraAt({1.0, 10.0, 0.1}, {1.0, 0.0, 0.0}), {24, 24});
  EXPECT_GT(countDrawn(from_above), 10U);
  for (const float depth : from_above.depth) EXPECT_TRUE(depth == 0.0F || depth > 8.5F) << depth;
}

TEST_F(Plants, FallAwayFromABlastWhereItIsStrongEnough) {
  const MyrInstanceId within = studio.renderer.instances()[0];
  addInstance(studio, 0, at({-7.5, 0.0, 0.0}));
  addInstance(studio, 0, at({20.0, 0.0, 0.0}));
  MyrCollider blast = sphereAlong({2.0, 1.0, 0.0}, {2.0, 1.0, 0.0}, 10.0F, 2.0F * 200.0F * 4.0F * 4.0F);
  blast.blast = true;
  stepPlants(studio, 0.1F, {&blast, 1});
  const std::vector events = eventsOfAFrame();
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].plant.value, within.value);
  EXPECT_LT(events[0].force, blast.force);
  EXPECT_LT(events[0].direction[0], -0.99F);
}

TEST_F(Plants, ThatAreStillFeelNeitherWindNorBlows) {
  const app::Picture at_rest = studio.settled(camera);
  setSpecies({.still = true});
  shoot(1.0F);
  stepPlants(studio, 0.3F, {}, {35.0F, 0.0F});
  EXPECT_TRUE(eventsOfAFrame().empty());
  EXPECT_LT(countDifferent(at_rest, studio.settled(camera), 0.001F), 3U);
}

TEST_F(Plants, DelayBreaksAndCountTouchesThatDoNotFit) {
  constexpr std::size_t kCount = 1200;
  for (std::size_t i = 1; i < kCount; ++i) addInstance(studio, 0, at({0.2 * static_cast<double>(i), 0.0, 0.0}));
  MyrCollider shell = sphereAlong({-9.0, 1.0, 0.0}, {300.0, 1.0, 0.0}, 0.1F, kCrushing);
  shell.report_touches = true;
  stepPlants(studio, 0.01F, {&shell, 1});
  std::set<std::uint64_t> broken;
  std::size_t touches = 0;
  for (int frame = 0; frame < 4; ++frame) {
    for (const MyrPlantEvent& event : eventsOfAFrame()) {
      touches += event.kind == MYR_PLANT_TOUCHED ? 1 : 0;
      EXPECT_TRUE(event.kind == MYR_PLANT_TOUCHED || broken.insert(event.plant.value).second);
    }
    stepPlants(studio, 0.01F);
  }
  EXPECT_EQ(broken.size(), kCount);
  EXPECT_LT(touches, kCount);
  EXPECT_EQ(touches + app::get<MyrRendererStats>(myrGetRendererStats, renderer).lost_touches, kCount);
}

TEST_F(Plants, BendAndSpringBackAlikeAtAnyFrameRate) {
  setSpecies({.strength = kUnbreakable});
  const app::Picture at_rest = studio.settled(camera);
  std::vector<app::Picture> pushed;
  for (const int steps : {6, 60}) {
    const auto placeAt = [&](int step) { return glm::dvec3(-2.0 + (1.9 * step / steps), 3.0, 0.0); };
    for (int step = 0; step < steps; ++step) {
      stepPlants(studio, 0.5F / static_cast<float>(steps),
                 std::array{sphereAlong(placeAt(step), placeAt(step + 1), 0.5F, 5000.0F)});
    }
    studio.renderer.draw(camera, app::Outputs::kNone);
    for (int step = 0; step < steps; ++step) stepPlants(studio, 0.25F / static_cast<float>(steps));
    pushed.push_back(studio.settled(camera));
    stepPlants(studio, 20.0F);
    EXPECT_LT(countDifferent(at_rest, studio.settled(camera), 0.001F), 3U);
  }
  EXPECT_GT(countDifferent(at_rest, pushed[0], 0.01F), countDrawn(at_rest) / 2);
  EXPECT_LT(countDifferent(pushed[0], pushed[1], 0.01F), countDrawn(at_rest) / 100);
}

TEST_F(Plants, AreCulledAndHitWhereTheyHaveMovedTo) {
  addInstance(studio, 0, glm::rotate(at({2.0, 0.0, -2.0}), 2.0, {0.0, 1.0, 0.0}));
  addInstance(studio, 0, glm::scale(at({-1.5, 0.0, 1.5}), {-0.7, 0.9, 0.7}));
  shoot(0.7F);
  stepPlants(studio, 0.1F, {}, {35.0F, 10.0F});
  studio.renderer.setLook({.pixel_error = 0.0F});
  const app::Picture full = studio.settled(camera);
  studio.renderer.settings().no_occlusion = true;
  EXPECT_EQ(countDifferent(full, studio.frame(camera), 0.0F), 0U);

  const app::Target small(device, {40, 30});
  studio.renderer.setTarget(small);
  studio.renderer.draw(camera, app::Outputs::kColorAndDepth);
  const app::Picture drawn = small.read();
  EXPECT_LT(countDifferent(drawn, tracePicture(studio, camera, small.size()), 0.002F), 4U);
  studio.renderer.setTarget(studio.target);

  for (const MyrPipeline pipeline : {MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD}) {
    studio.renderer.setLook({.pipeline = pipeline, .pixel_error = 2.0F});
    EXPECT_EQ(countHoles(full, studio.settled(camera), 3, 0.3F), 0U);
  }
}

/// A square of trees, seen from above, each in the middle of a square of pixels.
class Grove : public Plants {
 protected:
  static constexpr std::uint32_t kTrees = 16;  ///< In a row.
  static constexpr std::uint32_t kPixelsATree = 24;
  static constexpr double kApart = 6.0;

  Grove() {
    for (std::uint32_t i = 1; i < kTrees * kTrees; ++i)
      addInstance(studio, 0, at(glm::dvec3(i % kTrees, 0, i / kTrees) * kApart));
    constexpr double kMiddle = kApart * (kTrees - 1) / 2.0;
    camera = app::lookAt({kMiddle, 10.0, kMiddle}, {kMiddle, 0.0, kMiddle}, 1.0, 1.0);
    camera.orthographic_height = kApart * kTrees;
    camera.far_plane = 20.0;
    studio.renderer.setTarget(square);
    studio.renderer.setLook({.pixel_error = 0.2F});
    at_rest = crowns();
  }

  /// The middle of each, in pixels: along X and Z.
  std::vector<glm::dvec2> crowns() {
    studio.renderer.settle(camera);
    studio.renderer.draw(camera, app::Outputs::kColorAndDepth);
    const app::Picture picture = square.read();
    std::vector sums(std::size_t{kTrees} * kTrees, glm::dvec3(0.0));
    for (std::uint32_t i = 0; i < picture.depth.size(); ++i) {
      const glm::uvec2 pixel(i % picture.size.x, i / picture.size.x);
      if (picture.depth[i] > 0.0F)
        sums[(pixel.y / kPixelsATree * kTrees) + (pixel.x / kPixelsATree)] += glm::dvec3(pixel, 1);
    }
    std::vector<glm::dvec2> middles;
    middles.reserve(sums.size());
    for (const glm::dvec3& sum : sums) middles.push_back(glm::dvec2(sum) / sum.z);
    return middles;
  }

  std::vector<glm::dvec2> leansAfter(float seconds, glm::vec2 wind, float gusts) {
    stepPlants(studio, seconds, {}, wind, gusts);
    std::vector leans = crowns();
    std::ranges::transform(leans, at_rest, leans.begin(), std::minus());
    return leans;
  }

  /// The mean square of the difference between each lean of `a` and the one of `b` that is `shift` trees along X.
  static double mismatch(const std::vector<glm::dvec2>& a, const std::vector<glm::dvec2>& b, std::uint32_t shift) {
    double sum = 0.0;
    for (std::uint32_t i = 0; i < kTrees * kTrees; ++i) {
      if ((i % kTrees) + shift < kTrees) sum += std::pow(a[i].x - b[i + shift].x, 2.0);
    }
    return sum / (kTrees * (kTrees - shift));
  }

  app::Target square{device, glm::uvec2(kTrees) * kPixelsATree};
  std::vector<glm::dvec2> at_rest;
};

TEST_F(Grove, LeansWithTheWindInGustsThatTravelWithIt) {
  for (const glm::vec2 wind : {glm::vec2(15.0F, 0.0F), glm::vec2(-9.0F, 12.0F)}) {
    glm::dvec2 sum(0.0);
    for (const glm::dvec2& lean : leansAfter(1.0F, wind, 0.0F)) {
      EXPECT_GT(glm::dot(lean, glm::dvec2(wind)), 0.0);
      sum += lean;
    }
    EXPECT_GT(glm::dot(glm::normalize(sum), glm::normalize(glm::dvec2(wind))), 0.99);
  }

  // Each tree also rocks by itself, which is all that sets one apart from another in a steady wind.
  constexpr std::uint32_t kShift = 5;
  constexpr glm::vec2 kWind(15.0F, 0.0F);
  const std::vector steady = leansAfter(1.0F, kWind, 0.0F);
  const std::vector gusty = leansAfter(1.0F, kWind, 1.0F);
  const std::vector later = leansAfter(static_cast<float>(kShift * kApart) / kWind.x, kWind, 1.0F);
  EXPECT_GT(mismatch(gusty, gusty, kShift), 2.0 * mismatch(steady, steady, kShift));
  EXPECT_LT(mismatch(gusty, later, kShift), 0.5 * mismatch(gusty, later, 0));
}

// Drawn in narrow strips, it loses whatever has left its box.
TEST_F(Plants, StayWithinTheirBoundsInAGale) {
  stepPlants(studio, 0.3F, {}, {55.0F, 0.0F});
  studio.renderer.setLook({.pixel_error = 0.0F});
  MyrCamera level = cameraAt({1.0, 2.0, 9.0}, {1.0, 2.0, 0.0});
  level.orthographic_height = 6.0;
  level.far_plane = 20.0;
  const std::size_t whole = countDrawn(studio.settled(level));

  constexpr std::uint32_t kStrip = 4;
  const app::Target strip(device, {kStrip, kSize.y});
  studio.renderer.setTarget(strip);
  std::size_t in_strips = 0;
  for (std::uint32_t x = kStrip / 2; x < kSize.x; x += kStrip) {
    level.position[0] = 1.0 + ((x - (kSize.x / 2.0)) * level.orthographic_height / kSize.y);
    studio.renderer.draw(level, app::Outputs::kColorAndDepth);
    in_strips += countDrawn(strip.read());
  }
  EXPECT_GT(whole, 1000U);
  EXPECT_NEAR(static_cast<double>(in_strips), static_cast<double>(whole), 3.0);
}

TEST_F(Plants, ComeBackFromASavedGameAsTheyWere) {
  const app::Picture standing = studio.settled(camera);
  shoot(0.6F);
  studio.renderer.draw(camera, app::Outputs::kNone);
  MyrPlantState state{.struct_size = sizeof state};
  ASSERT_EQ(app::get<std::uint32_t>(myrGetBrokenPlants, renderer, 1U, &state), 1U);

  EXPECT_NEAR(state.seconds, 0.6F, 0.02F);
  stepPlants(studio, 20.0F);

  Studio restored(device, kSize, built);
  state.plant = restored.renderer.instances()[0];
  app::call(myrSetPlantStates, restored.renderer.handle(), 1U, &state);
  stepPlants(restored, 20.0F);
  EXPECT_LT(countDifferent(studio.settled(camera), restored.settled(camera), 0.001F), 5U);
  state.broken = false;
  app::call(myrSetPlantStates, restored.renderer.handle(), 1U, &state);
  EXPECT_LT(countDifferent(standing, restored.settled(camera), 0.001F), 5U);
}

TEST_F(Plants, RefuseWhatIsNotANumberOrHasNoSize) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const MyrCollider& bad : {sphereAlong({}, {nan, 0.0, 0.0}, 1.0F, 1.0F), sphereAlong({}, {}, 0.0F, 1.0F),
                                 sphereAlong({}, {}, 1.0F, static_cast<float>(nan))}) {
    EXPECT_THROW(stepPlants(studio, 0.1F, {&bad, 1}), app::Failure);
  }
  EXPECT_THROW(stepPlants(studio, 0.0F), app::Failure);
  EXPECT_THROW(stepPlants(studio, 0.1F, {}, {nan, 0.0}), app::Failure);
  EXPECT_THROW(setSpecies({.stiffness = -1.0F}), app::Failure);
  EXPECT_THROW(castRays(studio, std::array{rayBetween({}, {})}, camera), app::Failure);
  EXPECT_THROW(castRays(studio, std::array{rayBetween({}, {nan, 0.0, 0.0})}, camera), app::Failure);
}

TEST_F(Plants, LookAlikeAsImpostorsWhetherTheyStandOrLie) {
  for (int i = 1; i < 100; ++i) {
    addInstance(studio, 0,
                glm::rotate(at(glm::dvec3(i % 10, 0, i / 10) * glm::dvec3(6.0, 0.0, -6.0)), 1.0 * i, {0.0, 1.0, 0.0}));
  }
  shoot(10.0F);
  for (const auto& [pipeline, eye] : {std::pair(MYR_PIPELINE_DEFERRED, glm::dvec3(27.0, 25.0, 30.0)),
                                      {MYR_PIPELINE_FORWARD, glm::dvec3(27.0, 70.0, -20.0)}}) {
    camera = cameraAt(eye, {27.0, 0.0, -27.0});
    studio.renderer.setLook({.pipeline = pipeline, .shadows = true, .pixel_error = 0.02F});
    const app::Picture geometry = studio.settled(camera);
    EXPECT_EQ(studio.stats.view.drawn_impostors, 0U);
    studio.renderer.setLook({.pipeline = pipeline, .shadows = true});
    const app::Picture impostors = studio.settled(camera);
    EXPECT_GT(studio.stats.view.drawn_impostors, 90U);
    EXPECT_NEAR(static_cast<double>(countDrawn(impostors)) / static_cast<double>(countDrawn(geometry)), 1.0, 0.05);
    EXPECT_NEAR(meanBrightness(impostors) / meanBrightness(geometry), 1.0, 0.05);
    EXPECT_EQ(countHoles(geometry, impostors, 1, 1.0F), 0U);
  }
}

/// Of what is drawn, as light.
glm::dvec3 meanColor(const app::Picture& picture) {
  glm::dvec3 sum(0.0);
  for (std::size_t i = 0; i < picture.color.size(); ++i) {
    if (picture.depth[i] > 0.0F) sum += glm::convertSRGBToLinear(glm::vec3(picture.color[i]) / 255.0F);
  }
  return sum / static_cast<double>(countDrawn(picture));
}

class Impostors : public GpuTest {
 protected:
  /// Rows of 12 by 12, each of which lies differently on the pixels.
  static std::vector<MyrInstanceId> plantBed(const Studio& studio, double spacing) {
    std::vector<MyrInstanceId> plants{studio.renderer.instances()[0]};
    Random random(1);
    for (int i = 1; i < 144; ++i) {
      const glm::dvec3 cell = glm::dvec3(i % 12, 0, i / 12) + (0.1 * randomPoint(random));
      plants.push_back(addInstance(studio, 0, at(cell * spacing)));
    }
    return plants;
  }

  /// The change in mean colour, between the errors on either side of that at which impostors take over.
  static double changeAtTheSwitch(Studio& studio, const MyrCamera& camera, MyrPipeline pipeline) {
    glm::dvec3 geometry(0.0);
    for (int step = -16; step < 16; ++step) {
      studio.renderer.setLook({.pipeline = pipeline, .pixel_error = std::exp2(static_cast<float>(step) / 8.0F)});
      const glm::dvec3 color = meanColor(studio.settled(camera));
      if (studio.stats.view.drawn_impostors == 144) return glm::distance(color, geometry) / glm::length(geometry);
      geometry = color;
    }
    return std::numeric_limits<double>::infinity();
  }
};

// Seen edge on, a blade reads a long and narrow part of its map, beside which the map is white.
TEST_F(Impostors, KeepTheColourOfGrassFromAbove) {
  Model model;
  const auto stripe = [](glm::uvec2 texel) { return texel.x < 64 ? glm::u8vec4(40, 150, 20, 255) : glm::u8vec4(255); };
  model.addMaterial({.base_color = {1, 1, 1, 1},
                     .roughness = 1,
                     .double_sided = true,
                     .base_color_map = {.present = true,
                                        .image = model.addImage({512, 512}, MYR_IMAGE_COLOR, stripe),
                                        .transform = {{1.0F, 0.0F}, {0.0F, 1.0F}, {0.0F, 0.0F}}}});
  Mesh tuft;
  Random random(2);
  for (int i = 0; i < 40; ++i) {
    const float turn = random.between(0.0F, 6.28F);
    const glm::vec3 out(std::cos(turn), 0.0F, std::sin(turn));
    const glm::vec3 foot = out * random.between(0.0F, 0.3F);
    const glm::vec3 side = 0.05F * glm::vec3(-out.z, 0.0F, out.x);
    const glm::vec3 rise = glm::vec3(0.0F, 1.0F, 0.0F) + (out * random.between(0.1F, 0.25F));
    tuft.addQuad({tuft.addPosition(foot - side), tuft.addPosition(foot + side), tuft.addPosition(foot + side + rise),
                  tuft.addPosition(foot - side + rise)},
                 0);
    tuft.uvs.insert(tuft.uvs.end(), {{0.06F, 1.0F}, {0.065F, 1.0F}, {0.065F, 0.0F}, {0.06F, 0.0F}});
  }
  model.place(model.addMesh(std::move(tuft)), glm::dmat4(1.0));
  const Built built(model, kAsFoliage);
  Studio studio(device, {360, 360}, built);
  plantBed(studio, 1.25);
  MyrCamera camera = cameraAt({6.9, 10.0, 6.9}, {6.9, 0.0, 6.9});
  camera.orthographic_height = 16.0;
  camera.far_plane = 20.0;
  EXPECT_LT(changeAtTheSwitch(studio, camera, MYR_PIPELINE_DEFERRED), 0.05);
}

TEST_F(Impostors, WearThePaintOfEachMaterialUnlessItHasAMask) {
  Model model;
  for (const char* name : {"unused", "bark", "leaves"})
    model.addMaterial({.name = name, .base_color = {0.1F, 0.6F, 0.1F, 1}, .roughness = 0.8F});
  Mesh tree = makeTree();
  for (std::size_t i = 0; i < tree.triangles.size(); ++i)
    tree.materials[i] = tree.positions[tree.triangles[i].x].y < 2.5F ? 1 : 2;
  model.place(model.addMesh(std::move(tree)), glm::dmat4(1.0));
  const Built built(model, kAsFoliage);
  Studio studio(device, {240, 240}, built);
  MyrRenderer* renderer = studio.renderer.handle();
  const MyrZone zone{
      .struct_size = sizeof zone, .material_name = "leaves", .color = {0.8F, 0.1F, 0.0F}, .roughness = 1};
  MyrLiveryDesc desc{.struct_size = sizeof desc, .zone_count = 1, .zones = &zone};
  const auto livery = app::get<MyrLiveryId>(myrCreateLivery, renderer, &desc);
  for (const MyrInstanceId plant : plantBed(studio, 5.0)) app::call(myrPaintInstance, renderer, plant, livery, nullptr);
  MyrCamera camera = cameraAt({27.5, 60.0, 100.0}, {27.5, 2.0, 27.5});
  camera.orthographic_height = 64.0;
  camera.far_plane = 200.0;
  for (const MyrPipeline pipeline : {MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD}) {
    EXPECT_LT(changeAtTheSwitch(studio, camera, pipeline), 0.05) << pipeline;
    const glm::dvec3 color = meanColor(studio.settled(camera));
    EXPECT_GT(color.r, color.g);
  }

  const glm::u8vec4 texel(255);
  const MyrImage image{
      .struct_size = sizeof image, .kind = MYR_IMAGE_DATA, .width = 1, .height = 1, .texels = &texel.x};
  desc.mask = app::get<MyrTextureId>(myrCreateTexture, renderer, &image);
  app::call(myrSetLivery, renderer, livery, &desc);
  studio.settled(camera);
  EXPECT_EQ(studio.stats.view.drawn_impostors, 0U);
}

}  // namespace
}  // namespace test::this_file
