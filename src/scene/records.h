#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "layout/records.h"
#include "scene/change_list.h"
#include "scene/record_runs.h"

namespace myr::scene {

/// The GPU's buffer of records, as the CPU shares it out and writes to it. It keeps no copy of them.
class Records {
 public:
  using Run = RecordRuns::Run;

  /// Changes go to `log`, which must outlive this.
  explicit Records(ChangeLog& log) : log_(&log) {}

  static std::uint32_t firstOf(const Run& run) { return RecordRuns::firstOf(run); }

  /// Also makes room to write them, and one more.
  Run allocate(std::size_t count) {
    Run run = runs_.allocate(count);
    places_.resize(extent());
    makeRoom(log_->changes.records, count + 1);
    return run;
  }

  template <typename Record>
  void write(std::uint32_t place, const Record& record) {
    layout::RecordChange change{.record = place};
    static_assert(sizeof record == layout::kRecordBytes);
    std::memcpy(static_cast<void*>(change.words), &record, sizeof record);
    places_[place].record(log_->changes.records, log_->batch, change);
  }

  void endBatch() { runs_.endBatch(); }
  [[nodiscard]] std::uint32_t extent() const { return runs_.extent(); }

 private:
  ChangeLog* log_;
  RecordRuns runs_{(1U << layout::kRecordBits) - 1, "zones, decals, species, and painted or broken instances"};
  std::vector<ChangePlace> places_;  ///< By record.
};

}  // namespace myr::scene
