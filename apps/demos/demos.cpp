#include "demos/demos.h"

#include <array>

#include "common/failure.h"
#include "common/terminal.h"

namespace app::demos {
namespace {

struct Demo {
  const char* name;
  myriad::Source (*make)(double size);
};

constexpr std::array kDemos{Demo{"demo:valley", makeValley}};

}  // namespace

bool isDemo(const std::string& input) { return input.starts_with("demo:"); }

myriad::Source generate(const std::string& input, double size) {
  std::string known;
  for (const Demo& demo : kDemos) {
    if (input == demo.name) {
      say(formatted("generating {}", input));
      return demo.make(size);
    }
    known += formatted("{}{}", known.empty() ? "" : ", ", demo.name);
  }
  throw Failure("{}: there is no such demo; there is {}", input, known);
}

}  // namespace app::demos
