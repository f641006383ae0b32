#include "game/window/window.h"

#include <GLFW/glfw3.h>

#include <stdexcept>
#include <string>

#include "engine/gpu.h"

namespace game {
namespace {

GLFWwindow* openWindow() {
  GLFWwindow* window = nullptr;
  if (glfwInit() == GLFW_TRUE) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    const VkExtent2D screen = Window::largestSize();
    window = glfwCreateWindow(static_cast<int>(screen.width * 4 / 5), static_cast<int>(screen.height * 4 / 5),
                              "Myriad: defend the hamlet", nullptr, nullptr);
  }
  if (window != nullptr) return window;
  const char* cause = "";
  glfwGetError(&cause);
  throw std::runtime_error(std::string("cannot open a window: ") + (cause != nullptr ? cause : "GLFW gives no reason"));
}

float withDeadZone(float stick) { return std::abs(stick) < 0.15F ? 0.0F : stick; }

}  // namespace

Window::Window() : window_(openWindow()) {
  glfwSetWindowUserPointer(window_, this);
  glfwSetWindowSizeLimits(window_, 160, 90, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
    if (action != GLFW_PRESS || key == GLFW_KEY_UNKNOWN) return;
    static_cast<Window*>(glfwGetWindowUserPointer(window))->pressed_.set(static_cast<std::size_t>(key));
  });
}

Window::~Window() { glfwTerminate(); }

std::span<const char* const> Window::extensions() {
  uint32_t count = 0;
  const char** names = glfwGetRequiredInstanceExtensions(&count);
  if (names == nullptr) throw std::runtime_error("no Vulkan driver can draw to a window");
  return {names, count};
}

VkExtent2D Window::largestSize() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) throw std::runtime_error("there is no screen");
  return {static_cast<uint32_t>(mode->width), static_cast<uint32_t>(mode->height)};
}

VkSurfaceKHR Window::createSurface(VkInstance instance) const {
  VkSurfaceKHR surface{};
  engine::check(glfwCreateWindowSurface(instance, window_, nullptr, &surface));
  return surface;
}

VkExtent2D Window::size() const {
  glm::ivec2 size;
  glfwGetFramebufferSize(window_, &size.x, &size.y);
  return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
}

bool Window::isOpen() const { return glfwWindowShouldClose(window_) == GLFW_FALSE; }

void Window::show() { glfwShowWindow(window_); }

Controls Window::poll(float seconds) {
  pressed_.reset();
  glfwPollEvents();
  while (size().height == 0 && isOpen()) glfwWaitEvents();
  return {.pilots = {readMouseAndKeys(), readArrowsAndGamepad(seconds)},
          .toggle_garage = pressed(GLFW_KEY_G),
          .toggle_split = pressed(GLFW_KEY_TAB),
          .save = pressed(GLFW_KEY_F5),
          .load = pressed(GLFW_KEY_F9)};
}

float Window::axis(int negative_key, int positive_key) const {
  return static_cast<float>(glfwGetKey(window_, positive_key) - glfwGetKey(window_, negative_key));
}

int Window::stepped(int negative_key, int positive_key) const {
  return static_cast<int>(pressed(positive_key)) - static_cast<int>(pressed(negative_key));
}

PilotControls Window::readMouseAndKeys() {
  constexpr double kRadiansAPixel = 0.002;
  // A click takes the mouse. Escape gives it back, and then ends the game.
  const bool held = glfwGetInputMode(window_, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
  const bool clicking = glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
  if (clicking && !held) glfwSetInputMode(window_, GLFW_CURSOR, GLFW_CURSOR_DISABLED);
  if (pressed(GLFW_KEY_ESCAPE) && held) glfwSetInputMode(window_, GLFW_CURSOR, GLFW_CURSOR_NORMAL);
  if (pressed(GLFW_KEY_ESCAPE) && !held) glfwSetWindowShouldClose(window_, GLFW_TRUE);

  const glm::dvec2 before = cursor_;
  glfwGetCursorPos(window_, &cursor_.x, &cursor_.y);
  return {.walk = {axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_S, GLFW_KEY_W)},
          .look = (held ? kRadiansAPixel : 0.0) * (before - cursor_),
          .menu = {stepped(GLFW_KEY_A, GLFW_KEY_D), stepped(GLFW_KEY_W, GLFW_KEY_S)},
          .fire = clicking,
          .dash = pressed(GLFW_KEY_SPACE),
          .toggle_cockpit = pressed(GLFW_KEY_C)};
}

PilotControls Window::readArrowsAndGamepad(float seconds) {
  constexpr float kRadiansASecond = 1.6F;
  GLFWgamepadstate pad{};
  glfwGetGamepadState(GLFW_JOYSTICK_1, &pad);
  const std::bitset<16> before = buttons_;
  for (std::size_t button = 0; button < std::size(pad.buttons); ++button)
    buttons_[button] = pad.buttons[button] == GLFW_PRESS;
  const auto tapped = [&](std::size_t button) { return static_cast<int>(buttons_[button] && !before[button]); };
  const auto stick = [&](int which) { return withDeadZone(pad.axes[which]); };

  return {.walk = {stick(GLFW_GAMEPAD_AXIS_LEFT_X), axis(GLFW_KEY_DOWN, GLFW_KEY_UP) - stick(GLFW_GAMEPAD_AXIS_LEFT_Y)},
          .look = -kRadiansASecond * seconds *
                  glm::vec2(axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT) + stick(GLFW_GAMEPAD_AXIS_RIGHT_X),
                            stick(GLFW_GAMEPAD_AXIS_RIGHT_Y)),
          .menu = {stepped(GLFW_KEY_LEFT, GLFW_KEY_RIGHT) + tapped(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT) -
                       tapped(GLFW_GAMEPAD_BUTTON_DPAD_LEFT),
                   stepped(GLFW_KEY_UP, GLFW_KEY_DOWN) + tapped(GLFW_GAMEPAD_BUTTON_DPAD_DOWN) -
                       tapped(GLFW_GAMEPAD_BUTTON_DPAD_UP)},
          .fire = glfwGetKey(window_, GLFW_KEY_ENTER) == GLFW_PRESS || pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] > 0.0F,
          .dash = pressed(GLFW_KEY_RIGHT_SHIFT) || tapped(GLFW_GAMEPAD_BUTTON_A) != 0,
          .toggle_cockpit = pressed(GLFW_KEY_BACKSPACE) || tapped(GLFW_GAMEPAD_BUTTON_Y) != 0};
}

}  // namespace game
