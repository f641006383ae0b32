#include "demos/mechs/parts.h"

#include "common/formatted.h"
#include "demos/mechs/workshop.h"

namespace app::demos::mechs {
namespace {

using enum Finish;

struct Style {
  Line line;
  float bulk;
  float chamfer;
};

constexpr std::array<Style, kLines> kStyles{{{kLancer, 1.0F, 0.45F},
                                             {kBulwark, 1.2F, 0.32F},
                                             {kWasp, 0.86F, 0.6F},
                                             {kMortar, 1.12F, 0.28F},
                                             {kPaladin, 1.06F, 0.55F},
                                             {kMantis, 0.92F, 0.4F}}};

/// A tapering fin or horn.
void addBlade(Workshop& shop, const Placing& placing, float length, float half_depth) {
  shop.hull(kTrim, placing, {{0.0F, 0.07F, half_depth}, {length, 0.03F, 0.25F * half_depth, -0.5F * half_depth}});
}

void addAerial(Workshop& shop, const Placing& placing, float length) {
  shop.lathe(placing,
             {{0.0F, 0.07F}, {0.3F * length, 0.06F}, {0.35F * length, 0.03F, kSteel}, {length, 0.02F, kSteel}});
}

void addLens(Workshop& shop, const glm::vec3& place, float radius) {
  shop.lathe({place, 90.0F}, {{0.0F, radius},
                              {0.25F, radius, kSteel},
                              {0.25F, 0.78F * radius, kVisor},
                              {0.25F + (0.15F * radius), 0.4F * radius, kVisor}});
}

void makeHead(Workshop& shop, const Style& style) {
  const float w = 0.42F * style.bulk;
  const bool one_eye = style.line == kMortar || style.line == kWasp;
  shop.attachTo(kChest);
  shop.bellows({0.0F, 6.4F, 0.1F}, {0.0F, 6.95F, 0.1F}, 0.26F, kHead);
  shop.attachTo(kHead);
  shop.hull(kArmour, {{0.0F, 6.75F, 0.15F}},
            {{0.0F, 0.75F * w, 0.38F, 0.03F, kPlain},
             {0.24F, w, 0.48F, 0.0F, one_eye ? kPlain : kLamp},
             {0.48F, w, 0.5F, 0.02F, kStripe},
             {0.7F, 0.65F * w, 0.34F, -0.1F}});
  shop.hull(kFrame, {{0.0F, 6.85F, 0.4F}, 105.0F}, {{0.0F, 0.6F * w, 0.15F}, {0.36F, 0.35F * w, 0.09F}});
  if (one_eye) addLens(shop, {0.0F, 7.13F, 0.5F}, 0.2F);
  if (style.line == kPaladin || style.line == kWasp) addBlade(shop, {{0.0F, 7.3F, 0.25F}, -20.0F}, 0.8F, 0.34F);
  if (style.line == kBulwark) {
    shop.hull(kTrim, {{0.0F, 7.36F, -0.3F}, 92.0F},
              {{0.0F, w, 0.12F}, {0.8F, 1.15F * w, 0.12F}, {1.15F, 0.7F * w, 0.06F}});
  }
  shop.onBothSides([&] {
    shop.attachTo(kHead);
    shop.drum({w, 7.08F, 0.05F}, 0.19F, 0.1F);
    if (style.line == kLancer) addBlade(shop, {{0.1F, 7.3F, 0.6F}, 5.0F, 52.0F}, 0.9F, 0.1F);
    if (style.line == kMantis) addBlade(shop, {{w + 0.05F, 7.15F, 0.0F}, -48.0F, 14.0F}, 1.2F, 0.17F);
    if (style.line == kMortar) addAerial(shop, {{w, 7.15F, -0.1F}, -12.0F}, 1.3F);
    shop.hose({{{0.15F, 6.85F, 0.55F}, {0.7F, 6.8F, 0.6F}, {0.7F, 6.7F, 0.0F}, {0.5F, 6.45F, -0.2F}}}, 0.06F, 10,
              kChest);
  });
}

/// What stands on the left of the back.
void addBackGear(Workshop& shop, Line line) {
  switch (line) {
    case kBulwark:
      shop.hull(kTrim, {{1.15F, 7.25F, -1.2F}, 82.0F},
                {{0.0F, 0.42F, 0.36F}, {0.4F, 0.55F, 0.48F, 0.0F, kAny, kVents}, {1.4F, 0.55F, 0.48F}}, kPorts);
      break;
    case kMortar:
      shop.hull(kArmour, {{0.95F, 6.75F, -1.5F}, 72.0F},
                {{0.0F, 0.3F, 0.36F, 0.0F, kAny, kVents}, {1.4F, 0.28F, 0.3F}});
      shop.barrel({{0.95F, 7.15F, -0.27F}, 72.0F}, 2.3F, 0.17F);
      break;
    case kPaladin:
      shop.lathe({{0.9F, 5.3F, -1.3F}, -8.0F, 8.0F},
                 {{0.0F, 0.2F}, {0.25F, 0.34F, kTrim}, {1.9F, 0.34F, kSteel}, {2.15F, 0.2F, kVisor}, {2.3F, 0.16F}});
      break;
    case kLancer:
      shop.hull(kArmour, {{0.65F, 6.2F, -1.2F}, -18.0F, 16.0F},
                {{0.0F, 0.16F, 0.3F}, {0.7F, 0.2F, 0.42F, 0.0F, kLamp, kStripe}, {2.0F, 0.09F, 0.16F, -0.2F}});
      break;
    default:
      addBlade(shop, {{0.6F, 6.2F, -1.3F}, -30.0F, line == kWasp ? 48.0F : 22.0F}, 2.7F, 0.45F);
      addBlade(shop, {{0.6F, 5.8F, -1.3F}, -35.0F, line == kWasp ? 85.0F : 125.0F}, 2.0F, 0.35F);
  }
}

void makeTorso(Workshop& shop, const Style& style) {
  const float d = 0.8F * style.bulk;
  const bool reactor = style.line == kPaladin || style.line == kWasp;
  shop.attachTo(kHips);
  shop.bellows({0.0F, 4.2F, 0.0F}, {0.0F, 5.15F, 0.0F}, 0.5F * style.bulk, kChest);
  shop.attachTo(kChest);
  shop.hull(kArmour, {},
            {{4.9F, 0.62F * style.bulk, 0.62F * d, 0.0F, kVents},
             {5.45F, 1.05F, d, 0.05F, kPlain, kVents},
             {6.2F, 1.22F, d, 0.05F, kStripe},
             {6.58F, 0.9F, 0.6F * d, -0.1F}});
  if (reactor) {
    addLens(shop, {0.0F, 5.8F, d - 0.02F}, 0.36F);
  } else {
    shop.hull(kTrim, {{0.0F, 5.85F, d - 0.2F}, 104.0F},
              {{0.0F, 0.38F, 0.52F}, {0.5F, 0.32F, 0.42F}, {style.line == kMantis ? 1.2F : 0.8F, 0.2F, 0.16F, 0.1F}},
              kLamp);
  }
  shop.hull(kFrame, {{0.0F, 5.2F, -d - 0.25F}},
            {{0.0F, 0.55F, 0.3F}, {0.4F, 0.75F, 0.45F, 0.0F, kPlain, kVents}, {1.4F, 0.65F, 0.4F}}, kVents);
  shop.onBothSides([&] {
    shop.attachTo(kChest);
    shop.hull(kArmour, {{0.72F, 5.85F, d - 0.25F}, 96.0F}, {{0.0F, 0.38F, 0.4F}, {0.48F, 0.3F, 0.32F}},
              style.line == kMortar ? kPorts : kVents);
    shop.drum({1.25F, 6.0F, 0.0F}, 0.38F, 0.25F);
    shop.nozzle({{0.4F, 5.4F, -d - 0.4F}, -150.0F, -8.0F}, 0.75F, 0.3F);
    addBackGear(shop, style.line);
    shop.hose({{{0.5F, 5.3F, 0.5F}, {0.75F, 4.9F, 0.95F}, {0.7F, 4.5F, 0.8F}, {0.35F, 4.2F, 0.3F}}}, 0.09F, 12, kHips);
  });
}

void addPauldron(Workshop& shop, const Style& style) {
  const float b = style.bulk;
  if (style.line == kMortar || style.line == kBulwark) {
    shop.hull(kArmour, {{2.0F, 5.6F, 0.0F}, 0.0F, 8.0F},
              {{0.0F, 0.45F * b, 0.5F * b, 0.0F, kStripe, kStripe},
               {0.3F, 0.55F * b, 0.62F * b, 0.0F, style.line == kMortar ? kPorts : kHatch},
               {1.1F, 0.5F * b, 0.58F * b}});
    return;
  }
  const float flare = style.line == kPaladin ? 1.3F : 1.65F;
  shop.hull(kArmour, {{1.4F, 6.15F, 0.0F}, 0.0F, style.line == kPaladin ? 105.0F : 74.0F},
            {{0.0F, 0.4F * b, 0.5F * b},
             {0.3F, 0.55F * b, 0.66F * b, 0.0F, kPlain},
             {0.95F, 0.48F * b, 0.6F * b, 0.0F, kStripe, kStripe},
             {flare, 0.2F * b, 0.34F * b}},
            kLamp);
  if (style.line == kMantis) addBlade(shop, {{1.9F, 6.6F, 0.0F}, -12.0F, 24.0F}, 1.1F, 0.3F);
}

void makeArms(Workshop& shop, const Style& style) {
  constexpr float kX = kRig[kShoulder].position.x;
  const float b = style.bulk;
  shop.onBothSides([&] {
    shop.attachTo(kShoulder);
    addPauldron(shop, style);
    shop.hull(kFrame, {{kX, 5.05F, 0.0F}}, {{0.0F, 0.28F * b, 0.3F * b}, {0.9F, 0.32F * b, 0.35F * b}});
    shop.bellows({kX, 5.15F, 0.0F}, {kX, 4.35F, 0.0F}, 0.23F * b, kElbow);
    shop.hose({{{kX, 5.5F, -0.25F}, {kX, 5.2F, -0.8F}, {kX, 4.5F, -0.85F}, {kX, 4.1F, -0.3F}}}, 0.07F, 14, kElbow);

    shop.attachTo(kElbow);
    shop.drum({kX, 4.75F, 0.0F}, 0.2F, 0.3F * b);
    shop.hull(kArmour, {{kX, 3.35F, 0.0F}},
              {{0.0F, 0.28F * b, 0.3F * b, 0.0F, kStripe, kStripe},
               {0.35F, 0.4F * b, 0.43F * b, 0.0F, kVents},
               {1.1F, 0.37F * b, 0.42F * b, -0.06F}});
    if (style.line == kPaladin || style.line == kBulwark) {
      shop.hull(kTrim, {{kX + (0.48F * b), 3.1F, 0.0F}},
                {{0.0F, 0.06F, 0.25F}, {0.6F, 0.11F, 0.55F}, {1.8F, 0.09F, 0.45F}});
    } else if (style.line == kMortar) {
      shop.barrel({{kX + (0.5F * b), 4.3F, 0.0F}, 180.0F}, 1.4F, 0.11F);
    } else {
      addBlade(shop, {{kX + (0.4F * b), 3.8F, -0.15F}, -18.0F, 10.0F}, 1.5F, 0.26F);
    }

    shop.attachTo(kWrist);
    shop.hull(kFrame, {{kX, 2.8F, 0.0F}}, {{0.0F, 0.2F, 0.28F}, {0.6F, 0.17F, 0.2F}});
    for (const float z : {-0.2F, 0.0F, 0.2F}) {
      shop.lathe({{kX + 0.2F, 2.8F, z}, 0.0F, -105.0F}, {{0.0F, 0.1F, kSteel}, {0.3F, 0.105F}, {0.5F, 0.08F}});
    }
  });
}

void addFoot(Workshop& shop, const Style& style) {
  constexpr float kX = kRig[kAnkle].position.x;
  const float w = 0.42F * style.bulk;
  shop.attachTo(kAnkle);
  shop.drum({kX, 0.6F, 0.0F}, 0.26F, w + 0.04F);
  shop.hull(kFrame, {{kX, 0.02F, 0.1F}}, {{0.0F, w, 0.8F, 0.0F, kPlain}, {0.42F, 0.85F * w, 0.6F, -0.05F}});
  if (style.line == kWasp || style.line == kMantis) {
    for (const float side : {-0.55F, 0.55F}) {
      shop.hull(kTrim, {{kX + (side * w), 0.3F, 0.3F}, 90.0F}, {{0.0F, 0.2F, 0.26F}, {1.15F, 0.09F, 0.08F, 0.2F}});
    }
  } else {
    shop.hull(kTrim, {{kX, 0.34F, 0.25F}, 90.0F},
              {{0.0F, w, 0.3F}, {0.6F, 1.08F * w, 0.23F, 0.08F}, {1.05F, 0.7F * w, 0.11F, 0.2F}});
  }
}

void makeLegs(Workshop& shop, const Style& style) {
  constexpr float kX = kRig[kThigh].position.x;
  const float b = style.bulk;
  shop.attachTo(kHips);
  shop.hull(kArmour, {{0.0F, 3.4F, 0.0F}},
            {{0.0F, 0.2F, 0.35F, 0.0F, kStripe}, {0.55F, 0.42F, 0.68F, 0.0F, kLamp}, {0.9F, 0.75F * b, 0.58F * b}});
  shop.onBothSides([&] {
    shop.attachTo(kThigh);
    shop.drum({kX - 0.1F, 3.85F, 0.0F}, 0.36F, 0.42F);
    shop.hull(
        kArmour, {{kX, 2.65F, 0.0F}},
        {{0.0F, 0.33F * b, 0.38F * b, 0.2F}, {0.75F, 0.43F * b, 0.52F * b, 0.1F}, {1.1F, 0.36F * b, 0.42F * b, 0.04F}});
    if (style.line != kWasp && style.line != kMortar) {
      shop.hull(kTrim, {{kX + (0.4F * b), 4.25F, 0.0F}, 0.0F, 166.0F},
                {{0.0F, 0.1F, 0.42F}, {style.bulk, 0.07F, 0.3F}});
    }
    shop.bellows({kX, 2.8F, 0.2F}, {kX, 1.9F, 0.2F}, 0.27F * b, kKnee);

    shop.attachTo(kKnee);
    shop.drum({kX, 2.35F, 0.25F}, 0.25F, 0.38F * b);
    shop.hull(kTrim, {{kX, 1.85F, 0.2F + (0.45F * b)}, 10.0F},
              {{0.0F, 0.2F, 0.1F}, {0.4F, 0.3F * b, 0.2F}, {style.line == kMantis ? 1.3F : 0.85F, 0.15F, 0.08F}});
    const bool flared = style.line == kLancer || style.line == kBulwark || style.line == kPaladin;
    shop.hull(kArmour, {{kX, 0.8F, 0.0F}},
              {{0.0F, (flared ? 0.52F : 0.3F) * b, (flared ? 0.62F : 0.34F) * b, 0.03F, kAny, kVents},
               {0.7F, 0.48F * b, 0.6F * b, 0.0F},
               {1.25F, 0.36F * b, 0.42F * b, 0.18F}});
    shop.piston({{kX + (0.42F * b), 0.6F, -0.42F * b}, 4.0F}, 1.4F, 0.11F);
    if (style.line == kMortar || style.line == kWasp) shop.nozzle({{kX, 1.65F, -0.4F * b}, -135.0F}, 0.6F, 0.24F);
    shop.bellows({kX, 1.0F, 0.0F}, {kX, 0.4F, 0.0F}, 0.24F, kAnkle);
    addFoot(shop, style);
  });
}

/// It points down the arm, along -Y, and lies over the fist, at +Z.
void makeWeapon(Workshop& shop, const Style& style) {
  const auto at = [](float ahead, float up, float aside = 0.0F) { return Placing{{aside, -ahead, up}, 180.0F}; };
  shop.hull(kFrame, at(-0.35F, 0.52F),
            {{0.0F, 0.18F, 0.2F}, {0.35F, 0.25F, 0.32F, 0.0F, kAny, kVents}, {1.5F, 0.22F, 0.28F}});
  switch (style.line) {
    case kLancer:
      shop.hull(kArmour, at(1.0F, 0.55F), {{0.0F, 0.2F, 0.3F, 0.0F, kAny, kStripe}, {1.1F, 0.15F, 0.2F}});
      shop.barrel(at(2.0F, 0.55F), 1.6F, 0.1F);
      shop.nozzle(at(0.1F, 0.98F), 0.8F, 0.15F);
      break;
    case kBulwark:
      shop.lathe(at(1.1F, 0.5F),
                 {{0.0F, 0.38F, kTrim}, {0.6F, 0.38F}, {0.6F, 0.12F}, {1.5F, 0.12F}, {1.5F, 0.36F}, {1.65F, 0.36F}});
      for (const float side : {-0.16F, 0.16F}) {
        for (const float up : {0.34F, 0.66F}) shop.barrel(at(1.6F, up, side), 1.6F, 0.08F);
      }
      break;
    case kWasp:
      shop.lathe(at(1.1F, 0.52F), {{0.0F, 0.09F, kVisor}, {1.9F, 0.06F, kVisor}});
      for (const float up : {0.28F, 0.76F})
        shop.hull(kTrim, at(0.9F, up), {{0.0F, 0.16F, 0.12F}, {2.7F, 0.07F, 0.05F}});
      break;
    case kMortar:
      shop.hull(kArmour, at(0.7F, 0.6F),
                {{0.0F, 0.3F, 0.35F, 0.0F, kAny, kStripe}, {0.4F, 0.48F, 0.55F}, {1.5F, 0.48F, 0.55F}}, kPorts);
      break;
    case kPaladin:
      shop.drum({0.0F, -0.9F, 0.15F}, 0.42F, 0.28F);
      shop.barrel(at(1.1F, 0.55F), 2.2F, 0.22F);
      break;
    case kMantis:
      shop.hull(kTrim, at(1.0F, 0.5F),
                {{0.0F, 0.12F, 0.36F, 0.0F, kPlain, kLamp}, {2.0F, 0.09F, 0.3F}, {2.9F, 0.03F, 0.05F, -0.2F}});
      break;
  }
}

}  // namespace

Mesh makePart(std::uint32_t slot, std::uint32_t line, float detail, Fitter fit) {
  constexpr std::array kMakers{makeHead, makeTorso, makeArms, makeLegs, makeWeapon};
  const Style& style = kStyles.at(line);
  Workshop shop(formatted("{} {}", kLineNames.at(line), kSlotNames.at(slot)), (slot * kLines) + line, style.chamfer,
                detail);
  kMakers.at(slot)(shop, style);
  if (fit != nullptr) fit(shop, slot, style.line, style.bulk);
  return std::move(shop).finish();
}

}  // namespace app::demos::mechs
