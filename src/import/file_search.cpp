#include "import/file_search.h"

#include <algorithm>

#include "core/error.h"
#include "import/text.h"

namespace myr::import {
namespace {

namespace fs = std::filesystem;

/// Folders in the tail of a path.
constexpr std::size_t kLongestTail = 8;
/// Links can make any number of spellings of a path.
constexpr std::size_t kMostSpellings = 8;

fs::path fromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string toUtf8(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

bool leadsOutside(const fs::path& relative) {
  return relative.empty() || relative.has_root_path() || *relative.begin() == "..";
}

[[noreturn]] void failAsOutside(const char* how) {
  fail(ErrorCode::kUnsupported, "it {} outside the model's folder; allow outside files to read it", how);
}

/// A backslash mostly parts folders. But it may be the second byte of a character, as in Shift-JIS, and some archivers
/// leave it in a file's name.
std::vector<std::string> spellingsOf(const std::string& path) {
  std::string every = path;
  std::string some = path;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (path[i] != '\\') continue;
    every[i] = '/';
    if (i == 0 || static_cast<unsigned char>(path[i - 1]) < 0x80) some[i] = '/';
  }
  std::vector<std::string> spellings{every, some, path};
  spellings.erase(std::ranges::unique(spellings).begin(), spellings.end());
  return spellings;
}

}  // namespace

FileSearch::FileSearch(const std::string& model_path, bool allow_outside)
    : folder_(fromUtf8(model_path).parent_path()), allow_outside_(allow_outside) {
  std::error_code error;
  real_folder_ = fs::canonical(folder_ / ".", error);
  if (error) fail(ErrorCode::kIo, "cannot open: {}", error.message());
}

FileSearch::Result FileSearch::find(const FileName& name) {
  Result result;
  const std::vector<std::string> spellings = spellingsOf(name.path);
  if (!spellings.front().starts_with("//")) {
    result.literal = toUtf8(fromFolder(name.base, spellings.front()));
    for (const std::string& spelling : spellings) {
      findInAnyCase(fromFolder(name.base, spelling), result);
      if (!result.fits.empty()) return result;
    }
  }
  if (name.tail_will_do) {
    for (const std::string& spelling : spellings) {
      if (result.fits.empty()) findTails(name, spelling, result);
    }
  }
  return result;
}

std::string FileSearch::fromCaller(const std::string& path) const { return toUtf8(folder_ / fromUtf8(path)); }

std::string FileSearch::resolve(const std::string& path) const {
  if (!mayRead(fromUtf8(path))) failAsOutside("is");
  std::error_code error;
  const fs::path real = fs::canonical(real_folder_ / fromUtf8(path), error);
  if (error) fail(ErrorCode::kIo, "cannot open: {}", error.message());
  if (!mayRead(real.lexically_relative(real_folder_))) failAsOutside("links to a file");
  return toUtf8(real);
}

fs::path FileSearch::fromFolder(const std::string& base, const std::string& spelling) const {
  const fs::path whole = (real_folder_ / fromUtf8(base) / fromUtf8(spelling)).lexically_normal();
  const fs::path relative = whole.lexically_relative(real_folder_);
  return relative.empty() ? whole : relative;  // on another drive
}

bool FileSearch::mayRead(const fs::path& path) const { return allow_outside_ || !leadsOutside(path); }

void FileSearch::findTails(const FileName& name, const std::string& spelling, Result& result) {
  std::vector<fs::path> tails;
  const fs::path whole = fromUtf8(name.base + spelling).lexically_normal().relative_path();
  for (auto part = whole.end(); part != whole.begin() && tails.size() <= kLongestTail;) {
    const fs::path first = *--part;
    if (first.empty() || first == ".." || first.has_root_path()) break;
    tails.push_back(tails.empty() ? first : first / tails.back());
  }
  std::ranges::reverse(tails);
  for (const fs::path& tail : tails) {
    if (!name.base.empty()) findInAnyCase(fromUtf8(name.base) / tail, result);
    findInAnyCase(tail, result);
  }
}

void FileSearch::findInAnyCase(const fs::path& path, Result& result) {
  result.looked_at.push_back(toUtf8(path));
  if (!mayRead(path)) return;
  std::error_code ignored;
  std::vector<fs::path> found{path};
  if (!fs::is_regular_file(real_folder_ / path, ignored)) {
    found = {fs::path()};
    for (const fs::path& part : path) {
      std::vector<fs::path> deeper;
      for (const fs::path& folder : found) {
        const std::size_t before = deeper.size();
        if (part == ".." || part.has_root_path()) deeper.push_back(folder / part);
        for (auto [each, end] = list(folder).equal_range(toLower(toUtf8(part))); each != end; ++each) {
          deeper.push_back(folder / fromUtf8(each->second));
        }
        if (deeper.size() == before) result.looked_at.push_back(toUtf8(folder / part));
      }
      std::ranges::sort(deeper);
      deeper.resize(std::min(deeper.size(), kMostSpellings));
      found = std::move(deeper);
    }
  }
  for (const fs::path& file : found) {
    result.looked_at.push_back(toUtf8(file));
    if (fs::is_regular_file(real_folder_ / file, ignored) && std::ranges::count(result.fits, toUtf8(file)) == 0) {
      result.fits.push_back(toUtf8(file));
    }
  }
  if (result.best == 0) result.best = result.fits.size();
}

const FileSearch::Listing& FileSearch::list(const fs::path& folder) {
  std::error_code error;
  const auto [entry, is_new] = listings_.try_emplace(fs::canonical(real_folder_ / folder, error));
  if (is_new && !error && mayRead(entry->first.lexically_relative(real_folder_))) {
    for (fs::directory_iterator each(entry->first, error); each != fs::end(each); each.increment(error)) {
      const std::string name = toUtf8(each->path().filename());
      entry->second.emplace(toLower(name), name);
    }
  }
  return entry->second;
}

std::string stemOf(const std::string& path) { return toUtf8(fromUtf8(path).stem()); }

}  // namespace myr::import
