// A fork copies neither the threads of a driver nor those of the builder. So a child refuses to use what its parent has
// started, and leaves what it inherited undestroyed.
#pragma once

#include <unistd.h>

#include <atomic>
#include <memory>

#include "common/failure.h"

namespace app::python {

/// Something that only the first process to use it may use.
class ProcessClaim {
 public:
  /// Fails in a child of that process.
  void check() {
    pid_t first = 0;
    if (owner_.compare_exchange_strong(first, ::getpid()) || first == ::getpid()) return;
    throw Failure(
        "this process was forked after Myriad had started its threads, so it cannot use them: start processes with "
        "\"spawn\" or \"forkserver\"");
  }

  [[nodiscard]] bool isInherited() const { return owner_ != 0 && owner_ != ::getpid(); }

 private:
  std::atomic<pid_t> owner_ = 0;
};

inline ProcessClaim devices_claim;
inline ProcessClaim builder_claim;

/// As std::make_shared, but a forked child never destroys it.
template <typename T, typename... Args>
std::shared_ptr<T> makeUnforked(Args&&... args) {
  return {new T(std::forward<Args>(args)...), [maker = ::getpid()](T* made) {
            if (::getpid() == maker) delete made;
          }};
}

}  // namespace app::python
