#include "viewer/notices.h"

#include <algorithm>

#include "common/terminal.h"

namespace app::viewer {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kMostShown = 5;

}  // namespace

void Notices::add(Kind kind, std::string_view text) {
  say(kind == Kind::kWarning ? "warning: " + std::string(text) : std::string(text));
  Notice notice{.kind = kind, .text = printable(text), .end = Clock::time_point::max()};
  if (kind != Kind::kError) notice.end = Clock::now() + std::chrono::seconds(kind == Kind::kNews ? 4 : 12);
  dismiss(notice.text);
  const std::scoped_lock lock(mutex_);
  if (notices_.size() == kMostShown) notices_.erase(std::ranges::min_element(notices_, {}, &Notice::end));
  notices_.push_back(std::move(notice));
}

MyrLog Notices::warnings() {
  return {.write = [](void* self, const char* message) { static_cast<Notices*>(self)->add(Kind::kWarning, message); },
          .user = this};
}

bool Notices::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::bad_alloc&) {
    add(Kind::kError, "out of system memory");
  } catch (const std::exception& error) {
    add(Kind::kError, error.what());
  }
  return false;
}

std::vector<Notices::Notice> Notices::current() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(notices_, [](const Notice& notice) { return notice.end < Clock::now(); });
  return notices_;
}

bool Notices::anyFading() {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(notices_, [](const Notice& notice) { return notice.kind != Kind::kError; });
}

void Notices::dismiss(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
}

void Notices::dismissErrors() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(notices_, [](const Notice& notice) { return notice.kind == Kind::kError; });
}

}  // namespace app::viewer
