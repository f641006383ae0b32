#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

namespace test {

/// A new folder that is removed at the end, with all in it.
class Folder {
 public:
  Folder();
  Folder(Folder&&) = delete;
  ~Folder();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string operator/(std::string_view name) const;
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;  // NOLINT(modernize-use-nodiscard)
  /// Sorted.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::string path_;
};

std::string readBytes(const std::string& path);

/// For tests of the real models in ../shared/models, or $MYRIAD_MODELS. Without them, these skip, or fail in CI.
class SharedModels : public testing::Test {
 public:
  static std::string pathOf(std::string_view relative);
  /// For the SetUp of a fixture that has another base.
  static void require(const std::string& folder);

 protected:
  void SetUp() override { require(pathOf("")); }
  /// Every model in or below a folder.
  static std::vector<std::string> modelsIn(std::string_view folder);
};

/// The message of the exception that `work` throws; empty if it throws none.
template <typename Work>
std::string errorOf(const Work& work) {
  try {
    work();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

testing::AssertionResult mentions(std::string_view text, std::initializer_list<std::string_view> parts);

}  // namespace test
