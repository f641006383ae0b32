#include "scene/pieces.h"

#include <algorithm>
#include <array>

namespace myr::scene {
namespace {

using Record = std::array<std::uint32_t, layout::kRecordWords>;

std::vector<Record> pack(std::span<const format::Bone> bones, const std::vector<bool>& hidden) {
  const auto count = static_cast<std::uint32_t>(bones.size());
  std::vector<Record> records(
      divideRoundingUp(layout::kHiddenPiecesOffset + layout::wordsForBits(count), layout::kRecordWords));
  Box shown;
  for (std::uint32_t bone = 0; bone < count; ++bone) {
    const std::uint32_t word = layout::kHiddenPiecesOffset + (bone / 32);
    records[word / layout::kRecordWords][word % layout::kRecordWords] |= hidden[bone] ? 1U << (bone % 32) : 0;
    if (!hidden[bone]) shown.add(bones[bone].box);
  }
  static_assert(sizeof shown == layout::kHiddenPiecesOffset * sizeof(float));
  std::memcpy(records.data(), &shown, sizeof shown);
  return records;
}

}  // namespace

void Pieces::hide(std::uint32_t instance, std::span<const format::Bone> bones, std::uint32_t piece, bool hidden) {
  const auto found = losses_.find(instance);
  std::vector<bool> all = found == losses_.end() ? std::vector<bool>(bones.size()) : found->second.hidden;
  const auto bone = std::ranges::find(bones, piece, &format::Bone::joint);
  if (bone != bones.end()) all[static_cast<std::size_t>(bone - bones.begin())] = hidden;
  set(instance, bones, std::move(all));
}

void Pieces::showOnly(std::uint32_t instance, std::span<const format::Bone> bones, std::uint32_t piece) {
  std::vector<bool> all;
  for (const format::Bone& bone : bones) all.push_back(bone.joint != piece);
  set(instance, bones, std::move(all));
}

void Pieces::set(std::uint32_t instance, std::span<const format::Bone> bones, std::vector<bool> hidden) {
  if (std::ranges::find(hidden, true) == hidden.end()) {
    forget(instance);
    return;
  }
  const std::vector<Record> packed = pack(bones, hidden);
  Loss loss{records_->allocate(packed.size()), std::move(hidden)};
  std::uint32_t place = Records::firstOf(loss.records);
  for (const Record& record : packed) records_->write(place++, record);
  losses_.insert_or_assign(instance, std::move(loss));
}

std::uint32_t Pieces::recordOf(std::uint32_t instance) const {
  const auto found = losses_.find(instance);
  return found == losses_.end() ? layout::kNoRecord : Records::firstOf(found->second.records);
}

}  // namespace myr::scene
