#include "game/play/paint.h"

namespace game {
namespace {

Livery readLivery(const Content& content, const MyrLiveryFile& source) {
  Livery livery{std::vector<MyrZone>(MYR_MAX_ZONES, {.struct_size = sizeof(MyrZone)}),
                std::vector<MyrDecal>(MYR_MAX_DECALS, {.struct_size = sizeof(MyrDecal)})};
  const auto desc =
      get<MyrLiveryDesc>(myrReadLivery, content.art.get(), &source, livery.zones.data(), livery.decals.data());
  if (desc.zone_count < 2)
    throw std::runtime_error(std::string(source.path) + ": a mech needs zones for its coat and its trim");
  livery.zones.resize(desc.zone_count);
  livery.decals.resize(desc.decal_count);
  return livery;
}

}  // namespace

Livery Livery::load(const Content& content, const std::string& name) {
  const std::u8string path = (content.folder / "liveries" / (name + ".json")).u8string();
  return readLivery(content,
                    {.struct_size = sizeof(MyrLiveryFile), .path = reinterpret_cast<const char*>(path.c_str())});
}

Livery Livery::parse(const Content& content, const std::string& name, const std::string& json) {
  return readLivery(
      content, {.struct_size = sizeof(MyrLiveryFile), .path = name.c_str(), .text = json.data(), .size = json.size()});
}

std::string Livery::toJson(const Content& content) const {
  const MyrLiveryDesc desc = describe();
  return get<const char*>(myrWriteLivery, content.art.get(), &desc);
}

MyrLiveryDesc Livery::describe() const {
  return {.struct_size = sizeof(MyrLiveryDesc),
          .zone_count = countOf(zones),
          .decal_count = countOf(decals),
          .zones = zones.data(),
          .decals = decals.data()};
}

Paint::Paint(const Content& content, Livery livery) : renderer_(content.renderer), livery_(std::move(livery)) {
  const MyrLiveryDesc desc = livery_.describe();
  id_ = get<MyrLiveryId>(myrCreateLivery, renderer_, &desc);
}

void Paint::set(Livery livery) {
  const MyrLiveryDesc desc = livery.describe();
  call(myrSetLivery, renderer_, id_, &desc);
  livery_ = std::move(livery);
}

}  // namespace game
