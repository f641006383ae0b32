#include <myriad/livery_file.h>

#include <memory>

#include "api/boundary.h"
#include "api/calls.h"
#include "api/objects.h"
#include "core/file.h"
#include "livery/json_field.h"
#include "livery/livery.h"
#include "livery/shapes.h"

using namespace myr;
using namespace myr::api;

struct MyrArtSet {
  explicit MyrArtSet(const MyrArtSetDesc& desc)
      : art([this](livery::Art& added) { load(added); }), renderer_(desc.renderer), images_(desc.images) {}
  MyrArtSet(MyrArtSet&&) = delete;
  ~MyrArtSet() {
    if (renderer_ == nullptr) return;
    for (const livery::Art& made : art.all()) myrDestroyTexture(renderer_, made.texture, nullptr);
  }

  livery::ArtSet art;
  std::string written;

 private:
  void load(livery::Art& added) const {
    if (!added.name.is_shape) {
      loadImage(added);
    } else if (renderer_ != nullptr) {
      const Image shape = livery::drawShape(added.name.text);
      upload(added, {.width = shape.size.x, .height = shape.size.y, .texels = &shape.texels.front().r});
    }
  }

  void loadImage(livery::Art& added) const {
    const std::string name = livery::escaped(added.name.text);
    if (images_.load == nullptr) {
      checkArgument(renderer_ == nullptr, "{}: the art set cannot load images: give it MyrArtSetDesc.images", name);
      return;
    }
    MyrImage image{.struct_size = sizeof image};
    MyrError error{};
    const MyrResult result = images_.load(images_.user, added.name.text.c_str(), &image, &error);
    if (result != MYR_SUCCESS && error.message[0] == '\0') fail(static_cast<ErrorCode>(result), "cannot load {}", name);
    checkResult(result, error);
    const auto release = [this](MyrImage* loaded) {
      if (images_.release != nullptr) images_.release(images_.user, loaded);
    };
    const std::unique_ptr<MyrImage, decltype(release)> owner(&image, release);
    within(name, [&] {
      added.aspect = livery::aspectOf(copyImageShape(image).size);
      if (renderer_ != nullptr) upload(added, image);
    });
  }

  void upload(livery::Art& added, MyrImage image) const {
    image.struct_size = sizeof image;
    image.kind = added.name.kind;
    image.name = added.name.text.c_str();
    added.texture = get<MyrTextureId>(myrCreateTexture, renderer_, &image);
  }

  MyrRenderer* renderer_;
  MyrImageLoader images_;
};

