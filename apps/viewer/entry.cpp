#include "viewer/entry.h"

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "demos/demos.h"
#include "viewer/gui.h"
#include "viewer/layout.h"

namespace app::viewer {
namespace {

/// The display paces frames; this only keeps one that does not from taking a whole core.
constexpr double kFrameSeconds = 0.002;
constexpr double kTickSeconds = 0.1;
constexpr double kIdleSeconds = 60.0;

/// The best that can draw to the window, unless the options name one.
const PhysicalDevice& chooseDevice(const Instance& instance, VkSurfaceKHR surface, const std::string& choice) {
  const auto canShow = [&](const PhysicalDevice& device) {
    return device.lacks.empty() && canPresent(device, surface);
  };
  const PhysicalDevice& chosen = instance.choose(choice);
  if (canShow(chosen)) return chosen;
  const auto other = std::ranges::find_if(instance.devices(), canShow);
  if (choice.empty() && other != instance.devices().end()) return *other;
  throw Failure("{} cannot draw to this display; `myriad render` draws to a file", chosen.name);
}

void runWindow(Window& window, const Instance& instance, const ViewOptions& options) {
  const Owned<VkSurfaceKHR> surface = window.createSurface(instance.handle());
  const PhysicalDevice& physical = chooseDevice(instance, surface.get(), options.device);
  const Device device(instance, physical, {VK_KHR_SWAPCHAIN_EXTENSION_NAME}, options.tier, options.mesh_shaders);
  Swapchain swapchain(device, surface.get());
  Gui gui(window, device, swapchain.format());
  Session session(device, options, Window::wake);
  Layout layout(session);

  // Returns how long the next may wait for an event.
  const auto drawFrame = [&] {
    layout.draw(gui.beginFrame());
    gui.endFrame();
    const bool shown = swapchain.present(window.pixels(), Gui::record);
    window.setTitle(layout.title());
    if (!shown || gui.isAwake() || session.isDrawing() || layout.wantsToQuit()) return kFrameSeconds;
    return session.jobs().status() || session.notices().anyFading() ? kTickSeconds : kIdleSeconds;
  };
  window.show();
  while (!window.shouldClose() && !layout.wantsToQuit()) {
    Window::waitForEvents(window.isMinimised() ? kIdleSeconds : drawFrame());
    for (const std::string& path : window.takeDrops()) layout.open(path);
    session.update();
  }
  // A job may take a while to stop.
  window.hide();
}

}  // namespace
}  // namespace app::viewer

void myriadView(const app::ViewOptions& options) {
  using namespace app;
  // What is plainly wrong on the command line is not worth a window.
  static_cast<void>(lookOf(options, false));
  static_cast<void>(readLiveries(options));
  if (!options.input.empty() && !demos::isDemo(options.input)) {
    std::error_code error;
    if (!std::filesystem::exists(std::filesystem::status(options.input, error))) {
      throw Failure("{}: cannot open: {}", options.input, error.message());
    }
  }

  std::atomic<std::uint32_t> complaints = 0;
  const Instance::Report complain = [&](const char* message) {
    ++complaints;
    say(message);
  };
  {
    viewer::Window window(options.size);
    const Instance instance(options.validate ? complain : nullptr, viewer::Window::instanceExtensions());
    viewer::runWindow(window, instance, options);
  }
  if (complaints > 0) throw Failure("the validation layers had {} complaints", complaints.load());
}
