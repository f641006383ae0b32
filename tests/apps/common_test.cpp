#include <filesystem>

#include "common/build_cache.h"
#include "common/json.h"
#include "common/output_files.h"
#include "common/terminal.h"
#include "support/shapes.h"

namespace test {
namespace {

TEST(Json, KeepsAnyNameAsText) {
  EXPECT_EQ(app::Json::object().set("a\"\\\n\x1B", "é\xFF\xED\xA0\x80").set("n", NAN).compact(),
            "{\"a\\\"\\\\\\u000a\\u001b\": \"é\uFFFD\uFFFD\", \"n\": null}");
}

TEST(Terminal, DefusesControlCharacters) { EXPECT_EQ(app::printable("a\x1B[2J\u009B龍𝄞"), "a\uFFFD[2J\uFFFD龍𝄞"); }

TEST(OutputFiles, ChangeNothingUnlessAllCanBeWritten) {
  const Folder folder;
  const std::vector<app::OutputFile> files{{folder.write("a", "old"), "new"}, {folder / "missing/b", "new"}};
  EXPECT_TRUE(mentions(errorOf([&] { app::writeFiles(files); }), {"missing/b", "cannot write"}));
  EXPECT_EQ(readBytes(folder / "a"), "old");
  EXPECT_EQ(folder.names(), std::vector<std::string>{"a"});
}

class Cache : public testing::Test {
 protected:
  /// Returns true if it had to build.
  bool builds(const std::string& recipe, std::uint64_t limit = 1U << 20U) {
    bool called = false;
    const myriad::Asset asset = app::BuildCache(cache.path(), limit).open(recipe, [&](const std::string& path) {
      called = true;
      std::filesystem::copy_file(built.path, path);
      return std::vector{model, built.folder / "optional"};
    });
    return called;
  }

  Built built{modelOf(makeBall(8))};
  std::string model = built.folder.write("model", "one");
  Folder cache;
};

TEST_F(Cache, RebuildsWhenAnythingChanges) {
  EXPECT_TRUE(builds("a"));
  EXPECT_FALSE(builds("a"));
  EXPECT_TRUE(builds("b"));
  built.folder.write("model", "three");
  EXPECT_TRUE(builds("a"));
  built.folder.write("optional", "it was missing");
  EXPECT_TRUE(builds("a"));
  EXPECT_FALSE(builds("a"));
  for (const std::string& name : cache.names()) {
    if (name.ends_with(".myr")) cache.write(name, "damaged");
  }
  EXPECT_TRUE(builds("a"));
}

TEST_F(Cache, DropsItsOwnOldestFilesPastItsLimit) {
  const std::uint64_t limit = std::filesystem::file_size(built.path) * 3 / 2;
  cache.write("mine.myr", std::string(limit, 'x'));
  EXPECT_TRUE(builds("a", limit));
  for (const std::string& name : cache.names()) {
    std::filesystem::last_write_time(cache / name,
                                     std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
  }
  EXPECT_TRUE(builds("b", limit));
  EXPECT_FALSE(builds("b", limit));
  EXPECT_TRUE(builds("a", limit));
  EXPECT_EQ(readBytes(cache / "mine.myr").size(), limit);
}

}  // namespace
}  // namespace test