namespace {

livery::Livery readLiveryFile(const MyrLiveryFile& given, livery::ArtSet& art) {
  if (given.text != nullptr) return livery::readLivery({given.text, given.size}, art);
  checkArgument(given.path != nullptr, "the file needs a path or a text");
  const InputFile file(given.path);
  livery::checkSize(file.size());
  const Bytes bytes = file.read(0, file.size());
  return livery::readLivery({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, art);
}

livery::Livery copyLivery(const MyrLiveryDesc& desc) {
  checkArgument(desc.zone_count <= MYR_MAX_ZONES, "a livery has at most {} zones", MYR_MAX_ZONES);
  checkArgument(desc.decal_count <= MYR_MAX_DECALS, "a livery has at most {} decals", MYR_MAX_DECALS);
  livery::Livery copy{.mask = desc.mask,
                      .mask_uv_set = desc.mask_uv_set,
                      .zones = readStructs(desc.zones, desc.zone_count, "zones"),
                      .decals = readStructs(desc.decals, desc.decal_count, "decals")};
  for (std::size_t i = 0; i < copy.zones.size(); ++i) {
    within(formatted("zones[{}]", i), [&zone = copy.zones[i]] {
      knownValue(zone.mask_channel, MYR_CHANNEL_ALPHA, "its mask channel");
      knownValue(zone.finish, MYR_FINISH_GLOW, "its finish");
      knownValue(zone.pattern, MYR_PATTERN_TEXTURE, "its pattern");
      checkArgument(zone.pattern_color_count <= MYR_MAX_PATTERN_COLORS, "its pattern has at most {} colours",
                    MYR_MAX_PATTERN_COLORS);
    });
  }
  for (std::size_t i = 0; i < copy.decals.size(); ++i)
    within(formatted("decals[{}]", i), [&] { knownValue(copy.decals[i].finish, MYR_FINISH_GLOW, "its finish"); });
  return copy;
}

}  // namespace

MyrResult myrCreateArtSet(const MyrArtSetDesc* desc, MyrArtSet** set, MyrError* error) {
  return guard(error, [&] {
    required(set, "set") = nullptr;
    *set = new MyrArtSet(readStruct(desc, "desc"));
  });
}

void myrDestroyArtSet(MyrArtSet* set) { delete set; }

MyrResult myrAddArt(MyrArtSet* set, MyrArt* art, MyrError* error) {
  return guard(error, [&] {
    MyrArt wanted = readStruct(art, "art");
    const bool is_shape = wanted.shape != nullptr;
    checkArgument(is_shape == (wanted.image == nullptr), "art needs either an image or a shape");
    const MyrImageKind kind = knownValue(wanted.kind, MYR_IMAGE_DATA, "its kind");
    checkArgument(!is_shape || kind == MYR_IMAGE_COLOR, "a shape is of colour, and a mask needs an image");
    const livery::Art& added = required(set, "set").art.add({is_shape ? wanted.shape : wanted.image, is_shape, kind});
    wanted.texture = added.texture;
    wanted.aspect = added.aspect;
    writeStruct(art, wanted, "art");
  });
}

uint32_t myrGetArtCount(const MyrArtSet* set) {
  return set == nullptr ? 0 : static_cast<std::uint32_t>(set->art.all().size());
}

MyrResult myrGetArt(const MyrArtSet* set, uint32_t index, MyrArt* art, MyrError* error) {
  return guard(error, [&] {
    const std::deque<livery::Art>& all = required(set, "set").art.all();
    checkArgument(index < all.size(), "art {} does not exist: there are {}", index, all.size());
    const auto& [name, texture, aspect] = all[index];
    MyrArt found{.kind = name.kind, .texture = texture, .aspect = aspect};
    (name.is_shape ? found.shape : found.image) = name.text.c_str();
    writeStruct(art, found, "art");
  });
}

MyrResult myrReadLivery(MyrArtSet* set, const MyrLiveryFile* file, MyrZone* zones, MyrDecal* decals,
                        MyrLiveryDesc* desc, MyrError* error) {
  return guard(error, [&] {
    livery::ArtSet& art = required(set, "set").art;
    const MyrLiveryFile from = readStruct(file, "file");
    StructWriter zone_writer(zones, MYR_MAX_ZONES, "zones");
    StructWriter decal_writer(decals, MYR_MAX_DECALS, "decals");
    StructWriter desc_writer(desc, 1, "desc");
    const auto read = [&] { return readLiveryFile(from, art); };
    const livery::Livery found = from.path == nullptr ? read() : within(from.path, read);
    for (std::size_t i = 0; i < found.zones.size(); ++i) zone_writer.write(i, found.zones[i]);
    for (std::size_t i = 0; i < found.decals.size(); ++i) decal_writer.write(i, found.decals[i]);
    desc_writer.write(0, {.zone_count = static_cast<std::uint32_t>(found.zones.size()),
                          .decal_count = static_cast<std::uint32_t>(found.decals.size()),
                          .mask_uv_set = found.mask_uv_set,
                          .zones = zones,
                          .decals = decals,
                          .mask = found.mask});
  });
}

MyrResult myrWriteLivery(MyrArtSet* set, const MyrLiveryDesc* desc, const char** text, MyrError* error) {
  return guard(error, [&] {
    required(text, "text") = nullptr;
    const livery::ArtSet& art = required(set, "set").art;
    set->written = livery::writeLivery(copyLivery(readStruct(desc, "desc")), art);
    *text = set->written.c_str();
  });
}

const char* myrGetShapeName(uint32_t index) {
  return index < livery::kShapeNames.size() ? livery::kShapeNames.at(index) : nullptr;
}

MyrResult myrDrawShape(const char* shape, uint8_t* texels, MyrImage* image, MyrError* error) {
  return guard(error, [&] {
    const glm::uvec2 size = livery::sizeOfShape(&required(shape, "shape"));
    writeStruct(image, {.width = size.x, .height = size.y, .name = shape, .texels = texels}, "image");
    if (texels == nullptr) return;
    std::memcpy(texels, livery::drawShape(shape).texels.data(), texelCount(size) * sizeof(glm::u8vec4));
  });
}
