#include "builder/builder.h"

#include <myriad/builder.h>
#include <myriad/environment_file.h>

#include <cstddef>
#include <utility>

#include "api/boundary.h"
#include "api/objects.h"
#include "api/source_desc.h"
#include "import/environment.h"
#include "import/image_files.h"
#include "import/import.h"

using namespace myr;
using namespace myr::api;

namespace {

std::vector<builder::Foliage> foliageOf(const MyrBuildDesc& build, std::size_t mesh_count) {
  static_assert(static_cast<int>(builder::Foliage::kNone) == MYR_FOLIAGE_NONE);
  std::vector<builder::Foliage> choices;
  for (std::size_t mesh = 0; mesh < mesh_count; ++mesh) {
    const MyrFoliage choice =
        build.foliage_by_mesh == nullptr ? build.foliage : orDefault(build.foliage_by_mesh[mesh], build.foliage);
    choices.push_back(static_cast<builder::Foliage>(knownValue(choice, MYR_FOLIAGE_NONE, "a mesh's foliage")));
  }
  return choices;
}

}  // namespace

MyrResult myrImportSource(const MyrImportDesc* desc, MyrSource** source, MyrError* error) {
  return guard(error, [&] {
    required(source, "source") = nullptr;
    const MyrImportDesc model = readStruct(desc, "desc");
    const glm::dvec3 up = orDefault(glm::dvec3(model.up[0], model.up[1], model.up[2]), {0.0, 1.0, 0.0});
    checkArgument(std::isnormal(glm::length(up)), "desc->up is not a direction");
    checkArgument(model.scale >= 0.0 && std::isfinite(model.scale), "the scale cannot be {}", model.scale);
    const import::ImportOptions options{.allow_outside_files = model.allow_outside_files,
                                        .as_pieces = model.as_pieces,
                                        .threads = model.threads,
                                        .scale = orDefault(model.scale, 1.0),
                                        .up = glm::normalize(up),
                                        .warn = toSink(model.warnings)};
    *source = new MyrSource(import::importModel(&required(model.path, "desc->path"), options));
  });
}

MyrResult myrCreateSource(const MyrSourceDesc* desc, MyrSource** source, MyrError* error) {
  return guard(error, [&] {
    required(source, "source") = nullptr;
    *source = new MyrSource(copySource(readStruct(desc, "desc")));
  });
}

void myrDestroySource(MyrSource* source) { delete source; }

const MyrContents* myrGetSourceContents(const MyrSource* source) {
  return source == nullptr ? nullptr : &source->contents;
}

MyrResult myrGetSourceMesh(const MyrSource* source, std::uint32_t index, MyrTriangleMesh* mesh, MyrError* error) {
  return guard(error, [&] {
    writeStruct(mesh, describe(elementAt(required(source, "source").source.meshes, index, "mesh")), "mesh");
  });
}

const char* myrGetSourceFile(const MyrSource* source, std::uint32_t index) {
  return source != nullptr && index < source->source.files.size() ? source->source.files[index].c_str() : nullptr;
}

MyrResult myrImportImage(const char* path, MyrImage* image, MyrError* error) {
  return guard(error, [&] {
    checkArgument(callerSize(image, "image") >= offsetof(MyrImage, texels) + sizeof image->texels,
                  "image has a struct_size that is too small");
    writeStruct(image, {}, "image");
    const Image decoded = within(&required(path, "path"), [&] { return import::decodeImage(readFile(path)); });
    const ByteSpan bytes = std::as_bytes(std::span(decoded.texels));
    auto* texels = new std::uint8_t[bytes.size()];
    std::memcpy(texels, bytes.data(), bytes.size());
    writeStruct(image, {.width = decoded.size.x, .height = decoded.size.y, .name = "", .texels = texels}, "image");
  });
}

void myrFreeImage(MyrImage* image) {
  if (image != nullptr) delete[] std::exchange(image->texels, nullptr);
}

MyrResult myrImportEnvironment(const char* path, MyrEnvironmentDesc* desc, MyrError* error) {
  return guard(error, [&] {
    checkArgument(callerSize(desc, "desc") >= offsetof(MyrEnvironmentDesc, texels) + sizeof desc->texels,
                  "desc has a struct_size that is too small");
    writeStruct(desc, {}, "desc");
    const import::Environment read = within(&required(path, "path"), [&] { return import::importEnvironment(path); });
    auto* texels = new float[3 * read.texels.size()];
    std::memcpy(texels, read.texels.data(), std::span(read.texels).size_bytes());
    writeStruct(desc, {.width = read.size.x, .height = read.size.y, .texels = texels}, "desc");
  });
}

void myrFreeEnvironment(MyrEnvironmentDesc* desc) {
  if (desc != nullptr) delete[] std::exchange(desc->texels, nullptr);
}

MyrResult myrBuildAsset(const MyrSource* source, const MyrBuildDesc* desc, MyrError* error) {
  return guard(error, [&] {
    const MyrBuildDesc build = readStruct(desc, "desc");
    checkArgument(build.precision >= 0.0 && std::isfinite(build.precision), "the precision cannot be {}",
                  build.precision);
    const auto progress = [&](float done) {
      return build.progress == nullptr || build.progress(build.progress_user, done);
    };
    const Source& model = required(source, "source").source;
    builder::buildAsset(model, &required(build.path, "desc->path"),
                        {.threads = build.threads,
                         .precision = build.precision,
                         .foliage = foliageOf(build, model.meshes.size()),
                         .progress = progress,
                         .warn = toSink(build.warnings)});
  });
}

std::uint32_t myrGetBuilderRevision() { return builder::kRevision; }
