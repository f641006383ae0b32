#include <cstdio>
#include <cstdlib>

#include "binding/binding.h"
#include "process.h"

namespace app::python {
namespace {

/// For each: its name, its kind, what it lacks, its memory, and CUDA's number for it.
auto listDevices() {
  devices_claim.check();
  // Starting Vulkan is slow, so it is not asked first for a count.
  constexpr std::uint32_t kMostDevices = 1024;
  std::vector devices(kMostDevices, MyrDeviceInfo{.struct_size = sizeof(MyrDeviceInfo)});
  devices.resize(std::min(get<std::uint32_t>(myrListDevices, nullptr, kMostDevices, devices.data()), kMostDevices));
  std::vector<std::tuple<std::string, int, std::string, std::uint64_t, std::optional<int>>> all;
  all.reserve(devices.size());
  for (const MyrDeviceInfo& device : devices)
    all.emplace_back(device.name, device.kind, device.lacks, device.memory_bytes, findCudaOrdinal(device));
  return all;
}

/// Its `__dlpack__` gives capsules, each of which keeps the block.
auto viewOf(const nb::pointer_and_handle<BlockRef>& self, const std::vector<std::size_t>& shape, std::uint8_t code,
            std::uint8_t bits) {
  devices_claim.check();
  const Block& block = *self.p->block;
  const nb::ndarray<nb::array_api> view(std::bit_cast<void*>(block.buffer().pointer()), shape.size(), shape.data(),
                                        self.h, nullptr, {code, bits, 1}, nb::device::cuda::value, block.cudaOrdinal());
  if (view.nbytes() != block.buffer().bytes()) throw UsageError("that is not the block's size");
  return view;
}

/// A driver's own handlers would wait for threads that a child lacks, or free what its parent still uses.
void spareDriversAtExit() {
  const auto leave = [](int status, void* /*unused*/) {
    static_cast<void>(std::fflush(nullptr));
    std::_Exit(status);
  };
  if (devices_claim.isInherited()) ::on_exit(leave, nullptr);
}

}  // namespace

void bindDevices(nb::module_& module) {
  module.def("devices", listDevices, nb::call_guard<Unlocked>());
  module.def("spare_drivers_at_exit", spareDriversAtExit);

  nb::class_<DeviceRef>(module, "Device", nb::is_weak_referenceable())
      .def(
          "__init__",
          [](DeviceRef* self, const std::string& choice, std::optional<int> cuda_ordinal, bool validates) {
            devices_claim.check();
            new (self) DeviceRef{makeUnforked<SharedDevice>(choice, cuda_ordinal, validates)};
          },
          nb::arg(), nb::arg().none(), nb::arg(), nb::call_guard<Unlocked>());

  nb::class_<BlockRef>(module, "Block")
      .def(
          "__init__",
          [](BlockRef* self, const DeviceRef& on, std::uint64_t bytes) {
            devices_claim.check();
            new (self) BlockRef{makeUnforked<Block>(on.device, bytes)};
          },
          nb::call_guard<Unlocked>())
      .def_prop_ro("pointer", [](const BlockRef& self) { return self.block->buffer().pointer(); })
      .def_prop_ro("ordinal", [](const BlockRef& self) { return self.block->cudaOrdinal(); })
      .def("view", viewOf)
      .def(
          "read",
          [](const BlockRef& self, std::uint64_t offset, const Numbers<std::uint8_t>& to) {
            devices_claim.check();
            self.block->copyToHost(offset, std::as_writable_bytes(spanOf(to)));
          },
          nb::arg(), nb::arg().noconvert(), nb::call_guard<Unlocked>());
}

}  // namespace app::python
