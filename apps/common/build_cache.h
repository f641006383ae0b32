#pragma once

#include <myriad/handles.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace app {

/// Assets that were built on the fly. An asset's name is a hash of its recipe and of the size, times and identity of
/// each file that it was built from, so no change finds an old one, and processes cannot disagree about a name.
class BuildCache {
 public:
  /// Builds to the path given, and returns the files that it read.
  using Build = std::function<std::vector<std::string>(const std::string& path)>;

  struct Entry {
    myriad::Asset asset;
    std::vector<std::string> files;  ///< As its build gave them, or made absolute.
    bool is_new = false;             ///< This call built it.
  };

  /// In the cache folder; within $MYRIAD_CACHE_MIB, or else 8 GiB.
  BuildCache();
  BuildCache(std::filesystem::path folder, std::uint64_t limit_bytes);

  /// `recipe` holds everything but the files that decides the result.
  [[nodiscard]] Entry open(const std::string& recipe, const Build& build) const;

 private:
  [[nodiscard]] std::filesystem::path assetPath(const std::string& recipe, const std::vector<std::string>& files) const;
  /// Removes the files that were used longest ago.
  void trim(const std::filesystem::path& keep) const;

  std::filesystem::path folder_;
  std::uint64_t limit_bytes_;
};

/// $MYRIAD_CACHE, or else the user's own. It may not exist yet.
std::filesystem::path cacheFolder();

myriad::Asset openAssetFile(const std::string& path);

}  // namespace app
