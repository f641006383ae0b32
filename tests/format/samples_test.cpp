// Files of every released version must open for ever. These are read against the models that they were built from.
#include <cstring>
#include <map>
#include <set>
#include <tuple>

#include "format/cut.h"
#include "format/image_pages.h"
#include "format/uvs.h"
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
                  it.double_sided, it.unlit, it.lobes);
}
auto fieldsOf(const Variant& it) { return std::tie(it.name, it.swaps); }
auto fieldsOf(const Light& it) {
  return std::tie(it.name, it.node, it.kind, it.color, it.intensity, it.range, it.inner_cone_angle, it.outer_cone_angle,
                  it.radius, it.no_shadow);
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

/// True if vertex `index` of a cluster is vertex `i` of the source, as nearly as the format can say.
bool isVertex(const format::Cluster& cluster, std::size_t index, const format::Hierarchy& mesh,
              const TriangleMesh& source, std::size_t i) {
  const format::Vertex& vertex = cluster.vertices[index];
  const glm::dvec3 position = mesh.origin - source.origin + (glm::dvec3(vertex.position) * mesh.step);
  const auto hasUv = [&](const std::vector<glm::vec2>& uvs, const glm::ivec2& uv) {
    return uvs.empty() || glm::distance(format::dequantizeUv(uv), uvs[i]) < 1.0e-4F;
  };
  for (std::uint32_t set = 2; set < source.uvSetCount(); ++set) {
    if (!hasUv(source.uvSet(set), cluster.more_uvs.at(set - 2).at(index))) return false;
  }
  return glm::distance(position, glm::dvec3(source.positions[i])) < mesh.step &&
         glm::distance(format::dequantizeNormal(vertex.normal), source.normals[i]) < 0.02F &&
         hasUv(source.uvs, vertex.uv) && hasUv(source.second_uvs, vertex.second_uv) &&
         (source.colors.empty() || vertex.color == source.colors[i]) &&
         (source.tangents.empty() ||
          glm::distance(format::dequantizeTangent(vertex.tangent, vertex.normal), source.tangents[i]) < 0.03F);
}

class KeptFile : public testing::TestWithParam<Sample> {
 protected:
  Source source = makeSample(GetParam().name);
  format::Asset asset{GetParam().path()};
};

TEST_P(KeptFile, VerifiesAndHasItsScene) {
  format::verifyAsset(asset);
  EXPECT_EQ(asset.version(), GetParam().version);
  const SceneDescription& read = asset.scene();
  const SceneDescription& made = source.scene;
  EXPECT_TRUE(haveEqualFields(read.materials, made.materials));
  EXPECT_TRUE(std::ranges::equal(read.materials, made.materials,
                                 [](const Material& a, const Material& b) { return haveEqualFields(a.maps, b.maps); }));
  EXPECT_TRUE(haveEqualFields(read.cameras, made.cameras));
  EXPECT_TRUE(haveEqualFields(read.lights, made.lights));
  EXPECT_TRUE(haveEqualFields(read.variants, made.variants));
  EXPECT_EQ(asset.warnings(), source.warnings);
  EXPECT_TRUE(haveEqualFields(read.nodes, made.nodes));
  EXPECT_TRUE(haveEqualFields(read.skins, made.skins));
  EXPECT_TRUE(std::ranges::equal(read.clips, made.clips, [](const Clip& a, const Clip& b) {
    return a.name == b.name && haveEqualFields(a.tracks, b.tracks);
  }));
  EXPECT_TRUE(isClose(read.bounds.min, made.bounds.min) && isClose(read.bounds.max, made.bounds.max));
}

// Their bytes are not compared, as the builder may improve.
TEST_P(KeptFile, HasTheMeshesThatABuildOfItsModelGives) {
  const Folder folder;
  buildSample(GetParam().name, folder / "built.myr");
  const format::Asset built(folder / "built.myr");
  format::verifyAsset(built);
  EXPECT_EQ(built.version(), format::kVersion);
  const auto summary = [](const format::Hierarchy& it) {
    return std::tuple(it.name, it.source_triangles, it.attributes & ~layout::kAttributeWideUvs);
  };
  EXPECT_TRUE(std::ranges::equal(built.meshes(), asset.meshes(), {}, summary, summary));
}

TEST_P(KeptFile, HasItsVerticesAtFullDetail) {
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
      for (std::size_t v = 0; v < cluster.vertices.size(); ++v) {
        const format::Vertex& vertex = cluster.vertices[v];
        const auto xOf = [&](double steps) {
          return static_cast<float>(mesh.origin.x - made.origin.x + (steps * mesh.step));
        };
        ASSERT_TRUE(std::any_of(by_x.lower_bound(xOf(vertex.position.x - 1)),
                                by_x.upper_bound(xOf(vertex.position.x + 1)),
                                [&](const auto& each) { return isVertex(cluster, v, mesh, made, each.second); }));
      }
    });
    for (const format::Bone& bone : mesh.bones) EXPECT_EQ(bone.is_dual, bone.joint < made.deformation.dual_joints);
    EXPECT_EQ(mesh.name, made.name);
    EXPECT_EQ(mesh.source_triangles, made.triangles.size());
    EXPECT_EQ(triangles, made.triangles.size());
  }
}

