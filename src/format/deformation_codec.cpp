#include "format/deformation_codec.h"

#include <algorithm>
#include <map>

namespace myr::format {
namespace {

constexpr std::uint32_t kBoneBits = 16;

std::uint32_t placeBits(std::uint32_t counts) { return widthOf(std::max(layout::boneCount(counts), 1U) - 1); }

/// In rising order.
std::vector<std::uint16_t> findBones(std::span<const Deformation> vertices) {
  std::vector<std::uint16_t> bones;
  for (const Deformation& vertex : vertices) {
    for (const Influence& influence : vertex.weighted()) {
      const auto place = std::ranges::lower_bound(bones, influence.bone);
      if (place == bones.end() || *place != influence.bone) bones.insert(place, influence.bone);
    }
  }
  return bones;
}

/// For each target that changes any vertex, its change of each.
std::map<std::uint32_t, std::vector<Morph>> findTargets(std::span<const Deformation> vertices) {
  std::map<std::uint32_t, std::vector<Morph>> targets;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    for (const Morph& morph : vertices[i].morphs) {
      targets.try_emplace(morph.target, vertices.size()).first->second[i] = morph;
    }
  }
  return targets;
}

void writeInfluences(std::span<const Deformation> vertices, std::span<const std::uint16_t> bones, std::uint32_t counts,
                     Words& words) {
  BitWriter writer(words);
  for (const Deformation& vertex : vertices) {
    for (std::uint32_t i = 0; i < layout::influenceCount(counts); ++i) {
      const Influence& influence = vertex.influences[i];
      // An influence that the vertex lacks has bone 0, and so the first place.
      const auto place = std::ranges::lower_bound(bones, influence.bone) - bones.begin();
      writer.write(static_cast<std::uint32_t>(place), placeBits(counts));
      if (i > 0) writer.write(influence.weight, layout::kWeightBits);
    }
  }
}

}  // namespace

void writeDeformations(std::span<const Deformation> vertices, Words& words) {
  const std::vector<std::uint16_t> bones = findBones(vertices);
  const std::map<std::uint32_t, std::vector<Morph>> targets = findTargets(vertices);
  std::size_t influences = 0;
  for (const Deformation& vertex : vertices) influences = std::max(influences, vertex.weighted().size());
  const auto counts = static_cast<std::uint32_t>(bones.size() | influences << 12U | targets.size() << 16U);

  const std::size_t start = words.size();
  const auto length = [&] { return static_cast<std::uint32_t>(words.size() - start); };
  words.insert(words.end(), {counts, 0});
  BitWriter bone_writer(words);
  for (const std::uint16_t bone : bones) bone_writer.write(bone, kBoneBits);
  words.resize(start + layout::influencesOffset(counts));
  writeInfluences(vertices, bones, counts, words);

  std::size_t target_word = start + layout::targetsOffset(counts);
  for (const auto& [index, morphs] : targets) {
    words[target_word++] = index | length() << 12U;
    Channels(morphs, &Morph::position).writeAttribute(words);
    Channels(morphs, &Morph::normal).writeAttribute(words);
  }
  words[start + 1] = length();
}

DeformationReader::DeformationReader(StreamTaker& page, std::uint32_t vertex_count) : vertex_count_(vertex_count) {
  const std::size_t start = page.offset();
  const WordSpan head = page.take(layout::kBonesOffset);
  counts_ = head[0];
  checkData(counts_ >> 28U == 0 && layout::influenceCount(counts_) <= layout::kMaxInfluences &&
                (layout::influenceCount(counts_) == 0) == (layout::boneCount(counts_) == 0),
            "a cluster's counts of bones and influences are not valid");
  bones_ = page.take(layout::targetsOffset(counts_) - layout::kBonesOffset);
  const WordSpan target_words = page.take(layout::targetCount(counts_));
  influences_ = page.take(layout::wordsForBits(layout::influenceBits(counts_, placeBits(counts_)) * vertex_count));
  for (const std::uint32_t word : target_words) {
    checkData(layout::targetOffset(word) == page.offset() - start, "a morph target is misplaced");
    targets_.push_back({.index = layout::targetIndex(word),
                        .positions = page.takeAttribute(3, vertex_count),
                        .normals = page.takeAttribute(3, vertex_count)});
  }
  checkData(head[1] == page.offset() - start, "a cluster's deformation has the wrong length");
}

void DeformationReader::validate(std::size_t mesh_bones, std::size_t mesh_targets) const {
  checkData(mesh_bones == 0 || layout::boneCount(counts_) > 0, "a cluster of a skinned mesh has no bones");
  for (std::uint32_t place = 0; place < layout::boneCount(counts_); ++place) {
    checkData(bone(place) < mesh_bones, "a cluster names a bone that does not exist");
  }
  BitReader reader(influences_);
  for (std::uint32_t i = 0; i < vertex_count_; ++i) static_cast<void>(readInfluences(reader));
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    checkData(targets_[i].index < mesh_targets, "a cluster names a morph target that does not exist");
    checkData(i == 0 || targets_[i - 1].index < targets_[i].index, "a cluster's morph targets are out of order");
  }
}

std::vector<Deformation> DeformationReader::decode() const {
  std::vector<Deformation> vertices(vertex_count_);
  BitReader reader(influences_);
  for (Deformation& vertex : vertices) vertex.influences = readInfluences(reader);
  for (const Target& target : targets_) {
    const Morph unchanged{.target = target.index};
    std::vector<Morph> morphs(vertex_count_, unchanged);
    readAttribute(target.positions, &Morph::position, morphs);
    readAttribute(target.normals, &Morph::normal, morphs);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (morphs[i] != unchanged) vertices[i].morphs.push_back(morphs[i]);
    }
  }
  return vertices;
}

std::uint16_t DeformationReader::bone(std::uint32_t place) const {
  return static_cast<std::uint16_t>(bones_[place / 2] >> (place % 2 * kBoneBits));
}

std::array<Influence, layout::kMaxInfluences> DeformationReader::readInfluences(BitReader& reader) const {
  std::array<Influence, layout::kMaxInfluences> influences{};
  for (std::uint32_t i = 0; i < layout::influenceCount(counts_); ++i) {
    const std::uint32_t place = reader.read(placeBits(counts_));
    const auto weight = static_cast<std::uint16_t>(i == 0 ? layout::kWholeWeight : reader.read(layout::kWeightBits));
    checkData(place < layout::boneCount(counts_), "a vertex names a bone that its cluster lacks");
    if (weight == 0) continue;
    if (i > 0) {
      checkData(influences[i - 1].weight > 0 && weight < influences[0].weight, "a vertex's weights are not valid");
      influences[0].weight -= weight;
    }
    influences[i] = {.bone = bone(place), .weight = weight};
  }
  return influences;
}

}  // namespace myr::format
