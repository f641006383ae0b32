#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "common/formatted.h"
#include "export/mesh_files.h"
#include "support/shapes.h"

namespace test {

/// Runs the real command line, in a folder that has ball.ply.
class Cli : public testing::Test {
 protected:
  Cli() {
    const Mesh ball = makeBall(24, 0.0F);
    folder.write("ball.ply", app::encodePly({.positions = ball.positions, .triangles = ball.triangles}));
  }

  /// Runs in the folder, and returns the exit status.
  int run(const std::string& arguments) {
    const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("myriad");
    const std::string command = app::formatted(
        "cd '{0}' && unset DISPLAY WAYLAND_DISPLAY && MYRIAD_CACHE='{1}/cache' '{2}' {3} >'{1}/out' 2>'{1}/err'",
        folder.path(), scratch.path(), program, arguments);
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor, concurrency-mt-unsafe)
    out = readBytes(scratch / "out");
    err = readBytes(scratch / "err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  static double number(const std::string& json, const std::string& key) {
    const std::size_t at = json.find('"' + key + "\":");
    return at == std::string::npos ? NAN : std::stod(json.substr(at + key.size() + 3));
  }

  Folder folder;
  Folder scratch;
  std::string out;
  std::string err;
};

}  // namespace test
