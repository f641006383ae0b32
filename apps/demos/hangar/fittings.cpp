#include "demos/hangar/fittings.h"

#include "demos/mechs/workshop.h"

namespace app::demos::hangar {
namespace {

using namespace mechs;
using enum mechs::Finish;

void fitHead(Workshop& shop, Line line, float bulk) {
  const float w = 0.42F * bulk;
  shop.attachTo(kHead);
  if (line == kLancer) {
    shop.hull(kArmour, {{0.0F, 7.3F, 0.3F}, 99.0F}, {{0.0F, w, 0.07F}, {0.3F, 0.85F * w, 0.06F}, {0.52F, 0.1F, 0.03F}});
    shop.hull(kTrim, {{0.0F, 7.28F, 0.62F}, -22.0F}, {{0.0F, 0.07F, 0.1F, 0.0F, kLamp}, {0.36F, 0.05F, 0.16F, -0.08F}});
  }
  shop.onBothSides([&] {
    shop.attachTo(kHead);
    shop.hull(kTrim, {{0.8F * w, 6.66F, 0.48F}, -14.0F, 16.0F}, {{0.0F, 0.04F, 0.1F}, {0.32F, 0.07F, 0.22F}});
    shop.barrel({{w + 0.03F, 7.3F, 0.1F}, 90.0F}, 0.45F, 0.04F);
  });
}

void fitTorso(Workshop& shop, Line line, float bulk) {
  shop.onBothSides([&] {
    shop.attachTo(kChest);
    shop.hull(kTrim, {{0.66F, 6.4F, 0.05F}, 0.0F, 14.0F}, {{0.0F, 0.1F, 0.55F}, {0.48F, 0.06F, 0.36F, -0.08F}});
    shop.hull(kTrim, {{0.42F * bulk, 4.85F, 0.5F * bulk}, 30.0F, 24.0F},
              {{0.0F, 0.12F, 0.07F, 0.0F, kPlain}, {0.55F, 0.26F, 0.11F}});
    for (const float z : {-0.3F, 0.12F}) shop.piston({{0.56F * bulk, 4.2F, z}, 0.0F, 14.0F}, 1.0F, 0.09F);
    shop.hose({{{0.9F, 6.3F, -0.3F}, {1.2F, 6.9F, -0.6F}, {0.9F, 6.9F, -1.2F}, {0.5F, 6.4F, -1.1F}}}, 0.07F, 18,
              kChest);
    if (line != kLancer) return;
    for (const auto& [roll, length] : {std::pair(40.0F, 3.3F), {62.0F, 3.0F}, {122.0F, 2.7F}}) {
      shop.hull(kArmour, {{0.6F, 6.0F, -1.45F}, -12.0F, roll},
                {{0.0F, 0.14F, 0.1F},
                 {0.35F * length, 0.3F, 0.11F, 0.0F, kRivets},
                 {0.62F * length, 0.24F, 0.09F, 0.0F, kLamp},
                 {0.78F * length, 0.17F, 0.07F, 0.0F, kStripe},
                 {length, 0.04F, 0.03F}});
    }
  });
}

void fitArms(Workshop& shop, Line /*line*/, float bulk) {
  constexpr float kX = kRig[kShoulder].position.x;
  shop.onBothSides([&] {
    shop.attachTo(kShoulder);
    shop.hull(kTrim, {{1.4F, 6.68F, 0.0F}, 0.0F, 72.0F},
              {{0.0F, 0.06F, 0.34F * bulk}, {0.5F, 0.1F, 0.5F * bulk}, {1.7F, 0.03F, 0.16F * bulk}});
    shop.hull(kArmour, {{kX + (0.45F * bulk), 5.9F, 0.0F}, 0.0F, 158.0F},
              {{0.0F, 0.08F, 0.44F * bulk}, {0.8F, 0.05F, 0.28F * bulk}});
    for (const float x : {-0.12F, 0.12F}) shop.piston({{kX + x, 4.95F, 0.37F * bulk}}, 0.7F, 0.06F);

    shop.attachTo(kElbow);
    shop.hull(kArmour, {{kX, 4.1F, -0.45F * bulk}, -16.0F},
              {{0.0F, 0.22F, 0.08F}, {0.35F, 0.26F, 0.12F}, {0.9F, 0.08F, 0.05F}});
    shop.attachTo(kWrist);
    shop.lathe({{kX - 0.12F, 3.1F, 0.2F}, 150.0F}, {{0.0F, 0.1F, kSteel}, {0.22F, 0.1F}, {0.4F, 0.07F}});
    shop.hull(kArmour, {{kX + 0.24F, 2.85F, 0.0F}}, {{0.0F, 0.06F, 0.28F}, {0.45F, 0.06F, 0.2F}});
  });
}

void fitLegs(Workshop& shop, Line /*line*/, float bulk) {
  constexpr float kX = kRig[kThigh].position.x;
  shop.onBothSides([&] {
    shop.attachTo(kThigh);
    shop.hull(kArmour, {{kX + 0.05F, 3.3F, 0.82F * bulk}, -15.0F, -8.0F},
              {{0.0F, 0.16F, 0.05F, 0.0F, kStripe}, {0.25F, 0.36F, 0.09F, 0.0F, kPlain}, {0.95F, 0.28F, 0.09F}});
    shop.hose(
        {{{kX + 0.3F, 3.0F, -0.1F}, {kX + 0.75F, 2.8F, -0.2F}, {kX + 0.75F, 2.2F, -0.3F}, {kX + 0.3F, 1.8F, -0.1F}}},
        0.065F, 18, kKnee);

    shop.attachTo(kKnee);
    shop.hull(kTrim, {{kX + (0.56F * bulk), 0.95F, 0.0F}, 0.0F, -5.0F},
              {{0.0F, 0.1F, 0.28F, 0.0F, kPlain, kVents}, {0.55F, 0.15F, 0.34F}, {1.0F, 0.05F, 0.16F}});
    shop.hull(kArmour, {{kX, 0.62F, 0.76F * bulk}, -24.0F},
              {{0.0F, 0.4F * bulk, 0.07F, 0.0F, kRivets}, {0.42F, 0.3F * bulk, 0.09F}});
    shop.piston({{kX - (0.42F * bulk), 0.6F, -0.42F * bulk}, 4.0F}, 1.4F, 0.11F);
  });
}

void fitWeapon(Workshop& shop, Line /*line*/, float /*bulk*/) {
  for (const float side : {-0.3F, 0.3F}) {
    shop.piston({{side, 0.1F, 0.42F}, 180.0F}, 1.2F, 0.07F);
    shop.hose(
        {{{side, 0.2F, 0.65F}, {1.6F * side, -0.1F, 0.8F}, {1.6F * side, -0.7F, 0.8F}, {0.6F * side, -1.05F, 0.65F}}},
        0.05F, 20, kRoot);
  }
}

}  // namespace

void addFittings(Workshop& shop, std::uint32_t slot, Line line, float bulk) {
  constexpr std::array kFitters{fitHead, fitTorso, fitArms, fitLegs, fitWeapon};
  kFitters.at(slot)(shop, line, bulk);
}

}  // namespace app::demos::hangar
