#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <thread>

namespace app::viewer {

/// Runs one slow job at a time in the background, so that the window stays alive.
class Jobs {
 public:
  /// Says how much is done, or below zero that this is not known. It returns false once the job should give up.
  using Report = std::function<bool(float fraction)>;
  /// Runs on the window's thread, and puts the result to use.
  using Finish = std::function<void()>;
  /// One that gives up need not return a Finish.
  using Work = std::function<Finish(const Report& report)>;

  struct Status {
    std::string title;
    std::optional<float> fraction;
  };

  /// `wake` is called from the background when a job has ended.
  explicit Jobs(std::function<void()> wake) : wake_(std::move(wake)) {}
  Jobs(Jobs&&) = delete;
  ~Jobs() { cancel(); }

  /// Cancels any other job, and starts once that has stopped.
  void start(std::string title, Work work);
  void cancel();
  /// Finishes a job that has ended, and throws what it threw. It does not wait.
  void update();

  /// None, unless a job is under way.
  [[nodiscard]] std::optional<Status> status() const;

 private:
  void launch();

  std::function<void()> wake_;
  std::string title_;
  Work next_;
  std::atomic<float> fraction_ = -1.0F;  ///< Below zero until it reports.
  std::atomic<bool> cancelled_ = false;
  std::future<Finish> result_;
  std::jthread thread_;
};

}  // namespace app::viewer
