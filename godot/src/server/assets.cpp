#include "server/assets.h"

#include <string>
#include <vector>

#include "server/calls.h"
#include "server/stand_in.h"

namespace myr::godot {
namespace {

struct OpenFile {
  Variant access;
  std::mutex position;
};

void readRange(void* user, std::uint64_t offset, std::uint64_t size, void* destination, MyrRead* read) {
  OpenFile& file = *static_cast<OpenFile*>(user);
  std::unique_lock lock(file.position);
  file.access.call("seek", {offset});
  const std::uint64_t count =
      api().file_access_get_buffer(file.access.toObject(), static_cast<std::uint8_t*>(destination), size);
  lock.unlock();  // The end of a read may be the end of the file's record.
  myrFinishRead(read, count, nullptr);
}

Variant describeMap(const MyrMap& map) {
  if (!map.present) return {};
  return Variant::dictionary({{"image", map.image},
                              {"nearest", map.nearest},
                              {"repeats", map.wrap[0] != MYR_WRAP_CLAMP || map.wrap[1] != MYR_WRAP_CLAMP},
                              {"strength", map.strength}});
}

Variant describeMaterial(const MyrMaterial& material) {
  return Variant::dictionary({{"name", material.name},
                              {"masked", material.alpha_mode == MYR_ALPHA_MASK},
                              {"blended", material.alpha_mode == MYR_ALPHA_BLEND},
                              {"base_color", Variant::color(glm::make_vec4(material.base_color))},
                              {"emissive", Variant::color({glm::make_vec3(material.emissive), 1})},
                              {"metallic", material.metallic},
                              {"roughness", material.roughness},
                              {"alpha_cutoff", material.alpha_cutoff},
                              {"double_sided", material.double_sided},
                              {"unlit", material.unlit},
                              {"base_color_map", describeMap(material.base_color_map)},
                              {"normal_map", describeMap(material.normal_map)},
                              {"metallic_roughness_map", describeMap(material.metallic_roughness_map)},
                              {"occlusion_map", describeMap(material.occlusion_map)},
                              {"emissive_map", describeMap(material.emissive_map)}});
}

}  // namespace

Variant Assets::open(const Variant& file) {
  Variant access = file;
  const std::string path = access.call("get_path").toString();
  const MyrReader reader{.struct_size = sizeof reader,
                         .size = access.call("get_length").toInt(),
                         .user = new OpenFile{access},
                         .read = readRange,
                         .release = [](void* user) { delete static_cast<OpenFile*>(user); }};
  const MyrAssetDesc desc{.struct_size = sizeof desc, .path = path.c_str(), .reader = &reader};
  const std::shared_ptr<MyrAsset> asset(get<MyrAsset*>(myrOpenAsset, &desc), myrCloseAsset);

  const std::scoped_lock lock(mutex_);
  open_[++last_number_] = asset;
  return last_number_;
}

void Assets::close(const Variant& asset) {
  const std::scoped_lock lock(mutex_);
  open_.erase(asset.toInt());
}

Variant Assets::materials(const Variant& asset) {
  const auto opened = find(asset);
  const MyrContents* contents = myrGetAssetContents(opened.get());
  const std::uint32_t count = get<MyrContentsInfo>(myrGetContentsInfo, contents).material_count;
  Variant all = Variant::array();
  for (std::uint32_t i = 0; i < count; ++i) {
    all.call("append", {describeMaterial(get<MyrMaterial>(myrGetMaterial, contents, i))});
  }
  return all;
}

Variant Assets::image(const Variant& asset, const Variant& index) {
  const auto opened = find(asset);
  const auto number = static_cast<std::uint32_t>(index.toInt());
  const auto info = get<MyrImage>(myrGetImage, myrGetAssetContents(opened.get()), number);
  std::vector<std::uint8_t> texels(std::size_t{4} * info.width * info.height);
  call(myrReadAssetImage, opened.get(), number, texels.data());
  return Variant::dictionary(
      {{"width", info.width}, {"height", info.height}, {"texels", Variant::bytes(std::as_bytes(std::span(texels)))}});
}

Variant Assets::standIn(const Variant& asset, const Variant& max_triangles, const Variant& for_shadows) {
  return makeStandIn(*find(asset), max_triangles.toInt(), for_shadows.toBool());
}

std::shared_ptr<const MyrAsset> Assets::find(const Variant& asset) {
  const std::scoped_lock lock(mutex_);
  const auto found = open_.find(asset.toInt());
  if (found == open_.end()) throw std::invalid_argument("the asset is not open");
  return found->second;
}

}  // namespace myr::godot
