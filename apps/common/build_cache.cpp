#include "common/build_cache.h"

#include <myriad/asset.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <map>
#include <regex>
#include <set>

#include "common/failure.h"
#include "common/output_files.h"

namespace app {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets a variable
  return value == nullptr ? "" : value;
}

bool makeWritable(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  return ::access(folder.c_str(), W_OK) == 0;
}

std::uint64_t defaultLimit() {
  const std::string text = environment("MYRIAD_CACHE_MIB");
  const char* const end = std::to_address(text.end());
  std::uint32_t mebibytes = 8192;
  if (const auto [stop, error] = std::from_chars(text.data(), end, mebibytes);
      !text.empty() && (error != std::errc{} || stop != end)) {
    throw UsageError("MYRIAD_CACHE_MIB is \"{}\": give a whole number of MiB", text);
  }
  return std::uint64_t{mebibytes} << 20U;
}

std::string hashOf(const std::string& text) { return formatted("{:016x}", std::hash<std::string>{}(text)); }

/// Says what is at a path, in a text that changes whenever that does.
class Stamps {
 public:
  std::string of(const fs::path& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return "missing" + namesakesOf(path);
    if (S_ISDIR(status.st_mode)) return "folder";
    return formatted("{} {} {}.{} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  }

 private:
  /// An importer would take the missing part of a path in another letter case too.
  std::string namesakesOf(const fs::path& path) {
    std::error_code ignored;
    fs::path missing = fs::absolute(path, ignored);
    while (missing.has_relative_path() && !fs::exists(missing.parent_path(), ignored)) missing = missing.parent_path();
    const auto [names, is_new] = listings_.try_emplace(missing.parent_path());
    if (is_new) {
      for (fs::directory_iterator each(names->first, ignored); each != fs::end(each); each.increment(ignored)) {
        names->second[lowerCase(each->path().filename())].insert(each->path().filename());
      }
    }
    std::string found;
    for (const std::string& name : names->second[lowerCase(missing.filename())]) found += '/' + name;
    return found;
  }

  /// For each folder, its entries by their names in lower case.
  std::map<fs::path, std::map<std::string, std::set<std::string>>> listings_;
};

std::vector<std::string> readList(const fs::path& path) {
  std::vector<std::string> files;
  std::ifstream stream(path, std::ios::binary);
  for (std::string file; std::getline(stream, file, '\0');) files.push_back(file);
  return files;
}

/// By the time of its last change of any kind: a file that is moved or copied into place may keep an old time of
/// writing.
bool changedSince(const std::string& path, std::chrono::system_clock::time_point start) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return false;
  const auto changed =
      std::chrono::system_clock::from_time_t(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
  return changed > start && changed <= std::chrono::system_clock::now();
}

}  // namespace

fs::path cacheFolder() {
  if (std::string chosen = environment("MYRIAD_CACHE"); !chosen.empty()) return chosen;
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "myriad"}, {"HOME", ".cache/myriad"}}) {
    const fs::path base = environment(variable);
    if (!base.empty() && makeWritable(base / below)) return base / below;
  }
  return fs::temp_directory_path() / formatted("myriad-cache-{}", ::getuid());
}

myriad::Asset openAssetFile(const std::string& path) {
  const MyrAssetDesc desc{.struct_size = sizeof desc, .path = path.c_str()};
  return myriad::Asset(get<MyrAsset*>(myrOpenAsset, &desc));
}

BuildCache::BuildCache() : BuildCache(cacheFolder(), defaultLimit()) {}

BuildCache::BuildCache(fs::path folder, std::uint64_t limit_bytes)
    : folder_(std::move(folder)), limit_bytes_(limit_bytes) {
  if (!makeWritable(folder_)) {
    throw Failure("{}: cannot keep a cache here; set MYRIAD_CACHE to a folder", folder_.string());
  }
}

BuildCache::Entry BuildCache::open(const std::string& recipe, const Build& build) const {
  std::error_code ignored;
  const fs::path list_path = folder_ / (hashOf(recipe) + ".inputs");
  try {
    Entry entry{.files = readList(list_path)};
    const fs::path cached = assetPath(recipe, entry.files);
    entry.asset = openAssetFile(cached);
    for (const fs::path& used : {cached, list_path})
      fs::last_write_time(used, fs::file_time_type::clock::now(), ignored);
    return entry;
  } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): it is missing or damaged, and is built below
  }

  // An open asset outlives its name, so another process may replace or trim it at any time.
  const auto start = std::chrono::system_clock::now();
  const TemporaryPath fresh(folder_ / hashOf(recipe));
  const std::vector<std::string> files = build(fresh.get());
  Entry entry{.asset = openAssetFile(fresh.get()), .files = files, .is_new = true};
  const fs::path kept = assetPath(recipe, files);
  if (std::ranges::any_of(files, [&](const std::string& file) { return changedSince(file, start); })) return entry;

  fs::rename(fresh.get(), kept, ignored);
  trim(kept);
  OutputFile list{.path = list_path};
  for (const std::string& file : files) list.bytes += fs::absolute(file).string() + '\0';
  writeFiles({&list, 1});
  return entry;
}

fs::path BuildCache::assetPath(const std::string& recipe, const std::vector<std::string>& files) const {
  Stamps stamps;
  std::string all;
  for (const std::string& file : files) all += stamps.of(file) + '\n';
  return folder_ / formatted("{}.{}.myr", hashOf(recipe), hashOf(all));
}

void BuildCache::trim(const fs::path& keep) const {
  // The folder may be one that the user keeps other things in.
  const std::regex ours(R"([0-9a-f]{16}\.([0-9a-f]{16}\.myr|inputs|[0-9a-f.tmp]+\.tmp))");
  const auto abandoned = fs::file_time_type::clock::now() - std::chrono::hours(24);
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (!std::regex_match(entry.path().filename().string(), ours)) continue;
    const fs::file_time_type used = entry.last_write_time(ignored);
    if (entry.path().extension() != ".tmp") {
      files.emplace_back(used, entry.path());
    } else if (used < abandoned) {
      fs::remove(entry.path(), ignored);
    }
  }

  std::ranges::sort(files, std::greater{});
  std::uint64_t total = 0;
  for (const auto& [used, path] : files) {
    std::error_code gone;
    const std::uint64_t size = fs::file_size(path, gone);
    total += gone ? 0 : size;
    if (total > limit_bytes_ && path != keep) fs::remove(path, ignored);
  }
}

}  // namespace app
