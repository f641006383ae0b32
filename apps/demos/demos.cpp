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

constexpr std::array kDemos{Demo{"demo:valley", makeValley}, Demo{"demo:city", makeCity}, Demo{kMechsName, makeMechs}};

}  // namespace

bool isDemo(const std::string& input) { return input.starts_with("demo:"); }

myriad::Source generate(const std::string& input, double size) {
  if (input == kBoxName) {
    throw Failure("{}: it has no end, so it cannot be built, exported or drawn as ordinary meshes", input);
  }
  std::string known = kBoxName;
  for (const Demo& demo : kDemos) {
    if (input == demo.name) {
      say(formatted("generating {}", input));
      return demo.make(size);
    }
    known += formatted(", {}", demo.name);
  }
  throw Failure("{}: there is no such demo; there are {}", input, known);
}

}  // namespace app::demos
