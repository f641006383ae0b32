#include "scene/values.h"

#include "core/error.h"
#include "core/math.h"

namespace myr::scene {

void checkValues(const layout::Values& values) {
  checkArgument(isFinite(values.first) && isFinite(values.second), "an instance's values must be finite");
}

void Values::set(std::uint32_t instance, const layout::Values& values, bool is_new) {
  checkValues(values);
  if (instance >= entries_.size()) entries_.resize(instance + std::size_t{1});
  Entry& entry = entries_[instance];
  entry.change.record(log_->changes.values, log_->batch,
                      {.values = values, .is_new = is_new ? 1U : 0U, .instance = instance});
  entry.values = values;
}

void Values::copy(std::uint32_t from, std::uint32_t to_new) {
  if (wasSet(from)) set(to_new, layout::Values(entries_[from].values), true);
}

void Values::clear(std::uint32_t instance) {
  if (wasSet(instance)) set(instance, {}, true);
}

}  // namespace myr::scene
