// myriad._myriad, whose signatures are in myriad/_myriad.pyi.
#include "binding/binding.h"
#include "common/image_files.h"
#include "common/terminal.h"

namespace app::python {
namespace {

/// It lasts as long as the process.
nb::handle error_type;

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const UsageError& error) {
    PyErr_SetString(PyExc_ValueError, printable(error.what()).c_str());
  } catch (const std::runtime_error& error) {
    PyErr_SetString(error_type.ptr(), printable(error.what()).c_str());
  }
}

/// Defines `name` for pictures of (height, width, channels) numbers of this type.
template <typename T>
void defineEncoder(nb::module_& module, const char* name, std::string (*encode)(glm::uvec2, std::span<const T>),
                   std::size_t most_channels) {
  const auto run = [=](const nb::ndarray<const T, nb::ndim<3>, nb::c_contig, nb::device::cpu>& pixels) {
    if (pixels.size() == 0 || pixels.shape(2) > most_channels) throw UsageError("that is no picture");
    std::string bytes;
    LongCall(nb::none()).run([&] {
      bytes = encode({pixels.shape(1), pixels.shape(0)}, {pixels.data(), pixels.size()});
    });
    return nb::bytes(bytes.data(), bytes.size());
  };
  module.def(name, run, nb::arg().noconvert());
}

void bindAll(nb::module_& module) {
  // Results may be held until the interpreter has gone.
  nb::set_leak_warnings(false);
  error_type =
      PyErr_NewExceptionWithDoc("myriad.Error", "A file or a device has failed. The message names it, and the cause.",
                                PyExc_RuntimeError, nullptr);
  module.attr("Error") = error_type;
  nb::register_exception_translator(translate);
  module.attr("version") = myrGetVersion();
  module.attr("builder_revision") = myrGetBuilderRevision();

  defineEncoder<std::uint8_t>(module, "encode_png", encodePng, 4);
  defineEncoder<std::uint16_t>(module, "encode_png", encodePng, 1);
  defineEncoder<float>(module, "encode_exr", encodeExr, 4);
  bindDevices(module);
  bindLights(module);
  bindModels(module);
  bindScenes(module);
}

}  // namespace
}  // namespace app::python

// NOLINTNEXTLINE: the macro's own names and habits
NB_MODULE(_myriad, module) { app::python::bindAll(module); }
