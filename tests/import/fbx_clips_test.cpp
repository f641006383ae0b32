// FBX curves and layers, against closed formulas.
#include <bit>
#include <functional>

#include "import/fbx_text.h"
#include "import/imported.h"
#include "import/posed.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr int kHeld = 0x2;
constexpr int kHeldNext = 0x102;
constexpr int kStraight = 0x4;
constexpr int kSpline = 0x2108;
constexpr int kGivenSlopes = 0x408;
constexpr int kBothWeighted = 0x3000000;

std::string ticks(double seconds) { return formatted("{:.0f}", seconds * 46186158000.0); }

/// Keys a second apart from 0, which all have one style.
struct Keys {
  std::string_view values;
  int flags = kStraight;
  glm::vec2 slopes{0.0F};
  std::uint32_t weights = 0;
  std::string_view after = "C";

  [[nodiscard]] std::string records() const {
    const auto count = std::ranges::count(values, ',') + 1;
    std::string times = "0";
    for (int i = 1; i < count; ++i) times += "," + ticks(i);
    const auto bits = std::bit_cast<glm::ivec2>(slopes);
    return fbxArray("KeyTime", times) + fbxArray("KeyValueFloat", values) +
           fbxArray("KeyAttrFlags", std::to_string(flags)) + fbxArray("KeyAttrRefCount", std::to_string(count)) +
           fbxArray("KeyAttrDataFloat", formatted("{},{},{},0", bits.x, bits.y, weights)) +
           formatted("Post-Extrapolation: {{ Type: {} }}", after);
  }
};

class FbxClips : public Import {
 protected:
  /// Begins a file with a triangle, and a take of one layer.
  void begin(double seconds, const std::string& properties = "") {
    file = {};
    model = file.addTriangle(0, properties);
    stack = file.add({.type = "AnimationStack", .properties = fbxProperty("LocalStop", ticks(seconds))});
    addLayer("");
  }

  void addLayer(const std::string& properties) {
    layer = file.add({.type = "AnimationLayer", .owner = stack, .properties = properties});
  }

  void drive(int object, std::string_view property, std::string_view channel, const Keys& keys) {
    const int node = file.add({.type = "AnimationCurveNode", .owner = object, .property = property});
    file.connect(node, layer);
    file.add({.type = "AnimationCurve", .owner = node, .property = channel, .records = keys.records()});
  }

  /// The furthest that the triangle's first corner ever is from where it should be.
  double worstError(const std::function<glm::dvec3(double time)>& wanted) {
    const Source source = load("a.fbx", file.text());
    const Clip& clip = source.scene.clips.at(0);
    double worst = 0.0;
    for (int step = 0; step < 200; ++step) {
      const double time = clip.tracks.at(0).times.back() * (step + 0.37) / 200.0;
      worst = std::max(worst, glm::distance(verticesOf(source, posedBy(source, clip.name, time)).at(0), wanted(time)));
    }
    return worst;
  }

  double errorOfRise(double seconds, const Keys& keys, const std::function<double(double time)>& wanted) {
    begin(seconds);
    drive(model, "Lcl Translation", "d|Y", keys);
    return worstError([&](double time) { return glm::dvec3(1.0, wanted(time), 0.0); });
  }

  FbxText file;
  int model = 0;
  int stack = 0;
  int layer = 0;
};

/// As docs/models.md states them, for a point a metre out.
constexpr double kMoveTolerance = 1.0e-4;
constexpr double kTurnTolerance = glm::radians(0.01);

TEST_F(FbxClips, FollowTangentsWithinTheStatedTolerance) {
  EXPECT_LT(errorOfRise(1.0, {.values = "0,1", .flags = kGivenSlopes, .slopes = {0.0F, 3.0F}},
                        [](double t) { return t * t * t; }),
            kMoveTolerance);
  // Weights of 1 and 0 make time 1 - (1 - u)^3. Level tangents make the value 3u^2 - 2u^3.
  EXPECT_LT(errorOfRise(0.9, {.values = "0,1", .flags = kGivenSlopes | kBothWeighted, .weights = 9999},
                        [](double t) { return glm::smoothstep(0.0, 1.0, 1.0 - std::cbrt(1.0 - t)); }),
            kMoveTolerance);
  // The automatic slopes are 1, 0 and -1.
  EXPECT_LT(errorOfRise(2.0, {.values = "0,1,0", .flags = kSpline},
                        [](double t) {
                          const double u = 1.0 - std::abs(t - 1.0);
                          return u + (u * u) - (u * u * u);
                        }),
            kMoveTolerance);
}

TEST_F(FbxClips, JumpAtSteps) {
  EXPECT_LT(errorOfRise(2.0, {.values = "0,1,2", .flags = kHeldNext}, [](double t) { return std::ceil(t); }), 1.0e-6);
  EXPECT_LT(errorOfRise(2.0, {.values = "0,1,2", .flags = kHeld}, [](double t) { return std::floor(t); }), 1.0e-6);
  const Source source = load("a.fbx", file.text());
  for (const double time : {0.99999, 1.0}) {
    EXPECT_EQ(verticesOf(source, posedBy(source, source.scene.clips.at(0).name, time)).at(0).y, 1.0);
  }
}

