#include "viewer/entry.h"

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
Device deviceForWindow(const ViewOptions& options, ValidationLog& validation) {
  const std::vector<const char*> for_surfaces = Window::instanceExtensions();
  const char* const for_swapchains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  MyrDeviceDesc desc = deviceOf(options, validation);
  desc.instance_extension_count = static_cast<std::uint32_t>(for_surfaces.size());
  desc.instance_extensions = for_surfaces.data();
  desc.device_extension_count = 1;
  desc.device_extensions = &for_swapchains;
  desc.lacks = [](void*, VkInstance instance, VkPhysicalDevice device, std::uint32_t queue_family) {
    return Window::canShow(instance, device, queue_family) ? nullptr
                                                           : "a way to this display (`myriad render` draws to a file)";
  };
  return Device(desc);
}

void runWindow(const ViewOptions& options, std::shared_ptr<const Environment> environment, ValidationLog& validation) {
  Window window(options.size);
  const Device device = deviceForWindow(options, validation);
  const Owned<VkSurfaceKHR> surface = window.createSurface(device.vulkan().instance);
  Swapchain swapchain(device, surface.get());
  Gui gui(window, device, swapchain.format());
  Session session(device, options, std::move(environment), Window::wake);
  Layout layout(session);

  // Returns how long the next may wait for an event.
  const auto drawFrame = [&] {
    const bool was_drawing = session.isDrawing();
    layout.draw(gui.beginFrame());
    gui.endFrame(was_drawing);
    const bool shown = swapchain.present(window.pixels(), Gui::record);
    window.setTitle(layout.title());
    if (!shown || gui.isAwake() || session.isDrawing() || layout.wantsToQuit()) return kFrameSeconds;
    return session.isWaiting() || session.notices().anyFading() ? kTickSeconds : kIdleSeconds;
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
  std::shared_ptr<const viewer::Environment> environment;
  if (!options.environment.empty()) {
    environment = std::make_shared<const viewer::Environment>(
        viewer::Environment{options.environment, readEnvironment(options.environment)});
  }

  ValidationLog validation;
  viewer::runWindow(options, std::move(environment), validation);
  validation.check();
}
