// Uses the real viewer as a person would, under the validation layers, and looks at the screen.
#include <filesystem>

#include "common/failure.h"
#include "export/mesh_files.h"
#include "paint/livery_file.h"
#include "support/shapes.h"
#include "viewer/desktop.h"

namespace test::this_file {
namespace {

using app::formatted;
using Color = glm::ivec3;
using Match = bool (*)(const Color&);

/// Some of the screen's pixels.
struct Patch {
  [[nodiscard]] glm::ivec2 size() const { return count == 0 ? glm::ivec2(0) : max - min + 1; }
  [[nodiscard]] glm::ivec2 middle() const { return count == 0 ? glm::ivec2(-1) : (min + max) / 2; }

  int count = 0;
  glm::ivec2 min{std::numeric_limits<int>::max()};
  glm::ivec2 max{0};
};

/// The window is 730 by 400, and its side bar leaves a square for the picture.
constexpr int kBar = 330;
constexpr glm::ivec2 kMiddle{kBar + 200, 200};
/// Left, top, right and bottom. The first is clear of the legend and the status.
constexpr glm::ivec4 kStage{kBar, 0, 730, 290};
constexpr glm::ivec4 kPicture{kBar, 0, 730, 400};
constexpr glm::ivec4 kScreen{0, 0, 900, 500};

bool isVivid(const Color& c) { return std::max({c.r, c.g, c.b}) - std::min({c.r, c.g, c.b}) > 60; }
bool isRed(const Color& c) { return c.r > 100 && c.r > 2 * std::max(c.g, c.b); }
bool isGreen(const Color& c) { return c.g > 100 && c.g > 2 * std::max(c.r, c.b); }
bool isBlue(const Color& c) { return c.b > 100 && c.b > 2 * std::max(c.r, c.g); }
bool isNotRed(const Color& c) { return !isRed(c); }
bool isBlack(const Color& c) { return c == Color(0); }
bool isPanel(const Color& c) { return c == Color(27, 29, 35); }
bool isDialog(const Color& c) { return c == Color(34, 37, 45); }
bool isLit(const Color& c) { return c == Color(44, 96, 160); }
bool isGraph(const Color& c) { return c == Color(92, 164, 255); }
bool isAccentText(const Color& c) { return c.r > 65 && c.r < 100 && c.b > 200; }
bool isMark(const Color& c) { return c == Color(255, 196, 84); }
bool isError(const Color& c) { return c.r > 190 && c.g > 70 && c.g < 125 && c.b > 60 && c.b < 115; }

bool near(glm::ivec2 a, glm::ivec2 b, int slack = 3) {
  return glm::all(glm::lessThanEqual(glm::abs(a - b), glm::ivec2(slack)));
}

class Viewer : public testing::Test {
 protected:
  /// From 8 m along z, at 60 degrees, the egg's outline is this large.
  static constexpr glm::ivec2 kEgg{175, 87};

  Viewer() {
    Mesh egg = makeBall(24, 0.0F);
    for (glm::vec3& position : egg.positions) position.x *= 2.0F;
    folder.write("egg.ply", app::encodePly({.positions = egg.positions, .triangles = egg.triangles}));
  }

  void start(const std::string& arguments, const char* size = "730x400") {
    const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("myriad");
    viewer = std::make_unique<Process>(formatted(
        "cd '{}' && {} MYRIAD_CACHE=cache '{}' view --validate --budget 16 --no-shadows {} --size {} {} 2>log",
        folder.path(), desktop.launcher(), program, look, size, arguments));
    until("the window shows", [&] { return !isBlack(desktop.capture().color.front()); });
    window = static_cast<xcb_window_t>(std::stoul(desktop.xdotool("search --onlyvisible --name Myriad")));
    desktop.xdotool("mousemove 2 2");
  }

  /// In a debug mode, so that only the egg has colour.
  void startOnEgg() {
    start("egg.ply --eye 0,0,8 --target 0,0,0 --mode material");
    untilEggIs(kEgg, kMiddle);
  }

  void TearDown() override {
    if (HasFailure()) return;
    desktop.xdotool("key ctrl+q");
    waitUntil("it quits", [&] { return viewer->status().has_value(); });
    EXPECT_EQ(viewer->status(), 0) << log();
    EXPECT_FALSE(mentions(log(), {"the window has waited"})) << "a shader was compiled on its thread: " << log();
  }

  void until(const std::string& what, const std::function<bool()>& done) {
    waitUntil(what, [&] {
      if (viewer->status()) throw app::Failure("the viewer ended before {}: {}", what, log());
      return done();
    });
  }

