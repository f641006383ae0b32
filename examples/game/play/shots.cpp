#include "game/play/shots.h"

namespace game {

void Shots::fire(const Mesh& mesh, const glm::vec3& from, const glm::vec3& way, const Gun& gun, uint32_t layers,
                 const glm::vec3& color) {
  const MyrInstanceId instance = content_->place(mesh, pointing(from, way), {.layers = kSparkLayer});
  bolts_.push_back({next_number_++, instance, from, way, gun, layers, color});
}

float Shots::findRange(uint32_t pilot, const glm::vec3& from, const glm::vec3& way) {
  // Leaves are left out: a range that jumped from one to the next would shake the gun.
  addRay(pilot, from, from + (kRange * way), kLandLayer | kBuildingLayer | kRaiderLayer);
  return ranges_.at(pilot);
}

void Shots::addRay(uint64_t asker, const glm::vec3& from, const glm::vec3& to, uint32_t layers) {
  MyrRay ray{.struct_size = sizeof ray, .layers = layers};
  store(from, ray.origin);
  store(to, ray.target);
  rays_.push_back(ray);
  askers_.push_back(asker);
}

std::vector<Impact> Shots::step(float seconds) {
  std::vector<Impact> impacts = takeHits();
  std::erase_if(bolts_, [&](const Bolt& bolt) {
    if (bolt.range_left <= 0.0F) call(myrRemoveInstance, content_->renderer, bolt.instance);
    return bolt.range_left <= 0.0F;
  });

  for (Bolt& bolt : bolts_) {
    const glm::vec3 next = bolt.position + (bolt.gun.speed * seconds * bolt.way);
    addRay(bolt.number, bolt.position, next, bolt.layers);
    bolt.position = next;
    bolt.range_left -= bolt.gun.speed * seconds;
    content_->move(bolt.instance, pointing(next, bolt.way));
  }

  if (!rays_.empty()) {
    const MyrQueryDesc desc{
        .struct_size = sizeof desc, .ray_count = countOf(rays_), .rays = rays_.data(), .max_error = 0.1F};
    queries_.push_back({get<MyrQueryId>(myrCastRays, content_->renderer, &desc), std::exchange(askers_, {})});
    rays_.clear();
  }
  return impacts;
}

std::vector<Impact> Shots::takeHits() {
  std::vector<Impact> impacts;
  for (; !queries_.empty(); queries_.pop_front()) {
    const auto& [id, askers] = queries_.front();
    std::vector<MyrHit> hits(askers.size(), {.struct_size = sizeof(MyrHit)});
    if (!get<bool>(myrTakeHits, content_->renderer, id, hits.data())) break;

    for (std::size_t ray = 0; ray < hits.size(); ++ray) {
      const MyrHit& hit = hits[ray];
      if (askers[ray] < kMostPilots) ranges_.at(askers[ray]) = hit.hit ? static_cast<float>(hit.distance) : kRange;
      // A bolt flies on until its hit is known, so later rays of one that has hit may still come in.
      const auto bolt = std::ranges::find(bolts_, askers[ray], &Bolt::number);
      if (!hit.hit || bolt == bolts_.end() || bolt->range_left <= 0.0F) continue;
      bolt->range_left = 0.0F;
      impacts.push_back({glm::make_vec3(hit.position), bolt->way, hit.user_data, bolt->gun});
    }
  }
  return impacts;
}

void Shots::addGlows(std::vector<Glow>& glows) const {
  for (const Bolt& bolt : bolts_) glows.push_back({bolt.position, 0.8F, 0.4F * bolt.color});
}

}  // namespace game
