// Holds real plants to their limits, as myriad_bench_foliage measures them.
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "common/formatted.h"
#include "support/files.h"

namespace test::this_file {
namespace {

using RealPlants = SharedModels;

/// The rows under a Markdown table's head, each without its first two cells.
std::vector<std::vector<double>> figuresOf(const std::string& table) {
  std::vector<std::vector<double>> rows;
  std::istringstream lines(table.substr(table.find('\n') + 1));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream cells(line);
    std::vector<double>& row = rows.emplace_back();
    int place = 0;
    for (std::string cell; std::getline(cells, cell, '|');) {
      if (++place > 3) row.push_back(cell == " " ? NAN : std::strtod(cell.c_str(), nullptr));
    }
  }
  return rows;
}

TEST_F(RealPlants, OfAlphaCardsKeepTheirCoverageAndMatchTheirImpostor) {
  const Folder folder;
  const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("myriad_bench_foliage");
  const std::string command = app::formatted("MYRIAD_CACHE='{0}/cache' '{1}' '{2}' >'{0}/table'", folder.path(),
                                             program, pathOf("vegetation/Pine_1.glb"));
  ASSERT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor, concurrency-mt-unsafe)
  const std::vector views = figuresOf(readBytes(folder / "table"));
  ASSERT_EQ(views.size(), 3U);
  for (const std::vector<double>& percent : views) {
    EXPECT_LE(std::abs(percent.at(0)), 10.0) << "coverage";
    EXPECT_LE(std::abs(percent.at(2)), 5.0) << "coverage at the switch";
    EXPECT_LE(percent.at(3), 5.0) << "colour at the switch";
  }
}

}  // namespace
}  // namespace test::this_file
