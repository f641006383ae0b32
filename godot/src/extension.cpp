// What Godot loads: the layer's switch while it starts Vulkan, and then the class that the add-on's scripts call.
#include <optional>

#include "binding/static_class.h"
#include "layer/layer_switch.h"
#include "server/assets.h"
#include "server/scene.h"

namespace myr::godot {
namespace {

class Server {
 public:
  Server() {
    class_.bind("open_asset", assets_, &Assets::open);
    class_.bind("close_asset", assets_, &Assets::close);
    class_.bind("get_materials", assets_, &Assets::materials);
    class_.bind("read_image", assets_, &Assets::image);
    class_.bind("make_stand_in", assets_, &Assets::standIn);
    class_.bind("start", scene_, &Scene::start);
    class_.bind("add_model", scene_, &Scene::addModel);
    class_.bind("move_model", scene_, &Scene::moveModel);
    class_.bind("set_model_options", scene_, &Scene::setModelOptions);
    class_.bind("get_model_state", scene_, &Scene::modelState);
    class_.bind("remove_model", scene_, &Scene::removeModel);
    class_.bind("add_view", scene_, &Scene::addView);
    class_.bind("remove_view", scene_, &Scene::removeView);
    class_.bind("draw", scene_, &Scene::draw);
    class_.bind("is_settled", scene_, &Scene::isSettled);
  }

 private:
  Assets assets_;
  Scene scene_{assets_};
  StaticClass class_{"MyriadServer"};
};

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
