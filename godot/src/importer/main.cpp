// Builds a model for the Import dock. It is a program of its own, so that the editor loads none of the builder's
// libraries, can stop a build at once, and outlives one that runs out of memory.
//
// usage: myriad_import MODEL OUT.myr SCALE UP_X UP_Y UP_Z AS_PIECES ALLOW_OUTSIDE_FILES FOLIAGE PRECISION
//
// The numbers are those of MyrImportDesc and MyrBuildDesc. Each line of its output is `progress`, `warning` or `error`,
// a space, and a fraction or a message.
#include <myriad/builder.h>

#include <iostream>
#include <myriad/handles.hpp>
#include <span>
#include <string>
#include <utility>

#include "binding/calls.h"

namespace {

void say(const char* kind, const auto& what) { std::cout << kind << ' ' << what << '\n' << std::flush; }

void buildModel(std::span<char*> arguments) {
  if (arguments.size() != 11) throw std::invalid_argument("myriad_import takes ten arguments");
  const auto number = [&](std::size_t i) { return std::stod(arguments[i]); };
  const MyrLog warnings{.write = [](void*, const char* message) { say("warning", message); }};
  const MyrImportDesc model{.struct_size = sizeof model,
                            .path = arguments[1],
                            .warnings = warnings,
                            .scale = number(3),
                            .up = {number(4), number(5), number(6)},
                            .allow_outside_files = number(8) != 0,
                            .as_pieces = number(7) != 0};
  const myriad::Source source(myr::godot::get<MyrSource*>(myrImportSource, &model));

  // Only whole percents are told, so the pipe does not fill while the editor is busy.
  int percent = -1;
  const auto progress = [](void* user, float fraction) {
    const auto now = static_cast<int>(100 * fraction);
    if (std::exchange(*static_cast<int*>(user), now) != now) say("progress", fraction);
    return true;
  };
  const MyrBuildDesc build{.struct_size = sizeof build,
                           .path = arguments[2],
                           .precision = number(10),
                           .progress = progress,
                           .progress_user = &percent,
                           .warnings = warnings,
                           .foliage = static_cast<MyrFoliage>(std::stoi(arguments[9]))};
  myr::godot::call(myrBuildAsset, source.get(), &build);
}

}  // namespace

int main(int count, char** arguments) {
  try {
    buildModel({arguments, static_cast<std::size_t>(count)});
    return 0;
  } catch (const std::exception& failure) {
    say("error", failure.what());
    return 1;
  }
}
