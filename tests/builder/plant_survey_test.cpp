// What is taken for a plant with no option, among things that look much alike.
#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

#include "api/objects.h"
#include "builder/plant.h"
#include "demos/forest/species.h"
#include "import/import.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr float kTurn = 2.0F * std::numbers::pi_v<float>;
constexpr glm::vec3 kUp{0.0F, 1.0F, 0.0F};
constexpr glm::vec3 kLeafGreen{0.08F, 0.3F, 0.05F};
constexpr glm::vec3 kBrown{0.25F, 0.1F, 0.03F};
constexpr glm::vec3 kPink{0.9F, 0.5F, 0.65F};

glm::vec3 around(float turns) { return {std::cos(kTurn * turns), 0.0F, std::sin(kTurn * turns)}; }

/// Things of loose two-sided pieces in one colour.
class Scatter {
 public:
  enum Kind : std::uint8_t { kSolid, kPlain, kCutOut };

  explicit Scatter(const glm::vec3& color, Kind kind = kPlain) : color_(color), kind_(kind) {
    model_.addMaterial({0.2F, 0.1F, 0.05F}, 1.0F, 0.0F);
    model_.addMaterial(glm::vec3(1.0F), 1.0F, 0.0F, true);
    const std::uint32_t image = model_.addImage(
        {8, 8}, MYR_IMAGE_COLOR, [](glm::uvec2 t) { return glm::u8vec4(255, 255, 255, t.x < 6 ? 255 : 0); });
    model_.addMaterial({.alpha_mode = MYR_ALPHA_MASK,
                        .base_color = {1, 1, 1, 1},
                        .alpha_cutoff = 0.5F,
                        .double_sided = true,
                        .base_color_map = {.present = true, .image = image}});
  }

  glm::vec3 anyWay() { return glm::normalize(glm::vec3(randomPoint(random))); }

  /// These two take half their length and half their width.
  void rectangle(const glm::vec3& middle, const glm::vec3& along, const glm::vec3& across) {
    leaf(middle, along + across, across - along);
  }
  void leaf(const glm::vec3& middle, const glm::vec3& along, const glm::vec3& across) {
    const auto at = [&](const glm::vec3& offset) { return mesh.addPoint({middle + offset, color_}); };
    mesh.addQuad(glm::uvec4{at(along), at(across), at(-along), at(-across)}, kind_);
  }

  /// A ball of radius 1.
  Scatter& crown(int count, const glm::vec3& middle, bool tapered) {
    for (int i = 0; i < count; ++i) {
      const glm::vec3 place = middle + (anyWay() * std::cbrt(random.between(0.0F, 1.0F)));
      const glm::vec3 along = 0.08F * anyWay();
      const glm::vec3 across = 0.04F * glm::normalize(glm::cross(along, anyWay()));
      (this->*(tapered ? &Scatter::leaf : &Scatter::rectangle))(place, along, across);
    }
    return *this;
  }

  Scatter& trunk(const glm::vec3& foot) {
    mesh.addGrid({8, 3}, kSolid, [&](std::uint32_t column, std::uint32_t row) {
      return app::demos::Point{foot + (0.1F * around(static_cast<float>(column % 8) / -8.0F)) +
                               (kUp * static_cast<float>(row))};
    });
    return *this;
  }

  /// Strips that start on a ball of radius 0.5, and the ball.
  Scatter& head(float width) {
    mesh.addClosedShape(4, kSolid,
                        [](const glm::vec3& on_cube) { return app::demos::Point{0.5F * glm::normalize(on_cube)}; });
    if (width > 0.1F) endMesh();
    for (int i = 0; i < 2500; ++i) {
      const glm::vec3 out = anyWay();
      const glm::vec3 along = 0.3F * glm::normalize(out + (0.5F * anyWay()));
      rectangle((0.5F * out) + along, along, width * glm::normalize(glm::cross(along, anyWay())));
    }
    return *this;
  }

  Scatter& grass() {
    for (int i = 0; i < 300; ++i) {
      const glm::vec3 along = random.between(0.1F, 0.2F) * glm::normalize(kUp + (0.3F * anyWay()));
      rectangle((glm::vec3(randomPoint(random)) * (1.0F - kUp)) + along, along,
                0.005F * around(random.between(0.0F, 1.0F)));
    }
    return *this;
  }

