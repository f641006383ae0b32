#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace myr::import {

/// A file as a model names it, which is often as it lay on another machine.
struct FileName {
  std::string path;
  /// Where a relative path starts, from the model's folder: empty, or ending with a slash.
  std::string base;
  /// Whether the end of the path will do, if the whole leads nowhere. Exporters write paths of their own machine, and
  /// the file is then usually sent along with the model.
  bool tail_will_do = true;
};

/// Finds the files of a model, in any letter case and behind slashes of either kind. It opens none. Paths are from the
/// model's folder.
class FileSearch {
 public:
  struct Result {
    /// The files that fit, the best first. A file that is where the whole path says has no rivals.
    std::vector<std::string> fits;
    std::size_t best = 0;  ///< How many of those fit equally well.
    std::string literal;   ///< The whole path, with slashes; empty if it is on a network.
    std::vector<std::string> looked_at;
  };

  FileSearch(const std::string& model_path, bool allow_outside);

  Result find(const FileName& name);

  /// As the model's own path is spelled.
  [[nodiscard]] std::string fromCaller(const std::string& path) const;
  /// With every link followed. Fails if it is missing, or may not be read.
  [[nodiscard]] std::string resolve(const std::string& path) const;

 private:
  using Listing = std::multimap<std::string, std::string>;  ///< Names, by their lower case.

  [[nodiscard]] std::filesystem::path fromFolder(const std::string& base, const std::string& spelling) const;
  [[nodiscard]] bool mayRead(const std::filesystem::path& path) const;
  void findTails(const FileName& name, const std::string& spelling, Result& result);
  void findInAnyCase(const std::filesystem::path& path, Result& result);
  const Listing& list(const std::filesystem::path& folder);

  std::filesystem::path folder_;
  std::filesystem::path real_folder_;
  bool allow_outside_;
  std::map<std::filesystem::path, Listing> listings_;
};

/// Without its folder or extension.
std::string stemOf(const std::string& path);

}  // namespace myr::import
