#pragma once

#include <myriad/character.h>

#include <memory>
#include <optional>
#include <vector>

#include "animation/cast.h"

namespace app {

/// A cast in a renderer: a character for each actor.
class Characters {
 public:
  /// Whose an instance is.
  struct Owner {
    std::size_t actor = 0;
    std::uint32_t node = 0;
  };

  Characters() = default;
  /// `asset` has the contents of the cast's model. The renderer must outlive this.
  Characters(MyrRenderer* renderer, MyrAssetId asset, const Cast& cast);

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] MyrCharacter* handle(std::size_t actor) const { return members_[actor].character.get(); }
  [[nodiscard]] std::optional<Owner> ownerOf(MyrInstanceId instance) const;
  [[nodiscard]] const MyrInstanceOptions& options(std::size_t actor) const { return members_[actor].options; }

  /// Takes the parts, transforms and poses of the cast that it was made from, or of a copy.
  void follow(const Cast& cast);
  void paint(std::size_t actor, MyrLiveryId livery) const;
  void setOptions(std::size_t actor, const MyrInstanceOptions& options);

 private:
  struct Member {
    std::unique_ptr<MyrCharacter, decltype(&myrDestroyCharacter)> character;
    std::vector<std::uint32_t> parts;
    MyrInstanceOptions options{};
  };

  void swapParts(const Cast& cast, const Actor& actor, Member& member) const;

  MyrAssetId asset_{};
  std::vector<Member> members_;
  std::vector<MyrAnimationDesc> animations_;
  std::vector<MyrCharacterUpdate> updates_;
};

}  // namespace app
