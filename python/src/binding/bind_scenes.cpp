#include <glm/gtc/type_ptr.hpp>

#include <thread>

#include "binding/binding.h"
#include "commands/view_setup.h"
#include "common/cameras.h"
#include "paint/livery_file.h"
#include "process.h"
#include "scene.h"

namespace app::python {
namespace {

/// A scene as Python holds it. Threads take turns, and it may be closed while they wait.
class SceneRef {
 public:
  explicit SceneRef(std::shared_ptr<Scene> scene) : scene_(std::move(scene)) {}

  /// Runs `work` on the scene, without the GIL.
  template <typename Work>
  auto use(const Work& work) {
    const Unlocked unlocked;
    return useUnlocked(work);
  }

  /// The same for a caller that has let go of the GIL.
  template <typename Work>
  auto useUnlocked(const Work& work) {
    const Turn turn(*this);
    if (!scene_) throw UsageError("the scene is closed");
    return work(*scene_);
  }

  void close() {
    const Unlocked unlocked;
    const Turn turn(*this);
    scene_.reset();
  }

 private:
  class Turn {
   public:
    explicit Turn(SceneRef& at) : at_(&at) {
      devices_claim.check();
      if (at.user_ == std::this_thread::get_id())
        throw Failure("a scene cannot be used from within one of its own calls");
      at.mutex_.lock();
      at.user_ = std::this_thread::get_id();
    }
    Turn(Turn&&) = delete;
    ~Turn() {
      at_->user_ = std::thread::id();
      at_->mutex_.unlock();
    }

   private:
    SceneRef* at_;
  };

