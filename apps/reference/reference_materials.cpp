#include "reference/reference_materials.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <bit>

#include "common/materials.h"

namespace app {
namespace {

/// As in material.glsl. Its size is a multiple of what any device may need a uniform buffer's offset to be.
struct Parameters {
  struct Map {
    glm::vec4 linear;
    glm::vec2 offset;
    float strength;
    std::uint32_t uv_set;
  };

  glm::vec4 base_color;
  glm::vec3 emissive;
  float metallic;
  float roughness;
  float alpha_cutoff;
  std::uint32_t unlit;
  std::uint32_t index;
  std::array<Map, ReferencePipelines::kMaps> maps;
  glm::vec3 absorption;
  float transmission;
  float thickness;
  std::uint32_t widens;
  std::array<std::uint32_t, 54> padding;
};
static_assert(sizeof(Parameters) == 512);

/// Myriad widens roughness by curvature throughout a scene that has such a material, and in no other.
bool mayShine(const MyrMaterial& material) {
  constexpr float kDullRoughness = 0.5F;
  return material.roughness < kDullRoughness || material.lobes.present || material.metallic_roughness_map.present;
}

/// For each metre, by Beer's law.
glm::vec3 absorptionOf(const MyrLobes& lobes) {
  if (lobes.attenuation_distance == 0.0F) return glm::vec3(0.0F);
  return -glm::log(glm::max(glm::make_vec3(lobes.attenuation_color), 1.0e-6F)) / lobes.attenuation_distance;
}

Parameters parametersOf(const MyrMaterial& material, std::uint32_t index, bool widens) {
  const float cutoff = material.alpha_mode == MYR_ALPHA_MASK ? std::max(material.alpha_cutoff, 0.0F) : 0.0F;
  Parameters parameters{.base_color = glm::make_vec4(material.base_color),
                        .emissive = glm::make_vec3(material.emissive),
                        .metallic = material.metallic,
                        .roughness = material.roughness,
                        .alpha_cutoff = material.alpha_mode == MYR_ALPHA_BLEND ? -1.0F : cutoff,
                        .unlit = material.unlit ? 1U : 0U,
                        .index = index,
                        .absorption = absorptionOf(material.lobes),
                        .transmission = isGlass(material) ? material.lobes.transmission : 0.0F,
                        .thickness = material.lobes.thickness,
                        .widens = widens ? 1U : 0U};
  std::ranges::transform(ReferencePipelines::mapsOf(material), parameters.maps.begin(), [](const MyrMap& map) {
    return Parameters::Map{{glm::make_vec2(map.transform[0]), glm::make_vec2(map.transform[1])},
                           glm::make_vec2(map.transform[2]),
                           map.present ? map.strength : 0.0F,
                           map.uv_set};
  });
  return parameters;
}

VkOffset3D cornerOf(const MyrImage& image, std::uint32_t level) {
  const glm::ivec2 size = glm::max(glm::uvec2(image.width, image.height) >> level, 1U);
  return {size.x, size.y, 1};
}

}  // namespace

ReferenceMaterials::ReferenceMaterials(const Device& device, const ReferencePipelines& pipelines,
                                       const MyrContents* contents, std::span<const MyrMaterial> materials)
    : device_(&device), sets_(device, pipelines.material_layout, static_cast<std::uint32_t>(materials.size())) {
  const std::uint32_t image_count = get<MyrContentsInfo>(myrGetContentsInfo, contents).image_count;
  for (std::uint32_t i = 0; i < image_count; ++i) addImage(get<MyrImage>(myrGetImage, contents, i));
  constexpr std::array<std::uint8_t, 4> kWhite{255, 255, 255, 255};
  addImage({.width = 1, .height = 1, .texels = kWhite.data()});

  const bool widens = std::ranges::any_of(materials, mayShine);
  std::vector<Parameters> parameters(materials.size());
  for (std::uint32_t i = 0; i < materials.size(); ++i) parameters[i] = parametersOf(materials[i], i, widens);
  parameters_ = device.makeFilledBuffer(std::as_bytes(std::span(parameters)), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
  for (std::uint32_t i = 0; i < materials.size(); ++i) {
    sets_.write(i, {parameters_.handle.get(), i * sizeof(Parameters), sizeof(Parameters)});
    writeMaps(i, materials[i], true);
  }
}

void ReferenceMaterials::readMasksAtFullSize(std::span<const MyrMaterial> materials) {
  for (std::uint32_t i = 0; i < materials.size(); ++i) {
    if (materials[i].alpha_mode == MYR_ALPHA_MASK) writeMaps(i, materials[i], false);
  }
}

void ReferenceMaterials::writeMaps(std::uint32_t index, const MyrMaterial& material, bool base_has_mips) {
  const auto maps = ReferencePipelines::mapsOf(material);
  std::array<VkDescriptorImageInfo, ReferencePipelines::kMaps> images{};
  for (std::size_t i = 0; i < images.size(); ++i) {
    const Image& image = maps[i].present ? images_[maps[i].image] : images_.back();
    images[i] = {samplerFor(maps[i], i > 0 || base_has_mips), image.view.get(), VK_IMAGE_LAYOUT_GENERAL};
  }
  sets_.write(index, 1, images);
}

void ReferenceMaterials::addImage(const MyrImage& image) {
  const auto levels = static_cast<std::uint32_t>(std::bit_width(std::max(image.width, image.height)));
  const VkFormat format = image.kind == MYR_IMAGE_COLOR ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
  constexpr VkImageUsageFlags kUsage =
      VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  VkImage made =
      images_.emplace_back(device_->makeImage({image.width, image.height}, format, kUsage, levels)).handle.get();

  const std::span texels = std::as_bytes(std::span(image.texels, std::size_t{4} * image.width * image.height));
  const Buffer staging = device_->makeMappedBuffer(texels.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  std::ranges::copy(texels, staging.mapped.begin());
  bytes_ += texels.size() * 4 / 3;
  device_->run([&](VkCommandBuffer commands) {
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {image.width, image.height, 1}};
    vkCmdCopyBufferToImage(commands, staging.handle.get(), made, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    for (std::uint32_t level = 1; level < levels; ++level) {
      const VkImageBlit halve{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1},
                              .srcOffsets = {{}, cornerOf(image, level - 1)},
                              .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                              .dstOffsets = {{}, cornerOf(image, level)}};
      finishAll(commands);
      vkCmdBlitImage(commands, made, VK_IMAGE_LAYOUT_GENERAL, made, VK_IMAGE_LAYOUT_GENERAL, 1, &halve,
                     VK_FILTER_LINEAR);
    }
  });
}

VkSampler ReferenceMaterials::samplerFor(const MyrMap& map, bool has_mips) {
  Owned<VkSampler>& sampler = samplers_[{map.wrap[0], map.wrap[1], map.nearest, has_mips}];
  if (sampler) return sampler.get();
  constexpr std::array kModes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                              VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
  const VkBool32 anisotropic = get<MyrDeviceNeeds>(myrGetDeviceNeeds, &device_->vulkan()).features.samplerAnisotropy;
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = map.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                 .addressModeU = kModes.at(map.wrap[0]),
                                 .addressModeV = kModes.at(map.wrap[1]),
                                 .anisotropyEnable = map.nearest || !has_mips ? VK_FALSE : anisotropic,
                                 .maxAnisotropy = 8.0F,
                                 .maxLod = has_mips ? VK_LOD_CLAMP_NONE : 0.0F};
  sampler = create(device_->handle(), vkCreateSampler, vkDestroySampler, info, "create a sampler");
  return sampler.get();
}

}  // namespace app
