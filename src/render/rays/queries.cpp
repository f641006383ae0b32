#include "render/rays/queries.h"

#include <algorithm>

namespace myr::render {
namespace {

bool isPrecise(const layout::QueryRay& ray) { return ray.max_error == 0.0F; }

}  // namespace

std::uint64_t Queries::add(std::span<const layout::QueryRay> rays, std::uint32_t latest_serial) {
  Query query{.open = rays.size(), .latest_serial = latest_serial};
  query.answers.reserve(rays.size());
  for (const layout::QueryRay& ray : rays) query.answers.push_back({.ray = ray});
  const std::scoped_lock lock(mutex_);
  query.steady_frame = latest_frame_ + 1;
  if (casting_.size() == casting_.capacity()) casting_.reserve((2 * casting_.size()) + 1);
  casting_.push_back(queries_.insert(std::move(query)));
  return casting_.back();
}

void Queries::cancel(std::uint64_t id) {
  const std::scoped_lock lock(mutex_);
  if (isPrecise(queries_.at(id).answers.front().ray)) unsettleFrom(id);
  queries_.erase(id);
}

void Queries::unsettleFrom(std::uint64_t id) {
  for (auto later = std::ranges::find(casting_, id); later != casting_.end(); ++later) {
    if (queries_.contains(*later)) queries_.at(*later).steady_frame = latest_frame_ + 1;
  }
}

std::optional<std::vector<RayAnswer>> Queries::take(std::uint64_t id) {
  const std::scoped_lock lock(mutex_);
  if (queries_.at(id).open > 0) return std::nullopt;
  std::vector<RayAnswer> answers = std::move(queries_.at(id).answers);
  queries_.erase(id);
  return answers;
}

bool Queries::beginFrame(std::uint64_t frame) {
  const std::scoped_lock lock(mutex_);
  latest_frame_ = frame;
  return !casting_.empty();
}

RayBatch Queries::gather(std::uint32_t oldest_loading, std::pmr::memory_resource* memory) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(casting_, [&](std::uint64_t id) { return !queries_.contains(id) || queries_.at(id).open == 0; });
  std::size_t count = 0;
  for (const std::uint64_t id : casting_) count += queries_.at(id).open;

  RayBatch batch(memory);
  batch.rays.reserve(count);
  batch.owners.reserve(count);
  for (const std::uint64_t id : casting_) {
    Query& query = queries_.at(id);
    const std::vector<RayAnswer>& answers = query.answers;
    if (isPrecise(answers.front().ray) && oldest_loading <= query.latest_serial) {
      query.steady_frame = latest_frame_ + 1;
      continue;
    }
    for (std::uint32_t i = 0; i < answers.size(); ++i) {
      if (answers[i].is_final) continue;
      batch.rays.push_back(answers[i].ray);
      batch.owners.push_back({id, i});
    }
  }
  batch.hits.resize(batch.rays.size());
  batch.query_count = casting_.size();
  batch.has_precise = std::ranges::any_of(batch.rays, isPrecise);
  return batch;
}

void Queries::confirm(const RayBatch& batch) {
  const std::scoped_lock lock(mutex_);
  const auto done = std::ranges::remove_if(std::span(casting_).first(batch.query_count), [&](std::uint64_t id) {
    return !queries_.contains(id) || !isPrecise(queries_.at(id).answers.front().ray);
  });
  const auto end = casting_.begin() + static_cast<std::ptrdiff_t>(batch.query_count);
  casting_.erase(end - std::ssize(done), end);
}

void Queries::answer(const RayBatch& cast, std::uint32_t changes, scene::Scene& scene) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < cast.owners.size(); ++i) {
    if (!queries_.contains(cast.owners[i].query)) continue;
    Query& query = queries_.at(cast.owners[i].query);
    RayAnswer& known = query.answers[cast.owners[i].ray];
    if (known.is_final) continue;
    known.hit = cast.hits[i];
    known.instance = known.hit.instance == 0 ? 0 : scene.identify(known.hit.instance - 1, changes);
    known.user_data = scene.userDataOf(known.instance);
    known.joint = known.instance == 0 ? kNone : scene.jointOf(known.instance, known.hit.bone);
    known.is_final = known.hit.coarse == 0 || !isPrecise(known.ray);
    query.open -= known.is_final ? 1 : 0;
    if (known.is_final && isPrecise(known.ray) && query.steady_frame <= latest_frame_)
      unsettleFrom(cast.owners[i].query);
  }
}

void Queries::giveUp(std::uint64_t starved_frame) {
  const std::scoped_lock lock(mutex_);
  for (const std::uint64_t id : casting_) {
    if (!queries_.contains(id) || !isPrecise(queries_.at(id).answers.front().ray)) continue;
    if (starved_frame < queries_.at(id).steady_frame) continue;
    for (RayAnswer& known : queries_.at(id).answers) known.is_final = true;
    queries_.at(id).open = 0;
  }
}

}  // namespace myr::render