  Scatter& named(const char* name) {
    mesh.name = name;
    return *this;
  }

  Scatter& endMesh() {
    mesh.uvs.resize(mesh.positions.size(), glm::vec2(0.3F));
    model_.place(model_.addMesh(std::exchange(mesh, {})), glm::dmat4(1.0));
    return *this;
  }

  std::vector<std::optional<builder::FoundPlant>> find() {
    if (!mesh.triangles.empty()) endMesh();
    return builder::findPlants(model_.toSource()->source, {});
  }
  /// Of its meshes.
  std::ptrdiff_t plants() {
    return std::ranges::count_if(find(), [](const auto& plant) { return plant.has_value(); });
  }

  Mesh mesh;
  Random random{1};

 private:
  Model model_;
  glm::vec3 color_;
  Kind kind_;
};

/// `lay` is given each cell of a grid of 60 by 40, and a number near 0.
template <typename Lay>
std::ptrdiff_t plantsIn(const Lay& lay) {
  std::ptrdiff_t found = 0;
  for (const Scatter::Kind kind : {Scatter::kPlain, Scatter::kCutOut}) {
    for (const float sloppiness : {0.0F, 0.05F}) {
      Scatter scatter(kLeafGreen, kind);
      for (int row = 0; row < 40; ++row) {
        for (int column = 0; column < 60; ++column) lay(scatter, glm::vec2(column, row), sloppiness * scatter.anyWay());
      }
      found += scatter.plants();
    }
  }
  return found;
}

TEST(PlantSurvey, PassesOverWhatLiesInOrderEvenIfItIsGreen) {
  using Cell = glm::vec2;
  using Slip = const glm::vec3&;
  EXPECT_EQ(plantsIn([](Scatter& to, Cell at, Slip slip) {
              to.rectangle({at.x, std::sin(0.2F * at.x), 3.0F * at.y}, glm::vec3(0.0F, 0.4F, 0.7F) + slip,
                           {0.45F, 0.1F * std::cos(0.2F * at.x), 0.0F});
            }),
            0)
      << "a solar farm on hills";
  EXPECT_EQ(plantsIn([](Scatter& to, Cell at, Slip slip) {
              const glm::vec3 out = around(at.x / 60.0F);
              const glm::vec3 pole = (out * std::cos(at.y / 30.0F)) + (kUp * std::sin(at.y / 30.0F));
              const glm::vec3 across = glm::cross(out, kUp);
              to.leaf((20.0F * pole) + slip, 0.5F * (glm::cross(pole, across) + slip), 0.5F * across);
            }),
            0)
      << "a tiled dome";
  EXPECT_EQ(plantsIn([](Scatter& to, Cell at, Slip slip) {
              const glm::vec3 out = around((at.x + (60.0F * at.y)) / 2400.0F);
              to.rectangle((900.0F * out) + (4.0F * slip), kUp + slip, 0.3F * glm::cross(out, kUp));
            }),
            0)
      << "a round fence";
  EXPECT_EQ(plantsIn([](Scatter& to, Cell at, Slip slip) {
              to.rectangle({at.x + slip.x, 0.0F, 4.0F * at.y}, kUp, {0.45F, 0.0F, std::fmod(at.x, 2.0F) - 0.5F});
            }),
            0)
      << "folding screens";
  EXPECT_EQ(plantsIn([](Scatter& to, Cell at, Slip slip) {
              const glm::vec3 way = around(to.random.between(0.0F, 1.0F));
              const glm::vec3 tilted = glm::normalize(glm::vec3(0.4F, 1.0F, 0.3F) + slip);
              to.rectangle(kUp * 0.001F * (at.x + (60.0F * at.y)), glm::cross(way, tilted),
                           glm::cross(glm::cross(way, tilted), tilted));
            }),
            0)
      << "a stack of sheets";
  EXPECT_EQ(plantsIn([](Scatter& to, Cell at, Slip) {
              const glm::vec3 along = to.anyWay();
              to.rectangle({3.0F * at.x, 1.0F, 3.0F * at.y}, along, glm::normalize(glm::cross(along, to.anyWay())));
            }),
            0)
      << "mirrors on a grid, each turned its own way";
}

