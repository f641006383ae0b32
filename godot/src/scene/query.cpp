#include "scene/query.h"

namespace myr::godot {
namespace {

MyrQueryId castRays(MyrRenderer* renderer, const Observer& observer, const Variant& desc) {
  const Variant from = desc["from"];
  const Variant to = desc["to"];
  const std::span<const glm::vec3> origins = from.items<glm::vec3>();
  const std::span<const glm::vec3> targets = to.items<glm::vec3>();
  if (origins.size() != targets.size()) throw std::invalid_argument("each ray needs both of its ends");

  std::vector<MyrRay> rays(origins.size(), {.struct_size = sizeof(MyrRay),
                                            .ignore = desc["ignore"].as<std::uint32_t>(),
                                            .world = desc["world"].as<std::uint32_t>(),
                                            .layers = observer.widen(desc["layers"].as<std::uint32_t>())});
  for (std::size_t i = 0; i < rays.size(); ++i) {
    fill(rays[i].origin, origins[i]);
    fill(rays[i].target, targets[i]);
  }
  const MyrQueryDesc query{.struct_size = sizeof query,
                           .ray_count = static_cast<std::uint32_t>(rays.size()),
                           .rays = rays.data(),
                           .precise = desc["precise"].as<bool>()};
  return get<MyrQueryId>(myrCastRays, renderer, &query);
}

}  // namespace

Query::Query(Scene& scene, const Variant& desc)
    : scene_(scene),
      observer_(scene.observers.addRays(desc["layers"].as<std::uint32_t>())),
      ray_count_(desc["from"].items<glm::vec3>().size()),
      query_(scene.renderer.handle(), castRays(scene.renderer.handle(), *observer_, desc)) {}

Variant Query::takeHits() {
  std::vector<MyrHit> hits(ray_count_, {.struct_size = sizeof(MyrHit)});
  if (!get<bool>(myrTakeHits, query_.renderer(), query_.id(), hits.data())) return {};
  return Variant::array(hits, [&](const MyrHit& hit) {
    Variant described = hit.hit ? scene_.describeInstance(hit.instance, hit.joint) : Variant();
    if (described.isNil()) return described;
    described.set("position", glm::vec3(glm::make_vec3(hit.position)));
    described.set("normal", glm::make_vec3(hit.normal));
    described.set("material", hit.material);
    return described;
  });
}

}  // namespace myr::godot
