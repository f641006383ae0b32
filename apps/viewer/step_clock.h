#pragma once

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace app::viewer {

/// Times the steps of something that moves only now and then, while the window sleeps in between.
class StepClock {
 public:
  /// Seconds since the frame before. Call it in every frame. A movement's first step is `first_step`, since the time
  /// before it may have been spent asleep.
  double step(bool moving, double first_step) {
    constexpr double kLongestStep = 0.25;
    return std::exchange(was_moving_, moving) ? std::min<double>(ImGui::GetIO().DeltaTime, kLongestStep) : first_step;
  }

 private:
  bool was_moving_ = false;
};

}  // namespace app::viewer
