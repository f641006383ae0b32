#include "assets/asset.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <ranges>
#include <set>

#include "assets/materials.h"
#include "binding/calls.h"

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
      api().file_access_get_buffer(file.access.object(), static_cast<std::uint8_t*>(destination), size);
  lock.unlock();  // The end of a read may be the end of the file's record.
  myrFinishRead(read, count, nullptr);
}

auto upTo(std::uint32_t count) { return std::views::iota(0U, count); }

/// Gives each name as it is, and then with _2, _3 and so on.
class UniqueNames {
 public:
  std::string take(const std::string& name) {
    std::string unique = name;
    while (!taken_.insert(unique).second) unique = name + '_' + std::to_string(++repeats_[name] + 1);
    return unique;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> repeats_;
};

/// What has no name goes by its index, as in a livery.
std::string nameOrIndex(const char* name, std::uint32_t index) { return *name != 0 ? name : std::to_string(index); }

Variant describeTrack(const MyrTrack& track, std::size_t morph_count) {
  std::size_t width = track.property == MYR_PROPERTY_ROTATION ? 4 : 3;
  if (track.property == MYR_PROPERTY_MORPH_WEIGHTS) width = morph_count;
  const std::size_t values_a_key = track.interpolation == MYR_INTERPOLATION_CUBIC ? 3 : 1;
  return Variant::dictionary(
      {{"node", track.node},
       {"property", static_cast<int>(track.property)},
       {"interpolation", static_cast<int>(track.interpolation)},
       {"width", width},
       {"times", Variant::bytes(std::span(track.times, track.key_count))},
       {"values", Variant::bytes(std::span(track.values, track.key_count * values_a_key * width))}});
}

}  // namespace

Asset::Asset(const Variant& file, const std::string& name) {
  const MyrReader reader{.struct_size = sizeof reader,
                         .size = file.call("get_length").as<std::uint64_t>(),
                         .user = new OpenFile{file},
                         .read = readRange,
                         .release = [](void* user) { delete static_cast<OpenFile*>(user); }};
  const MyrAssetDesc desc{.struct_size = sizeof desc, .path = name.c_str(), .reader = &reader};
  handle_.reset(get<MyrAsset*>(myrOpenAsset, &desc));
  info_ = get<MyrContentsInfo>(myrGetContentsInfo, contents());
}

MyrNode Asset::node(std::uint32_t index) const { return get<MyrNode>(myrGetNode, contents(), index); }

MyrMaterial Asset::material(std::uint32_t index) const { return get<MyrMaterial>(myrGetMaterial, contents(), index); }

std::vector<std::uint32_t> Asset::materialsOf(std::uint32_t variant) const {
  std::vector<std::uint32_t> shown(info_.material_count);
  std::iota(shown.begin(), shown.end(), 0U);
  if (variant == 0) return shown;
  const auto found = get<MyrVariant>(myrGetVariant, contents(), variant - 1);
  for (const MyrMaterialSwap& swap : std::span(found.swaps, found.swap_count)) shown.at(swap.from) = swap.to;
  return shown;
}

std::vector<std::string> Asset::materialNames() const {
  std::vector<std::string> names;
  for (const std::uint32_t index : upTo(info_.material_count))
    names.push_back(nameOrIndex(material(index).name, index));
  return names;
}

std::vector<std::string> Asset::variantNames() const {
  UniqueNames unique;
  std::vector<std::string> names;
  for (const std::uint32_t index : upTo(info_.variant_count)) {
    names.push_back(unique.take(nameOrIndex(get<MyrVariant>(myrGetVariant, contents(), index).name, index)));
  }
  return names;
}

std::vector<std::string> Asset::meshNames() const {
  UniqueNames unique;
  std::vector<std::string> names;
  for (const std::uint32_t mesh : upTo(info_.mesh_count)) {
    names.push_back(unique.take(nameOrIndex(get<MyrMeshInfo>(myrGetMeshInfo, handle(), mesh).name, mesh)));
  }
  return names;
}

