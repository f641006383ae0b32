#include "streaming/readers.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "core/formatted.h"

namespace myr::streaming {

class Readers::Shared : public std::enable_shared_from_this<Shared> {
 public:
  Shared(Clock::duration patience, Finished finished) : patience_(patience), finished_(std::move(finished)) {}

  void add(std::vector<PageRead> reads) {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(reads, std::back_inserter(waiting_));
    wakes_.notify_all();
  }

  void work(const std::stop_token& stop) {
    while (const std::function<void()> task = nextTask(stop)) task();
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

  /// Lets go of every asset, and ignores what is delivered from now on. The workers must have stopped.
  void close() {
    std::unique_lock lock(mutex_);
    closed_ = true;
    const auto dropped =
        std::tuple(std::exchange(waiting_, {}), std::exchange(started_, {}), std::exchange(delivered_, {}));
    lock.unlock();
  }

 private:
  struct Started {
    PageRead read;
    Clock::time_point time;
  };

  /// Empty once told to stop. Delivered pages come first, as they hold memory.
  std::function<void()> nextTask(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    wakes_.wait(lock, stop, [&] { return !delivered_.empty() || !waiting_.empty(); });
    if (stop.stop_requested()) return {};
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
    if (closed_ || found == started_.end()) return;
    found->second.time = Clock::now();
    delivered_.emplace(ticket, std::move(finish));
    wakes_.notify_one();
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
  std::condition_variable_any wakes_;
  std::deque<PageRead> waiting_;
  std::map<std::uint64_t, Started> started_;  ///< By ticket, like the next.
  std::map<std::uint64_t, PageFetch::Finish> delivered_;
  std::uint64_t latest_ticket_ = 0;
  bool closed_ = false;
};

Readers::Readers(std::uint32_t workers, Clock::duration patience, Finished finished)
    : shared_(std::make_shared<Shared>(patience, std::move(finished))) {
  for (std::uint32_t i = 0; i < workers; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { shared_->work(stop); });
  }
}

Readers::~Readers() {
  for (std::jthread& thread : threads_) thread.request_stop();
  threads_.clear();
  shared_->close();
}

void Readers::start(std::vector<PageRead> reads) {
  if (!reads.empty()) shared_->add(std::move(reads));
}

void Readers::cancel(std::uint32_t serial) { shared_->cancel(serial); }

void Readers::giveUpOnSlow() { shared_->giveUpOnSlow(); }

}  // namespace myr::streaming
