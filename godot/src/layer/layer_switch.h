#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace myr::godot {

/// While this lives, the environment makes Vulkan's loader give the layer to each new instance. It must end before
/// Godot can start another program, which would inherit that.
class LayerSwitch {
 public:
  LayerSwitch();
  ~LayerSwitch();
  LayerSwitch(const LayerSwitch&) = delete;
  LayerSwitch& operator=(const LayerSwitch&) = delete;

 private:
  void prepend(const char* variable, const std::string& item);

  std::vector<std::pair<const char*, std::optional<std::string>>> original_values_;
};

}  // namespace myr::godot
