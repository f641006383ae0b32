#include "animation/characters.h"

#include <atomic>

#include "common/failure.h"

namespace app {

Characters::Characters(MyrRenderer* renderer, MyrAssetId asset, const Cast& cast)
    : asset_(asset), animations_(cast.actors.size()), updates_(cast.actors.size()) {
  const MyrCharacterDesc desc{.struct_size = sizeof desc, .skeleton = cast.skeleton()};
  while (members_.size() < cast.actors.size()) {
    members_.push_back({{get<MyrCharacter*>(myrCreateCharacter, renderer, &desc), myrDestroyCharacter},
                        std::vector(cast.slots.size(), MYR_NONE)});
    const std::size_t actor = members_.size() - 1;
    setOptions(actor, {.struct_size = sizeof(MyrInstanceOptions), .user_data = tagOfActor(actor)});
  }
  follow(cast);
}

std::optional<Characters::Owner> Characters::ownerOf(MyrInstanceId instance) const {
  for (std::size_t actor = 0; actor < members_.size(); ++actor) {
    const auto info = get<MyrCharacterInfo>(myrGetCharacterInfo, members_[actor].character.get());
    for (std::uint32_t i = 0; i < info.instance_count; ++i) {
      if (info.instances[i].value == instance.value) return Owner{actor, info.instance_nodes[i]};
    }
  }
  return std::nullopt;
}

void Characters::follow(const Cast& cast) {
  std::atomic<bool> has_new_parts = false;
  cast.forEachActor([&](std::uint32_t i) {
    const Actor& actor = cast.actors[i];
    if (members_[i].parts != actor.parts) has_new_parts = true;
    animations_[i] = actor.animation();
    updates_[i] = {.struct_size = sizeof(MyrCharacterUpdate),
                   .character = members_[i].character.get(),
                   .world_from_character = &actor.world_from_character,
                   .animation = &animations_[i]};
  });
  // In order, so that the instances are numbered alike on any number of threads.
  for (std::size_t i = 0; has_new_parts && i < members_.size(); ++i) swapParts(cast, cast.actors[i], members_[i]);
  call(myrUpdateCharacters, cast.workers(), static_cast<std::uint32_t>(updates_.size()), updates_.data());
}

void Characters::paint(std::size_t actor, MyrLiveryId livery) const {
  call(myrPaintCharacter, members_[actor].character.get(), livery);
}

void Characters::setOptions(std::size_t actor, const MyrInstanceOptions& options) {
  call(myrSetCharacterOptions, handle(actor), &options);
  members_[actor].options = options;
}

void Characters::swapParts(const Cast& cast, const Actor& actor, Member& member) const {
  for (std::size_t slot = 0; slot < cast.slots.size(); ++slot) {
    if (member.parts[slot] == actor.parts[slot]) continue;
    const std::vector<std::uint32_t>& nodes = cast.partOf(actor, slot).nodes;
    const MyrPartDesc part{.struct_size = sizeof part,
                           .node_count = static_cast<std::uint32_t>(nodes.size()),
                           .contents = cast.model(),
                           .nodes = nodes.data()};
    call(myrSetCharacterPart, member.character.get(), cast.slots[slot].name.c_str(), asset_, &part);
    member.parts[slot] = actor.parts[slot];
  }
}

}  // namespace app
