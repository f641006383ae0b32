#include "demos/hangar/hall.h"

#include "demos/hangar/kit.h"
#include "demos/hangar/plan.h"

namespace app::demos::hangar {
namespace {

constexpr float kHalfBay = kBayWidth / 2.0F;

/// Calls `make` with where each of `count` even parts of a range starts and ends.
void forEachPart(float from, float to, std::uint32_t count, const std::function<void(float, float)>& make) {
  const float each = (to - from) / static_cast<float>(count);
  for (std::uint32_t i = 0; i < count; ++i)
    make(from + (each * static_cast<float>(i)), from + (each * static_cast<float>(i + 1)));
}

/// Panels that face +Z or -Z, between two corners.
void addPanels(Kit& kit, const glm::vec3& from, const glm::vec3& to, glm::uvec2 count) {
  constexpr float kGap = 0.04F;
  forEachPart(from.x, to.x, count.x, [&](float left, float right) {
    forEachPart(from.y, to.y, count.y, [&](float bottom, float top) {
      kit.slab(kWall, {left + kGap, bottom + kGap, from.z}, {right - kGap, top - kGap, to.z});
    });
  });
}

/// Panes of glass under a rail, along X.
void addBalustrade(Kit& kit, const glm::vec3& from, float length) {
  const float top = from.y + 1.15F;
  kit.tube(kChrome, {from.x, top, from.z}, {from.x + length, top, from.z}, 0.045F);
  forEachPart(from.x, from.x + length, static_cast<std::uint32_t>(length / 1.8F), [&](float left, float right) {
    kit.tube(kChrome, {left, from.y, from.z}, {left, top, from.z}, 0.035F);
    kit.box(kGlass, {left + 0.1F, from.y + 0.1F, from.z - 0.015F}, {right - 0.1F, top - 0.12F, from.z + 0.015F});
  });
}

/// A lattice tower beside the mech, with two decks and a service arm.
void addTower(Kit& kit, float side) {
  const float inner = 3.7F * side;
  const float outer = 4.7F * side;
  for (const float z : {-2.9F, -1.9F})
    kit.truss(kYellow, {inner, 0.0F, z}, {inner, kGalleryHeight, z}, {outer - inner, 0.0F, 0.0F}, 0.075F);
  forEachPart(0.0F, kGalleryHeight, 10, [&](float bottom, float top) {
    kit.beam(kYellow, {inner, bottom + 0.1F, -2.9F}, {inner, top - 0.1F, -1.9F}, 0.04F);
  });
  for (const float y : {2.9F, 5.4F}) {
    const float edge = 3.3F * side;
    kit.slab(kGirder, {edge, y - 0.16F, -3.1F}, {4.9F * side, y, 0.2F});
    for (const float height : {0.55F, 1.05F}) {
      kit.tube(kYellow, {edge, y + height, -1.9F}, {edge, y + height, 0.1F}, 0.03F);
      kit.tube(kYellow, {edge, y + height, 0.1F}, {4.8F * side, y + height, 0.1F}, 0.028F);
    }
    for (const float x : {edge, 4.8F * side}) kit.tube(kYellow, {x, y, 0.1F}, {x, y + 1.1F, 0.1F}, 0.036F);
    kit.beam(kGirder, {4.2F * side, y - 1.4F, -1.9F}, {4.2F * side, y - 0.1F, 0.0F}, 0.06F);
  }
  kit.beam(kYellow, {inner, 8.6F, -2.4F}, {2.2F * side, 9.2F, -2.3F}, 0.14F);
  kit.tube(kChrome, {2.2F * side, 9.2F, -2.3F}, {1.3F * side, 8.3F, -2.2F}, 0.08F);
}

/// In its own space. It has the column on its left, which it shares with the next.
Mesh makeBay() {
  Kit kit("bay");
  kit.box(kGirder, {-kHalfBay, 0.0F, -kBayDepth - 0.5F}, {kHalfBay, kHeight, -kBayDepth - 0.1F});
  addPanels(kit, {-kHalfBay, 0.0F, -kBayDepth - 0.2F}, {kHalfBay, kHeight, -kBayDepth}, {5, 6});
  forEachPart(1.2F, 8.8F, 19, [&](float bottom, float top) {
    kit.slab(kWall, {-1.9F, bottom, -kBayDepth - 0.05F}, {1.9F, top - 0.14F, -kBayDepth + 0.25F});
  });
  kit.slab(kGirder, {-kHalfBay - 0.45F, 0.0F, -kBayDepth - 0.05F}, {-kHalfBay + 0.45F, kHeight, -3.3F});
  kit.slab(kYellow, {-kHalfBay - 0.55F, 0.0F, -kBayDepth - 0.02F}, {-kHalfBay + 0.55F, 1.3F, -3.2F});
  kit.beam(kGirder, {-kHalfBay, 12.4F, -3.6F}, {-kHalfBay, 15.0F, 0.5F}, 0.26F);
  for (const float y : {13.6F, 14.1F, 14.6F}) kit.tube(kChrome, {-kHalfBay, y, -4.6F}, {kHalfBay, y, -4.6F}, 0.16F);

  kit.slab(kGirder, {-kHalfBay, kGalleryHeight - 0.6F, -kBayDepth - 0.08F}, {kHalfBay, kGalleryHeight, -1.0F});
  addBalustrade(kit, {-kHalfBay, kGalleryHeight, -1.15F}, kBayWidth);
  for (const float side : {-1.0F, 1.0F}) addTower(kit, side);
  for (const float side : {-1.0F, 1.0F}) {
    kit.tube(kGirder, {3.0F * side, 12.0F, 6.4F}, {3.0F * side, kHeight, 6.4F}, 0.04F);
  }
  kit.truss(kGirder, {-kHalfBay, 12.0F, 6.4F}, {kHalfBay, 12.0F, 6.4F}, {0.0F, 0.5F, 0.0F}, 0.05F);

  forEachPart(-4.9F, 4.9F, 14, [&](float left, float right) {
    kit.box(kYellow, {left, -0.1F, 4.3F}, {glm::mix(left, right, 0.55F), 0.012F, 4.8F});
  });
  return std::move(kit).finish();
}

Mesh makePlinth() {
  constexpr float kTop = kPlinthHeight;
  Kit kit("plinth");
  kit.turned(kGirder, {{3.6F, -0.1F}, {3.6F, 0.12F}, {3.56F, 0.16F}, {3.5F, 0.16F}, {3.0F, 0.16F}});
  kit.turned(kAmberGlow, {{3.2F, 0.1F}, {3.2F, 0.3F}});
  kit.turned(kChrome, {{3.0F, 0.25F},
                       {3.3F, 0.25F},
                       {3.3F, kTop - 0.09F},
                       {3.3F, kTop - 0.06F},
                       {3.24F, kTop},
                       {3.2F, kTop},
                       {3.05F, kTop}});
  kit.turned(kAmberGlow, {{3.05F, kTop}, {3.0F, kTop}});
  kit.turned(kGirder, {{3.0F, kTop}, {0.0F, kTop}});
  forEachPart(0.0F, glm::two_pi<float>(), 36, [&](float angle, float /*next*/) {
    const glm::vec3 out(std::sin(angle), 0.0F, std::cos(angle));
    kit.beam(kGirder, (3.1F * out) + glm::vec3(0.0F, 0.2F, 0.0F), (3.42F * out) + glm::vec3(0.0F, 0.17F, 0.0F), 0.07F);
  });
  return std::move(kit).finish();
}

Mesh makeCrate() {
  Kit kit("crate");
  kit.slab(kWall, {-1.0F, 0.08F, -0.65F}, {1.0F, 1.15F, 0.65F});
  kit.slab(kGirder, {-1.03F, 0.8F, -0.68F}, {1.03F, 0.88F, 0.68F});
  for (const float x : {-0.7F, 0.7F}) kit.slab(kYellow, {x - 0.1F, 0.0F, -0.71F}, {x + 0.1F, 1.2F, 0.71F});
  kit.box(kCyanGlow, {-0.2F, 0.55F, 0.6F}, {0.2F, 0.62F, 0.67F});
  return std::move(kit).finish();
}

/// Over one pair of bays, about the origin.
Mesh makeRoof() {
  Kit kit("roof");
  kit.box(kGirder, {-kHalfWidth - 0.5F, kHeight, -kHalfBay}, {kHalfWidth + 0.5F, kHeight + 0.3F, kHalfBay});
  for (const float z : {kHalfBay - 0.4F, 0.4F - kHalfBay})
    kit.truss(kWall, {-kHalfWidth, 15.0F, z}, {kHalfWidth, 15.0F, z}, {0.0F, 1.8F, 0.0F}, 0.14F);
  forEachPart(-18.0F, 22.0F, 10, [&](float x, float /*next*/) {
    kit.box(kWall, {x - 0.12F, 16.6F, -kHalfBay}, {x + 0.12F, kHeight + 0.1F, kHalfBay});
  });
  for (const float x : {-11.5F, 11.5F}) kit.box(kYellow, {x - 0.2F, 14.2F, -kHalfBay}, {x + 0.2F, 14.85F, kHalfBay});
  return std::move(kit).finish();
}

Mesh makeCrane() {
  Kit kit("crane");
  for (const float z : {-0.8F, 0.8F})
    kit.truss(kYellow, {-11.5F, 12.9F, z}, {11.5F, 12.9F, z}, {0.0F, 1.2F, 0.0F}, 0.13F);
  kit.slab(kGirder, {-4.2F, 12.3F, -1.1F}, {-1.8F, 13.3F, 1.1F});
  for (const float x : {-3.2F, -2.8F}) kit.tube(kChrome, {x, 10.4F, 0.0F}, {x, 12.4F, 0.0F}, 0.03F);
  kit.slab(kYellow, {-3.4F, 9.7F, -0.2F}, {-2.6F, 10.5F, 0.2F});
  return std::move(kit).finish();
}

/// The far end has a great window, and the near end those of a control room.
Mesh makeEnds() {
  Kit kit("ends");
  for (const float z : {kFarEnd - 1.0F, kNearEnd + 0.6F})
    kit.box(kGirder, {-kHalfWidth - 0.5F, 0.0F, z}, {kHalfWidth + 0.5F, kHeight, z + 0.4F});
  for (const float side : {-1.0F, 1.0F}) {
    const float left = side < 0.0F ? -kHalfWidth : 6.0F;
    addPanels(kit, {left, 0.0F, kFarEnd - 0.7F}, {left + kHalfWidth - 6.0F, kHeight, kFarEnd}, {4, 5});
    kit.slab(kYellow, {5.6F * side, 0.0F, kFarEnd - 0.65F}, {6.3F * side, 13.5F, kFarEnd + 0.3F});
  }
  kit.truss(kGirder, {-6.0F, 10.0F, kFarEnd - 0.2F}, {6.0F, 10.0F, kFarEnd - 0.2F}, {0.0F, 1.5F, 0.0F}, 0.14F);
  forEachPart(-4.5F, 6.0F, 7, [&](float x, float /*next*/) {
    kit.beam(kGirder, {x, 0.0F, kFarEnd - 0.35F}, {x, 13.5F, kFarEnd - 0.35F}, 0.09F);
  });
  forEachPart(2.5F, 10.0F, 3, [&](float y, float /*next*/) {
    kit.beam(kGirder, {-6.0F, y, kFarEnd - 0.35F}, {6.0F, y, kFarEnd - 0.35F}, 0.07F);
  });
  addPanels(kit, {-kHalfWidth, 0.0F, kNearEnd}, {kHalfWidth, kHeight, kNearEnd + 0.7F}, {12, 5});
  forEachPart(-15.0F, 18.0F, 11, [&](float x, float /*next*/) {
    kit.slab(kGirder, {x - 0.25F, 7.0F, kNearEnd - 0.4F}, {x + 0.25F, 10.4F, kNearEnd + 0.1F});
  });
  return std::move(kit).finish();
}

Mesh makeFloor() {
  Mesh mesh{.name = "floor"};
  const glm::uvec2 cells(8, 2 * kBaysOfSide);
  mesh.addGrid(cells, kFloor, [&](std::uint32_t column, std::uint32_t row) {
    const glm::vec2 place =
        glm::mix(glm::vec2(-kHalfWidth - 0.5F, kNearEnd + 1.0F), glm::vec2(kHalfWidth + 0.5F, kFarEnd - 1.0F),
                 glm::vec2(column, row) / glm::vec2(cells));
    mesh.uvs.push_back(place / kBayWidth);
    return Point{{place.x, 0.0F, place.y}};
  });
  return mesh;
}

}  // namespace

void addHall(Model& model) {
  const glm::vec3 unscaled(1.0F);
  for (Mesh (*make)() : {makeFloor, makeEnds}) model.place(model.addMesh(make()), glm::dmat4(1.0));
  const std::uint32_t walls = model.addMesh(makeBay());
  const std::uint32_t plinth = model.addMesh(makePlinth());
  const std::uint32_t roof = model.addMesh(makeRoof());
  const std::uint32_t crate = model.addMesh(makeCrate());
  const std::uint32_t crane = model.addMesh(makeCrane());
  for (const Bay& bay : allBays()) {
    const auto addCrate = [&](const glm::vec3& place, float turn) {
      model.place(crate, bay.toWorld(place), bay.heading() + turn, unscaled);
    };
    model.place(walls, bay.worldFromBay());
    if (bay.side < 0.0F) model.place(roof, {0.0F, 0.0F, bay.z()}, 0.0F, unscaled);
    addCrate({5.4F, 0.0F, 1.8F}, 1.3F + (0.2F * static_cast<float>(bay.index % 3)));
    if (bay.hasMech()) {
      model.place(plinth, bay.worldFromBay());
      continue;
    }
    for (const float x : {-2.2F, 0.0F, 2.2F}) addCrate({x, 0.0F, 0.3F * x}, 0.06F * x);
    for (const float x : {-1.2F, 1.1F}) addCrate({x, 1.2F, 0.3F * x}, -0.15F * x);
  }
  model.place(plinth, kDais, 0.0F, unscaled);
  for (const float z : {-25.0F, -47.0F})
    model.place(crane, {0.0F, 0.0F, z}, z < -30.0F ? glm::pi<float>() : 0.0F, unscaled);
}

}  // namespace app::demos::hangar