TEST_F(FbxClips, GoOnPastTheirLastKey) {
  const auto errorAfter = [&](std::string_view mode, double (*wanted)(double)) {
    return errorOfRise(4.5, {.values = "0,1", .after = mode}, wanted);
  };
  EXPECT_LT(errorAfter("C", [](double t) { return std::min(t, 1.0); }), kMoveTolerance);
  EXPECT_LT(errorAfter("K", [](double t) { return t; }), kMoveTolerance);
  EXPECT_LT(errorAfter("A", [](double t) { return t; }), kMoveTolerance);
  EXPECT_LT(errorAfter("R", [](double t) { return glm::fract(t); }), kMoveTolerance);
  EXPECT_LT(errorAfter("M", [](double t) { return std::abs(std::remainder(t, 2.0)); }), kMoveTolerance);
  EXPECT_LT(errorAfter("A Repetition: 2", [](double t) { return std::min(t, 3.0); }), kMoveTolerance);

  begin(1.0e8);
  drive(model, "Lcl Translation", "d|Y", {.values = "0,1", .after = "R"});
  EXPECT_TRUE(mentions(errorFor("a.fbx", file.text()), {"a.fbx", "take", "limit"}));
}

TEST_F(FbxClips, MakeWholeTurnsAboutPivots) {
  begin(1.0, fbxProperty("RotationPivot", "2,0,0"));
  drive(model, "Lcl Rotation", "d|Z", {.values = "0,720"});
  EXPECT_LT(worstError([](double t) { return (2.0 * kX) - glm::dvec3(turned(8.0 * kQuarterTurn * t, kZ)[0]); }),
            kMoveTolerance + kTurnTolerance);
}

TEST_F(FbxClips, CombineLayers) {
  begin(1.0);
  drive(model, "Lcl Translation", "d|Y", {.values = "0,1"});
  addLayer(fbxProperty("Weight", "50"));
  drive(model, "Lcl Translation", "d|Y", {.values = "4,4"});
  drive(model, "Lcl Scaling", "d|X", {.values = "9,9"});
  addLayer(fbxProperty("Mute", "1"));
  drive(model, "Lcl Translation", "d|Y", {.values = "7,7"});
  EXPECT_LT(worstError([](double t) { return glm::dvec3(3.0, t + 2.0, 0.0); }), kMoveTolerance);

  addLayer(fbxProperty("BlendMode", "2"));
  drive(model, "Lcl Translation", "d|Y", {.values = "0,0"});
  drive(layer, "Weight", "d|Weight", {.values = "0,100"});
  EXPECT_LT(worstError([](double t) { return glm::dvec3(3.0, (t + 2.0) * (1.0 - t), 0.0); }), kMoveTolerance);
}

TEST_F(FbxClips, AddWholeRotationsInAnyOrder) {
  // A layer's rotation comes before the one below it.
  for (const char* order : {"0", "1", "3", "4"}) {
    begin(1.0, fbxProperty("RotationOrder", order));
    drive(model, "Lcl Rotation", "d|Y", {.values = "0,180"});
    addLayer(fbxProperty("Weight", "50"));
    drive(model, "Lcl Rotation", "d|Z", {.values = "120,120"});
    EXPECT_LT(
        worstError([](double t) { return (turned(2.0 * kQuarterTurn * t, kY) * turned(kQuarterTurn / 1.5, kZ))[0]; }),
        kTurnTolerance)
        << order;
  }
}

TEST_F(FbxClips, PassThroughInBetweens) {
  begin(1.0);
  const int channel = file.add({.type = "Deformer",
                                .kind = "BlendShapeChannel",
                                .owner = file.add({.type = "Deformer", .kind = "BlendShape", .owner = model + 1}),
                                .records = fbxArray("FullWeights", "30,100")});
  for (const char* move : {"0,3,0", "0,3,7"}) {
    file.add({.type = "Geometry",
              .kind = "Shape",
              .owner = channel,
              .records = fbxArray("Indexes", "0") + fbxArray("Vertices", move)});
  }
  drive(channel, "DeformPercent", "d|DeformPercent", {.values = "0,100"});
  EXPECT_LT(
      worstError([](double t) { return glm::dvec3(1.0, std::min(10.0 * t, 3.0), std::max((10.0 * t) - 3.0, 0.0)); }),
      1.0e-5);
}

TEST_F(FbxClips, MoveEachInstanceOfASkinWhereItStands) {
  begin(1.0);
  const int bone = file.addModel();
  file.connect(bone, file.add({.type = "Deformer",
                               .kind = "Cluster",
                               .owner = file.add({.type = "Deformer", .kind = "Skin", .owner = model + 1}),
                               .records = fbxArray("Indexes", "0") + fbxArray("Weights", "1")}));
  drive(bone, "Lcl Translation", "d|Y", {.values = "0,2"});
  file.connect(model + 1, file.addModel(0, fbxProperty("Lcl Scaling", "3,3,3")));
  const Source source = load("a.fbx", file.text());
  EXPECT_EQ(source.meshes.size(), 1U);
  EXPECT_LT(mismatch(verticesOf(source, posedBy(source, source.scene.clips.at(0).name, 0.5)),
                     std::array{kX + kY, kY, kZ, 3.0 * (kX + kY), 3.0 * kY, 3.0 * kZ}),
            1.0e-6);
}

TEST_F(FbxClips, SayWhatTheyCannotDrive) {
  begin(1.0);
  drive(model, "Visibility", "d|Visibility", {.values = "1,0", .flags = kHeld});
  EXPECT_TRUE(load("a.fbx", file.text()).scene.clips.empty());
  EXPECT_TRUE(mentions(warnings, {"curves of visibility: 1"}));
}

}  // namespace
}  // namespace test::this_file
