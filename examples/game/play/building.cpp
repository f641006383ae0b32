#include "game/play/building.h"

#include <myriad/pieces.h>

#include "game/common/layers.h"

namespace game {

Building::Building(const Content& content, const Library& library, const Mesh& mesh, const glm::mat4& transform,
                   uint32_t tag)
    : renderer_(content.renderer),
      transform_(transform),
      instance_(content.place(mesh, transform, {.user_data = tag, .layers = kBuildingLayer})),
      lost_(get<MyrMeshInfo>(myrGetMeshInfo, library.file.get(), mesh.index).piece_count) {
  constexpr float kGap = 0.15F;  // pieces that are this near hold each other up
  for (uint32_t index = 0; index < lost_.size(); ++index) {
    const auto info = get<MyrPieceInfo>(myrGetPieceInfo, library.file.get(), mesh.index, index);
    Piece piece{glm::make_vec3(info.bounds_min), glm::make_vec3(info.bounds_max)};
    for (uint32_t other = 0; other < index; ++other) {
      const glm::vec3 gap = glm::max(piece.low - pieces_[other].high, pieces_[other].low - piece.high);
      if (std::max({gap.x, gap.y, gap.z}) > kGap) continue;
      piece.neighbours.push_back(other);
      pieces_[other].neighbours.push_back(index);
    }
    pieces_.push_back(std::move(piece));
  }
}

uint32_t Building::knockDown(Effects& effects, const glm::vec3& position, float radius, const glm::vec3& velocity) {
  constexpr float kWidest = 9.0F;
  if (glm::distance(placeOf(position), placeOf(transform_[3])) > kWidest + radius) return 0;
  const glm::vec3 centre = transformed(glm::inverse(transform_), position);
  uint32_t count = 0;
  for (uint32_t piece = 0; piece < pieces_.size(); ++piece) {
    const glm::vec3 nearest = glm::clamp(centre, pieces_[piece].low, pieces_[piece].high);
    if (lost_[piece] || glm::distance(nearest, centre) > radius) continue;
    detach(effects, piece, velocity + (3.0F * (transformed(transform_, nearest) - position)));
    ++count;
  }
  if (count > 0) findUnsupported();
  return count;
}

void Building::crumble(Effects& effects) {
  for (int count = 0; count < 3 && !unsupported_.empty(); ++count) {
    detach(effects, unsupported_.back(), {});
    unsupported_.pop_back();
  }
}

void Building::detach(Effects& effects, uint32_t piece, const glm::vec3& velocity) {
  lost_[piece] = true;
  const MyrTransform transform = toTransform(transform_);
  const auto rubble = get<MyrInstanceId>(myrDetachPiece, renderer_, instance_, piece, &transform);
  const MyrInstanceOptions options{.struct_size = sizeof options, .layers = kLooseLayer};
  call(myrSetInstanceOptions, renderer_, rubble, &options);
  const glm::vec3 middle = transformed(transform_, (pieces_[piece].low + pieces_[piece].high) / 2.0F);
  effects.tumble(rubble, transform_, middle, velocity, 4.0F);
}

void Building::findUnsupported() {
  std::vector<bool> settled = lost_;
  std::vector<uint32_t> reached;
  for (uint32_t piece = 0; piece < pieces_.size(); ++piece) {
    if (pieces_[piece].low.y < 0.3F) reached.push_back(piece);
  }
  while (!reached.empty()) {
    const uint32_t piece = reached.back();
    reached.pop_back();
    if (settled[piece]) continue;
    settled[piece] = true;
    reached.insert(reached.end(), pieces_[piece].neighbours.begin(), pieces_[piece].neighbours.end());
  }
  unsupported_.clear();
  for (uint32_t piece = 0; piece < pieces_.size(); ++piece) {
    if (!settled[piece]) unsupported_.push_back(piece);
  }
  std::ranges::sort(unsupported_, std::greater(), [&](uint32_t piece) { return pieces_[piece].low.y; });
}

void Building::restore(const std::vector<bool>& lost) {
  for (uint32_t piece = 0; piece < pieces_.size(); ++piece) {
    if (lost.at(piece) != lost_[piece]) call(myrSetPieceHidden, renderer_, instance_, piece, lost[piece]);
  }
  lost_ = lost;
  findUnsupported();
}

}  // namespace game
