#pragma once

namespace app {

/// While any of these lives, on any thread, Ctrl-C and requests to end are only noted. They are delivered when the last
/// one ends, by when its owner has removed its temporary files.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  DeferredInterrupts(DeferredInterrupts&&) = delete;
  ~DeferredInterrupts();

  /// True if one is waiting: long work should then stop.
  static bool any();
};

}  // namespace app
