#include "api/animation_objects.h"

using namespace myr;
using namespace myr::api;

namespace {

constexpr std::uint32_t kMaxThreads = 1024;
constexpr std::uint32_t kMaxDefaultThreads = 8;
/// Poses that take about as long as handing a range to a thread.
constexpr std::uint32_t kMinRange = 4;

void runRange(void* range, std::uint32_t begin, std::uint32_t end) noexcept {
  animation::Mixer mixer;
  (**static_cast<const Batch::Range**>(range))(mixer, begin, end);
}

}  // namespace

void Batch::run(MyrWorkers* workers, std::uint32_t count, const char* name, const Range& range) {
  const Range* pointer = &range;
  void* context = static_cast<void*>(&pointer);
  if (workers == nullptr || count == 0) {
    runRange(context, 0, count);
  } else if (workers->desc.parallel_for != nullptr) {
    workers->desc.parallel_for(workers->desc.user, runRange, context, count, kMinRange);
  } else {
    workers->pool.run(runRange, context, count, kMinRange);
  }
  if (failure_) within(formatted("{}[{}]", name, first_failed_), [&] { std::rethrow_exception(failure_); });
}

void Batch::noteFailure(std::uint32_t index) {
  const std::scoped_lock lock(mutex_);
  if (index > first_failed_) return;
  first_failed_ = index;
  failure_ = std::current_exception();
}

MyrResult myrCreateWorkers(const MyrWorkersDesc* desc, MyrWorkers** workers, MyrError* error) {
  return guard(error, [&] {
    required(workers, "workers") = nullptr;
    const MyrWorkersDesc wanted = readStruct(desc, "desc");
    checkArgument(wanted.threads <= kMaxThreads, "threads must be at most {}, not {}", kMaxThreads, wanted.threads);
    const std::uint32_t threads =
        orDefault(wanted.threads, std::min(std::thread::hardware_concurrency(), kMaxDefaultThreads));
    *workers = new MyrWorkers{
        wanted, ParallelLoop({wanted.tasks.start, wanted.tasks.user}, wanted.parallel_for == nullptr ? threads : 1)};
  });
}

void myrDestroyWorkers(MyrWorkers* workers) { delete workers; }