// A lossy image keeps the 38 dB that docs/textures.md promises.
TEST_P(KeptFile, HasItsTexels) {
  ASSERT_EQ(asset.modelImages().size(), source.images.size());
  for (std::uint32_t index = 0; index < source.images.size(); ++index) {
    const format::StoredImage& stored = asset.images()[index];
    const Image& made = source.images[index].image;
    const Image read = asset.imageReader(index).readLevel(0);
    ASSERT_EQ(std::tie(stored.name, stored.kind, read.size), std::tie(source.images[index].name, made.kind, made.size));
    if (GetParam().version == 1 || stored.is_exact) {
      EXPECT_TRUE(read.texels == made.texels) << stored.name;
      continue;
    }
    glm::dvec4 squares(0.0);
    for (std::size_t i = 0; i < made.texels.size(); ++i) {
      const glm::dvec4 change = glm::dvec4(read.texels[i]) - glm::dvec4(made.texels[i]);
      squares += change * change / static_cast<double>(made.texels.size());
    }
    const double worst = std::max((squares.r + squares.g + squares.b) / 3.0, squares.a);
    EXPECT_GT(10.0 * std::log10(255.0 * 255.0 / worst), 38.0) << stored.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Version1, KeptFile, testing::ValuesIn(samplesOf(1)), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Version2, KeptFile, testing::ValuesIn(samplesOf(2)), testing::PrintToStringParamName());

TEST(KeptFiles, NameTheMaterialOfEachTexelOfAnImpostor) {
  const format::Asset asset(Sample{2, "shrub"}.path());
  const format::Plant plant = asset.meshes().at(0).plant.value_or(format::Plant{});
  const format::Impostor impostor = plant.impostor.value_or(format::Impostor{});
  ASSERT_EQ(impostor.material_count, 2U);
  const Image colors = asset.imageReader(impostor.color_image).readLevel(0);
  const Image shapes = asset.imageReader(impostor.shape_image).readLevel(0);
  std::set<std::string> seen;
  for (std::size_t i = 0; i < shapes.texels.size(); ++i) {
    if (shapes.texels[i].b == 0) continue;
    const Material& named = asset.scene().materials.at(impostor.material + (shapes.texels[i].a % 2U));
    ASSERT_EQ(named.name, colors.texels[i].r > colors.texels[i].g ? "red" : "green");
    ASSERT_NEAR(shapes.texels[i].a, 255.0F * named.roughness, 2.0F);
    seen.insert(named.name);
  }
  EXPECT_EQ(seen.size(), 2U);
}

TEST(KeptFiles, HaveNoInsidesInAProxy) {
  const format::Asset asset(Sample{2, "machine"}.path());
  constexpr std::uint32_t kWorks = 1;
  const double diagonal = glm::length(asset.scene().bounds.size());
  EXPECT_GT(std::ranges::count(format::extractCut(asset, 0, diagonal / 65.0).materials, kWorks), 0);
  EXPECT_EQ(std::ranges::count(format::extractCut(asset, 0, diagonal / 20.0).materials, kWorks), 0);
}

/// The parts of the format that the kept files of a version use, by name. A section goes by its tag.
class UsedParts {
 public:
  explicit UsedParts(std::uint32_t version) {
    for (const Sample& sample : samplesOf(version)) {
      const format::Asset asset(sample.path());
      const std::string bytes = readBytes(sample.path());
      const std::string_view pages = noteSections(bytes);
      for (std::uint32_t i = 0; i < asset.meshes().size(); ++i) noteMesh(asset, i);
      for (const format::StoredImage& image : asset.images()) noteImage(image, pages);
      const std::vector<bool> are_normals = findNormalImages(asset.scene().materials, asset.images().size());
      for (std::uint32_t i = 0; i < are_normals.size(); ++i) {
        if (are_normals[i]) note("lost normals of maps", asset.images()[i].mean.a < 255);
      }
    }
  }

  std::set<std::string> names;
  std::uint32_t attributes = 0;

 private:
  void note(std::string_view part, bool is_used = true) {
    if (is_used) names.emplace(part);
  }

  /// Returns what follows them.
  std::string_view noteSections(std::string_view file) {
    format::FileHeader header{};
    format::SectionRecord section{};
    std::memcpy(&header, file.data(), sizeof header);
    for (std::size_t i = 0; i < header.section_count; ++i) {
      std::memcpy(&section, &file.at(sizeof header + (i * sizeof section)), sizeof section);
      note(format::toString(section.tag), section.record_count > 0);
    }
    return file.substr(section.offset + section.stored_size);
  }

  void noteMesh(const format::Asset& asset, std::uint32_t index) {
    const format::Hierarchy& mesh = asset.meshes()[index];
    attributes |= mesh.attributes;
    note("inner nodes", mesh.treeDepth() > 1);
    note("pieces", mesh.has_pieces);
    note("impostor", mesh.plant && mesh.plant->impostor);
    note("plant without", mesh.plant && !mesh.plant->impostor);
    note("dual quaternions", std::ranges::any_of(mesh.bones, &format::Bone::is_dual));
    note("materials of an impostor", mesh.plant && mesh.plant->impostor && mesh.plant->impostor->material_count > 1);
    note("proxies", mesh.has_proxies);
    note("lifts", mesh.lifts);
    for (const format::Group& group : mesh.groups) note(group.record.planes_size != 0 ? "planes" : "words");
    forEachCluster(asset, index, [&](const format::Cluster& cluster, const layout::Cluster& record) {
      note("ranges", layout::rangeCount(record) > 1);
      note(layout::hasFloatPositions(record) ? "float positions" : "fractions", layout::fractionBits(record) > 0);
      note("depth bias", layout::hasDepthBias(record));
      const auto isTwoSided = [&](const format::Vertex& it) {
        return asset.scene().materials[it.material].double_sided;
      };
      note("one-sided faces", layout::hasOneSided(record) && std::ranges::all_of(cluster.vertices, isTwoSided));
      note("lost normals", layout::lostNormalsStep(record) > 0);
      note("eight sets of UVs", cluster.more_uvs.size() == kMaxUvSets - 2);
      for (const format::Deformation& each : cluster.deformations)
        note("eight influences", each.weighted().size() == 8);
      for (const format::Vertex& vertex : cluster.vertices) {
        note("skirts", format::isSkirt(vertex));
        note("exponents of UVs", layout::uvExponent(vertex.uv.x) != 0 || layout::uvExponent(vertex.second_uv.x) != 0);
      }
    });
  }

  void noteImage(const format::StoredImage& image, std::string_view pages) {
    if (image.is_banded) {
      note("bands", format::planImagePages(image.size).back().front().size != image.size && image.pages.size() > 1);
      for (const format::ImagePageRecord& page : image.pages) note("less green", page.less_green != 0);
      return;
    }
    constexpr std::array kKinds{"flat tiles", "exact tiles", "lossy tiles"};
    constexpr std::array kForms{"compressed form", "uncompressed form", "grey form", "needless form"};
    constexpr std::size_t kTopOfAlpha = 11;  // its place in a lossy tile
    note(image.is_exact ? "exact images" : "lossy images");
    for (const format::ImagePageRecord& page : image.pages) {
      const std::string_view tile = pages.substr(page.offset, page.stored_size);
      note(kKinds.at(static_cast<std::size_t>(tile.front())));
      note("rungs of alpha", tile.front() == 2 && tile.at(kTopOfAlpha) != 0);
      note(kForms.at(page.form), !image.is_exact);
    }
  }
};

/// It wants those that all versions have too, and no others.
void expectParts(const UsedParts& used, std::set<std::string> parts) {
  parts.insert({"MESH", "TREE", "GRUP", "PRNT", "SCEN", "NODE", "MATL", "MAPS", "IMAG", "IPAG", "CAMS"});
  parts.insert({"NAME", "BONE", "MRPH", "PART", "WGHT", "SKIN", "JOIN", "CLIP", "TRAK", "KEYS", "PLNT"});
  parts.insert({"inner nodes", "pieces", "impostor", "plant without", "planes", "words", "ranges", "eight influences"});
  for (const std::string& part : parts) EXPECT_TRUE(used.names.contains(part)) << "no file has " << part;
  for (const std::string& part : used.names) EXPECT_TRUE(parts.contains(part)) << "a file has " << part;
}

TEST(KeptFiles, UseEveryPartOfVersion1) {
  const UsedParts used(1);
  EXPECT_EQ(used.attributes, 63U);
  expectParts(used, {"bands", "less green"});
}

TEST(KeptFiles, UseEveryPartOfVersion2) {
  const UsedParts used(2);
  EXPECT_EQ(used.attributes, 255U);
  std::set<std::string> parts{"LITE", "LOBE", "VARI", "SWAP", "WARN"};
  parts.insert({"fractions", "float positions", "eight sets of UVs", "exponents of UVs", "dual quaternions"});
  parts.insert({"depth bias", "lifts", "skirts", "one-sided faces", "lost normals", "lost normals of maps"});
  parts.insert({"proxies", "materials of an impostor"});
  parts.insert({"exact images", "lossy images", "flat tiles", "exact tiles", "lossy tiles", "rungs of alpha"});
  parts.insert({"compressed form", "uncompressed form", "grey form", "needless form"});
  expectParts(used, parts);
}

TEST(KeptFiles, HaveEverySectionThatIsWrittenToday) {
  const UsedParts used(format::kVersion);
  for (const format::Tag& tag : format::kOptionalTags)
    EXPECT_TRUE(used.names.contains(std::string(format::toString(tag)))) << format::toString(tag);
}

}  // namespace
}  // namespace test::this_file
