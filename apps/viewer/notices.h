#pragma once

#include <myriad/common.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

namespace app::viewer {

/// Messages for the window, which go to the terminal too. Any thread may add one.
class Notices {
 public:
  /// News and warnings fade after a while; an error stays until it is dismissed.
  enum class Kind : std::uint8_t { kNews, kWarning, kError };

  struct Notice {
    Kind kind = Kind::kNews;
    std::string text;
    std::chrono::steady_clock::time_point end;
  };

  void add(Kind kind, std::string_view text);
  /// A log that adds warnings.
  MyrLog warnings();
  /// Turns an exception into an error. Returns true if there was none.
  bool attempt(const std::function<void()>& work);

  /// The latest few, oldest first.
  std::vector<Notice> current();
  bool anyFading();
  void dismiss(const std::string& text);
  void dismissErrors();

 private:
  std::mutex mutex_;
  std::vector<Notice> notices_;
};

}  // namespace app::viewer