  std::mutex mutex_;
  std::atomic<std::thread::id> user_;
  std::shared_ptr<Scene> scene_;
};

using Doubles = Numbers<const double>;
using Words = Numbers<const std::uint32_t>;
using HandleArray = Numbers<const Handle>;

/// How pictures look, and which cut they show.
struct RenderOptions {
  bool has_shadows = false;
  MyrRenderDesc desc{};
  MyrDrawDesc draw{};
  MyrLighting lighting{};
  SharedEnvironment environment;
};

/// The colours of MyrLighting, and before them its sun's direction.
std::array<float*, 6> vectorsOf(MyrLighting& light) {
  return {light.sun_direction, light.sun_color,    light.zenith_color,
          light.horizon_color, light.ground_color, light.background_color};
}

/// Points the description at the outputs: by their names, NumPy's arrays or else blocks.
void setOutputs(MyrRenderDesc& desc, const nb::dict& outputs, const CameraBatch& cameras, const SharedDevice* device) {
  const std::uint64_t pixels = std::uint64_t{cameras.size().x} * cameras.size().y * cameras.cameras().size();
  desc.on_device = device != nullptr;
  const auto set = [&]<typename T>(T*& field, const char* name, std::size_t channels) {
    if (!outputs.contains(name)) return;
    std::uint64_t bytes = 0;
    if (desc.on_device) {
      const Block& block = *nb::cast<const BlockRef&>(outputs[name]).block;
      field = std::bit_cast<T*>(block.buffer().address());
      bytes = &block.device() == device ? block.buffer().bytes() : 0;
    } else {
      const auto array = nb::cast<Numbers<std::uint8_t>>(outputs[name], false);
      field = reinterpret_cast<T*>(array.data());
      bytes = array.size();
    }
    if (bytes != pixels * channels * sizeof(T)) throw UsageError("{}: its memory does not suit the cameras", name);
  };
  set(desc.color, "color", 4);
  set(desc.linear_color, "linear_color", 4);
  set(desc.depth, "depth", 1);
  set(desc.positions, "position", 3);
  set(desc.normals, "normal", 3);
  set(desc.user_data, "id", 1);
  set(desc.materials, "material", 1);
  set(desc.motion, "motion", 2);
}

/// Returns the frames that it took, the error that it reached, and whether textures were short of room.
auto render(SceneRef& self, const CameraBatch& cameras, const nb::dict& outputs, const DeviceRef* on_device,
            RenderOptions options, const CameraBatch* earlier, const Snapshot* since, const nb::handle& progress) {
  setOutputs(options.desc, outputs, cameras, on_device != nullptr ? on_device->device.get() : nullptr);
  options.draw.lighting = &options.lighting;
  if (options.has_shadows) options.desc.shadow_size = shadowSizeFor(cameras.size());
  if (earlier != nullptr) {
    if (earlier->cameras().size() != cameras.cameras().size() || earlier->size() != cameras.size())
      throw UsageError("since: it must have as many cameras as are drawn, of the same size");
    options.desc.earlier_cameras = earlier->cameras().data();
  }
  MyrRunStats stats{};
  LongCall call(progress);
  call.run([&] {
    self.useUnlocked([&](Scene& scene) {
      options.lighting.environment = scene.environmentId(options.environment);
      stats = scene.render(options.desc, options.draw, cameras, since, std::bind_front(&LongCall::carryOn, &call));
      scene.device().checkValidation();
    });
  });
  return std::tuple(stats.frames, stats.achieved_pixel_error, stats.lacks_tiles);
}

std::size_t cast(SceneRef& self, const Doubles& origins, const Doubles& directions, const Words& worlds,
                 const Words& ignored, double max_distance, const Numbers<float>& distances,
                 const Numbers<float>& positions, const Numbers<float>& normals, const Numbers<std::uint32_t>& ids,
                 const Numbers<std::uint32_t>& materials) {
  const RayArrays rays{spanOf(origins),   spanOf(directions), spanOf(worlds),  spanOf(ignored), max_distance,
                       spanOf(distances), spanOf(positions),  spanOf(normals), spanOf(ids),     spanOf(materials)};
  std::size_t coarse = 0;
  LongCall call(nb::none());
  call.run([&] {
    self.useUnlocked([&](Scene& scene) {
      coarse = scene.cast(rays, std::bind_front(&LongCall::carryOn, &call));
      scene.device().checkValidation();
    });
  });
  return coarse;
}

/// Each livery is a path, and its text if that is not the file's.
void paint(SceneRef& self, const HandleArray& objects, const std::vector<std::pair<nb::bytes, std::string>>& sources,
           const Words& choices) {
  std::vector<Livery> liveries;
  liveries.reserve(sources.size());
  for (const auto& [path, text] : sources)
    liveries.push_back(text.empty() ? readLivery(textOf(path)) : parseLivery(textOf(path), text));
  self.use([&](Scene& scene) { scene.paint(spanOf(objects), liveries, spanOf(choices)); });
}

using Point = std::array<double, 3>;

/// Where a camera stands to frame a box, and its near plane.
std::pair<Point, double> frameBox(Point low, Point high, double vertical_fov, std::array<std::uint32_t, 2> size,
                                  bool all_round) {
  Contents box;
  box.bounds_min = glm::make_vec3(low.data());
  box.bounds_max = glm::make_vec3(high.data());
  const MyrCamera camera = frameScene(box, vertical_fov, {size[0], size[1]}, all_round);
  return {std::to_array(camera.position), camera.near_plane};
}

nb::dict describe(SceneRef& self) {
  const auto [objects, stats] = self.use([](const Scene& scene) {
    return std::pair(scene.size(), get<MyrRendererStats>(myrGetRendererStats, scene.renderer()));
  });
  nb::dict all;
  all["objects"] = objects;
  all["instances"] = stats.instances;
  all["scene_triangles"] = stats.scene_triangles;
  all["geometry_gpu_bytes"] = stats.geometry_bytes;
  all["resident_gpu_bytes"] = stats.resident_bytes;
  all["texture_gpu_bytes"] = stats.texture_bytes;
  all["pages_loaded"] = stats.pages_loaded;
  all["pages_evicted"] = stats.pages_evicted;
  all["tiles_loaded"] = stats.tiles_loaded;
  all["tiles_evicted"] = stats.tiles_evicted;
  return all;
}

void bindViews(nb::module_& module) {
  module.def("frame_box", frameBox);
  module.def("default_lighting", [] {
    auto lighting = get<MyrLighting>(myrGetDefaultLighting);
    std::vector<std::array<float, 3>> vectors;
    for (const float* one : vectorsOf(lighting)) vectors.push_back({one[0], one[1], one[2]});
    return std::pair(vectors, lighting.sun_radius);
  });
  nb::class_<CameraBatch>(module, "Cameras")
      .def("__init__", [](CameraBatch* self, const Doubles& poses, const Doubles& intrinsics, const Words& worlds,
                          std::array<std::uint32_t, 2> size, double near_plane, bool is_opengl) {
        new (self)
            CameraBatch(spanOf(poses), spanOf(intrinsics), spanOf(worlds), {size[0], size[1]}, near_plane, is_opengl);
      });
  nb::class_<RenderOptions>(module, "RenderOptions")
      .def("__init__",
           [](RenderOptions* self, std::uint32_t samples, bool shadows, bool soft_shadows, bool ambient_occlusion,
              float pixel_error, bool waits) {
             new (self) RenderOptions{shadows,
                                      {.samples = samples,
                                       .no_wait = !waits,
                                       .ambient_occlusion = ambient_occlusion,
                                       .soft_shadows = soft_shadows},
                                      {.pixel_error = pixel_error},
                                      get<MyrLighting>(myrGetDefaultLighting)};
           })
      .def("set_lighting",
           [](RenderOptions& self, const std::array<std::array<float, 3>, 6>& vectors, float exposure,
              std::uint32_t background, float sun_radius, float occlusion_radius) {
             for (std::size_t i = 0; i < vectors.size(); ++i)
               std::ranges::copy(vectors.at(i), vectorsOf(self.lighting).at(i));
             self.lighting.exposure = exposure;
             self.lighting.background = static_cast<MyrBackground>(background);
             self.lighting.sun_radius = sun_radius;
             self.lighting.occlusion_radius = occlusion_radius;
           })
      .def("set_environment", [](RenderOptions& self, const EnvironmentRef& given, float rotation, float intensity) {
        self.environment = given.map;
        self.lighting.environment_rotation = rotation;
        self.lighting.environment_intensity = intensity;
      });
  const nb::class_<Snapshot> snapshot(module, "Snapshot");
}

/// Makes a method of a function of the scene's that takes handles and arrays.
template <typename... Ts>
auto ofObjects(void (Scene::*change)(Handles, std::span<const Ts>...)) {
  return [change](SceneRef& self, const HandleArray& objects, const Numbers<const Ts>&... values) {
    self.use([&](Scene& scene) { (scene.*change)(spanOf(objects), spanOf(values)...); });
  };
}

}  // namespace

void bindScenes(nb::module_& module) {
  bindViews(module);
  nb::class_<SceneRef>(module, "Scene")
      .def(
          "__init__",
          [](SceneRef* self, const DeviceRef& on, std::uint64_t budget, std::uint64_t texture_budget,
             std::uint32_t max_instances) {
            devices_claim.check();
            const MyrRendererDesc desc{
                .budget_bytes = budget, .max_instances = max_instances, .texture_budget_bytes = texture_budget};
            new (self) SceneRef(makeUnforked<Scene>(on.device, desc));
          },
          nb::call_guard<Unlocked>())
      .def("close", &SceneRef::close)
      .def(
          "add",
          [](SceneRef& self, const Model& model, bool with_lights, std::optional<float> light_scale,
             const Doubles& transforms, const Words& ids, const Words& worlds) {
            const LightUse lights{
                .on = with_lights, .as_sun = false, .scale = lightScaleOf(model.input->name, light_scale)};
            return self.use([&](Scene& scene) {
              return scene.add(model.input, lights, spanOf(transforms), spanOf(ids), spanOf(worlds));
            });
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg())
      .def("add_light",
           [](SceneRef& self, const ModelLight& light, const Doubles& transforms, const Words& worlds) {
             return self.use([&](Scene& scene) { return scene.addLight(light, spanOf(transforms), spanOf(worlds)); });
           })
      .def("remove", ofObjects(&Scene::remove))
      .def("move", ofObjects(&Scene::move))
      .def("play", ofObjects(&Scene::play))
      .def("set_joints", ofObjects(&Scene::setJoints))
      .def("set_labels",
           [](SceneRef& self, const HandleArray& objects, std::uint8_t label, const Words& values) {
             self.use(
                 [&](Scene& scene) { scene.setLabels(spanOf(objects), static_cast<Label>(label), spanOf(values)); });
           })
      .def("ids",
           [](SceneRef& self, const HandleArray& objects) {
             return self.use([&](Scene& scene) { return scene.idsOf(spanOf(objects)); });
           })
      .def("paint", paint)
      .def("bounds",
           [](SceneRef& self) {
             const Bounds box = self.use(std::mem_fn(&Scene::bounds));
             return std::pair(Point{box.min.x, box.min.y, box.min.z}, Point{box.max.x, box.max.y, box.max.z});
           })
      .def("snapshot", [](SceneRef& self) { return self.use(std::mem_fn(&Scene::snapshot)); })
      .def("stats", describe)
      .def("render", render, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none(), nb::arg().none(),
           nb::arg().none())
      .def("cast_rays", cast);
}

}  // namespace app::python
