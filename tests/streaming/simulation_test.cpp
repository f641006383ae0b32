// The pool, driven by random cameras, budgets, delays and faults, with a copy of its memory in place of a GPU.
#include <algorithm>
#include <cstring>

#include "render/camera.h"
#include "scene/materials.h"
#include "streaming/file_asset.h"
#include "streaming/pool.h"
#include "support/cuts.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;
using namespace myr::streaming;

constexpr std::uint32_t kAssets = 3;
constexpr std::uint32_t kFirstSlot = 1 + kAssets;

/// Loads one closed mesh up to three times, as the assets in mesh slots 1 to 3.
class Simulation {
 public:
  Simulation(const Built& built, const DecodedMesh& mesh, std::uint64_t seed, std::uint32_t slots)
      : random(seed),
        asset_(std::make_shared<format::Asset>(built.path)),
        mesh_(&mesh),
        memory_(std::size_t{kFirstSlot + slots} * layout::kSlotBytes),
        pool_({.first_slot = kFirstSlot, .slot_count = slots, .upload_bytes = 20'000},
              [this](const std::string& line) { reports.push_back(line); }) {}

  void toggleAsset(std::uint32_t which) {
    if (serials_[which] != 0) {
      pool_.unload(std::exchange(serials_[which], 0));
      return;
    }
    serials_[which] = ++latest_serial_;
    pool_.load({.asset = std::make_shared<FileAsset>(asset_, scene::packMaterials(asset_->scene().materials)),
                .serial = latest_serial_,
                .first_mesh = 1 + which});
  }

  void moveCamera() {
    camera_.position = glm::normalize(randomPoint(random)) * double{std::exp2(random.between(0.3F, 4.0F))};
    moved_ = true;
  }

  /// Each read finishes with a chance of one in three, and then fails with a chance of `faults`.
  void frame(float faults) {
    for (PageRead& read : pool_.startReads()) reads_.push_back(std::move(read));
    for (PageRead& read : std::exchange(reads_, {})) {
      if (random.below(3) != 0) {
        reads_.push_back(std::move(read));
        continue;
      }
      if (random.between(0.0F, 1.0F) >= faults) {
        read.fetch.start([&](const PageFetch::Finish& finish) { read.page = finish(); });
      }
      pool_.finishRead(std::move(read));
    }
    apply(pool_.makeUpload());

    // Requests come back late, and may name assets that are gone.
    std::vector<layout::Request> requests;
    for (std::uint32_t which = 0; which < kAssets; ++which) draw(which, requests);
    pool_.observeFrame(std::exchange(late_requests_, requests),
                       std::exchange(late_moved_, std::exchange(moved_, false)));
  }

  [[nodiscard]] const Pool& pool() const { return pool_; }

  Random random;
  std::vector<std::string> reports;
  std::size_t stand_ins = 0;  ///< Groups that the latest frame wanted and lacked.
  std::size_t cuts_checked = 0;

 private:
  template <typename T>
  [[nodiscard]] T at(std::uint32_t slot) const {
    T value{};
    std::memcpy(&value, &memory_.at(std::size_t{slot} * layout::kSlotBytes), sizeof value);
    return value;
  }

  void apply(Upload upload) {
    std::ranges::sort(upload.writes, {}, &layout::PoolWrite::target);
    std::size_t end = 0;
    for (const layout::PoolWrite& write : upload.writes) {
      ASSERT_GE(write.target, std::exchange(end, write.target + write.count)) << "writes overlap";
      ASSERT_LE(4 * end, memory_.size());
      std::memcpy(&memory_[std::size_t{4} * write.target], &upload.words[write.source], std::size_t{4} * write.count);
    }
  }

  /// Whether a group's leaf has a link; if so, that must lead to its page, whole.
  [[nodiscard]] bool isResident(const layout::Mesh& entry, std::uint32_t group) {
    const std::uint32_t link = at<layout::Node>(layout::groupSlot(entry.root, group)).link;
    if (link == layout::kNoLink) return false;
    if (!pages_.contains(group)) pages_[group] = asset_->readPage(0, group).takeWords();
    const std::span<const std::uint32_t> page = pages_[group];
    EXPECT_EQ(std::memcmp(&memory_[std::size_t{layout::linkFirst(link)} * layout::kSlotBytes], page.data(),
                          page.size_bytes()),
              0);
    return true;
  }

  /// Against the least error at which each group has a cluster in the cut, found from its page.
  void checkMinErrors(const layout::Mesh& entry) {
    const format::Hierarchy& tree = mesh_->hierarchy;
    std::vector<float> min_errors(tree.nodes.size());
    std::memcpy(min_errors.data(), &memory_.at(std::size_t{4} * entry.first_min_error),
                std::span(min_errors).size_bytes());
    std::vector least(tree.groupCount(), layout::kInfiniteError);
    for (const auto& [group, record, triangles] : mesh_->clusters) {
      const bool has_finer = record.refined != layout::kNoGroup && isResident(entry, record.refined);
      least[group] = std::min(least[group], has_finer ? tree.leaf(record.refined).error : 0.0F);
    }
    EXPECT_TRUE(std::ranges::equal(least, std::span(min_errors).subspan(1, least.size())));
    for (std::size_t node = 1 + least.size(); node < min_errors.size(); ++node) {
      const std::uint32_t link = tree.nodes[node].link;
      EXPECT_EQ(min_errors[node],
                std::ranges::min(std::span(min_errors).subspan(layout::linkFirst(link), layout::linkCount(link))));
    }
  }

  void draw(std::uint32_t which, std::vector<layout::Request>& requests) {
    const auto entry = at<layout::Mesh>(1 + which);
    if (which == 0) stand_ins = 0;
    if (entry.serial == 0 || !isResident(entry, 0)) return;
    const layout::Instance instance = mesh_->instanceAt(glm::dmat3(1.0 / (1.0 + which)));
    std::vector<bool> refined{true};
    for (std::uint32_t group = 1; group < entry.group_count; ++group) {
      const layout::Node& leaf = mesh_->hierarchy.leaf(group);
      const float error = layout::projectError(instance, camera_.eye({640, 480}), leaf.sphere, leaf.error);
      const bool resident = isResident(entry, group);
      refined.push_back(resident && error > 1.0F);
      stand_ins += !resident && error > 1.0F ? 1 : 0;
      if (error > 1.0F || (moved_ && error > 0.3F)) {
        requests.push_back({layout::groupSlot(entry.root, group), error > 1.0F ? error : -error});
      }
    }
    if (std::exchange(last_refined_[which], refined) == refined) return;
    ASSERT_TRUE(isClosedAround(*mesh_, mesh_->cut([&](std::uint32_t group) { return refined[group]; }), {}));
    checkMinErrors(entry);
    ++cuts_checked;
  }

  std::shared_ptr<const format::Asset> asset_;
  const DecodedMesh* mesh_;
  std::map<std::uint32_t, std::vector<std::uint32_t>> pages_;
  Bytes memory_;
  Pool pool_;
  std::vector<PageRead> reads_;
  std::array<std::uint32_t, kAssets> serials_{};
  std::array<std::vector<bool>, kAssets> last_refined_;
  std::uint32_t latest_serial_ = 0;
  render::Camera camera_{.position = {0.0, 0.0, 1.5}, .vertical_fov = 1.0, .near_plane = 0.01};
  bool moved_ = true;
  bool late_moved_ = false;
  std::vector<layout::Request> late_requests_;
};

class Streaming : public testing::Test {
 protected:
  Built built{modelOf(makeBall(36))};
  DecodedMesh mesh{built.inside(), 0};
};

TEST_F(Streaming, AlwaysHoldsAClosedCutAndComesToRest) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const std::uint32_t slots = 500U << (seed % 6);
    Simulation simulation(built, mesh, seed, slots);
    simulation.toggleAsset(0);
    for (int frame = 0; frame < 300 && !HasFailure(); ++frame) {
      if (simulation.random.below(12) == 0) simulation.moveCamera();
      if (simulation.random.below(25) == 0) simulation.toggleAsset(simulation.random.below(kAssets));
      simulation.frame(seed % 2 == 0 ? 0.1F : 0.0F);
    }
    EXPECT_GT(simulation.cuts_checked, 15U);

