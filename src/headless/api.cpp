// The entry points of headless.h.
#include "api/boundary.h"
#include "headless/pictures.h"

using namespace myr;
using namespace myr::api;

struct MyrDevice : headless::Device {
  using Device::Device;
};

struct MyrTarget : headless::Target {
  using Target::Target;
};

struct MyrBuffer {
  const headless::Device* device;
  headless::Buffer buffer;
};

struct MyrHeadless {
  MyrHeadless(MyrDevice* shared, const MyrRendererDesc& desc)
      : own_device(shared != nullptr ? nullptr : std::make_unique<MyrDevice>(MyrDeviceDesc{})),
        frames(shared != nullptr ? *shared : *own_device, desc),
        pictures(frames) {}

  std::unique_ptr<MyrDevice> own_device;
  std::mutex turn_mutex;
  headless::FrameRunner frames;
  headless::PictureMaker pictures;
};

namespace {

template <typename Struct>
Struct readOrDefaults(const Struct* from, const char* name) {
  return from == nullptr ? Struct{} : readStruct(from, name);
}

/// Its size is checked at once, so that no work is done for a call that must fail.
StructWriter<MyrRunStats> writerFor(MyrRunStats* stats) { return {stats, stats != nullptr ? 1U : 0U, "stats"}; }

std::function<void(VkCommandBuffer)> toHook(void (*record)(void*, VkCommandBuffer), void* user) {
  if (record == nullptr) return {};
  return [=](VkCommandBuffer commands) { record(user, commands); };
}

}  // namespace

MyrResult myrListDevices(const MyrDeviceDesc* desc, std::uint32_t capacity, MyrDeviceInfo* devices,
                         std::uint32_t* count, MyrError* error) {
  return guard(error, [&] {
    required(count, "count") = 0;
    StructWriter writer(devices, capacity, "devices");
    const headless::Instance instance(readOrDefaults(desc, "desc"));
    *count = static_cast<std::uint32_t>(instance.devices().size());
    for (std::uint32_t i = 0; i < std::min(capacity, *count); ++i) writer.write(i, instance.devices()[i].describe());
  });
}

MyrResult myrCreateDevice(const MyrDeviceDesc* desc, MyrDevice** device, MyrError* error) {
  return guard(error, [&] {
    required(device, "device") = nullptr;
    *device = new MyrDevice(readOrDefaults(desc, "desc"));
  });
}

void myrDestroyDevice(MyrDevice* device) { delete device; }

MyrResult myrGetDeviceInfo(const MyrDevice* device, MyrDeviceInfo* info, MyrError* error) {
  return guard(error, [&] { writeStruct(info, required(device, "device").physical().describe(), "info"); });
}

MyrResult myrCreateHeadless(const MyrHeadlessDesc* desc, MyrHeadless** headless, MyrError* error) {
  return guard(error, [&] {
    required(headless, "headless") = nullptr;
    const MyrHeadlessDesc wanted = readOrDefaults(desc, "desc");
    *headless = new MyrHeadless(wanted.device, readOrDefaults(wanted.renderer, "desc->renderer"));
  });
}

void myrDestroyHeadless(MyrHeadless* headless) { delete headless; }

MyrRenderer* myrGetHeadlessRenderer(const MyrHeadless* headless) {
  return headless == nullptr ? nullptr : headless->frames.renderer();
}

MyrResult myrRender(MyrHeadless* headless, const MyrRenderDesc* desc, MyrRunStats* stats, MyrError* error) {
  return guard(error, [&] {
    StructWriter writer = writerFor(stats);
    const std::scoped_lock turn(required(headless, "headless").turn_mutex);
    const MyrRunStats run = headless->pictures.render(readStruct(desc, "desc"));
    if (stats != nullptr) writer.write(0, run);
  });
}

MyrResult myrCreateBuffer(MyrDevice* device, std::uint64_t bytes, MyrBuffer** buffer, MyrError* error) {
  return guard(error, [&] {
    required(buffer, "buffer") = nullptr;
    checkArgument(bytes > 0, "a buffer cannot be empty");
    *buffer = new MyrBuffer{device, required(device, "device").makeBuffer(bytes, headless::Buffer::Reach::kExported)};
  });
}

