#pragma once

#include <string>
#include <vector>

namespace app::viewer {

/// How many frames fit across a graph.
constexpr std::size_t kGraphFrames = 120;

struct Series {
  std::string name;
  std::vector<double> values;  ///< Oldest first; the same number in each series of a graph.
};

/// Draws series stacked on each other, with the total and a key for the latest frame, or the one under the mouse.
void drawGraph(const char* title, const std::vector<Series>& stack, std::string (*describe)(double));

}  // namespace app::viewer
