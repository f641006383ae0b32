#include "models.h"

#include <glm/gtc/type_ptr.hpp>

#include "binding/binding.h"
#include "commands/exporting.h"
#include "commands/summary.h"
#include "commands/variants.h"
#include "common/cameras.h"
#include "export/mesh_files.h"
#include "process.h"

namespace app::python {
namespace {

/// What `build`, `export` and `Model` share.
struct BuildOptions {
  InputOptions input;
  std::optional<std::uint32_t> demo_count;
};

/// Runs `work` with options that report to Python. Warnings are added to one list, and the files that it
/// reads or looks for to another.
template <typename Work>
void runBuild(const BuildOptions& given, const nb::handle& progress, nb::list& warnings, nb::list& files,
              const Work& work) {
  LongCall call(progress);
  const bool shows_bar = progress.is_none();
  auto warn = [&](const char* message) { call.attempt([&] { warnings.append(printable(message)); }); };
  call.run([&] {
    Progress bar("building");
    InputOptions options = given.input;
    options.warnings = {[](void* user, const char* message) { (*static_cast<decltype(warn)*>(user))(message); }, &warn};
    options.progress = [&](float fraction) {
      if (shows_bar) bar.show(fraction);
      return call.carryOn(fraction);
    };
    // Only Python's own thread hears of a Ctrl-C that came while the files were read.
    options.on_file = [&](const std::string& file) {
      if (!call.attempt([&] { files.append(nb::bytes(file.data(), file.size())); })) throw Failure("cancelled");
    };
    work(options);
  });
}

ModelSource sourceOf(const nb::handle& source) {
  if (nb::isinstance<nb::bytes>(source)) return textOf(nb::borrow<nb::bytes>(source));
  return &nb::cast<const MeshArrays&>(source);
}

template <typename T>
std::vector<T> copyOf(const Numbers<const T>& array) {
  return {array.data(), array.data() + array.size()};
}

void bindArguments(nb::module_& module) {
  nb::class_<BuildOptions>(module, "BuildOptions")
      .def(
          "__init__",
          [](BuildOptions* self, double precision, double scale, std::array<double, 3> up, std::optional<bool> foliage,
             std::uint32_t threads, bool allow_outside_files, double demo_size,
             std::optional<std::uint32_t> demo_count) {
            const MyrFoliage chosen = foliage.value_or(false) ? MYR_FOLIAGE_ALL : MYR_FOLIAGE_NONE;
            new (self) BuildOptions{{.allow_outside_files = allow_outside_files,
                                     .precision = precision,
                                     .threads = threads,
                                     .demo_size = demo_size,
                                     .scale = scale,
                                     .up = up,
                                     .foliage = foliage.has_value() ? chosen : MYR_FOLIAGE_DETECT},
                                    demo_count};
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none());

  nb::class_<MeshArrays>(module, "Mesh")
      .def("__init__",
           [](MeshArrays* self, const Numbers<const float>& positions, const Numbers<const std::uint32_t>& triangles,
              const Numbers<const float>& normals, const Numbers<const float>& uvs,
              const Numbers<const std::uint8_t>& colors, const Numbers<const std::uint8_t>& texels,
              std::array<std::uint32_t, 2> texture_size, std::array<double, 3> origin, std::array<float, 4> base_color,
              float metallic, float roughness) {
             new (self) MeshArrays{copyOf(positions), copyOf(triangles), copyOf(normals), copyOf(uvs),
                                   copyOf(colors),    copyOf(texels),    texture_size,    origin,
                                   base_color,        metallic,          roughness};
           });
}

const MyrAsset* assetOf(const Model& model) {
  if (!model.input->asset) throw UsageError("{}: it has no end, so it can only be drawn", model.input->name);
  return model.input->asset.get();
}

/// Its joints' names, their matrices at rest as rows, and its morph weights at rest.
auto describeRig(const Model& model) {
  const MyrSkeleton* skeleton = model.input->rig().skeleton();
  const auto info = get<MyrSkeletonInfo>(myrGetSkeletonInfo, skeleton);
  std::vector<MyrAffine> joints(info.joint_count);
  std::vector<float> weights(info.morph_count);
  call(myrAnimate, skeleton, nullptr, joints.data(), weights.data());
  std::vector<std::string> names(joints.size());
  for (std::uint32_t i = 0; i < names.size(); ++i)
    names[i] = printable(get<MyrJointInfo>(myrGetJointInfo, skeleton, i).name);
  return std::tuple(names, nb::bytes(joints.data(), std::span(joints).size_bytes()), weights);
}

/// Its positions as doubles, and its triangles.
std::pair<nb::bytes, nb::bytes> extractCut(const Model& model, double error, std::optional<std::uint64_t> triangles) {
  builder_claim.check();
  WorldMesh mesh;
  std::vector<glm::dvec3> positions;
  LongCall(nb::none()).run([&] {
    const SceneCuts cuts(assetOf(model), model.input->contents, model.input->cast);
    const double max_error = triangles ? cuts.errorWithin(*triangles) : error;
    if (cuts.measure(max_error).triangles > kMostExportedTriangles)
      throw UsageError("{}: that cut has more than {} triangles", model.input->name, kMostExportedTriangles);
    mesh = cuts.extract(max_error);
    while (positions.size() < mesh.positions.size()) positions.push_back(mesh.exactPosition(positions.size()));
  });
  return {nb::bytes(positions.data(), std::span(positions).size_bytes()),
          nb::bytes(mesh.triangles.data(), std::span(mesh.triangles).size_bytes())};
}

void bindModel(nb::module_& module) {
  nb::class_<Model>(module, "Model")
      .def(
          "__init__",
          [](Model* self, const nb::handle& source, nb::list files, const BuildOptions& given,
             const nb::handle& progress, nb::list warnings) {
            const ModelSource from = sourceOf(source);
            Model model;
            runBuild(given, progress, warnings, files,
                     [&](const InputOptions& options) { model.input = openModel(from, options, given.demo_count); });
            new (self) Model(std::move(model));
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("info",
           [](const Model& model) {
             return compactJson(toJson(Summary(assetOf(model)), Rigs(myrGetAssetContents(assetOf(model)))));
           })
      .def("materials",
           [](const Model& model) {
             std::vector<std::string> names(model.input->contents.materials.size());
             for (std::uint32_t i = 0; i < names.size(); ++i)
               names[i] = printable(zoneNameOf(model.input->contents, i));
             return names;
           })
      .def("variants",
           [](const Model& model) {
             std::vector<std::string> names = variantNames(model.input->model());
             for (std::string& name : names) name = printable(name);
             return names;
           })
      .def("clips",
           [](const Model& model) {
             const Cast& rig = model.input->rig();
             std::vector<std::pair<std::string, float>> clips;
             for (const std::string& name : rig.clipNames())
               clips.emplace_back(printable(name), rig.clips()[clips.size()].duration);
             return clips;
           })
      .def("rig", describeRig)
      .def("cut", extractCut, nb::arg(), nb::arg().none())
      .def("camera", [](const Model& model, const std::string& name) {
        MyrCamera camera{};
        try {
          camera = findCamera(model.input->contents, name);
        } catch (const Failure& failure) {
          throw UsageError("{}: {}", model.input->name, failure.what());
        }
        if (camera.orthographic_height > 0.0)
          throw UsageError("{}: camera {} is orthographic", model.input->name, name);
        return std::tuple(std::to_array(camera.position), std::to_array(camera.forward), std::to_array(camera.up),
                          camera.vertical_fov, camera.near_plane);
      });
}

}  // namespace

void bindModels(nb::module_& module) {
  bindArguments(module);
  bindModel(module);

  const auto build = [](const nb::handle& source, const nb::bytes& path, const BuildOptions& given,
                        const nb::handle& progress, nb::list warnings) {
    nb::list files;
    runBuild(
        given, progress, warnings, files,
        [from = sourceOf(source), to = textOf(path)](const InputOptions& options) { buildModel(from, to, options); });
    return files;
  };
  module.def("build", build, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg());

  const auto write = [](const nb::bytes& source, const nb::bytes& path, double error,
                        std::optional<std::uint64_t> triangles, bool flatten, const std::optional<std::string>& clip,
                        double time, const BuildOptions& given, const nb::handle& progress, nb::list warnings) {
    ExportOptions wanted{.input = textOf(source),
                         .animation = {.clip = clip, .time = time, .demo_count = given.demo_count},
                         .output = textOf(path),
                         .error = error,
                         .triangles = triangles,
                         .flatten = flatten};
    builder_claim.check();
    std::string report;
    nb::list files;
    runBuild(given, progress, warnings, files, [&](const InputOptions& options) {
      wanted.building = options;
      report = compactJson(exportCut(wanted));
    });
    return report;
  };
  module.def("export", write, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace app::python
