#include "viewer/window.h"

#include <GLFW/glfw3.h>

#include <cstdlib>

namespace app::viewer {
namespace {

std::string lastError() {
  const char* message = nullptr;
  glfwGetError(&message);
  return message != nullptr ? message : "no reason was given";
}

[[noreturn]] void failToOpen(const std::string& cause) {
  throw Failure("cannot open a window: {}; `myriad render` draws to a file without one", cause);
}

}  // namespace

Window::Window(glm::uvec2 size) {
  // Where there is no compositor, Wayland's library would complain of it in the terminal.
  const bool has_wayland = std::getenv("WAYLAND_DISPLAY") != nullptr;  // NOLINT(concurrency-mt-unsafe): none is set
  if (!has_wayland) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  glfwInitVulkanLoader(vkGetInstanceProcAddr);
  if (glfwInit() != GLFW_TRUE) failToOpen(formatted("there is no display ({})", lastError()));
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Myriad");
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "myriad");
  window_ = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "Myriad", nullptr, nullptr);
  if (window_ == nullptr) {
    const std::string cause = lastError();
    glfwTerminate();
    failToOpen(cause);
  }
  glfwSetWindowUserPointer(window_, this);
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    std::vector<std::string>& drops = static_cast<Window*>(glfwGetWindowUserPointer(window))->drops_;
    drops.insert(drops.end(), paths, paths + count);
  });
}

Window::~Window() { glfwTerminate(); }

std::vector<const char*> Window::instanceExtensions() {
  std::uint32_t count = 0;
  const char** names = glfwGetRequiredInstanceExtensions(&count);
  if (names == nullptr) failToOpen("no Vulkan driver can draw to this display");
  return {names, names + count};
}

bool Window::canShow(VkInstance instance, VkPhysicalDevice device, std::uint32_t queue_family) {
  return glfwGetPhysicalDevicePresentationSupport(instance, device, queue_family) == GLFW_TRUE;
}

void Window::waitForEvents(double seconds) { glfwWaitEventsTimeout(seconds); }

void Window::wake() { glfwPostEmptyEvent(); }

Owned<VkSurfaceKHR> Window::createSurface(VkInstance instance) const {
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  check(glfwCreateWindowSurface(instance, window_, nullptr, &surface), "draw to the window");
  return {surface, [instance](VkSurfaceKHR made) { vkDestroySurfaceKHR(instance, made, nullptr); }};
}

glm::uvec2 Window::pixels() const {
  glm::ivec2 size(0);
  glfwGetFramebufferSize(window_, &size.x, &size.y);
  return size;
}

bool Window::isMinimised() const {
  const glm::uvec2 size = pixels();
  return size.x == 0 || size.y == 0 || glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE;
}

bool Window::shouldClose() const { return glfwWindowShouldClose(window_) == GLFW_TRUE; }

void Window::show() { glfwShowWindow(window_); }

void Window::hide() { glfwHideWindow(window_); }

void Window::setTitle(const std::string& title) {
  if (title != glfwGetWindowTitle(window_)) glfwSetWindowTitle(window_, title.c_str());
}

}  // namespace app::viewer