TEST(PlantSurvey, PassesOverHairAndConfetti) {
  EXPECT_EQ(Scatter(kBrown).head(0.002F).plants(), 0);
  EXPECT_EQ(Scatter(kLeafGreen).head(0.002F).plants(), 0);
  EXPECT_EQ(Scatter(kBrown, Scatter::kCutOut).head(0.06F).plants(), 0);
  EXPECT_EQ(Scatter(kBrown, Scatter::kCutOut).head(0.15F).plants(), 0);
  EXPECT_EQ(Scatter(kLeafGreen, Scatter::kCutOut).head(0.15F).named("LongHair02").plants(), 0);
  EXPECT_EQ(Scatter(kBrown).grass().plants(), 0);
  for (const glm::vec3& color : {kLeafGreen, kPink, glm::vec3(0.1F, 0.2F, 0.9F)}) {
    EXPECT_EQ(Scatter(color).crown(3000, 3.0F * kUp, false).plants(), 0);
  }
}

TEST(PlantSurvey, FindsTreesInEverySeasonByTheirTrunks) {
  for (const glm::vec3& color : {kLeafGreen, kBrown, kPink, glm::vec3(0.9F), glm::vec3(0.8F, 0.6F, 0.05F)}) {
    for (const Scatter::Kind kind : {Scatter::kPlain, Scatter::kCutOut}) {
      EXPECT_EQ(Scatter(color, kind).trunk({}).crown(300, 3.0F * kUp, false).plants(), 1);
      EXPECT_EQ(Scatter(color, kind).trunk({}).endMesh().crown(300, 3.0F * kUp, true).plants(), 2);
    }
  }
}

TEST(PlantSurvey, FindsBushesAndGrassThatHaveNoTrunk) {
  EXPECT_EQ(Scatter(kLeafGreen).crown(600, kUp, true).plants(), 1);
  EXPECT_EQ(Scatter(kLeafGreen, Scatter::kCutOut).crown(20, kUp, false).plants(), 1);
  EXPECT_EQ(Scatter(kLeafGreen).grass().plants(), 1);
  EXPECT_EQ(Scatter(kBrown).grass().named("SM_DryGrass_01").plants(), 1);
  EXPECT_EQ(Scatter(kBrown).grass().named("street").plants(), 0);
}

TEST(PlantSurvey, FindsEverySpeciesOfTheForestWithoutItsName) {
  namespace forest = app::demos::forest;
  for (std::uint32_t species = 0; species < forest::kSpeciesCount; ++species) {
    Scatter scatter(kLeafGreen);
    scatter.mesh = forest::growSpecies(static_cast<forest::Species>(species), 0.01, {0, 1, 2});
    EXPECT_EQ(scatter.named("").plants(), 1) << species;
  }
}

TEST(PlantSurvey, GivesEachOfManyCrownsItsOwnTrunk) {
  Scatter wood(kBrown);
  std::vector<glm::vec3> feet;
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 20; ++column) {
      feet.push_back((2.5F * glm::vec3(column - 10, 0, row)) + (0.2F * wood.anyWay()));
      wood.trunk(feet.back()).endMesh().crown(30, feet.back() + (3.0F * kUp), true).endMesh();
    }
  }
  const auto plants = wood.find();
  for (std::size_t i = 0; i < plants.size(); ++i) {
    ASSERT_TRUE(plants[i]) << i;
    EXPECT_LT(glm::distance(glm::vec3(plants[i].value_or(builder::FoundPlant{}).root), feet[i / 2]), 0.05F);
  }
}

using RealVegetation = SharedModels;

TEST_F(RealVegetation, IsFoundWithoutItsNames) {
  for (const std::string& path : modelsIn("vegetation")) {
    Source source = import::importModel(path, {});
    for (TriangleMesh& mesh : source.meshes) mesh.name.clear();
    for (SceneNode& node : source.scene.nodes) node.name.clear();
    for (Material& material : source.scene.materials) material.name.clear();
    const auto plants = builder::findPlants(source, {});
    EXPECT_EQ(std::ranges::count(plants, false, &std::optional<builder::FoundPlant>::has_value),
              mentions(path, {"potted"}) ? 1 : 0)
        << path << ": only a pot stands still";
  }
}

}  // namespace
}  // namespace test::this_file
