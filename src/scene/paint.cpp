#include "scene/paint.h"

namespace myr::scene {

void Paint::fill(Livery& livery, LiveryContents contents) {
  livery.body = records_->allocate(contents.zones.size() + contents.decals.size());
  livery.textures = std::move(contents.textures);
  std::uint32_t place = firstOf(livery.body);
  records_->write(firstOf(livery.head),
                  layout::Livery{.first_zone = place,
                                 .zone_count = static_cast<std::uint32_t>(contents.zones.size()),
                                 .decal_count = static_cast<std::uint32_t>(contents.decals.size()),
                                 .mask = contents.mask,
                                 .mask_uv_set = contents.mask_uv_set});
  for (const layout::Zone& zone : contents.zones) records_->write(place++, zone);
  for (const layout::Decal& decal : contents.decals) records_->write(place++, decal);
}

std::uint64_t Paint::addLivery(LiveryContents contents) {
  auto livery = std::make_shared<Livery>(records_->allocate(1));
  fill(*livery, std::move(contents));
  return liveries_.insert(std::move(livery));
}

void Paint::updateLivery(std::uint64_t id, LiveryContents contents) { fill(*liveries_.at(id), std::move(contents)); }

void Paint::wear(std::uint32_t instance, std::uint64_t livery, const glm::dmat4& paint_from_grid) {
  wear(instance, liveries_.at(livery), paint_from_grid);
}

void Paint::copy(std::uint32_t from, std::uint32_t to) {
  if (const auto found = jobs_.find(from); found != jobs_.end())
    wear(to, found->second.livery, found->second.paint_from_grid);
}

void Paint::wear(std::uint32_t instance, std::shared_ptr<const Livery> livery, const glm::dmat4& paint_from_grid) {
  PaintJob job{.record = records_->allocate(1), .livery = std::move(livery), .paint_from_grid = paint_from_grid};
  const glm::mat4 rows = glm::transpose(paint_from_grid);
  records_->write(
      firstOf(job.record),
      layout::PaintJob{.row_x = rows[0], .row_y = rows[1], .row_z = rows[2], .livery = firstOf(job.livery->head)});
  jobs_.insert_or_assign(instance, std::move(job));
}

std::uint32_t Paint::paintJobOf(std::uint32_t instance) const {
  const auto found = jobs_.find(instance);
  return found == jobs_.end() ? layout::kNoRecord : firstOf(found->second.record);
}

const glm::dmat4* Paint::paintFromGrid(std::uint32_t instance) const {
  const auto found = jobs_.find(instance);
  return found == jobs_.end() ? nullptr : &found->second.paint_from_grid;
}

}  // namespace myr::scene
