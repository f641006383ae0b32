#include <myriad/asset.h>

#include "api/boundary.h"
#include "api/host_reader.h"
#include "api/objects.h"
#include "format/cut.h"
#include "format/verify.h"

using namespace myr;
using namespace myr::api;

struct MyrCut {
  TriangleMesh mesh;
};

namespace {

const format::Asset& unwrap(const MyrAsset* asset) { return *required(asset, "asset").asset; }

std::uint32_t pieceCount(const format::Hierarchy& mesh) { return mesh.has_pieces ? mesh.bones.back().joint + 1 : 0; }

glm::dvec3 fromGrid(const format::Hierarchy& mesh, const glm::vec3& steps) {
  return mesh.origin + (glm::dvec3(steps) * mesh.step);
}

MyrCutDesc readCutDesc(const format::Asset& asset, const MyrCutDesc* desc) {
  const MyrCutDesc cut = readStruct(desc, "desc");
  elementAt(asset.meshes(), cut.mesh, "mesh");
  checkArgument(cut.max_error >= 0.0, "a cut's error cannot be {}", cut.max_error);
  return cut;
}

}  // namespace

MyrResult myrOpenAsset(const MyrAssetDesc* desc, MyrAsset** asset, MyrError* error) {
  return guard(error, [&] {
    const MyrAssetDesc open = readStruct(desc, "desc");
    std::unique_ptr<ByteSource> bytes = open.reader == nullptr ? nullptr : wrapReader(open.reader);
    required(asset, "asset") = nullptr;
    const std::string path = &required(open.path, "desc->path");
    *asset = new MyrAsset(bytes ? std::make_shared<format::Asset>(path, std::move(bytes))
                                : std::make_shared<format::Asset>(path));
  });
}

void myrCloseAsset(MyrAsset* asset) { delete asset; }

const MyrContents* myrGetAssetContents(const MyrAsset* asset) { return asset == nullptr ? nullptr : &asset->contents; }

MyrResult myrGetAssetInfo(const MyrAsset* asset, MyrAssetInfo* info, MyrError* error) {
  return guard(error, [&] {
    const std::uint64_t size = unwrap(asset).fileSize();
    const std::uint64_t images = unwrap(asset).imageBytes();
    writeStruct(info,
                {.format_version = unwrap(asset).version(),
                 .file_bytes = size,
                 .geometry_bytes = size - images - unwrap(asset).clipBytes(),
                 .image_bytes = images},
                "info");
  });
}

const char* myrGetAssetWarning(const MyrAsset* asset, std::uint32_t index) {
  if (asset == nullptr || index >= asset->asset->warnings().size()) return nullptr;
  return asset->asset->warnings()[index].c_str();
}

MyrResult myrGetMeshInfo(const MyrAsset* asset, std::uint32_t mesh, MyrMeshInfo* info, MyrError* error) {
  return guard(error, [&] {
    const format::Hierarchy& found = elementAt(unwrap(asset).meshes(), mesh, "mesh");
    const layout::Node& root = found.nodes.front();
    const glm::dvec3 min = fromGrid(found, root.center - root.half_size);
    const glm::dvec3 max = fromGrid(found, root.center + root.half_size);
    MyrMeshInfo result{.levels = found.levels(),
                       .name = found.name.c_str(),
                       .source_triangles = found.source_triangles,
                       .pages = found.groupCount(),
                       .root_clusters = found.groups.front().record.cluster_count,
                       .grid_step = found.step,
                       .bounds_min = {min.x, min.y, min.z},
                       .bounds_max = {max.x, max.y, max.z},
                       .piece_count = pieceCount(found),
                       .foliage = found.plant.has_value(),
                       .has_impostor = found.plant && found.plant->impostor};
    for (const format::Group& group : found.groups) {
      result.stored_triangles += group.record.triangles;
      result.clusters += group.record.cluster_count;
    }
    writeStruct(info, result, "info");
  });
}

MyrResult myrGetPieceInfo(const MyrAsset* asset, std::uint32_t mesh, std::uint32_t piece, MyrPieceInfo* info,
                          MyrError* error) {
  return guard(error, [&] {
    const format::Hierarchy& found = elementAt(unwrap(asset).meshes(), mesh, "mesh");
    checkArgument(piece < pieceCount(found), "piece {} does not exist: there are {}", piece, pieceCount(found));
    const format::Bone& bone = *std::ranges::lower_bound(found.bones, piece, {}, &format::Bone::joint);
    MyrPieceInfo result{.empty = true};
    if (bone.joint == piece) {
      const glm::dvec3 min = fromGrid(found, bone.box.min);
      const glm::dvec3 max = fromGrid(found, bone.box.max);
      result = {.bounds_min = {min.x, min.y, min.z}, .bounds_max = {max.x, max.y, max.z}};
    }
    writeStruct(info, result, "info");
  });
}

MyrResult myrReadAssetImage(const MyrAsset* asset, std::uint32_t image, std::uint8_t* texels, MyrError* error) {
  return guard(error, [&] {
    const std::span images = unwrap(asset).modelImages();
    checkArgument(image < images.size(), "image {} does not exist: there are {}", image, images.size());
    required(texels, "texels");
    const Image whole = unwrap(asset).imageReader(image).readLevel(0);
    std::memcpy(texels, whole.texels.data(), std::span(whole.texels).size_bytes());
  });
}

MyrResult myrVerifyAsset(const MyrAsset* asset, MyrError* error) {
  return guard(error, [&] { format::verifyAsset(unwrap(asset)); });
}

MyrResult myrMeasureCut(const MyrAsset* asset, const MyrCutDesc* desc, MyrCutInfo* info, MyrError* error) {
  return guard(error, [&] {
    const MyrCutDesc wanted = readCutDesc(unwrap(asset), desc);
    const format::CutSize size = format::measureCut(unwrap(asset).meshes()[wanted.mesh], wanted.max_error);
    writeStruct(info, {.triangles = size.triangles, .error = size.error}, "info");
  });
}

MyrResult myrExtractCut(const MyrAsset* asset, const MyrCutDesc* desc, MyrCut** cut, MyrError* error) {
  return guard(error, [&] {
    required(cut, "cut") = nullptr;
    const MyrCutDesc wanted = readCutDesc(unwrap(asset), desc);
    *cut = new MyrCut{format::extractCut(unwrap(asset), wanted.mesh, wanted.max_error)};
  });
}

MyrResult myrGetCutMesh(const MyrCut* cut, MyrTriangleMesh* mesh, MyrError* error) {
  return guard(error, [&] { writeStruct(mesh, describe(required(cut, "cut").mesh), "mesh"); });
}

void myrDestroyCut(MyrCut* cut) { delete cut; }
