#include "import/fbx/screen.h"

#include <map>
#include <ranges>
#include <set>

#include "core/error.h"
#include "import/limits.h"

namespace myr::import::fbx {
namespace {

/// About what Assimp takes for each number of a mesh, and for a node.
constexpr std::uint64_t kBytesPerNumber = 16;
constexpr std::uint64_t kBytesPerNode = 2048;

/// The models that are connected to each object, by its id.
std::multimap<std::string_view, std::string_view> findChildModels(const Record& file) {
  std::set<std::string_view> models;
  for (const Record& object : file.child("Objects").children) {
    if (object.name == "Model") models.insert(object.text(0));
  }
  std::multimap<std::string_view, std::string_view> children;
  for (const Record& link : file.child("Connections").children) {
    if (link.text(0) == "OO" && models.contains(link.text(1))) children.emplace(link.text(2), link.text(1));
  }
  return children;
}

}  // namespace

void screen(ImportJob& job, const Record& file) {
  job.unpack(file.array_values, kBytesPerNumber);
  const auto children = findChildModels(file);
  // Depth first, so that a cycle is met at once. A model with two parents is visited, as it is made, for each.
  for (std::vector<std::pair<std::string_view, std::size_t>> left{{"0", 0}}; !left.empty();) {
    const auto [parent, depth] = left.back();
    left.pop_back();
    checkData(depth <= kMaxFbxNodeDepth, "its nodes form a cycle, or are more than {} deep", kMaxFbxNodeDepth);
    const auto [first, last] = children.equal_range(parent);
    for (const auto& link : std::ranges::subrange(first, last)) {
      job.unpack(1, kBytesPerNode);
      left.emplace_back(link.second, depth + 1);
    }
  }
}

}  // namespace myr::import::fbx
