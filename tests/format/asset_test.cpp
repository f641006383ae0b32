#include "format/asset.h"

#include <cstring>

#include "format/compression.h"
#include "format/verify.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

class AssetFile : public testing::Test {
 protected:
  /// The error from opening and verifying these bytes.
  [[nodiscard]] std::string errorFor(std::string_view changed) const {
    const std::string path = built.folder.write("changed.myr", changed);
    return errorOf([&] { format::verifyAsset(format::Asset(path)); });
  }

  struct Section {
    format::SectionRecord record{};
    Bytes content;  ///< Unpacked.
  };

  /// The file as a later writer might make it.
  [[nodiscard]] std::string rewritten(const std::function<void(std::vector<Section>&)>& change) const {
    const ByteSpan file = std::as_bytes(std::span(bytes));
    format::FileHeader header{};
    std::memcpy(&header, file.data(), sizeof header);
    std::vector<Section> sections(header.section_count);
    for (std::size_t i = 0; i < sections.size(); ++i) {
      auto& [record, content] = sections[i];
      std::memcpy(&record, &file[sizeof header + (i * sizeof record)], sizeof record);
      content.resize(std::size_t{record.record_size} * record.record_count);
      format::decompress(file.subspan(record.offset, record.stored_size), content);
    }
    const ByteSpan pages = file.subspan(sections.back().record.offset + sections.back().record.stored_size);
    change(sections);

    const std::size_t front = sizeof header + (sections.size() * sizeof(format::SectionRecord));
    Bytes out(front);
    for (std::size_t i = 0; i < sections.size(); ++i) {
      auto& [record, content] = sections[i];
      const Bytes stored = format::compress(content);
      record.offset = out.size();
      record.stored_size = stored.size();
      record.checksum = format::checksum(stored);
      std::memcpy(&out[sizeof header + (i * sizeof record)], &record, sizeof record);
      out.insert(out.end(), stored.begin(), stored.end());
    }
    out.insert(out.end(), pages.begin(), pages.end());
    header = {header.magic, header.version, static_cast<std::uint32_t>(sections.size()), out.size(), 0};
    std::memcpy(out.data(), &header, sizeof header);
    header.checksum = format::checksum(std::span(out).first(front));
    std::memcpy(out.data(), &header, sizeof header);
    return {reinterpret_cast<const char*>(out.data()), out.size()};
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
  const auto withNewSection = [&](std::uint32_t flags) {
    return rewritten([&](std::vector<Section>& sections) {
      sections.insert(sections.begin(), {{{'N', 'E', 'W', '!'}, flags, 5, 1}, Bytes(5)});
    });
  };
  EXPECT_EQ(errorFor(withNewSection(0)), "");
  EXPECT_TRUE(mentions(errorFor(withNewSection(format::kSectionRequired)), {"NEW!", "update Myriad"}));
}

TEST_F(AssetFile, DropsNewFieldsOfEveryRecord) {
  constexpr std::uint32_t kMore = 12;
  const std::string longer = rewritten([](std::vector<Section>& sections) {
    for (auto& [record, content] : sections) {
      for (std::uint32_t i = record.record_count; i > 0; --i) {
        content.insert(content.begin() + (std::ptrdiff_t{i} * record.record_size), kMore, std::byte{0xFF});
      }
      record.record_size += kMore;
    }
  });
  EXPECT_EQ(errorFor(longer), "");
  EXPECT_EQ(format::Asset(built.folder / "changed.myr").scene().bounds.max, built.inside().scene().bounds.max);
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
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.attributes |= 1U << 31U; }), {"update Myriad"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.groups[1].parents = {0, 0}; }), {"out of order"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.groups[1].parents = {1}; }), {"before its parent"}));
}

}  // namespace
}  // namespace test::this_file