    for (int frame = 0; frame < 300; ++frame) simulation.frame(0.0F);
    const std::uint64_t loaded = simulation.pool().stats().pages_loaded;
    for (int frame = 0; frame < 50; ++frame) simulation.frame(0.0F);
    EXPECT_EQ(simulation.pool().stats().pages_loaded, loaded) << "a still camera";
    EXPECT_FALSE(simulation.pool().isBusy());
    EXPECT_TRUE(slots < 16'000 || simulation.stand_ins == 0) << "with room for everything, nothing is missing";
  }
}

TEST_F(Streaming, ReportsAFailingPageOnceAndBacksOff) {
  Simulation simulation(built, mesh, 1, 16'000);
  simulation.toggleAsset(0);
  int busy_frames = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    simulation.frame(1.0F);
    busy_frames += simulation.pool().isBusy() ? 1 : 0;
  }
  ASSERT_EQ(simulation.reports.size(), 1U);
  EXPECT_TRUE(mentions(simulation.reports[0], {"built.myr", "page 0"}));
  EXPECT_LT(busy_frames, 50);
  for (int frame = 0; frame < 1200; ++frame) simulation.frame(0.0F);
  EXPECT_GT(simulation.pool().stats().pages_loaded, 10U) << "it was tried again";
}

TEST_F(Streaming, MakesRoomForANewAssetWithoutEmptyingThePool) {
  Simulation simulation(built, mesh, 1, 2000);
  simulation.toggleAsset(0);
  for (int frame = 0; frame < 200; ++frame) simulation.frame(0.0F);
  const PoolStats full = simulation.pool().stats();
  ASSERT_GT(simulation.stand_ins, 0U);
  simulation.toggleAsset(1);
  simulation.toggleAsset(2);
  simulation.frame(0.0F);
  EXPECT_GT(simulation.pool().stats().used_bytes, full.used_bytes * 3 / 4);
  EXPECT_TRUE(simulation.reports.empty());
}

