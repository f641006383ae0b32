// What Godot loads: the layer's switch while it starts Vulkan, and then the class that the add-on's scripts call.
#include <optional>

#include "layer/layer_switch.h"
#include "server.h"

namespace myr::godot {
namespace {

std::optional<LayerSwitch> layer_switch;
/// Not a static object: if Godot exits without ending its extensions, there is no device left to end this on.
Server* server = nullptr;

// Godot makes its Vulkan instance and device between the two levels.
void initialize(void* /*user*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_CORE) layer_switch.emplace();
  if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    layer_switch.reset();
    server = new Server;
  }
}

void deinitialize(void* /*user*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) delete std::exchange(server, nullptr);
}

}  // namespace
}  // namespace myr::godot

/// myriad.gdextension names this.
extern "C" [[gnu::visibility("default")]] GDExtensionBool myriadStartExtension(GDExtensionInterfaceGetProcAddress find,
                                                                               GDExtensionClassLibraryPtr library,
                                                                               GDExtensionInitialization* extension) {
  // Godot calls every level anyway. If this named the core level, the first start after installing would call none.
  *extension = {.minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
                .initialize = myr::godot::initialize,
                .deinitialize = myr::godot::deinitialize};
  return static_cast<GDExtensionBool>(myr::godot::loadInterface(find, library));
}