  void untilEggIs(glm::ivec2 size, glm::ivec2 middle, const glm::ivec4& region = kStage) {
    until(formatted("the egg is {} by {} at {}, {}", size.x, size.y, middle.x, middle.y), [&] {
      const Patch egg = find(isVivid, region);
      return near(egg.size(), size, 4) && near(egg.middle(), middle);
    });
  }

  [[nodiscard]] Patch find(Match match, const glm::ivec4& region = kStage) const {
    const app::Picture screen = desktop.capture();
    Patch patch;
    for (int y = region.y; y < region.w; ++y) {
      for (int x = region.x; x < region.z; ++x) {
        if (!match(screen.color[(static_cast<std::size_t>(y) * screen.size.x) + static_cast<std::size_t>(x)])) continue;
        patch = {patch.count + 1, glm::min(patch.min, {x, y}), glm::max(patch.max, {x, y})};
      }
    }
    return patch;
  }

  static glm::ivec4 around(glm::ivec2 point, int reach) { return {point - reach, point + reach}; }

  void click(glm::ivec2 point) const { desktop.xdotool(formatted("mousemove {} {} click 1", point.x, point.y)); }

  void drag(int button, glm::ivec2 from, glm::ivec2 by) const {
    desktop.xdotool(formatted("mousemove {} {} mousedown {} mousemove {} {} mouseup {}", from.x, from.y, button,
                              from.x + by.x, from.y + by.y, button));
  }

  [[nodiscard]] std::string log() const { return readBytes(folder / "log"); }