TEST(Residency, EvictsTheLeastUsefulFirst) {
  Residency residency(1, 32);
  const std::array root{0U};
  residency.addMesh(1, 6, 0);
  for (std::uint32_t group = 0; group < 6; ++group) {
    residency.defineGroup({1, group}, group == 0 ? GroupShape{.slot_count = 1} : GroupShape{root, 10, 1});
  }
  const auto evictedFor = [&](const std::vector<Want>& wants) {
    residency.observeFrame(wants, true);
    for (const GroupId id : residency.startReads(1000)) residency.install(id, 1);
    return residency.takeEvictions();
  };
  using Ids = std::vector<GroupId>;
  EXPECT_EQ(evictedFor({{{1, 1}, 9.0F}, {{1, 2}, 2.0F}, {{1, 3}, 5.0F}}), Ids{});
  EXPECT_EQ(evictedFor({{{1, 4}, 1.5F}}), (Ids{{1, 2}}));
  EXPECT_EQ(evictedFor({{{1, 4}, 1.5F}, {{1, 5}, 4.0F, true}}), Ids{})
      << "a prefetch does not displace what matters more";
  EXPECT_EQ(evictedFor({{{1, 4}, 1.5F}, {{1, 5}, 99.0F, true}}), (Ids{{1, 3}})) << "nor ever what a view needs";
}

/// Five groups of ten slots below one root, in a pool with room for three and a little more.
class Prefetching : public testing::Test {
 protected:
  using Ids = std::vector<GroupId>;

  Prefetching() {
    residency.addMesh(1, 7, 0);
    residency.defineGroup({1, 0}, {.slot_count = 1});
    for (std::uint32_t group = 1; group < 6; ++group) residency.defineGroup({1, group}, {root, 10, 1});
    residency.defineGroup({1, 6}, {root, 1, 1});
    frame({});
  }

  static Want ahead(std::uint32_t group, float priority) { return {{1, group}, priority, true}; }

  /// Returns what it reads, which arrives at once.
  Ids frame(const std::vector<Want>& wants, std::uint32_t max_slots = 1000) {
    residency.observeFrame(wants, true);
    Ids reads = residency.startReads(max_slots);
    for (const GroupId id : reads) residency.install(id, 1);
    return reads;
  }

  std::array<std::uint32_t, 1> root{0};
  Residency residency{1, 31};
};

TEST_F(Prefetching, CarriesOnInLaterFramesWithWhatItHadNoTimeFor) {
  EXPECT_EQ(frame({ahead(1, 2.0F), ahead(2, 4.0F), ahead(3, 3.0F)}, 4), (Ids{{1, 2}}));
  EXPECT_EQ(frame({}, 4), (Ids{{1, 3}}));
  EXPECT_EQ(frame({}, 4), (Ids{{1, 1}}));
}

TEST_F(Prefetching, RanksAGroupByItsNearestInstanceForOneRound) {
  frame({ahead(1, 9.0F), ahead(2, 9.0F), ahead(3, 9.0F)});
  // Each later frame sees group 1 in a further instance.
  float priority = 9.0F;
  std::uint32_t frames = 0;
  while (frame({ahead(1, priority *= 0.85F), ahead(2, 9.0F), ahead(3, 9.0F), ahead(4, 7.5F)}).empty())
    ASSERT_LT(++frames, 2 * layout::kPrefetchTurns);
  EXPECT_GE(frames, layout::kPrefetchTurns);
  EXPECT_EQ(residency.takeEvictions(), (Ids{{1, 1}}));
}

TEST_F(Prefetching, GivesWayToNeededGroupsUpToThePoolsLastSlot) {
  frame({ahead(1, 9.0F), ahead(2, 9.0F), ahead(3, 9.0F)});
  const std::vector<Want> needs{{{1, 1}, 5.0F}, {{1, 2}, 4.0F}, {{1, 4}, 3.0F}, {{1, 5}, 2.0F}};
  EXPECT_EQ(frame(needs), (Ids{{1, 4}}));
  EXPECT_EQ(frame(needs), Ids{});
  EXPECT_EQ(residency.takeEvictions(), (Ids{{1, 3}}));
}

TEST_F(Prefetching, LeavesTheGapsOfAFullPoolToWhatMatters) {
  frame({ahead(1, 2.0F), ahead(2, 2.0F), ahead(3, 2.0F)});
  EXPECT_EQ(frame({ahead(6, 1.0F)}), Ids{});
  EXPECT_EQ(frame({ahead(6, 3.0F)}), (Ids{{1, 6}}));
}

}  // namespace
}  // namespace test::this_file
