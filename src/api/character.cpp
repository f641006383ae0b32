#include "api/character_object.h"

using namespace myr;
using namespace myr::api;

namespace {

/// Two workers would race for a character that is named twice.
void checkDistinct(std::span<const MyrCharacterUpdate> updates) {
  std::vector<const MyrCharacter*> named;
  named.reserve(updates.size());
  for (const MyrCharacterUpdate& update : updates) {
    if (update.character != nullptr) named.push_back(update.character);
  }
  std::ranges::sort(named);
  checkArgument(std::ranges::adjacent_find(named) == named.end(), "updates names a character twice");
}

}  // namespace

MyrResult myrCreateCharacter(MyrRenderer* renderer, const MyrCharacterDesc* desc, MyrCharacter** character,
                             MyrError* error) {
  return guard(error, [&] {
    required(character, "character") = nullptr;
    const MyrCharacterDesc from = readStruct(desc, "desc");
    *character =
        new MyrCharacter(unwrap(renderer), required(from.skeleton, "skeleton").skeleton, from.world_from_character);
  });
}

void myrDestroyCharacter(MyrCharacter* character) { delete character; }

MyrResult myrSetCharacterPart(MyrCharacter* character, const char* slot, MyrAssetId asset, const MyrPartDesc* part,
                              MyrError* error) {
  return guard(error, [&] {
    const std::string name = &required(slot, "slot");
    within(formatted("slot \"{}\"", name), [&] { required(character, "character").setPart(name, asset.value, part); });
  });
}

MyrResult myrPaintCharacter(MyrCharacter* character, MyrLiveryId livery, MyrError* error) {
  return guard(error, [&] { required(character, "character").paint(livery.value); });
}

MyrResult myrSetCharacterOptions(MyrCharacter* character, const MyrInstanceOptions* options, MyrError* error) {
  return guard(error, [&] { required(character, "character").setOptions(toInstanceOptions(options)); });
}

MyrResult myrSetCharacterValues(MyrCharacter* character, const MyrValues* values, MyrError* error) {
  return guard(error, [&] {
    required(character, "character").setValues(std::bit_cast<layout::Values>(required(values, "values")));
  });
}

MyrResult myrUpdateCharacters(MyrWorkers* workers, std::uint32_t count, const MyrCharacterUpdate* updates,
                              MyrError* error) {
  return guard(error, [&] {
    const std::vector<MyrCharacterUpdate> all = readStructs(updates, count, "updates");
    checkDistinct(all);
    runBatch(workers, count, "updates", [&](animation::Mixer& mixer, std::uint32_t i) {
      required(all[i].character, "character").update(mixer, all[i]);
    });
  });
}

MyrResult myrGetCharacterInfo(const MyrCharacter* character, MyrCharacterInfo* info, MyrError* error) {
  return guard(error, [&] { writeStruct(info, required(character, "character").info(), "info"); });
}