void myrDestroyBuffer(MyrBuffer* buffer) { delete buffer; }

MyrResult myrGetBufferInfo(const MyrBuffer* buffer, MyrBufferInfo* info, MyrError* error) {
  return guard(error, [&] {
    const headless::Buffer& own = required(buffer, "buffer").buffer;
    writeStruct(info, {.buffer = own.handle.get(), .address = own.address, .allocation_bytes = own.allocation_bytes},
                "info");
  });
}

MyrResult myrExportBuffer(const MyrBuffer* buffer, std::int32_t* descriptor, MyrError* error) {
  return guard(error, [&] {
    required(descriptor, "descriptor") = -1;
    *descriptor = required(buffer, "buffer").device->exportBuffer(buffer->buffer);
  });
}

MyrResult myrCreateTarget(MyrDevice* device, const MyrTargetDesc* desc, MyrTarget** target, MyrError* error) {
  return guard(error, [&] {
    required(target, "target") = nullptr;
    *target = new MyrTarget(required(device, "device"), readStruct(desc, "desc"));
  });
}

void myrDestroyTarget(MyrTarget* target) { delete target; }

MyrResult myrGetTargetImage(const MyrTarget* target, MyrAov aov, MyrTargetImage* image, MyrError* error) {
  return guard(error, [&] {
    const headless::Image& found = required(target, "target").image(aov);
    required(image, "image") = {found.handle.get(), found.view.get()};
  });
}

MyrResult myrReadTarget(MyrTarget* target, MyrAov aov, void* pixels, std::size_t bytes, MyrError* error) {
  return guard(error, [&] {
    const std::uint32_t count = required(target, "target").viewCount();
    const headless::ArrayKind& kind = target->arrayOf(aov);
    const std::size_t needed = count * target->viewBytes(kind);
    checkArgument(bytes == needed, "that AOV has {} bytes, not {}", needed, bytes);
    target->read(kind, count, &required(static_cast<std::byte*>(pixels), "pixels"));
  });
}

MyrResult myrRunFrames(MyrHeadless* headless, const MyrFramesDesc* desc, MyrRunStats* stats, MyrError* error) {
  return guard(error, [&] {
    StructWriter writer = writerFor(stats);
    const MyrFramesDesc wanted = readStruct(desc, "desc");
    MyrDrawDesc draw = readOrDefaults(wanted.draw, "desc->draw");
    draw.struct_size = sizeof draw;
    const headless::FramePlan plan{.draws = {&draw, wanted.draw != nullptr ? 1U : 0U},
                                   .before = toHook(wanted.before, wanted.user),
                                   .after = toHook(wanted.after, wanted.user)};
    const std::scoped_lock turn(required(headless, "headless").turn_mutex);
    headless::FrameRunner& frames = headless->frames;
    MyrRunStats run{};
    if (wanted.until_settled) {
      frames.settle(plan, run);
    } else {
      frames.runOne(plan, run);
    }
    run.achieved_pixel_error = frames.achievedError(plan.draws);
    run.settled = frames.isSettled();
    if (stats != nullptr) writer.write(0, run);
  });
}

MyrResult myrGetDeviceHandles(const MyrDevice* device, MyrDeviceHandles* handles, MyrError* error) {
  return guard(error, [&] {
    const headless::Device& own = required(device, "device");
    writeStruct(handles, {.queue_family = own.physical().queue_family, .queue = own.queue(), .vulkan = &own.vulkan()},
                "handles");
  });
}

MyrResult myrRunCommands(MyrDevice* device, MyrRecord record, void* user, MyrError* error) {
  return guard(error, [&] {
    checkArgument(record != nullptr, "record is NULL");
    required(device, "device").run([&](VkCommandBuffer commands) {
      if (!record(user, commands)) fail(ErrorCode::kCancelled, "cancelled");
    });
  });
}
