#include "streaming/readers.h"

#include <algorithm>
#include <list>
#include <mutex>

#include "core/formatted.h"

namespace myr::streaming {

class Readers::Shared : public std::enable_shared_from_this<Shared> {
 public:
  Shared(const ReadOptions& options, Finished finished)
      : patience_(options.patience),
        finished_(std::move(finished)),
        workers_(std::make_unique<Workers>(options.tasks, options.workers, [this] {
          if (const std::function<void()> task = nextTask()) task();
        })) {}

  void add(std::vector<PageRead> reads) {
    const std::scoped_lock lock(mutex_);
    if (!workers_) return;
    std::ranges::move(reads, std::back_inserter(waiting_));
    workers_->wake(reads.size());
  }

  void checkHealth() {
    const std::scoped_lock lock(mutex_);
    if (workers_) workers_->checkHealth();
  }

  void cancel(std::uint32_t serial) {
    std::vector<PageRead> cancelled;
    {
      const std::scoped_lock lock(mutex_);
      const auto own =
          std::ranges::stable_partition(waiting_, [&](const PageRead& read) { return serialOf(read.id) != serial; });
      std::ranges::move(own, std::back_inserter(cancelled));
      waiting_.erase(own.begin(), own.end());
    }
    for (PageRead& read : cancelled) finished_(std::move(read));
  }

  void giveUpOnSlow() {
    std::vector<std::pair<std::uint64_t, double>> slow;
    {
      const std::scoped_lock lock(mutex_);
      const Clock::time_point now = Clock::now();
      for (const auto& [ticket, started] : started_) {
        const Clock::duration allowed = patience_ * (1U << std::min(started.read.earlier_failures, 6U));
        if (now - started.time > allowed) slow.emplace_back(ticket, std::chrono::duration<double>(allowed).count());
      }
    }
    for (const auto& [ticket, seconds] : slow) {
      end(ticket, std::nullopt, formatted("it was not read within {:g} s", seconds));
    }
  }

  /// Stops the workers, lets go of every asset, and ignores what is delivered from now on.
  void close() {
    std::unique_lock lock(mutex_);
    std::unique_ptr<Workers> stopped = std::move(workers_);
    lock.unlock();
    stopped.reset();
    lock.lock();
    const auto dropped =
        std::tuple(std::exchange(waiting_, {}), std::exchange(started_, {}), std::exchange(delivered_, {}));
    lock.unlock();
  }

 private:
  struct Started {
    PageRead read;
    Clock::time_point time;
  };

  /// Empty if the read was cancelled. Delivered pages come first, as they hold memory.
  std::function<void()> nextTask() {
    const std::scoped_lock lock(mutex_);
    if (delivered_.empty() && waiting_.empty()) return {};
    if (!delivered_.empty()) {
      auto node = delivered_.extract(delivered_.begin());
      return [this, ticket = node.key(), finish = std::move(node.mapped())] {
        attempt(ticket, [&] { end(ticket, finish(), ""); });
      };
    }

    const std::uint64_t ticket = ++latest_ticket_;
    PageRead& read = (started_[ticket] = {std::move(waiting_.front()), Clock::now()}).read;
    waiting_.pop_front();
    return [this, ticket, start = std::exchange(read.fetch.start, {})] {
      attempt(ticket, [&] {
        start([self = shared_from_this(), ticket](PageFetch::Finish finish) {
          self->deliver(ticket, std::move(finish));
        });
      });
    };
  }

  void deliver(std::uint64_t ticket, PageFetch::Finish finish) {
    const std::scoped_lock lock(mutex_);
    const auto found = started_.find(ticket);
    if (!workers_ || found == started_.end()) return;
    found->second.time = Clock::now();
    delivered_.emplace(ticket, std::move(finish));
    workers_->wake();
  }

  template <typename Step>
  void attempt(std::uint64_t ticket, const Step& step) {
    try {
      step();
    } catch (const std::exception& error) {
      end(ticket, std::nullopt, error.what());
    }
  }

  /// Does nothing if the read has ended already.
  void end(std::uint64_t ticket, std::optional<LoadedPage> page, std::string failure) {
    std::unique_lock lock(mutex_);
    auto node = started_.extract(ticket);
    lock.unlock();
    if (node.empty()) return;
    PageRead& read = node.mapped().read;
    read.page = std::move(page);
    read.failure = std::move(failure);
    finished_(std::move(read));
  }

  Clock::duration patience_;
  Finished finished_;

  std::mutex mutex_;
  std::list<PageRead> waiting_;
  std::map<std::uint64_t, Started> started_;              ///< By ticket.
  std::map<std::uint64_t, PageFetch::Finish> delivered_;  ///< By ticket.
  std::uint64_t latest_ticket_ = 0;
  std::unique_ptr<Workers> workers_;  ///< Null once it is closed.
};

Readers::Readers(const ReadOptions& options, Finished finished)
    : shared_(std::make_shared<Shared>(options, std::move(finished))) {}

Readers::~Readers() { shared_->close(); }

void Readers::start(std::vector<PageRead> reads) {
  if (!reads.empty()) shared_->add(std::move(reads));
}

void Readers::cancel(std::uint32_t serial) { shared_->cancel(serial); }

void Readers::giveUpOnSlow() { shared_->giveUpOnSlow(); }

void Readers::checkHealth() { shared_->checkHealth(); }

}  // namespace myr::streaming
