#include <myriad/page_source.h>

#include <glm/gtc/type_ptr.hpp>

#include <bit>

#include "api/objects.h"
#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

struct MyrPageWriter {
  std::size_t material_count = 0;
  std::vector<format::ExactCluster> clusters;
  std::string failure;
};

namespace {

constexpr std::uint64_t kBudgetPerGroup = 4096;
constexpr std::uint32_t kLeastGroups = 64;
constexpr std::uint32_t kMostGroups = 1U << 20U;

class HostSource : public format::PageSource {
 public:
  explicit HostSource(const MyrPageSource& host) : host_(host) {}
  ~HostSource() override {
    if (host_.release != nullptr) host_.release(host_.user);
  }

  [[nodiscard]] format::GroupOutline outline(const format::GroupKey& key) const override {
    const auto host_key = std::bit_cast<MyrGroupKey>(key);
    MyrGroupOutline from{.struct_size = sizeof from};
    checkData(host_.outline(host_.user, &host_key, &from), "the source could not outline it");
    checkReserved(from, "its outline");
    checkData(from.parent_count <= MYR_MAX_PARENTS, "it has too many parents");
    format::GroupOutline result{.center = glm::make_vec3(from.center),
                                .reach = from.half_size,
                                .radius = from.radius,
                                .error = from.error,
                                .level = from.level,
                                .max_clusters = from.max_clusters,
                                .max_vertices = from.max_vertices};
    for (const MyrGroupKey& parent : std::span(from.parents).first(from.parent_count)) {
      result.parents.push_back(std::bit_cast<format::GroupKey>(parent));
    }
    return result;
  }

  [[nodiscard]] std::vector<format::ExactCluster> generate(const format::GroupKey& key) const override {
    const auto host_key = std::bit_cast<MyrGroupKey>(key);
    MyrPageWriter page{.material_count = materials.size()};
    const bool made = host_.generate(host_.user, &host_key, &page);
    checkData(page.failure.empty(), "{}", page.failure);
    checkData(made, "the source could not generate it");
    return std::move(page.clusters);
  }

 private:
  MyrPageSource host_;
};

format::ExactCluster copyCluster(const MyrClusterDesc& from, std::size_t material_count) {
  checkArgument(from.vertex_count <= layout::kMaxClusterVertices && from.triangle_count >= 1 &&
                    from.triangle_count <= layout::kMaxClusterTriangles,
                "a cluster cannot have {} vertices and {} triangles", from.vertex_count, from.triangle_count);
  checkArgument(from.material < material_count, "material {} does not exist", from.material);
  checkArgument(from.positions != nullptr && from.normals != nullptr && from.indices != nullptr,
                "a cluster needs positions, normals and indices");

  format::ExactCluster result;
  if (from.refined != nullptr) result.refined = std::bit_cast<format::GroupKey>(*from.refined);
  for (std::size_t i = 0; i < from.vertex_count; ++i) {
    const glm::vec3 normal = glm::normalize(glm::make_vec3(&from.normals[3 * i]));
    checkArgument(isFinite(normal), "normal {} has no direction", i);
    result.positions.push_back(glm::make_vec3(&from.positions[3 * i]));
    result.cluster.vertices.push_back(
        {.color = from.colors == nullptr ? glm::u8vec4(255) : glm::make_vec4(&from.colors[4 * i]),
         .normal = format::quantizeNormal(normal),
         .material = static_cast<std::uint16_t>(from.material)});
  }
  for (std::size_t i = 0; i < from.triangle_count; ++i) {
    const glm::u8vec3 t = result.cluster.triangles.emplace_back(glm::make_vec3(&from.indices[3 * i]));
    checkArgument(std::max({t.x, t.y, t.z}) < from.vertex_count && t.x != t.y && t.y != t.z && t.z != t.x,
                  "triangle {} does not name three different vertices", i);
  }
  return result;
}

}  // namespace

MyrResult myrWriteCluster(MyrPageWriter* page, const MyrClusterDesc* cluster, MyrError* error) {
  return guard(error, [&] {
    MyrPageWriter& writer = required(page, "page");
    try {
      writer.clusters.push_back(copyCluster(readStruct(cluster, "cluster"), writer.material_count));
    } catch (const std::exception& failure) {
      writer.failure = failure.what();
      throw;
    }
  });
}

MyrResult myrLoadPageSource(MyrRenderer* renderer, const MyrPageSource* source, MyrAssetId* id, MyrError* error) {
  return guard(error, [&] {
    const MyrPageSource host = readStruct(source, "source");
    const auto made = std::make_shared<HostSource>(host);
    required(id, "id") = {};
    checkArgument(host.outline != nullptr && host.generate != nullptr, "a page source needs outline and generate");
    made->name = host.name == nullptr ? "page source" : host.name;
    made->root = std::bit_cast<format::GroupKey>(host.root);
    made->max_groups = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(
        orDefault<std::uint64_t>(host.max_groups, unwrap(renderer).stats().geometry_bytes / kBudgetPerGroup),
        kLeastGroups, kMostGroups));
    made->materials = copyMaterials(host.materials, host.material_count);
    id->value = unwrap(renderer).load<format::PageSource>(made);
  });
}