  std::string look = "--no-taa --no-ambient-occlusion";
  Folder folder;
  Desktop desktop{{kScreen.z, kScreen.w}};
  std::unique_ptr<Process> viewer;
  xcb_window_t window = XCB_NONE;
};

TEST_F(Viewer, MovesItsCameraAndFollowsItsWindow) {
  startOnEgg();
  EXPECT_EQ(desktop.xdotool(formatted("getwindowname {}", window)), "egg.ply - Myriad\n");

  desktop.xdotool(formatted("windowsize {} 880 480", window));
  untilEggIs(kEgg * 6 / 5, {(kBar + 880) / 2, 240}, {kBar, 0, 880, 370});
  desktop.xdotool(formatted("windowunmap --sync {0} windowsize {0} 730 400 windowmap --sync {0}", window));
  untilEggIs(kEgg, kMiddle);

  drag(3, kMiddle, {0, -30});
  untilEggIs(kEgg, kMiddle + glm::ivec2(0, -30));
  drag(3, kMiddle + 20, {0, 30});
  untilEggIs(kEgg, kMiddle);
  drag(1, kMiddle - 90, {180, 0});
  untilEggIs({89, 89}, kMiddle);
  desktop.xdotool("click --repeat 2 --delay 0 4");
  untilEggIs({128, 128}, kMiddle);

  desktop.xdotool("key c");
  drag(1, kMiddle, {40, 0});
  until("it has looked to the right", [&] { return find(isVivid).middle().x < kMiddle.x - 25; });
  desktop.xdotool("keydown s");
  until("it has flown back", [&] { return find(isVivid).size().y < 100; });
  desktop.xdotool("keyup s");
}

TEST_F(Viewer, PicksAndShowsWhatItDraws) {
  startOnEgg();
  const glm::ivec2 spot = kMiddle + glm::ivec2(-40, 10);
  click(spot);
  until("the pick is marked", [&] { return near(find(isMark, around(spot, 20)).middle(), spot); });
  desktop.xdotool("key Escape");
  until("the mark has gone", [&] { return find(isMark).count == 0; });

  desktop.xdotool("key 2");
  until("triangles show", [&] { return find(isGreen).count > 0 && find(isRed).count > 0; });
  desktop.xdotool("key 6");
  until("the legend's ramp ends in red", [&] { return find(isRed, {kBar + 200, 290, kBar + 300, 355}).count > 100; });

  // Ordinary meshes have no levels, so their half is shaded, under a sky.
  desktop.xdotool("key v");
  until("the view is split", [&] { return find(isBlack, {540, 100, 730, 140}).count == 0; });
  EXPECT_EQ(find(isBlack, {kBar, 100, 520, 140}).count, 190 * 40);
  drag(1, {kMiddle.x, 120}, {120, 0});
  until("the divider has moved", [&] { return find(isBlack, {kBar, 100, 640, 140}).count == 310 * 40; });

  desktop.xdotool("key p");
  until("there is a screenshot", [&] { return std::filesystem::exists(folder / "myriad-001.png"); });
  const app::SharedArt shot = app::readArt(folder / "myriad-001.png");
  ASSERT_EQ(shot->size, glm::uvec2(400));
  EXPECT_TRUE(isVivid(shot->texels[(200 * 400) + 200]));
  EXPECT_TRUE(isBlack(shot->texels.front()));
  EXPECT_FALSE(isBlack(shot->texels.back()));

  desktop.xdotool("key v key F4");
  until("the graphs show", [&] { return find(isGraph, {0, 100, kBar, 400}).count > 100; });
}

TEST_F(Viewer, PlaysAClipAndSwapsAPart) {
  start("demo:mechs --demo-size 0.01 --demo-count 1 --no-liveries --camera close --clip run --time 0.1");
  const auto trim = [&] { return find(isRed).count; };
  const auto isSettled = [&] { return find(isAccentText, {kBar, 355, 730, 400}).count == 0; };
  until("the mech shows", [&] { return trim() > 100 && isSettled(); });
  const int before = trim();

  // The second torso carries two large pods, in the trim's colour.
  click(kMiddle - glm::ivec2(0, 50));
  until("its card shows", [&] { return trim() < before; });
  desktop.xdotool("key F5");
  until("the tab is in front", [&] { return find(isLit, {240, 70, 315, 90}).count > 500; });
  click({200, 381});
  until("the torsos are listed", [&] { return find(isDialog, {115, 240, 300, 365}).count > 15'000; });
  click({200, 268});
  until("the list has closed", [&] { return find(isDialog, {115, 240, 300, 365}).count < 5'000; });
  desktop.xdotool("key Escape");
  until("the torso is swapped", [&] { return trim() > before * 6 / 5 && isSettled(); });

  const int paused = trim();
  desktop.xdotool("key space");
  until("it has moved", [&] { return std::abs(trim() - paused) > paused / 20; });
}

TEST_F(Viewer, FreezesTheCutAndChangesTheBudget) {
  const auto levelColor = [&] {
    return Color(desktop.capture().color[(std::size_t{kMiddle.y} * kScreen.z) + kMiddle.x + 3]);
  };
  // Blue has more green in it with each level.
  const auto greenness = [&] { return 100 * levelColor().g / std::max(levelColor().b, 1); };
  start("egg.ply --eye 0,0,300 --target 0,0,0 --mode lod");
  until("the distant egg shows", [&] { return find(isVivid, around(kMiddle, 10)).count > 0; });
  desktop.xdotool(formatted("mousemove {} {} key l click --repeat 28 --delay 0 4", kMiddle.x, kMiddle.y));
  until("the egg is near", [&] { return find(isVivid, {kBar, 200, 730, 201}).count > 350; });
  const auto isSettled = [&] { return find(isAccentText, {kBar, 355, 730, 400}).count == 0; };
  until("it has stopped streaming", isSettled);
  const int frozen = greenness();

  // A click on a slider sets it. The new renderer starts from the coarsest level, and keeps the frozen camera.
  click({130, 234});
  until("the budget has changed", [&] { return log().find("the budget is now") != std::string::npos; });
  until("it has stopped streaming again", isSettled);
  until("the egg is still coarse", [&] { return std::abs(greenness() - frozen) <= 3; });
  desktop.xdotool("key l");
  until("the egg has its detail", [&] { return greenness() < frozen - 30; });
}

TEST_F(Viewer, PushesAPlantOverAndMendsIt) {
  start("egg.ply --foliage --eye 0,0,8 --target 0,0,0 --mode material");
  untilEggIs(kEgg, kMiddle);
  const glm::ivec4 crown = around(kMiddle - glm::ivec2(0, 25), 4);
  desktop.xdotool("key b");
  until("the tool is taken", [&] { return find(isAccentText, {kBar, 0, 730, 60}).count > 0; });
  drag(1, kMiddle + glm::ivec2(-150, 20), {300, 0});
  until("it lies flat", [&] { return find(isVivid, crown).count == 0; });
  desktop.xdotool("key Escape key m");
  untilEggIs(kEgg, kMiddle);
}

TEST_F(Viewer, ShootsAPieceOff) {
  start("egg.ply --pieces --eye 0,0,8 --target 0,0,0 --mode material");
  untilEggIs(kEgg, kMiddle);
  const glm::ivec2 spot = kMiddle + glm::ivec2(0, 20);
  desktop.xdotool("key x");
  click(spot);
  until("the hit is marked", [&] { return find(isError, around(spot, 9)).count > 20; });
  desktop.xdotool("key Escape");
  until("the piece has flown toward the shooter",
        [&] { return find(isAccentText).count == 0 && find(isVivid).size().x > kEgg.x + 20; });
  desktop.xdotool("key m");
  untilEggIs(kEgg, kMiddle);
}

TEST_F(Viewer, PaintsAndSavesALivery) {
  folder.write("red.json", R"({"zones": [{"color": "#ff0000", "roughness": 1}]})");
  start("egg.ply --eye 0,0,8 --target 0,0,0 --livery red.json");
  const glm::ivec4 spot = around(kMiddle + glm::ivec2(-30, 0), 4);
  until("the egg is red", [&] { return find(isNotRed, spot).count == 0; });

  desktop.xdotool("key n");
  click(kMiddle + glm::ivec2(-30, 0));
  until("a star is on it", [&] { return find(isRed, spot).count == 0; });
  desktop.xdotool("key Escape key ctrl+s");
  until("it asks where to save", [&] { return find(isDialog, kPicture).count > 1000; });
  until("the livery is saved", [&] {
    desktop.xdotool("key Return");
    return log().find("saved") != std::string::npos;
  });
  const app::Livery saved = app::readLivery(folder / "red.json");
  ASSERT_EQ(saved.zones.size(), 1U);
  ASSERT_EQ(saved.decals.size(), 1U);
  EXPECT_EQ(saved.decals[0].art->shape, "star");
  EXPECT_LT(glm::distance(saved.decals[0].position, {-0.6F, 0.0F, 0.95F}), 0.05F);
  EXPECT_GT(saved.decals[0].normal.z, 0.9F);

  until("the dialog has closed", [&] { return find(isDialog, kPicture).count < 1000; });
  desktop.xdotool("key ctrl+z");
  until("the star has gone", [&] { return find(isNotRed, spot).count == 0; });
  desktop.drop(window, folder.write("green.json", R"({"zones": [{"color": "#00ff00", "roughness": 1}]})"));
  until("the egg is green", [&] { return find(isGreen, spot).count == 64; });
}

TEST_F(Viewer, OpensWhatIsDroppedAndKeepsItsSceneIfThatFails) {
  start("--eye 0,0,8 --target 0,0,0 --mode material");
  until("it offers to open a file", [&] { return find(isLit, kScreen).count > 1000; });
  desktop.drop(window, folder / "egg.ply");
  untilEggIs(kEgg, kMiddle);

  desktop.drop(window, folder.write("short.ply", readBytes(folder / "egg.ply").substr(0, 999)));
  const glm::ivec4 messages{kBar, 250, 730, 335};
  until("the error shows", [&] { return find(isError, messages).count > 50; });
  EXPECT_TRUE(mentions(log(), {"short.ply"}));
  desktop.xdotool("key Escape");
  until("the error has gone", [&] { return find(isError, messages).count < 50; });
  untilEggIs(kEgg, kMiddle);
}

TEST_F(Viewer, FindsHidesCutsAndMeasures) {
  const std::array<glm::vec3, 6> square{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}};
  folder.write("square.bin", {reinterpret_cast<const char*>(square.data()), sizeof square});
  folder.write("squares.gltf", R"({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "both", "children": [2, 1]},
              {"name": "far", "mesh": 1, "translation": [0, 0, -2], "scale": [2, 2, 2]},
              {"name": "near", "mesh": 0, "translation": [0, 0, 2], "scale": [0.5, 0.5, 0.5]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
               {"primitives": [{"attributes": {"POSITION": 0}, "material": 1,
                  "extensions": {"KHR_materials_variants": {"mappings": [{"material": 2, "variants": [0]}]}}}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}},
                  {"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}},
                  {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}}],
    "extensionsUsed": ["KHR_materials_variants"],
    "extensions": {"KHR_materials_variants": {"variants": [{"name": "night"}]}},
    "buffers": [{"uri": "square.bin", "byteLength": 72}], "bufferViews": [{"buffer": 0, "byteLength": 72}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                   "min": [-1, -1, 0], "max": [1, 1, 0]}]})");
  // At 60 degrees, a metre at a depth of one is this many pixels.
  const double focal = 200.0 / std::tan(glm::radians(30.0));
  const auto untilSidesAre = [&](double red, double green) {
    until(formatted("the squares are {:.0f} and {:.0f} pixels wide", red, green), [&] {
      const glm::ivec4 line{kBar, kMiddle.y, 730, kMiddle.y + 1};
      return near({find(isRed, line).size().x, find(isGreen, line).size().x}, glm::dvec2(red, green));
    });
  };
  const double red = focal / 6.0;
  const double green = 4.0 * focal / 10.0;
  start("squares.gltf --eye 0,0,8 --target 0,0,0 --mode base-color");
  untilSidesAre(red, green);

  desktop.xdotool("key ctrl+f");
  const glm::ivec4 inspector{450, 0, 730, 200};
  until("the inspector shows", [&] { return find(isPanel, inspector).count > 20'000; });
  desktop.xdotool("sleep 0.2 key N key e key Return");
  until("a row is selected", [&] { return find(isLit, {450, 65, 730, 150}).count > 2000; });
  desktop.xdotool("key F8 key ctrl+h");
  untilSidesAre(0.0, green);
  desktop.xdotool("key i");
  untilSidesAre(red, 0.0);
  desktop.xdotool("key u key Escape");
  untilSidesAre(red, green);
  desktop.xdotool("key k");
  untilSidesAre(0.0, green);
  desktop.xdotool("key k");
  untilSidesAre(red, green);

  desktop.xdotool("key t");
  click(kMiddle);
  until("the first point is marked", [&] { return find(isMark, around(kMiddle, 12)).count > 0; });
  click(kMiddle + glm::ivec2(60, 0));
  until("it has measured", [&] { return log().find("measured ") != std::string::npos; });
  EXPECT_NEAR(std::stod(log().substr(log().find("measured ") + 9)), std::hypot(4.0, 10.0 * 60.5 / focal), 0.01);

  desktop.xdotool("key Escape key Escape");
  click(kMiddle + glm::ivec2(-50, 0));
  until("the pick is marked", [&] { return find(isMark, around(kMiddle + glm::ivec2(-50, 0), 12)).count > 0; });
  desktop.xdotool("key i key f");
  untilSidesAre(0.0, 0.85 * 400.0);

  desktop.xdotool("key F8");
  until("the inspector shows again", [&] { return find(isPanel, inspector).count > 20'000; });
  until("the tools' tab is in front", [&] { return find(isLit, {600, 186, 700, 204}).count > 500; });
  until("the materials' tab is in front", [&] {
    click({500, 195});  // a tab takes a click only once a frame has seen the mouse over it
    return find(isLit, {600, 186, 700, 204}).count == 0;
  });
  click({650, 311});
  until("the variants are listed", [&] { return find(isDialog, {550, 320, 730, 400}).count > 2000; });
  click({650, 362});
  until("the variant shows", [&] { return find(isBlue, {kBar, 190, 450, 210}).count > 1000; });
}

TEST_F(Viewer, SettlesAndTakesAnEnvironment) {
  look = "";
  start("egg.ply --eye 0,0,8 --target 0,0,0");
  until("the side bar shows", [&] { return find(isPanel, kScreen).count > 50'000; });
  const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 16\n";
  desktop.drop(window, folder.write("short.hdr", header));
  until("the error shows", [&] { return find(isError, {kBar, 250, 730, 335}).count > 50; });
  EXPECT_TRUE(mentions(log(), {"short.hdr"}));

  // Green around +Z, which is behind the camera, and black elsewhere.
  std::string green = header;
  for (int i = 0; i < 32; ++i) green += {'\0', i % 16 >= 10 && i % 16 < 14 ? '\x80' : '\0', '\0', '\x81'};
  desktop.drop(window, folder.write("green.hdr", green));
  until("the egg is lit green", [&] { return find(isGreen, around(kMiddle, 4)).count == 64; });
  EXPECT_EQ(find(isBlack, around(kMiddle - glm::ivec2(0, 100), 4)).count, 64);

  // A single frame's pixels are on the egg or off it. Only a mix of many has some that are barely on it.
  const auto isDim = [](const Color& c) { return c.g > 5 && c.g < 40; };
  until("its edge is smooth", [&] { return find(isDim, {kMiddle.x - 60, 150, kMiddle.x + 60, 175}).count > 4; });
}

TEST_F(Viewer, GrowsOnADenseScreen) {
  desktop.setDensity(144);
  start("egg.ply --eye 0,0,8 --target 0,0,0 --mode material", "600x320");
  const int bar = 22 * 23;
  until("the side bar is half as wide again", [&] { return near(find(isPanel, {0, 0, 900, 1}).size(), {bar, 1}, 12); });
  untilEggIs(kEgg * 6 / 5, {(find(isPanel, {0, 0, 900, 1}).count + 900) / 2, 240}, {bar + 12, 0, 900, 305});
}

}  // namespace
}  // namespace test::this_file
