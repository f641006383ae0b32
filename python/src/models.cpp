#include "models.h"

#include <algorithm>
#include <filesystem>

#include "commands/view_setup.h"
#include "common/build_cache.h"
#include "process.h"

namespace app::python {
namespace {

constexpr const char* kMeshName = "the mesh";
constexpr float kAlphaCutoff = 0.5F;

MyrAlphaMode alphaModeOf(const MeshArrays& arrays) {
  if (arrays.base_color[3] < 1.0F) return MYR_ALPHA_BLEND;
  const auto leastAlpha = [](const std::vector<std::uint8_t>& rgba) {
    std::uint8_t least = 255;
    for (std::size_t i = 3; i < rgba.size(); i += 4) least = std::min(least, rgba[i]);
    return static_cast<float>(least) / 255.0F;
  };
  return leastAlpha(arrays.colors) * leastAlpha(arrays.texels) < kAlphaCutoff ? MYR_ALPHA_MASK : MYR_ALPHA_OPAQUE;
}

myriad::Source sourceOf(const MeshArrays& arrays) {
  const std::size_t count = arrays.positions.size() / 3;
  const auto dataOf = [](const auto& array, std::size_t size) {
    if (!array.empty() && array.size() != size) throw UsageError("{}: its arrays differ in length", kMeshName);
    return array.empty() ? nullptr : array.data();
  };
  const MyrTriangleMesh mesh{.struct_size = sizeof mesh,
                             .vertex_count = static_cast<std::uint32_t>(count),
                             .triangle_count = static_cast<std::uint32_t>(arrays.triangles.size() / 3),
                             .origin = {arrays.origin[0], arrays.origin[1], arrays.origin[2]},
                             .positions = arrays.positions.data(),
                             .normals = dataOf(arrays.normals, 3 * count),
                             .uvs = dataOf(arrays.uvs, 2 * count),
                             .colors = dataOf(arrays.colors, 4 * count),
                             .indices = arrays.triangles.data()};
  const auto [width, height] = arrays.texture_size;
  const MyrImage image{.struct_size = sizeof image,
                       .width = width,
                       .height = height,
                       .texels = dataOf(arrays.texels, std::size_t{4} * width * height)};
  const auto [red, green, blue, alpha] = arrays.base_color;
  const MyrMaterial material{.struct_size = sizeof material,
                             .alpha_mode = alphaModeOf(arrays),
                             .base_color = {red, green, blue, alpha},
                             .metallic = arrays.metallic,
                             .roughness = arrays.roughness,
                             .alpha_cutoff = kAlphaCutoff,
                             .double_sided = true,
                             .base_color_map = {.present = image.texels != nullptr}};
  const MyrSourceDesc desc{.struct_size = sizeof desc,
                           .mesh_count = 1,
                           .material_count = 1,
                           .image_count = image.texels != nullptr ? 1U : 0U,
                           .meshes = &mesh,
                           .materials = &material,
                           .images = &image};
  try {
    return myriad::Source(get<MyrSource*>(myrCreateSource, &desc));
  } catch (const Failure& failure) {
    throw UsageError("{}: {}", kMeshName, failure.what());
  }
}

}  // namespace

std::shared_ptr<const OpenInput> openModel(const ModelSource& source, const InputOptions& options,
                                           std::optional<std::uint32_t> demo_count) {
  if (const std::string* name = std::get_if<std::string>(&source)) {
    if (extensionOf(*name) != ".myr") builder_claim.check();
    return makeUnforked<OpenInput>(*name, openDrawable(*name, options), AnimationOptions{.demo_count = demo_count});
  }
  // An open asset outlives its name.
  std::filesystem::create_directories(cacheFolder());
  const TemporaryPath built(cacheFolder() / "mesh");
  buildModel(source, built.get(), options);
  return makeUnforked<OpenInput>(kMeshName, openAssetFile(built.get()), AnimationOptions{});
}

void buildModel(const ModelSource& source, const std::string& path, InputOptions options) {
  builder_claim.check();
  options.on_file = [spare = guardOutputs({path}), hear = options.on_file](const std::string& file) {
    spare(file);
    hear(file);
  };
  if (const std::string* name = std::get_if<std::string>(&source)) {
    buildAsset(openSource(*name, options).get(), *name, path, options);
  } else {
    buildAsset(sourceOf(*std::get<const MeshArrays*>(source)).get(), kMeshName, path, options);
  }
}

}  // namespace app::python
