#include "scene/paint.h"

#include <cstring>

namespace myr::scene {

template <typename Record>
void Paint::write(std::uint32_t place, const Record& record) {
  layout::PaintChange change{.record = place};
  static_assert(sizeof record == layout::kPaintRecordBytes);
  static_assert(sizeof change.words == layout::kPaintRecordBytes);
  std::memcpy(static_cast<void*>(change.words), &record, sizeof record);
  places_[place].record(log_->changes.paint, log_->batch, change);
}

Paint::Run Paint::allocate(std::size_t count) {
  Run run = records_.allocate(count);
  places_.resize(extent());
  makeRoom(log_->changes.paint, count + 1);
  return run;
}

void Paint::fill(Livery& livery, LiveryContents contents) {
  livery.body = allocate(contents.zones.size() + contents.decals.size());
  livery.textures = std::move(contents.textures);
  std::uint32_t place = firstOf(livery.body);
  write(firstOf(livery.head), layout::Livery{.first_zone = place,
                                             .zone_count = static_cast<std::uint32_t>(contents.zones.size()),
                                             .decal_count = static_cast<std::uint32_t>(contents.decals.size()),
                                             .mask = contents.mask,
                                             .mask_uv_set = contents.mask_uv_set});
  for (const layout::Zone& zone : contents.zones) write(place++, zone);
  for (const layout::Decal& decal : contents.decals) write(place++, decal);
}

std::uint64_t Paint::addLivery(LiveryContents contents) {
  auto livery = std::make_shared<Livery>(allocate(1));
  fill(*livery, std::move(contents));
  return liveries_.insert(std::move(livery));
}

void Paint::updateLivery(std::uint64_t id, LiveryContents contents) { fill(*liveries_.at(id), std::move(contents)); }

void Paint::wear(std::uint32_t instance, std::uint64_t livery, const glm::dmat4& paint_from_grid) {
  Coat coat{.record = allocate(1), .livery = liveries_.at(livery), .paint_from_grid = paint_from_grid};
  const glm::mat4 rows = glm::transpose(paint_from_grid);
  write(firstOf(coat.record),
        layout::Coat{.row_x = rows[0], .row_y = rows[1], .row_z = rows[2], .livery = firstOf(coat.livery->head)});
  coats_.insert_or_assign(instance, std::move(coat));
}

std::uint32_t Paint::coatOf(std::uint32_t instance) const {
  const auto found = coats_.find(instance);
  return found == coats_.end() ? layout::kNoCoat : firstOf(found->second.record);
}

const glm::dmat4* Paint::paintFromGrid(std::uint32_t instance) const {
  const auto found = coats_.find(instance);
  return found == coats_.end() ? nullptr : &found->second.paint_from_grid;
}

}  // namespace myr::scene
