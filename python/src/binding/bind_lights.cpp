#include "binding/binding.h"
#include "cameras.h"

namespace app::python {
namespace {

using EnvironmentTexels = nb::ndarray<const float, nb::shape<-1, -1, 3>, nb::c_contig, nb::device::cpu>;

void bindEnvironment(nb::module_& module) {
  nb::class_<EnvironmentRef>(module, "Environment")
      .def("__init__",
           [](EnvironmentRef* self, const nb::bytes& path) {
             EnvironmentMap map;
             LongCall(nb::none()).run([&, name = textOf(path)] { map = readEnvironment(name); });
             new (self) EnvironmentRef{std::make_shared<EnvironmentMap>(std::move(map))};
           })
      .def("__init__",
           [](EnvironmentRef* self, const EnvironmentTexels& texels) {
             if (texels.size() == 0) throw UsageError("an environment needs a texel");
             const auto* first = reinterpret_cast<const glm::vec3*>(texels.data());
             EnvironmentMap map{{texels.shape(1), texels.shape(0)}, {first, first + (texels.size() / 3)}};
             new (self) EnvironmentRef{std::make_shared<EnvironmentMap>(std::move(map))};
           })
      .def(
          "texels",
          [](const EnvironmentRef& self) {
            return nb::ndarray<nb::numpy, const float>(self.map->texels.data(),
                                                       {self.map->size.y, self.map->size.x, 3});
          },
          nb::rv_policy::reference_internal);
}

}  // namespace

void bindLights(nb::module_& module) {
  bindEnvironment(module);
  nb::class_<ModelLight>(module, "Light")
      .def("__init__",
           [](ModelLight* self, std::uint32_t kind, std::array<float, 3> color, float intensity, float range,
              std::array<float, 2> cone, float radius, bool shadow, const std::array<double, 16>& pose) {
             new (self) ModelLight{{.struct_size = sizeof(MyrLight),
                                    .kind = static_cast<MyrLightKind>(kind),
                                    .color = {color[0], color[1], color[2]},
                                    .intensity = intensity,
                                    .range = range,
                                    .inner_cone_angle = cone[0],
                                    .outer_cone_angle = cone[1],
                                    .radius = radius,
                                    .no_shadow = !shadow},
                                   matrixAt<4>(pose, 0)};
           });
}

}  // namespace app::python
