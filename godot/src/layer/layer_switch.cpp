#include "layer/layer_switch.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

namespace myr::godot {

// NOLINTBEGIN(concurrency-mt-unsafe): the loader has no other way in, for an instance that someone else makes.

LayerSwitch::LayerSwitch() {
  static constexpr char kInThisLibrary = 0;
  Dl_info library{};
  dladdr(&kInThisLibrary, &library);
  // The first, where it is set, makes the loader ignore the second.
  prepend(std::getenv("VK_LAYER_PATH") != nullptr ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH",
          std::filesystem::path(library.dli_fname).replace_filename("myriad_layer.json"));
  // The first layer is the nearest to Godot, so validation sees what this one asks for.
  prepend("VK_INSTANCE_LAYERS", "VK_LAYER_MYRIAD_godot");
}

LayerSwitch::~LayerSwitch() {
  for (const auto& [variable, value] : original_values_) {
    if (value) {
      setenv(variable, value->c_str(), 1);
    } else {
      unsetenv(variable);
    }
  }
}

void LayerSwitch::prepend(const char* variable, const std::string& item) {
  std::optional<std::string> original;
  if (const char* value = std::getenv(variable)) original = value;
  original_values_.emplace_back(variable, original);
  setenv(variable, (original ? item + ':' + *original : item).c_str(), 1);
}

// NOLINTEND(concurrency-mt-unsafe)

}  // namespace myr::godot
