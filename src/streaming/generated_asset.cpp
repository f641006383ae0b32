#include "streaming/generated_asset.h"

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "format/page_encoder.h"

namespace myr::streaming {
namespace {

constexpr std::uint32_t kMaxDepth = 256;
/// Steps in the radius of a leaf's sphere.
constexpr double kRadiusSteps = 65536.0;
/// How much smaller than its parents a group is kept, so that rounding cannot make the LOD test disagree.
constexpr double kNesting = 1.0 - 1.0e-3;

std::string describe(const format::GroupKey& key) {
  return formatted("group {} {} {} {}", key[0], key[1], key[2], key[3]);
}

format::GroupOutline outlineOf(const format::PageSource& source, const format::GroupKey& key) {
  return within(describe(key), [&] {
    format::GroupOutline outline = source.outline(key);
    outline.validate();
    checkData(outline.parents.empty() == (key == source.root),
              "the root has no parents, and every other group has some");
    checkData(key != source.root || outline.max_clusters == 1, "the root has one cluster");
    return outline;
  });
}

}  // namespace

GeneratedAsset::GeneratedAsset(std::shared_ptr<const format::PageSource> source,
                               std::vector<layout::Material> material_slots)
    : PagedAsset(std::move(material_slots)), source_(std::move(source)), row_sizes_{source_->max_groups} {
  while (row_sizes_.back() > layout::kMaxChildren) {
    row_sizes_.push_back(divideRoundingUp(row_sizes_.back(), layout::kMaxChildren));
  }
  leaves_.push_back({.key = source_->root,
                     .outline = within(source_->name, [&] { return outlineOf(*source_, source_->root); }),
                     .holds = 1});
  leaves_.front().outline.error = std::numeric_limits<double>::infinity();
  leaf_by_key_[source_->root] = 0;
}

std::uint32_t GeneratedAsset::nodeCount() const { return std::accumulate(row_sizes_.begin(), row_sizes_.end(), 1U); }

std::uint64_t GeneratedAsset::slotCount() const {
  return materials().size() + nodeCount() + leafCount() + slotsFor(leafCount() * sizeof(float)) +
         slotsFor(leaves_.front().outline.pageBytes());
}

std::vector<layout::Mesh> GeneratedAsset::moveIn(std::uint32_t serial, std::uint32_t first_slot, Residency& residency,
                                                 Upload& upload) {
  residency_ = &residency;
  mesh_key_ = meshKey(serial, 0);
  root_slot_ = first_slot + static_cast<std::uint32_t>(materials().size());
  const std::uint32_t priorities = frameSlot(leafCount());
  const std::uint32_t root_page = priorities + slotsFor(leafCount() * sizeof(float));
  upload.write(first_slot, materials());
  upload.write<layout::Node>(root_slot_, std::vector<layout::Node>(root_page - root_slot_));
  residency.addMesh(mesh_key_, leafCount(), root_page);
  residency.defineGroup({mesh_key_, 0}, {.slot_count = slotsFor(leaves_.front().outline.pageBytes())});
  return {{.serial = serial,
           .root = root_slot_,
           .first_material = first_slot,
           .first_priority = priorities * layout::kSlotWords,
           .group_count = leafCount(),
           .tail_groups = 1,
           .first_frame = frameSlot(0),
           .levels = leaves_.front().outline.level + 1}};
}

// Pages that are being read will need leaves for their children, so a quarter is kept free for them.
void GeneratedAsset::makeRoom() {
  const bool full = leaf_by_key_.size() > leafCount() - (leafCount() / 4);
  residency_->setFull(mesh_key_, full, full ? leafCount() / 16 : 0);
}

PageFetch GeneratedAsset::fetch(GroupId id) {
  Leaf& leaf = leaves_[id.group];
  ++leaf.holds;
  const auto start = [source = source_, key = leaf.key, outline = leaf.outline](const PageFetch::Deliver& deliver) {
    const std::vector<format::ExactCluster> clusters = source->generate(key);
    const auto count = static_cast<std::uint32_t>(clusters.size());
    LoadedPage page{.words = format::encodeExactPage(clusters, outline, source->materials),
                    .cluster_count = count,
                    .first_cluster = count};
    for (const format::ExactCluster& cluster : clusters) page.refined.push_back(cluster.refined);
    deliver([page = std::move(page)]() mutable { return std::move(page); });
  };
  return {.name = formatted("{}: {}", name(), describe(leaf.key)), .start = start};
}

void GeneratedAsset::link(GroupId id, LoadedPage& page, std::uint32_t link) {
  // If this fails, the drop that follows lets go of the children held so far.
  for (std::size_t i = 0; i < page.refined.size(); ++i) {
    const std::optional<format::GroupKey>& key = page.refined[i];
    if (!key) continue;
    const std::uint32_t child = hold(*key, 0);
    leaves_[id.group].children.push_back(child);
    checkData(std::ranges::count(leaves_[child].parents, id.group) > 0, "{} does not name it as a parent",
              describe(*key));
    format::refinedGroupOf(page.words, page.first_cluster + i) = child;
  }
  leaves_[id.group].link = link;
  changed_.insert(id.group);
}

void GeneratedAsset::drop(GroupId id) {
  for (const std::uint32_t child : std::exchange(leaves_[id.group].children, {})) release(child);
  leaves_[id.group].link = layout::kNoLink;
  changed_.insert(id.group);
  release(id.group);
}

// NOLINTNEXTLINE(misc-no-recursion): limited by kMaxDepth
std::uint32_t GeneratedAsset::hold(const format::GroupKey& key, std::uint32_t steps_up) {
  if (const auto known = leaf_by_key_.find(key); known != leaf_by_key_.end()) {
    ++leaves_[known->second].holds;
    return known->second;
  }

  Leaf leaf{.key = key, .outline = outlineOf(*source_, key), .holds = 1};
  try {
    checkData(steps_up < kMaxDepth, "the parents of {} never reach the root", describe(key));
    for (const format::GroupKey& parent : leaf.outline.parents) leaf.parents.push_back(hold(parent, steps_up + 1));
    nestInParents(leaf);
    if (leaf_by_key_.size() == leafCount()) {
      fail(ErrorCode::kOutOfMemory, "too many groups are in use: raise max_groups");
    }
  } catch (...) {
    for (const std::uint32_t parent : leaf.parents) release(parent);
    throw;
  }

  if (free_.empty()) {
    free_.insert(static_cast<std::uint32_t>(leaves_.size()));
    leaves_.emplace_back();
  }
  const std::uint32_t index = free_.extract(free_.begin()).value();
  const Leaf& lent = leaves_[index] = std::move(leaf);
  leaf_by_key_[key] = index;
  changed_.insert(index);
  residency_->defineGroup({mesh_key_, index}, {lent.parents, slotsFor(lent.outline.pageBytes()), lent.depth});
  return index;
}

// NOLINTNEXTLINE(misc-no-recursion): limited by kMaxDepth
void GeneratedAsset::release(std::uint32_t index) {
  if (--leaves_[index].holds > 0) return;
  residency_->forgetGroup({mesh_key_, index});
  const Leaf leaf = std::exchange(leaves_[index], {});
  leaf_by_key_.erase(leaf.key);
  free_.insert(index);
  changed_.insert(index);
  for (const std::uint32_t parent : leaf.parents) release(parent);
}

void GeneratedAsset::nestInParents(Leaf& leaf) const {
  format::GroupOutline& own = leaf.outline;
  for (const std::uint32_t index : leaf.parents) {
    const Leaf& parent = leaves_[index];
    own.radius =
        std::min(own.radius, (kNesting * parent.outline.radius) - glm::distance(own.center, parent.outline.center));
    own.error = std::min(own.error, kNesting * parent.outline.error);
    leaf.depth = std::max(leaf.depth, parent.depth + 1);
  }
  checkData(own.radius > 0.0, "the centre of {} is outside a parent's sphere", describe(leaf.key));
  checkData(leaf.depth < kMaxDepth, "{} is more than {} steps from the root", describe(leaf.key), kMaxDepth);
}

void GeneratedAsset::writeChanges(Upload& upload) {
  if (changed_.empty()) return;
  for (const std::uint32_t index : std::exchange(changed_, {})) {
    const Leaf& leaf = leaves_[index];
    const double step = leaf.holds > 0 ? leaf.outline.radius / kRadiusSteps : 1.0;
    const layout::Frame frame = format::makeFrame(leaf.outline.center, step);
    const layout::Node node{
        .error = static_cast<float>(std::min<double>(leaf.outline.error / step, layout::kInfiniteError)),
        .half_size = glm::dvec3(leaf.outline.reach / step),
        .link = leaf.link,
        .sphere = {0.0, 0.0, 0.0, kRadiusSteps}};
    upload.write(layout::groupSlot(root_slot_, index), std::span(&node, 1));
    upload.write(frameSlot(index), std::span(&frame, 1));
  }
  writeInnerNodes(upload);
}

// Leaves are lent in no order, so every inner node has the bounds of the whole mesh. Only its error spares the
// traversal.
void GeneratedAsset::writeInnerNodes(Upload& upload) const {
  const format::GroupOutline& whole = leaves_.front().outline;
  std::vector<double> errors(leafCount());
  for (std::size_t i = 1; i < leaves_.size(); ++i) errors[i] = leaves_[i].outline.error;

  std::uint32_t first_child = root_slot_ + 1;
  for (const std::uint32_t row_size : row_sizes_) {
    std::vector<layout::Node> row;
    for (std::uint32_t first = 0; first < row_size; first += layout::kMaxChildren) {
      const std::uint32_t count = std::min(layout::kMaxChildren, row_size - first);
      const double error = errors[row.size()] = std::ranges::max(std::span(errors).subspan(first, count)) / kNesting;
      row.push_back({.center = whole.center,
                     .error = static_cast<float>(std::min<double>(error, layout::kInfiniteError)),
                     .half_size = glm::dvec3(whole.reach),
                     .link = layout::makeLink(first_child + first, count, false),
                     .sphere = glm::dvec4(whole.center, whole.radius + (1.0e-6 * glm::length(whole.center)))});
    }
    first_child += row_size;
    upload.write<layout::Node>(row.size() == 1 ? root_slot_ : first_child, row);
  }
}

}  // namespace myr::streaming
