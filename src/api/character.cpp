#include "api/character_object.h"

using namespace myr;
using namespace myr::api;

namespace {

/// Enough that workers seldom meet at the scene's lock, and few enough that their poses are still in the cache.
constexpr std::uint32_t kCharactersPerEdit = 32;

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

/// Works out the poses of `count` updates from `first` on, and only then locks the scene to show them.
void updateTogether(Batch& batch, animation::Mixer& mixer, std::span<const MyrCharacterUpdate> updates,
                    std::uint32_t first, std::uint32_t count) {
  std::array<std::uint32_t, kCharactersPerEdit> prepared{};
  std::size_t prepared_count = 0;
  std::size_t bytes = 0;
  for (std::uint32_t i = first; i < first + count; ++i) {
    if (batch.attempt(i, [&] { bytes += required(updates[i].character, "character").prepare(mixer, updates[i]); }))
      prepared[prepared_count++] = i;
  }

  const auto characterAt = [&](std::size_t place) -> MyrCharacter& { return *updates[prepared[place]].character; };
  for (std::size_t next = 0; next < prepared_count;) {
    render::Renderer& renderer = characterAt(next).renderer();
    renderer.editScene([&](scene::Scene& scene) {
      std::size_t end = next;
      for (; end < prepared_count && &characterAt(end).renderer() == &renderer; ++end) characterAt(end).prefetch(scene);
      const Copier copy(bytes);
      for (; next < end; ++next) batch.attempt(prepared[next], [&] { characterAt(next).show(scene, copy); });
    });
  }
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
    Batch batch;
    batch.run(workers, count, "updates", [&](animation::Mixer& mixer, std::uint32_t begin, std::uint32_t end) {
      for (; begin < end; begin += std::min(end - begin, kCharactersPerEdit))
        updateTogether(batch, mixer, all, begin, std::min(end - begin, kCharactersPerEdit));
    });
  });
}

MyrResult myrGetCharacterInfo(const MyrCharacter* character, MyrCharacterInfo* info, MyrError* error) {
  return guard(error, [&] { writeStruct(info, required(character, "character").info(), "info"); });
}
