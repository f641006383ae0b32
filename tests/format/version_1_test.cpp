// Files of version 1 must open for ever. These are read against the models that they were built from.
#include <map>
#include <set>
#include <tuple>

#include "builder/builder.h"
#include "format/image_pages.h"
#include "format/verify.h"
#include "support/files.h"
#include "support/samples.h"

namespace test::this_file {
namespace {

using namespace myr;

/// Equal, but for the last bits of a sine.
template <typename Vector>
bool isClose(const Vector& a, const Vector& b) {
  return glm::distance(glm::dvec3(a), glm::dvec3(b)) < 1.0e-5;
}

auto fieldsOf(const Map& map) {
  return std::tie(map.image, map.transform, map.strength, map.uv_set, map.wrap, map.nearest);
}
auto fieldsOf(const Material& it) {
  return std::tie(it.name, it.base_color, it.emissive, it.metallic, it.roughness, it.alpha_cutoff, it.alpha_mode,
                  it.double_sided, it.unlit);
}
auto fieldsOf(const Camera& it) {
  return std::tie(it.name, it.vertical_fov, it.orthographic_height, it.near_plane, it.far_plane);
}
auto fieldsOf(const SceneNode& it) {
  const NodeParts parts = it.parts.value_or(NodeParts{.scale = glm::vec3(0.0F)});
  return std::tuple(it.name, it.parent_from_node, it.parent, it.mesh, it.camera, it.skin, it.morph_weights,
                    parts.translation, parts.rotation, parts.scale);
}
auto fieldsOf(const Skin& it) { return std::tie(it.name, it.joints, it.inverse_binds); }
auto fieldsOf(const Track& it) { return std::tie(it.node, it.property, it.interpolation, it.times, it.values); }

template <typename Range>
bool haveEqualFields(const Range& a, const Range& b) {
  return std::ranges::equal(a, b, [](const auto& x, const auto& y) { return fieldsOf(x) == fieldsOf(y); });
}

template <typename Visit>
void forEachCluster(const format::Asset& asset, std::uint32_t mesh, const Visit& visit) {
  for (std::uint32_t group = 0; group < asset.meshes()[mesh].groupCount(); ++group) {
    const format::Page page = asset.readPage(mesh, group);
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) visit(page.decode(i), page.record(i));
  }
}

/// True if a decoded vertex is vertex `i` of the source, as nearly as the format can say.
bool isVertex(const format::Vertex& vertex, const format::Hierarchy& mesh, const TriangleMesh& source, std::size_t i) {
  const glm::dvec3 position = mesh.origin - source.origin + (glm::dvec3(vertex.position) * mesh.step);
  const auto hasUv = [&](const std::vector<glm::vec2>& uvs, const glm::ivec2& uv) {
    return uvs.empty() || glm::distance(glm::vec2(uv) / 16384.0F, uvs[i]) < 1.0e-4F;
  };
  return glm::distance(position, glm::dvec3(source.positions[i])) < mesh.step &&
         glm::distance(format::dequantizeNormal(vertex.normal), source.normals[i]) < 0.02F &&
         hasUv(source.uvs, vertex.uv) && hasUv(source.second_uvs, vertex.second_uv) &&
         (source.colors.empty() || vertex.color == source.colors[i]) &&
         (source.tangents.empty() ||
          glm::distance(format::dequantizeTangent(vertex.tangent, vertex.normal), source.tangents[i]) < 0.03F);
}

class Version1 : public testing::TestWithParam<std::string_view> {
 protected:
  Source source = makeSample(GetParam());
  format::Asset asset{samplePath(GetParam())};
};

TEST_P(Version1, VerifiesAndHasItsScene) {
  format::verifyAsset(asset);
  EXPECT_EQ(asset.version(), 1U);
  const SceneDescription& read = asset.scene();
  const SceneDescription& made = source.scene;
  EXPECT_TRUE(haveEqualFields(read.materials, made.materials));
  EXPECT_TRUE(std::ranges::equal(read.materials, made.materials,
                                 [](const Material& a, const Material& b) { return haveEqualFields(a.maps, b.maps); }));
  EXPECT_TRUE(haveEqualFields(read.cameras, made.cameras));
  EXPECT_TRUE(haveEqualFields(read.nodes, made.nodes));
  EXPECT_TRUE(haveEqualFields(read.skins, made.skins));
  EXPECT_TRUE(std::ranges::equal(read.clips, made.clips, [](const Clip& a, const Clip& b) {
    return a.name == b.name && haveEqualFields(a.tracks, b.tracks);
  }));
  EXPECT_TRUE(isClose(read.bounds.min, made.bounds.min) && isClose(read.bounds.max, made.bounds.max));
}

// These are the options that the files were built with. Their bytes are not compared, as the builder may improve.
TEST_P(Version1, HasTheMeshesThatABuildOfItsModelGives) {
  const Folder folder;
  const builder::Foliage foliage = GetParam() == "plants" ? builder::Foliage::kAll : builder::Foliage::kNone;
  builder::buildAsset(source, folder / "built.myr",
                      {.precision = 1.0 / 1024.0, .foliage = {foliage, foliage}, .atlas = {.views = 5, .side = 128}});
  const format::Asset built(folder / "built.myr");
  format::verifyAsset(built);
  EXPECT_EQ(built.version(), 2U);
  const auto summary = [](const format::Hierarchy& it) {
    return std::tuple(it.name, it.source_triangles, it.attributes & ~layout::kAttributeWideUvs);
  };
  EXPECT_TRUE(std::ranges::equal(built.meshes(), asset.meshes(), {}, summary, summary));
}

TEST_P(Version1, HasItsVerticesAtFullDetail) {
  ASSERT_EQ(asset.meshes().size(), source.meshes.size());
  for (std::uint32_t index = 0; index < source.meshes.size(); ++index) {
    const TriangleMesh& made = source.meshes[index];
    const format::Hierarchy& mesh = asset.meshes()[index];
    std::multimap<float, std::size_t> by_x;
    for (std::size_t i = 0; i < made.positions.size(); ++i) by_x.emplace(made.positions[i].x, i);
    std::size_t triangles = 0;
    forEachCluster(asset, index, [&](const format::Cluster& cluster, const layout::Cluster&) {
      if (cluster.refined != layout::kNoGroup) return;
      triangles += cluster.triangles.size();
      for (const format::Vertex& vertex : cluster.vertices) {
        const auto xOf = [&](double steps) {
          return static_cast<float>(mesh.origin.x - made.origin.x + (steps * mesh.step));
        };
        ASSERT_TRUE(std::any_of(by_x.lower_bound(xOf(vertex.position.x - 1)),
                                by_x.upper_bound(xOf(vertex.position.x + 1)),
                                [&](const auto& each) { return isVertex(vertex, mesh, made, each.second); }));
      }
    });
    EXPECT_EQ(mesh.name, made.name);
    EXPECT_EQ(mesh.source_triangles, made.triangles.size());
    EXPECT_EQ(triangles, made.triangles.size());
  }
}

INSTANTIATE_TEST_SUITE_P(Samples, Version1, testing::ValuesIn(kSamples),
                         [](const auto& each) { return std::string(each.param); });

TEST(Version1Samples, HaveTheirTexels) {
  const Source source = makeSample("materials");
  const format::Asset asset(samplePath("materials"));
  ASSERT_EQ(asset.images().size(), source.images.size());
  for (std::uint32_t image = 0; image < source.images.size(); ++image) {
    EXPECT_TRUE(asset.imageReader(image).readLevel(0).texels == source.images[image].image.texels);
    EXPECT_EQ(asset.images()[image].name, source.images[image].name);
  }
}

TEST(Version1Samples, UseEveryPartOfTheFormat) {
  std::set<std::string> found;
  const auto note = [&](const char* feature, bool is_used) {
    if (is_used) found.emplace(feature);
  };
  std::string fronts;
  std::uint32_t attributes = 0;
  for (const std::string_view name : kSamples) {
    fronts += readBytes(samplePath(name)).substr(0, 1024);
    const format::Asset asset(samplePath(name));
    for (std::uint32_t i = 0; i < asset.meshes().size(); ++i) {
      const format::Hierarchy& mesh = asset.meshes()[i];
      attributes |= mesh.attributes;
      note("inner nodes", mesh.treeDepth() > 1);
      note("pieces", mesh.has_pieces);
      note("impostor", mesh.plant && mesh.plant->impostor);
      note("plant without", mesh.plant && !mesh.plant->impostor);
      for (const format::Group& group : mesh.groups) note(group.record.planes_size != 0 ? "planes" : "words", true);
      forEachCluster(asset, i, [&](const format::Cluster& cluster, const layout::Cluster& record) {
        note("ranges", layout::rangeCount(record) > 1);
        for (const format::Deformation& each : cluster.deformations)
          note("eight influences", each.weighted().size() == 8);
      });
    }
    for (const format::StoredImage& image : asset.images()) {
      note("bands", format::planImagePages(image.size).back().front().size != image.size && image.pages.size() > 1);
      for (const format::ImagePageRecord& page : image.pages) note("less green", page.less_green != 0);
    }
  }
  EXPECT_EQ(attributes, 63U);
  EXPECT_EQ(found, (std::set<std::string>{"inner nodes", "pieces", "impostor", "plant without", "planes", "words",
                                          "ranges", "eight influences", "bands", "less green"}));
  EXPECT_TRUE(mentions(fronts, {"BONE", "MRPH", "PART", "WGHT", "SKIN", "JOIN", "CLIP", "TRAK", "KEYS", "PLNT"}));
}

}  // namespace
}  // namespace test::this_file
