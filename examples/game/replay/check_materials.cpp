// The blended pass, the values of instances, and material shaders that cut out and move vertices.
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include "game/replay/autopilot.h"
#include "game/replay/checks.h"

namespace game {
namespace {

using Triangle = std::array<glm::vec3, 3>;

/// The glasshouse's panes in the world, from the asset, and their alpha.
std::pair<std::vector<Triangle>, float> readPanes(const Library& props) {
  const MyrCutDesc whole{.struct_size = sizeof whole, .mesh = props.mesh(kGlasshouse.mesh).index};
  const myriad::Cut cut(get<MyrCut*>(myrExtractCut, props.file.get(), &whole));
  const auto mesh = get<MyrTriangleMesh>(myrGetCutMesh, cut.get());
  const glm::mat4 transform = glm::translate(kGlasshouse.transform(), glm::vec3(glm::make_vec3(mesh.origin)));
  std::vector<Triangle> panes;
  float alpha = 0.0F;
  for (std::size_t i = 0; i < mesh.triangle_count; ++i) {
    const auto material = get<MyrMaterial>(myrGetMaterial, props.contents(), mesh.materials[i]);
    if (material.alpha_mode != MYR_ALPHA_BLEND) continue;
    alpha = material.base_color[3];
    const auto corner = [&](std::size_t which) {
      return transformed(transform, glm::make_vec3(&mesh.positions[std::size_t{3} * mesh.indices[(3 * i) + which]]));
    };
    panes.push_back({corner(0), corner(1), corner(2)});
  }
  return {panes, alpha};
}

int countCrossings(const std::vector<Triangle>& triangles, const glm::vec3& from, const glm::vec3& to) {
  return static_cast<int>(std::ranges::count_if(triangles, [&](const Triangle& corners) {
    glm::vec2 within;
    float along = 0.0F;
    return glm::intersectRayTriangle(from, to - from, corners[0], corners[1], corners[2], within, along) &&
           along > 0.0F && along < 1.0F;
  }));
}

/// Where shaders/flag.glsl should put the cloth that has this point's x and y.
glm::vec3 onFlag(const glm::vec3& point, float time) {
  const glm::vec3 at = point - kFlagTop;
  return {point.x, point.y,
          kFlagTop.z + (0.15F * at.x * std::sin((2.0F * at.x) + (0.6F * at.y) - (kFlagRadiansASecond * time)))};
}

Scene closeUpOf(const Trial& trial, const Mech& mech) {
  const glm::vec3 chest = mech.chest() - kUp;
  return trial.closeUp(transformed(standing(chest, mech.stance().heading), {3.0F, 1.0F, 10.0F}), chest, kRaiderLayer);
}

}  // namespace

void checkGlass(Trial& trial) {
  // With no light of Myriad's, a pane only dims what the game has lit behind it.
  const glm::vec3 middle = transformed(kGlasshouse.transform(), 3.0F * kUp);
  const glm::vec3 eye = middle + glm::vec3(3.0F, 9.0F, 11.0F);
  Scene scene = trial.closeUp(eye, middle, kLandLayer | kBuildingLayer);
  scene.lighting = {.struct_size = sizeof(MyrLighting), .sun_direction = {0.0F, 1.0F, 1.0F}};
  scene.glows = {{eye, 8.0F, glm::vec3(0.6F)}};
  const Capture without = trial.capture(scene, "no glass");
  scene.sights[0].glass_layers = kBuildingLayer;
  const Capture with = trial.capture(scene, "glass");

  const auto [panes, alpha] = readPanes(trial.session.content.props);
  const Pane pane(scene.sights[0]);
  std::vector<std::pair<glm::uvec2, int>> crossings;
  for (const glm::uvec2 pixel : pane.pixels(6)) {
    crossings.emplace_back(pixel,
                           countCrossings(panes, eye, pane.pointAt(pixel, std::max(with.depth[pixel], 1.0e-4F))));
  }
  trial.expect("panes before a pixel", meanOf(crossings, [](const auto& crossing) { return crossing.second; }), 0.25,
               2.0);
  const auto is_dimmed = [&, clear = 1.0F - alpha](const auto& crossing) {
    const auto [pixel, count] = crossing;
    return std::abs((unpacked(with.lit[pixel]).g / unpacked(without.lit[pixel]).g) - std::pow(clear, count)) < 0.01;
  };
  trial.expect("share of pixels that are dimmed by just their panes", meanOf(crossings, is_dimmed), 0.98, 1.0);
}

void checkFlag(Trial& trial) {
  const glm::vec3 middle = kFlagTop + glm::vec3(2.0F, -1.2F, 0.0F);
  const auto close_up = [&] { return trial.closeUp(middle + glm::vec3(1.0F, 0.5F, 5.0F), middle, kLooseLayer); };
  const Scene scene = close_up();
  std::ignore = trial.capture(scene, "flag");
  const Capture capture = trial.captureStep({}, close_up);
  const float time = trial.battle().world().time;
  const Pane pane(scene.sights[0]);

  // A flat flag would be 0.19 metres off.
  const std::vector<Sample> cloth = capture.find(pane, tagOf(Kind::kFlag));
  const auto off = [&](const glm::vec3& point) { return glm::distance(point, onFlag(point, time)); };
  trial.expect("metres from the flag to its formula",
               meanOf(cloth, [&](const Sample& sample) { return off(sample.point); }), 0.0, 0.03);
  std::vector<glm::vec3> casters = capture.casters(trial.nearShadows(scene));
  std::erase_if(casters, [&](const glm::vec3& point) {
    return glm::any(glm::greaterThan(glm::abs(point - middle), glm::vec3(1.85F, 1.2F, 1.0F)));
  });
  trial.expect("metres from its shadow's caster to that", meanOf(casters, off), 0.0, 0.1);

  const auto motion_error = [&](const Sample& sample) {
    const glm::vec2 moved =
        pane.pixelOf(onFlag(sample.point, time)) - pane.pixelOf(onFlag(sample.point, time - Trial::kStepSeconds));
    return glm::distance(glm::vec2(unpacked(capture.motion[sample.pixel])), moved);
  };
  trial.expect("pixels that it moved",
               meanOf(cloth, [&](const Sample& sample) { return glm::length(unpacked(capture.motion[sample.pixel])); }),
               0.3, 10.0);
  trial.expect("pixels by which that differs from the formula", meanOf(cloth, motion_error), 0.0, 0.1);

  const auto is_cloth = [&](glm::uvec2 step) {
    const glm::vec3 point = kFlagTop + glm::vec3((0.2F + (0.018F * glm::vec2(step))) * glm::vec2(1.0F, -1.0F), 0.0F);
    const glm::uvec2 pixel = pane.pixelOf(onFlag(point, time));
    return capture.depth[pixel] > 0.0F && capture.ids[pixel].x == tagOf(Kind::kFlag);
  };
  trial.expect("share of it that has no crack", meanOf(Pane(pane.camera, {0, 0, 200, 110}).pixels(), is_cloth), 1, 1);
}

void checkCloak(Trial& trial) {
  trial.startAt({4.0F, 56.0F}, onGround(kHamlet));
  const Battle& battle = trial.battle();
  const auto is_cloaked = [&] { return !battle.raiders().empty() && battle.raiders()[0].mech.looks().gone < 1.0F; };
  trial.playUntil("a ghost came", is_cloaked, [] { return PilotControls{}; });
  trial.step({}, 2);
  const Mech& ghost = battle.raiders()[0].mech;
  const Scene scene = closeUpOf(trial, ghost);
  const Capture capture = trial.capture(scene, "cloak");

  // Rays hit it whole. Through its gaps, what is left of the parts behind shows too.
  const double left = 1.0 - ghost.looks().gone;
  const auto trace = [&](const Pane& pane, uint32_t stride) {
    std::vector<Sample> hits = traceRays(trial.session, pane, kRaiderLayer, stride);
    std::erase_if(hits, [&](const Sample& hit) { return hit.tag != ghost.tag(); });
    return hits;
  };
  const Pane pane(scene.sights[0]);
  trial.expect("share of the ghost that is drawn",
               meanOf(trace(pane, 2), [&](const Sample& hit) { return capture.depth[hit.pixel] > 0.0F; }), 0.7 * left,
               4.0 * left);
  trial.expect(
      "share of it that casts a shadow",
      meanOf(trace(trial.nearShadows(scene), 2), [&](const Sample& hit) { return capture.shadows[hit.pixel] > 0.0F; }),
      0.3 * left, 4.0 * left);
  const auto glows = [&](const Sample& sample) {
    return unpacked(capture.emissive[sample.pixel]).r > 0.1F * kRaiders.color.r;
  };
  trial.expect("share of what is drawn that lies on a glowing edge", meanOf(capture.find(pane, ghost.tag()), glows),
               0.98, 1.0);
}

void checkFlash(Trial& trial) {
  const Battle& battle = trial.battle();
  const auto flashing = [&] {
    return std::ranges::find_if(battle.raiders(), [](const Raider& raider) {
      return raider.mech.looks().flash > 0.0F && raider.mech.looks().flash < 1.0F && raider.mech.looks().gone == 0.0F;
    });
  };
  trial.playUntil(
      "a raider was hit", [&] { return flashing() != battle.raiders().end(); },
      [&] { return fightRaiders(battle, trial.pilot(), Trial::kStepSeconds); });
  const Mech& mech = flashing()->mech;
  const auto error = [&](const Capture& capture) {
    return meanOf(capture.find(Pane(closeUpOf(trial, mech).sights[0]), mech.tag()), [&](const Sample& sample) {
      const char* material =
          get<MyrMaterial>(myrGetMaterial, trial.session.content.mechs.contents(), sample.material).name;
      const glm::vec3 own = std::string_view(material) == "visor" ? kRaiders.color : glm::vec3(0.0F);
      return glm::distance(unpacked(capture.emissive[sample.pixel]),
                           own + (mech.looks().flash * glm::vec3(0.9F, 0.6F, 0.3F)));
    });
  };
  trial.expect("error in the light that a hit mech gives", error(trial.capture(closeUpOf(trial, mech), "flash")), 0.0,
               0.01);
  trial.expect("the same a frame later", error(trial.captureStep({}, [&] { return closeUpOf(trial, mech); })), 0.0,
               0.01);
}

}  // namespace game
