#include <exception>

#include "api/animation_objects.h"

using namespace myr;
using namespace myr::api;

namespace {

constexpr std::uint32_t kMaxThreads = 1024;
constexpr std::uint32_t kMaxDefaultThreads = 8;
/// Poses that take about as long as handing a range to a thread.
constexpr std::uint32_t kMinRange = 4;

struct Batch {
  static void run(void* context, std::uint32_t begin, std::uint32_t end) noexcept {
    Batch& batch = *static_cast<Batch*>(context);
    animation::Mixer mixer;
    for (std::uint32_t i = begin; i < end; ++i) {
      try {
        (*batch.item)(mixer, i);
      } catch (...) {
        const std::scoped_lock lock(batch.mutex);
        if (i > batch.first_failed) continue;
        batch.first_failed = i;
        batch.failure = std::current_exception();
      }
    }
  }

  const std::function<void(animation::Mixer&, std::uint32_t)>* item;
  std::mutex mutex;
  std::uint32_t first_failed = kNone;
  std::exception_ptr failure;
};

}  // namespace

void api::runBatch(MyrWorkers* workers, std::uint32_t count, const char* name,
                   const std::function<void(animation::Mixer&, std::uint32_t)>& item) {
  Batch batch{.item = &item};
  if (workers == nullptr || count == 0) {
    Batch::run(&batch, 0, count);
  } else if (workers->desc.parallel_for != nullptr) {
    workers->desc.parallel_for(workers->desc.user, Batch::run, &batch, count, kMinRange);
  } else {
    workers->pool.run(Batch::run, &batch, count, kMinRange);
  }
  if (batch.failure) {
    within(formatted("{}[{}]", name, batch.first_failed), [&] { std::rethrow_exception(batch.failure); });
  }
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
