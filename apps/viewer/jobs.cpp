#include "viewer/jobs.h"

#include <utility>

namespace app::viewer {

void Jobs::start(std::string title, Work work) {
  cancel();
  title_ = std::move(title);
  next_ = std::move(work);
  if (!result_.valid()) launch();
}

void Jobs::cancel() {
  cancelled_ = true;
  next_ = nullptr;
}

void Jobs::launch() {
  cancelled_ = false;
  fraction_ = -1.0F;
  const Report report = [this](float fraction) {
    fraction_ = fraction;
    return !cancelled_;
  };
  std::packaged_task<Finish()> task(std::bind_front(std::exchange(next_, nullptr), report));
  result_ = task.get_future();
  thread_ = std::jthread([this, task = std::move(task)]() mutable {
    task();
    wake_();
  });
}

void Jobs::update() {
  if (!result_.valid() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  thread_.join();
  std::future<Finish> ended = std::move(result_);
  if (!cancelled_) {
    ended.get()();
  } else if (next_) {
    launch();
  }
}

std::optional<Jobs::Status> Jobs::status() const {
  if (!result_.valid() || (cancelled_ && !next_)) return std::nullopt;
  const float fraction = fraction_;
  return Status{title_, fraction >= 0.0F && !cancelled_ ? std::optional(fraction) : std::nullopt};
}

}  // namespace app::viewer
