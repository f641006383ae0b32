#include "viewer/desktop.h"

#include <array>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "common/failure.h"

namespace test {
namespace {

using app::Failure;
using app::formatted;

template <typename Reply>
std::unique_ptr<Reply, void (*)(void*)> own(Reply* reply) {
  return {reply, std::free};
}

/// The protocol sends every event as 32 bytes.
template <typename Event>
void send(xcb_connection_t* connection, xcb_window_t window, const Event& event) {
  std::array<char, 32> bytes{};
  std::memcpy(bytes.data(), &event, sizeof event);
  xcb_send_event(connection, 0, window, XCB_EVENT_MASK_NO_EVENT, bytes.data());
  xcb_flush(connection);
}

}  // namespace

void waitUntil(const std::string& what, const std::function<bool()>& done) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(120);
  while (!done()) {
    if (std::chrono::steady_clock::now() > end) throw Failure("gave up waiting until {}", what);
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
  }
}

Desktop::Desktop(glm::uvec2 size)
    : size_(size),
      server_(formatted("exec Xvfb -displayfd 1 -screen 0 {}x{}x24 -nolisten tcp -noreset >'{}' 2>'{}'", size.x, size.y,
                        folder_ / "display", folder_ / "log")) {
  // It takes a free number, and prints that once it is ready.
  waitUntil("Xvfb has started", [&] {
    if (server_.status()) throw Failure("Xvfb failed: {}", readBytes(folder_ / "log"));
    return readBytes(folder_ / "display").ends_with('\n');
  });
  display_ = formatted(":{}", std::stoi(readBytes(folder_ / "display")));
  connection_.reset(xcb_connect(display_.c_str(), nullptr));
  if (xcb_connection_has_error(connection_.get()) != 0) throw Failure("cannot connect to {}", display_);
  root_ = xcb_setup_roots_iterator(xcb_get_setup(connection_.get())).data->root;
}

std::string Desktop::launcher() const { return formatted("exec env -u WAYLAND_DISPLAY DISPLAY={}", display_); }

std::string Desktop::xdotool(const std::string& arguments) const {
  if (Process(formatted("{} xdotool {} >'{}' 2>&1", launcher(), arguments, folder_ / "out")).wait() != 0) {
    throw Failure("xdotool {} failed: {}", arguments, readBytes(folder_ / "out"));
  }
  return readBytes(folder_ / "out");
}

xcb_atom_t Desktop::atom(std::string_view name) const {
  const auto asked = xcb_intern_atom(connection_.get(), 0, static_cast<std::uint16_t>(name.size()), name.data());
  return own(xcb_intern_atom_reply(connection_.get(), asked, nullptr))->atom;
}

void Desktop::setProperty(xcb_window_t window, xcb_atom_t property, xcb_atom_t type, std::string_view text) const {
  const auto asked = xcb_change_property_checked(connection_.get(), XCB_PROP_MODE_REPLACE, window, property, type, 8,
                                                 static_cast<std::uint32_t>(text.size()), text.data());
  if (own(xcb_request_check(connection_.get(), asked))) throw Failure("cannot set a window's property");
}

void Desktop::setDensity(int dots_per_inch) const {
  setProperty(root_, XCB_ATOM_RESOURCE_MANAGER, XCB_ATOM_STRING, formatted("Xft.dpi: {}\n", dots_per_inch));
}

void Desktop::drop(xcb_window_t window, const std::string& path) const {
  constexpr std::uint32_t kVersion = 5U << 24U;
  xcb_connection_t* connection = connection_.get();
  const xcb_window_t source = xcb_generate_id(connection);
  xcb_create_window(connection, 0, source, root_, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY, 0, 0, nullptr);
  xcb_set_selection_owner(connection, source, atom("XdndSelection"), XCB_CURRENT_TIME);
  const auto tell = [&](const char* type, std::uint32_t second, std::uint32_t third) {
    send(connection, window,
         xcb_client_message_event_t{.response_type = XCB_CLIENT_MESSAGE,
                                    .format = 32,
                                    .window = window,
                                    .type = atom(type),
                                    .data = {.data32 = {source, second, third}}});
  };
  tell("XdndEnter", kVersion, atom("text/uri-list"));
  tell("XdndDrop", 0, XCB_CURRENT_TIME);

  xcb_selection_request_event_t request{};
  waitUntil("the window asks what was dropped", [&] {
    const auto event = own(xcb_poll_for_event(connection));
    if (event) std::memcpy(&request, event.get(), sizeof request);
    return request.response_type == XCB_SELECTION_REQUEST;
  });
  setProperty(request.requestor, request.property, request.target, formatted("file://{}\r\n", path));
  send(connection, request.requestor,
       xcb_selection_notify_event_t{.response_type = XCB_SELECTION_NOTIFY,
                                    .requestor = request.requestor,
                                    .selection = request.selection,
                                    .target = request.target,
                                    .property = request.property});
}

app::Picture Desktop::capture() const {
  const glm::u16vec2 size = size_;
  const auto asked = xcb_get_image(connection_.get(), XCB_IMAGE_FORMAT_Z_PIXMAP, root_, 0, 0, size.x, size.y, ~0U);
  const auto image = own(xcb_get_image_reply(connection_.get(), asked, nullptr));
  if (!image) throw Failure("cannot read the screen");
  app::Picture picture{.size = size_, .color = std::vector<glm::u8vec4>(std::size_t{size_.x} * size_.y)};
  std::memcpy(picture.color.data(), xcb_get_image_data(image.get()), picture.color.size() * sizeof(glm::u8vec4));
  for (glm::u8vec4& pixel : picture.color) std::swap(pixel.r, pixel.b);
  return picture;
}

}  // namespace test
