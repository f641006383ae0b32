#pragma once

#include "gpu/host_heap.h"
#include "gpu/mapped_memory.h"
#include "gpu/pipelines.h"

namespace myr::render {

/// The host's device, and what every part of the renderer makes things with. Any thread may use it.
struct Context {
  Context(const gpu::Host& host, bool timed)
      : device(host),
        heap(device.callbacks),
        set_layout(device),
        pipelines(set_layout),
        staging(device, "staging"),
        is_timed(timed && device.properties.limits.timestampComputeAndGraphics != 0) {}

  gpu::Device device;
  gpu::HostHeap heap;
  gpu::SetLayout set_layout;
  gpu::Pipelines pipelines;
  gpu::MappedMemory staging;
  bool is_timed;  ///< Whether passes are timed on the GPU.
};

}  // namespace myr::render
