#include <dlfcn.h>

#include <filesystem>

#include "cli/view_options.h"
#include "viewer/entry.h"

namespace app::cli {
namespace {

void view(const ViewOptions& options) {
  const std::string path = std::filesystem::read_symlink("/proc/self/exe").replace_filename("myriad-viewer.so");
  // It is never unloaded: what it throws needs its code.
  void* module = ::dlopen(path.c_str(), RTLD_NOW);
  void* entry = module != nullptr ? ::dlsym(module, "myriadView") : nullptr;
  if (entry == nullptr) {
    const char* cause = ::dlerror();  // NOLINT(concurrency-mt-unsafe): there is one thread so far
    throw Failure("cannot load the viewer: {}; `myriad render` draws to a file without it", cause);
  }
  reinterpret_cast<decltype(&myriadView)>(entry)(options);
}

}  // namespace

void addView(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("view", "Explore and paint a scene in a window");
  ViewOptions& options = onRun(command, view);
  options.size = {1440, 900};
  options.interactive = true;
  addViewOptions(command, options);
  command.get_option("INPUT")->required(false);
  command.get_option("--reference")->description("Start in the split view, beside the source as ordinary meshes");
  command.remove_option(command.get_option("--reference-lods"));
}

}  // namespace app::cli
