#include "binding/interface.h"

namespace myr::godot {
namespace {

Interface loaded_interface;

}  // namespace

bool loadInterface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
  bool complete = true;
  const auto load = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find(name));
    complete = complete && function != nullptr;
  };
#define MYR_LOAD(name, Type) load(loaded_interface.name, #name);
  MYR_GODOT_FUNCTIONS(MYR_LOAD)
#undef MYR_LOAD
  loaded_interface.library = library;
  return complete;
}

const Interface& api() { return loaded_interface; }

void printError(const std::string& message) { api().print_error(("Myriad: " + message).c_str(), "", "myriad", 0, 0); }

}  // namespace myr::godot
