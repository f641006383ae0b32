#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <thread>

#include "commands/input.h"
#include "common/build_cache.h"
#include "common/json.h"
#include "common/output_files.h"
#include "common/terminal.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

TEST(Json, KeepsAnyNameAsText) {
  EXPECT_EQ(app::compactJson({{"a\"\\\n\x1B", "é\xFF"}, {"n", NAN}}), R"({"a\"\\\n\u001b":"\u00e9\ufffd","n":null})");
  EXPECT_EQ(app::prettyJson("\u009B\u2028\x7F"), "\"\\u009b\\u2028\\u007f\"\n");
}

TEST(Terminal, DefusesControlCharacters) { EXPECT_EQ(app::printable("a\x1B[2J\u009B龍𝄞"), "a\uFFFD[2J\uFFFD龍𝄞"); }

TEST(OutputFiles, ChangeNothingUnlessAllCanBeWritten) {
  const Folder folder;
  const std::vector<app::OutputFile> files{{folder.write("a", "old"), "new"}, {folder / "missing/b", "new"}};
  EXPECT_TRUE(mentions(errorOf([&] { app::writeFiles(files); }), {"missing/b", "cannot write"}));
  EXPECT_EQ(readBytes(folder / "a"), "old");
  EXPECT_EQ(folder.names(), std::vector<std::string>{"a"});
}

TEST(OutputFiles, AreLeftAsTheyWereByAFullDiskOrAnInterrupt) {
  const Folder folder;
  const std::string path = folder.write("a.myr", "old");
  const myriad::Source source = modelOf(makeBall(12)).toSource();
  const auto build = [&](const app::InputOptions& options) {
    return errorOf([&] { app::buildAsset(source.get(), "ball", path, options); });
  };

  rlimit limit{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &limit), 0);
  const rlimit small{.rlim_cur = 1000, .rlim_max = limit.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const std::array errors{
      build({}), errorOf([&] { app::writeFiles(std::vector<app::OutputFile>{{path, std::string(2000, 'x')}}); })};
  setrlimit(RLIMIT_FSIZE, &limit);
  for (const std::string& error : errors) EXPECT_TRUE(mentions(error, {"a.myr", "cannot write"}));

  static std::atomic<int> delivered = 0;
  const auto handler = std::signal(SIGINT, [](int) { ++delivered; });
  EXPECT_TRUE(mentions(build({.progress = [](float) { return std::raise(SIGINT) == 0; }}), {"cancelled"}));
  static_cast<void>(std::signal(SIGINT, handler));
  EXPECT_EQ(delivered.exchange(0), 1);

  EXPECT_EQ(readBytes(path), "old");
  EXPECT_EQ(folder.names(), std::vector<std::string>{"a.myr"});
}

class Cache : public testing::Test {
 protected:
  /// Returns true if it had to build.
  bool builds(const std::string& recipe, std::uint64_t limit = 1U << 20U) {
    bool called = false;
    const app::BuildCache::Entry entry =
        app::BuildCache(cache.path(), limit).open(recipe, [&](const std::string& path) {
          called = true;
          std::filesystem::copy_file(built.path, path);
          return std::vector{model, built.folder / "optional"};
        });
    EXPECT_EQ(entry.is_new, called);
    EXPECT_EQ(entry.files, (std::vector{model, built.folder / "optional"}));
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
  built.folder.write("unrelated", "");
  EXPECT_FALSE(builds("a"));
  built.folder.write("OPTIONAL", "an importer would take it");
  EXPECT_TRUE(builds("a"));
  built.folder.write("optional", "it was missing");
  EXPECT_TRUE(builds("a"));
  EXPECT_FALSE(builds("a"));
  for (const std::string& name : cache.names()) {
    if (name.ends_with(".myr")) cache.write(name, "damaged");
  }
  EXPECT_TRUE(builds("a"));
}

TEST_F(Cache, KeepsNothingOfABuildThatFailedOrWhoseInputWasSwapped) {
  const app::BuildCache kept(cache.path(), 1U << 20U);
  EXPECT_NE(errorOf([&] {
              return kept.open("a", [](const std::string& path) {
                app::writeFiles(std::vector<app::OutputFile>{{path, "damaged"}});
                return std::vector<std::string>();
              });
            }),
            "");
  const std::string older = built.folder.write("older", "two");
  const app::BuildCache::Entry entry = kept.open("a", [&](const std::string& path) {
    std::filesystem::copy_file(built.path, path);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));  // files are stamped by a clock that ticks
    std::filesystem::rename(older, model);
    return std::vector{model};
  });
  EXPECT_EQ(cache.names(), std::vector<std::string>());
}

TEST_F(Cache, ServesManyAtOnceWhileEachTrimsTheOthers) {
  {
    std::vector<std::jthread> users;
    for (const char* recipe : {"a", "a", "b", "c"}) {
      users.emplace_back([this, recipe] {
        for (int round = 0; round < 5; ++round) EXPECT_EQ(errorOf([&] { builds(recipe, 0); }), "");
      });
    }
  }
  for (const std::string& name : cache.names()) EXPECT_FALSE(name.ends_with(".tmp")) << name;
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
}  // namespace test::this_file
