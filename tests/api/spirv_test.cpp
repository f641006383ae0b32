// Reads every shader of the runtime for what it asks of a device. The numbers are the SPIR-V specification's.
#include <gtest/gtest.h>

#include <bit>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <span>

#include "common/formatted.h"
#include "gpu/metal.h"
#include "support/files.h"

namespace test::this_file {
namespace {

struct Demands {
  std::set<std::uint32_t> capabilities;
  std::uint32_t invocations = 1;
  std::uint32_t shared_bytes = 0;
};

/// From numbers between commas.
std::vector<std::uint32_t> readWords(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::vector<std::uint32_t> words;
  for (std::string number; std::getline(file, number, ',');) {
    words.push_back(static_cast<std::uint32_t>(std::stoul(number, nullptr, 16)));
  }
  return words;
}

Demands demandsOf(std::span<const std::uint32_t> words) {
  Demands demands;
  std::map<std::uint32_t, std::uint32_t>
      values;  // of constants, and the bytes of types, padded as far as any driver may
  std::vector<std::uint32_t> size_ids;
  for (std::span rest = words.subspan(5); !rest.empty(); rest = rest.subspan(rest[0] >> 16U)) {
    const std::span operands = rest.subspan(1, (rest[0] >> 16U) - 1);
    switch (rest[0] & 0xFFFFU) {
      case 17:  // OpCapability
        demands.capabilities.insert(operands[0]);
        break;
      case 16:  // OpExecutionMode LocalSize
        if (operands[1] == 17) demands.invocations = operands[2] * operands[3] * operands[4];
        break;
      case 331:  // OpExecutionModeId LocalSizeId
        if (operands[1] == 38) size_ids.assign(operands.begin() + 2, operands.end());
        break;
      case 20:  // OpTypeBool, OpTypeInt and OpTypeFloat
      case 21:
      case 22:
        values[operands[0]] = operands.size() > 1 ? operands[1] / 8 : 4;
        break;
      case 23:  // OpTypeVector and OpTypeMatrix
      case 24:
        values[operands[0]] = values[operands[1]] * std::bit_ceil(operands[2]);
        break;
      case 28:  // OpTypeArray
        values[operands[0]] = values[operands[1]] * values[operands[2]];
        break;
      case 30:  // OpTypeStruct
        for (const std::uint32_t member : operands.subspan(1)) values[operands[0]] += (values[member] + 15) / 16 * 16;
        break;
      case 32:  // OpTypePointer
        values[operands[0]] = values[operands[2]];
        break;
      case 43:  // OpConstant
        values[operands[1]] = operands[2];
        break;
      case 52:  // OpSpecConstantOp: an array that it sizes is at most as long as the largest operand
        for (const std::uint32_t id : operands.subspan(3))
          values[operands[1]] = std::max(values[operands[1]], values[id]);
        break;
      case 59:  // OpVariable Workgroup
        if (operands[2] == 4) demands.shared_bytes += values[operands[0]];
        break;
      default:
        break;
    }
  }
  for (const std::uint32_t id : size_ids) demands.invocations *= values.at(id);
  return demands;
}

TEST(Shaders, StayWithinTheMobileFloor) {
  // Shader, StorageImageWriteWithoutFormat, GroupNonUniform with Vote, Arithmetic and Ballot,
  // PhysicalStorageBufferAddresses, and DemoteToHelperInvocation.
  const std::set<std::uint32_t> floor{1, 56, 61, 62, 63, 64, 5347, 5379};
  const std::set<std::uint32_t> wide{11, 12, 5283};  // Int64, Int64Atomics and MeshShadingEXT
  const std::set<std::string> desktop_only{"forward_cutout.frag",   "raster_small.comp", "raster_cutouts.comp",
                                           "raster_clipped.comp",   "raster_large.comp", "atomic_ids.frag",
                                           "raster_impostors.comp", "raster_tiny.comp",  "ids.mesh",
                                           "atomic_ids_mesh.frag"};
  constexpr std::uint32_t kShaderLayer = 69;
  Demands most;
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(MYRIAD_SPIRV_FOLDER)) {
    if (entry.path().extension() != ".inc") continue;
    const std::string name = entry.path().stem().string();
    const Demands demands = demandsOf(readWords(entry.path()));
    for (const std::uint32_t capability : demands.capabilities) {
      EXPECT_TRUE(floor.contains(capability) || (capability == kShaderLayer && name.ends_with("_layered.vert")) ||
                  (wide.contains(capability) && desktop_only.contains(name)))
          << name << " has capability " << capability;
    }
    EXPECT_LE(demands.invocations, 128U) << name;
    EXPECT_LE(demands.shared_bytes, 16U << 10U) << name;
    most = {{}, std::max(most.invocations, demands.invocations), std::max(most.shared_bytes, demands.shared_bytes)};
    ++count;
  }
  EXPECT_GT(count, 30U);
  EXPECT_EQ(most.invocations, 128U);
  EXPECT_GT(most.shared_bytes, 4096U);
}

/// Runs SPIRV-Cross, as MoltenVK does.
class MetalShaders : public testing::Test {
 protected:
  // NOLINTBEGIN(bugprone-command-processor, concurrency-mt-unsafe): there is one thread
  void SetUp() override {
    if (std::system("command -v spirv-cross >/dev/null") == 0) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI needs spirv-cross";
    GTEST_SKIP() << "spirv-cross is not on the path; on Debian, ./dev test installs it";
  }

  [[nodiscard]] std::string translate(const std::string& name, std::span<const std::uint32_t> words) const {
    const std::string path = folder_.write(name, {reinterpret_cast<const char*>(words.data()), words.size_bytes()});
    const std::string command = app::formatted(
        "(spirv-val --target-env vulkan1.3 '{0}' && spirv-cross --msl --msl-version 30100 '{0}') >'{0}.metal' 2>&1",
        path);
    EXPECT_EQ(std::system(command.c_str()), 0) << name << ": " << readBytes(path + ".metal");
    return readBytes(path + ".metal");
  }
  // NOLINTEND(bugprone-command-processor, concurrency-mt-unsafe)

 private:
  Folder folder_;
};

TEST_F(MetalShaders, TranslateWithNothingLeftUnoptimised) {
  constexpr std::uint32_t kInt64Atomics = 12;
  constexpr std::uint32_t kSignedZeroInfNanPreserve = 4466;
  std::size_t count = 0;
  std::size_t precise = 0;
  for (const auto& entry : std::filesystem::directory_iterator(MYRIAD_SPIRV_FOLDER)) {
    if (entry.path().extension() != ".inc") continue;
    const std::string name = entry.path().stem().string();
    const std::vector<std::uint32_t> words = readWords(entry.path());
    // MoltenVK has none, so it runs the mobile tier, and the test above says which shaders that leaves out.
    if (demandsOf(words).capabilities.contains(kInt64Atomics)) continue;
    const std::vector<std::uint32_t> adapted = myr::gpu::adaptToMetal(words);
    EXPECT_EQ(translate(name, adapted).find("optnone"), std::string::npos) << name;
    ++count;
    if (translate(name, words).find("optnone") == std::string::npos) continue;
    EXPECT_TRUE(demandsOf(adapted).capabilities.contains(kSignedZeroInfNanPreserve)) << name << " keeps fast maths";
    ++precise;
  }
  EXPECT_GT(count, 30U);
  EXPECT_GT(precise, 10U) << "if SPIRV-Cross no longer writes optnone, shaders need not be adapted";
}

}  // namespace
}  // namespace test::this_file
