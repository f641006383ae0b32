#include "format/asset.h"

#include <cstring>

#include "format/compression.h"
#include "format/verify.h"
#include "support/shapes.h"

namespace test {
namespace {

using namespace myr;

class AssetFile : public testing::Test {
 protected:
  /// The error from opening and verifying these bytes.
  [[nodiscard]] std::string errorFor(std::string_view changed) const {
    const std::string path = built.folder.write("changed.myr", changed);
    return errorOf([&] { format::verifyAsset(format::Asset(path)); });
  }

  /// The file with one more section, as a later writer might add.
  [[nodiscard]] std::string withExtraSection(std::uint32_t flags) const {
    format::FileHeader header{};
    std::memcpy(&header, bytes.data(), sizeof header);
    std::vector<format::SectionRecord> sections(header.section_count);
    std::memcpy(sections.data(), &bytes[sizeof header], sections.size() * sizeof sections[0]);
    const std::string rest = "extra" + bytes.substr(sections[0].offset);
    sections.insert(sections.begin(),
                    {.tag = {'N', 'E', 'W', '!'}, .flags = flags, .offset = sections[0].offset, .stored_size = 5});
    for (std::size_t i = 0; i < sections.size(); ++i) sections[i].offset += sizeof sections[0] + (i == 0 ? 0 : 5);
    header = {.magic = header.magic,
              .version = header.version,
              .section_count = header.section_count + 1,
              .file_size = sections[0].offset + rest.size()};

    std::string front(reinterpret_cast<const char*>(&header), sizeof header);
    front.append(reinterpret_cast<const char*>(sections.data()), sections.size() * sizeof sections[0]);
    header.checksum = format::checksum(std::as_bytes(std::span(front)));
    std::memcpy(front.data(), &header, sizeof header);
    return front + rest;
  }

  Built built{modelOf(withMaterials(makeBall(7)))};
  std::string bytes = readBytes(built.path);
};

TEST_F(AssetFile, NamesTheFileAndTheCause) {
  EXPECT_EQ(errorFor(bytes), "");
  EXPECT_TRUE(mentions(errorOf([&] { format::Asset(built.folder / "none.myr"); }), {"none.myr", "No such file"}));
  EXPECT_TRUE(mentions(errorOf([&] { format::Asset(built.folder.path()); }), {"directory"}));
  EXPECT_TRUE(mentions(errorFor(""), {"changed.myr", "empty"}));
  EXPECT_TRUE(mentions(errorFor("ply\nformat ascii 1.0\n"), {"changed.myr", "not a .myr"}));
  EXPECT_TRUE(mentions(errorFor(bytes + "x"), {"changed.myr", "stray"}));
  bytes[offsetof(format::FileHeader, version)] = format::kVersion + 1;
  EXPECT_TRUE(mentions(errorFor(bytes), {"changed.myr", "version", "update Myriad"}));
}

TEST_F(AssetFile, NoticesEveryTruncation) {
  for (std::size_t size = 1; size < bytes.size(); size += 1 + (size / 50)) {
    ASSERT_TRUE(mentions(errorFor(bytes.substr(0, size)), {"changed.myr", "truncated"})) << size;
  }
}

TEST_F(AssetFile, NoticesAnyFlippedBit) {
  Random random(1);
  for (std::size_t at = 0; at < bytes.size(); at += 1 + (at / 400)) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(static_cast<unsigned char>(changed[at]) ^ (1U << random.below(8)));
    ASSERT_TRUE(mentions(errorFor(changed), {"changed.myr"})) << "byte " << at;
  }
}

TEST_F(AssetFile, NamesTheBadPage) {
  ++bytes.back();
  const std::string last = "page " + std::to_string(built.inside().meshes()[0].groupCount() - 1) + " of mesh 0";
  EXPECT_TRUE(mentions(errorFor(bytes), {"changed.myr", last, "checksum"}));
}

TEST_F(AssetFile, SkipsANewSectionUnlessItIsRequired) {
  EXPECT_EQ(errorFor(withExtraSection(0)), "");
  EXPECT_TRUE(mentions(errorFor(withExtraSection(format::kSectionRequired)), {"NEW!", "update Myriad"}));
}

TEST_F(AssetFile, RefusesTablesOutOfAllProportionToIt) {
  format::FileHeader header{};
  std::memcpy(&header, bytes.data(), sizeof header);
  const std::size_t front = sizeof header + (header.section_count * sizeof(format::SectionRecord));
  constexpr std::uint32_t kNodes = 4'000'000;
  std::memcpy(&bytes[bytes.find("NODE") + offsetof(format::SectionRecord, record_count)], &kNodes, sizeof kNodes);
  std::memset(&bytes[offsetof(format::FileHeader, checksum)], 0, sizeof header.checksum);
  header.checksum = format::checksum(std::as_bytes(std::span(bytes).first(front)));
  std::memcpy(bytes.data(), &header, sizeof header);
  EXPECT_TRUE(mentions(errorFor(bytes), {"changed.myr", "NODE", "limit"}));
}

TEST(Hierarchy, RefusesWhatCouldCrackOrLeadTheGpuAstray) {
  const format::Hierarchy good = Built(modelOf(makeBall(24))).inside().meshes()[0];
  const auto errorAfter = [&](const std::function<void(format::Hierarchy&)>& damage) {
    format::Hierarchy mesh = good;
    damage(mesh);
    return errorOf([&] { mesh.validate(); });
  };
  const std::uint32_t last = good.groupCount();
  EXPECT_EQ(errorAfter([](auto&) {}), "");
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.groups[0].record.cluster_count = 2; }), {"root group"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.groups[1].record.level = mesh.levels(); }), {"level"}));
  EXPECT_TRUE(mentions(errorAfter([&](auto& mesh) { mesh.nodes[last].error = 1.0e9F; }), {"does not nest"}));
  EXPECT_TRUE(mentions(errorAfter([&](auto& mesh) { mesh.nodes[last].sphere.w = 1.0e9F; }), {"does not nest"}));
  EXPECT_TRUE(mentions(errorAfter([&](auto& mesh) { mesh.nodes[last].center.x = NAN; }), {"not finite"}));
  EXPECT_TRUE(
      mentions(errorAfter([](auto& mesh) { mesh.nodes[0].link = layout::makeLink(0, 1, false); }), {"bad link"}));
  EXPECT_TRUE(
      mentions(errorAfter([](auto& mesh) { mesh.nodes[0].link = layout::makeLink(9999, 1, false); }), {"bad link"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.groups[1].parents = {1}; }), {"before its parent"}));
}

}  // namespace
}  // namespace test
