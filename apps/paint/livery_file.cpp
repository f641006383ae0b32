#include "paint/livery_file.h"

#include <myriad/handles.hpp>

#include <glm/gtc/type_ptr.hpp>

#include <cfloat>
#include <filesystem>
#include <map>

#include "common/failure.h"
#include "common/output_files.h"
#include "paint/described_livery.h"

namespace app {
namespace {

namespace fs = std::filesystem;

/// It has no renderer, as liveries are read before there is a device.
myriad::ArtSet makeArtSet(const MyrImageLoader& images) {
  const MyrArtSetDesc desc{.struct_size = sizeof desc, .images = images};
  return myriad::ArtSet(get<MyrArtSet*>(myrCreateArtSet, &desc));
}

/// The images that one livery names, which lie relative to its folder.
struct ImageFolder {
  static MyrResult load(void* user, const char* name, MyrImage* image, MyrError* error) {
    ImageFolder& folder = *static_cast<ImageFolder*>(user);
    try {
      SharedArt& art = folder.images[name];
      if (!art) art = readArt(folder.path / name);
      image->width = art->size.x;
      image->height = art->size.y;
      image->texels = &art->texels.front().r;
      return MYR_SUCCESS;
    } catch (const std::exception& failure) {
      std::string_view(failure.what()).copy(error->message, sizeof error->message - 1);
      return MYR_ERROR_IO;
    }
  }

  fs::path path;
  std::map<std::string, SharedArt> images;
};

Zone fromApi(const MyrZone& zone, SharedArt image) {
  Pattern pattern{.kind = zone.pattern,
                  .size = zone.pattern_size,
                  .direction = glm::make_vec3(zone.pattern_direction),
                  .image = std::move(image)};
  for (const auto& color : std::span(zone.pattern_colors).first(zone.pattern_color_count)) {
    pattern.colors.push_back(glm::make_vec3(color));
  }
  return {.material = zone.material_name == nullptr ? "" : zone.material_name,
          .mask = zone.mask_channel,
          .color = glm::make_vec3(zone.color),
          .metallic = zone.metallic,
          .roughness = zone.roughness,
          .wear = zone.wear,
          .wear_size = zone.wear_size,
          .seed = zone.seed,
          .pattern = std::move(pattern),
          .finish = zone.finish,
          .glow = zone.glow,
          .flake_size = zone.flake_size};
}

Decal fromApi(const MyrDecal& decal, SharedArt art) {
  Decal made{.art = std::move(art),
             .position = glm::make_vec3(decal.position),
             .normal = glm::make_vec3(decal.normal),
             .up = glm::make_vec3(decal.up),
             .size = {0.0F, decal.size[1]},
             .depth = decal.depth,
             .color = glm::make_vec3(decal.color),
             .opacity = decal.color[3] > FLT_MIN ? decal.color[3] : 0.0F,
             .metallic = decal.metallic,
             .roughness = decal.roughness,
             .mirrored = decal.mirrored,
             .finish = decal.finish,
             .glow = decal.glow};
  if (made.fullSize().x != decal.size[0]) made.size.x = decal.size[0];
  return made;
}

}  // namespace

Livery readLivery(const std::string& path) { return parseLivery(path, {}); }

Livery parseLivery(const std::string& path, std::string_view text) {
  ImageFolder folder{.path = fs::path(path).parent_path()};
  const myriad::ArtSet set = makeArtSet({.load = ImageFolder::load, .user = &folder});
  const MyrLiveryFile source{
      .struct_size = sizeof source, .path = path.c_str(), .text = text.data(), .size = text.size()};
  std::array<MyrZone, MYR_MAX_ZONES> zones{{{.struct_size = sizeof(MyrZone)}}};
  std::array<MyrDecal, MYR_MAX_DECALS> decals{{{.struct_size = sizeof(MyrDecal)}}};
  const auto desc = get<MyrLiveryDesc>(myrReadLivery, set.get(), &source, zones.data(), decals.data());

  std::vector<SharedArt> art{nullptr};  // by texture
  for (std::uint32_t i = 0; i < myrGetArtCount(set.get()); ++i) {
    const auto named = get<MyrArt>(myrGetArt, set.get(), i);
    art.push_back(named.shape != nullptr ? makeShape(named.shape) : folder.images.at(named.image));
  }
  Livery livery{.path = path, .mask = art[desc.mask.value], .mask_uv_set = desc.mask_uv_set};
  for (const MyrZone& zone : std::span(desc.zones, desc.zone_count)) {
    livery.zones.push_back(fromApi(zone, art[zone.pattern_texture.value]));
  }
  for (const MyrDecal& decal : std::span(desc.decals, desc.decal_count)) {
    livery.decals.push_back(fromApi(decal, art[decal.texture.value]));
  }
  return livery;
}

void writeLivery(const Livery& livery, const std::string& path) {
  const FileListener spare = guardOutputs({path});
  for (const std::string& image : livery.imageFiles()) spare(image);
  const fs::path folder = fs::absolute(path).parent_path();
  // With the sizes of the images, a width that follows one is left out.
  ImageFolder known;
  const myriad::ArtSet set = makeArtSet({.load = ImageFolder::load, .user = &known});
  const DescribedLivery described(livery, [&](const SharedArt& art, MyrImageKind kind) {
    MyrArt named{.struct_size = sizeof named, .kind = kind};
    if (art->path.empty()) {
      named.shape = art->shape.c_str();
    } else {
      named.image = known.images.emplace(fs::proximate(art->path, folder).generic_string(), art).first->first.c_str();
    }
    call(myrAddArt, set.get(), &named);
    return named.texture;
  });
  const OutputFile output{path, get<const char*>(myrWriteLivery, set.get(), described.get())};
  writeFiles({&output, 1});
}

}  // namespace app
