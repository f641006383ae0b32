// What kind of thing each instance is. Its layer says who sees it and what hits it; its tag says which one it is.
#pragma once

#include <cstdint>

namespace game {

constexpr uint32_t kMostPilots = 2;

constexpr uint32_t kLandLayer = 1U << 0U;
constexpr uint32_t kBuildingLayer = 1U << 1U;
constexpr uint32_t kTreeLayer = 1U << 2U;
constexpr uint32_t kGrassLayer = 1U << 3U;  ///< And ferns.
constexpr uint32_t kRaiderLayer = 1U << 4U;
constexpr uint32_t kLooseLayer = 1U << 5U;  ///< Rubble, bushes and flags.
constexpr uint32_t kSparkLayer = 1U << 6U;  ///< And bolts.
constexpr uint32_t bodyLayer(uint32_t pilot) { return 1U << (8U + pilot); }
constexpr uint32_t cockpitLayer(uint32_t pilot) { return 1U << (12U + pilot); }
constexpr uint32_t garageLayer(uint32_t pilot) { return 1U << (16U + pilot); }

constexpr uint32_t kBodyLayers = bodyLayer(0) | bodyLayer(1);
/// These stop the shots of both sides.
constexpr uint32_t kCoverLayers = kLandLayer | kBuildingLayer | kTreeLayer;
constexpr uint32_t kCastingLayers = kCoverLayers | kRaiderLayer | kLooseLayer | kBodyLayers;
constexpr uint32_t kMirroredLayers = kCastingLayers | kSparkLayer;
constexpr uint32_t kOutdoorLayers = kMirroredLayers | kGrassLayer;

enum class Kind : uint8_t { kOther, kGround, kTree, kBuilding, kFlag, kPilot, kCockpit, kRaider };

/// An instance's user data. It comes back in the G-buffer's ids, and through the instance that a ray hit.
constexpr uint32_t tagOf(Kind kind, uint32_t index = 0) { return (static_cast<uint32_t>(kind) << 24U) | index; }
constexpr Kind kindOf(uint64_t tag) { return static_cast<Kind>(tag >> 24U); }
constexpr uint32_t indexOf(uint64_t tag) { return static_cast<uint32_t>(tag & 0xFFFFFFU); }

}  // namespace game
