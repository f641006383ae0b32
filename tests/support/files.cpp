#include "support/files.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "common/output_files.h"

namespace test {

namespace fs = std::filesystem;

Folder::Folder() : path_(fs::temp_directory_path() / ("myriad-test-" + std::to_string(std::random_device{}()))) {
  fs::create_directory(path_);
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string Folder::operator/(std::string_view name) const { return fs::path(path_) / name; }

std::string Folder::write(std::string_view name, std::string_view bytes) const {
  fs::create_directories(fs::path(*this / name).parent_path());
  std::ofstream(*this / name, std::ios::binary) << bytes;
  return *this / name;
}

std::vector<std::string> Folder::names() const {
  std::vector<std::string> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) found.push_back(entry.path().filename());
  std::ranges::sort(found);
  return found;
}

std::string readBytes(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

// NOLINTBEGIN(concurrency-mt-unsafe): nothing sets a variable
void SharedModels::require(const std::string& folder) {
  if (fs::is_directory(folder)) return;
  ASSERT_EQ(std::getenv("CI"), nullptr) << "CI needs the files in " << folder;
  GTEST_SKIP() << "there are no files in " << folder;
}

std::string SharedModels::pathOf(std::string_view relative) {
  const char* chosen = std::getenv("MYRIAD_MODELS");
  return fs::path(chosen != nullptr ? chosen : MYRIAD_SHARED_MODELS) / relative;
}
// NOLINTEND(concurrency-mt-unsafe)

std::vector<std::string> SharedModels::modelsIn(std::string_view folder) {
  std::vector<std::string> models;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(pathOf(folder))) {
    const std::string kind = app::extensionOf(entry.path());
    for (const char* known : {".gltf", ".glb", ".ply", ".obj", ".stl", ".fbx"}) {
      if (kind == known) models.push_back(entry.path());
    }
  }
  std::ranges::sort(models);
  return models;
}

testing::AssertionResult mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (text.find(part) == std::string_view::npos) {
      return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace test
