#include <filesystem>

#include "support/gpu.h"

namespace test::this_file {
namespace {

myriad::Device openDevice(MyrDeviceDesc desc) {
  desc.struct_size = sizeof desc;
  desc.validation = failingLog();
  return myriad::Device(app::get<MyrDevice*>(myrCreateDevice, &desc));
}

TEST(Devices, AreChosenByPlaceOrName) {
  MyrDeviceInfo best{.struct_size = sizeof best};
  ASSERT_GE(app::get<std::uint32_t>(myrListDevices, nullptr, 1U, &best), 1U);
  EXPECT_STREQ(best.lacks, "");
  const std::string part = std::string(best.name).substr(1);
  for (const char* choice : {"0", part.c_str()}) {
    EXPECT_STREQ(app::get<MyrDeviceInfo>(myrGetDeviceInfo, openDevice({.choice = choice}).get()).name, best.name);
  }
  EXPECT_TRUE(mentions(errorOf([] { openDevice({.choice = "abacus"}); }), {"abacus", best.name}));

  const char* const extension = "VK_MYR_abacus";
  EXPECT_TRUE(mentions(errorOf([&] { openDevice({.device_extension_count = 1, .device_extensions = &extension}); }),
                       {best.name, "lacks VK_MYR_abacus"}));
}

TEST(Devices, StartWithAPipelineCacheWhateverItsFileHolds) {
  const Folder folder;
  const auto use = [&](const std::string& path) {
    const myriad::Device device = openDevice({.cache_folder = path.c_str()});
    EXPECT_NE(app::get<MyrDeviceHandles>(myrGetDeviceHandles, device.get()).vulkan->pipeline_cache, VK_NULL_HANDLE);
  };
  use(folder.path());
  ASSERT_EQ(folder.names().size(), 1U);
  const std::string name = folder.names().front();
  const std::string sound = readBytes(folder / name);

  const auto written = std::filesystem::last_write_time(folder / name) - std::chrono::hours(1);
  std::filesystem::last_write_time(folder / name, written);
  use(folder.path());
  EXPECT_EQ(std::filesystem::last_write_time(folder / name), written) << "it has nothing new";

  std::string flipped = sound;
  flipped.back() ^= 1;
  for (const std::string& damaged : {flipped, sound.substr(0, sound.size() - 1), std::string("x"), sound + sound}) {
    folder.write(name, damaged);
    use(folder.path());
    EXPECT_EQ(readBytes(folder / name), sound);
  }
  use(folder / name);  // which is no folder
  EXPECT_EQ(folder.names().size(), 1U);
}

TEST(Targets, RefuseWhatTheyDoNotHave) {
  const myriad::Device device = openDevice({});
  MyrTargetDesc desc{.struct_size = sizeof desc, .aovs = MYR_AOV_DEPTH, .width = 4, .height = 2};
  const myriad::Target target(app::get<MyrTarget*>(myrCreateTarget, device.get(), &desc));
  std::array<float, 8> depth{};
  EXPECT_EQ(myrReadTarget(target.get(), MYR_AOV_DEPTH, depth.data(), sizeof depth, nullptr), MYR_SUCCESS);
  EXPECT_EQ(myrReadTarget(target.get(), MYR_AOV_DEPTH, depth.data(), sizeof depth - 1, nullptr),
            MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(myrReadTarget(target.get(), MYR_AOV_COLOR, depth.data(), sizeof depth, nullptr),
            MYR_ERROR_INVALID_ARGUMENT);
  desc.aovs = 1U << 20U;
  MyrTarget* refused = nullptr;
  EXPECT_EQ(myrCreateTarget(device.get(), &desc, &refused, nullptr), MYR_ERROR_INVALID_ARGUMENT);
}

}  // namespace
}  // namespace test::this_file