std::vector<bool> Asset::findJoints() const {
  std::vector<bool> is_joint(info_.node_count);
  std::set<std::uint32_t> used;
  for (const std::uint32_t index : upTo(info_.node_count)) used.insert(node(index).skin);
  used.erase(MYR_NONE);
  for (const std::uint32_t index : used) {
    const auto skin = get<MyrSkin>(myrGetSkin, contents(), index);
    for (const std::uint32_t joint : std::span(skin.joints, skin.joint_count)) is_joint[joint] = true;
  }
  return is_joint;
}

std::vector<std::string> Asset::boneNames() const {
  const std::vector<bool> is_joint = findJoints();
  UniqueNames unique;
  std::vector<std::string> names(info_.node_count);
  // A joint keeps its name if another node has the same.
  for (const bool joints : {true, false}) {
    for (const std::uint32_t index : upTo(info_.node_count)) {
      if (is_joint[index] != joints) continue;
      std::string name = node(index).name;
      std::ranges::replace_if(name, [](char c) { return c == ':' || c == '/'; }, '_');
      names[index] = unique.take(name.empty() ? "bone" : name);
    }
  }
  return names;
}

Variant Asset::describe() const {
  const Variant warnings = Variant::array();
  for (std::uint32_t i = 0; myrGetAssetWarning(handle(), i) != nullptr; ++i) {
    warnings.append(myrGetAssetWarning(handle(), i));
  }
  std::uint64_t triangles = 0;
  for (const std::uint32_t mesh : upTo(info_.mesh_count)) {
    triangles += get<MyrMeshInfo>(myrGetMeshInfo, handle(), mesh).source_triangles;
  }
  const bool has_blending =
      std::ranges::any_of(upTo(info_.material_count), [&](std::uint32_t index) { return isBlended(material(index)); });
  const Variant swaps = Variant::array(upTo(info_.variant_count + 1), [&](std::uint32_t variant) {
    return Variant::array(materialsOf(variant), std::identity());
  });
  const std::vector<bool> is_joint = findJoints();
  return Variant::dictionary({{"meshes", Variant::array(meshNames(), std::identity())},
                              {"materials", Variant::array(materialNames(), std::identity())},
                              {"variants", Variant::array(variantNames(), std::identity())},
                              {"swaps", swaps},
                              {"has_blending", has_blending},
                              {"warnings", warnings},
                              {"triangles", triangles},
                              {"is_animated", info_.clip_count > 0 || std::ranges::count(is_joint, true) > 0}});
}

Variant Asset::describeNodes() const {
  const std::vector<std::string> names = boneNames();
  const std::vector<bool> is_joint = findJoints();
  return Variant::array(upTo(info_.node_count), [&](std::uint32_t index) {
    const MyrNode each = node(index);
    return Variant::dictionary({{"bone_name", names[index]},
                                {"parent", static_cast<std::int32_t>(each.parent)},
                                {"transform", glm::make_mat4(each.parent_from_node)},
                                {"is_joint", is_joint[index]},
                                {"morph_count", each.morph_count}});
  });
}

Variant Asset::describeClips() const {
  return Variant::array(upTo(info_.clip_count), [&](std::uint32_t index) {
    const auto clip = get<MyrClip>(myrGetClip, contents(), index);
    const Variant tracks = Variant::array(upTo(clip.track_count), [&](std::uint32_t i) {
      const auto track = get<MyrTrack>(myrGetTrack, contents(), index, i);
      return describeTrack(track, node(track.node).morph_count);
    });
    return Variant::dictionary(
        {{"name", nameOrIndex(clip.name, index)}, {"duration", clip.duration}, {"tracks", tracks}});
  });
}

Variant Asset::readImage(std::uint32_t index) const {
  const auto image = get<MyrImage>(myrGetImage, contents(), index);
  std::vector<std::uint8_t> texels(std::size_t{4} * image.width * image.height);
  call(myrReadAssetImage, handle(), index, texels.data());
  return Variant::dictionary({{"width", image.width}, {"height", image.height}, {"texels", Variant::bytes(texels)}});
}

}  // namespace myr::godot
