// Owning handles for C++ hosts. Include the C headers of what you use beside this one.
#ifndef MYRIAD_HANDLES_HPP
#define MYRIAD_HANDLES_HPP

#include <myriad/common.h>

#include <memory>

struct MyrAsset;
struct MyrCut;
struct MyrRenderer;
struct MyrSource;

// NOLINTBEGIN(readability-redundant-declaration): so that a host of the builder alone needs no Vulkan headers
MYR_API void myrCloseAsset(MyrAsset* asset);
MYR_API void myrDestroyCut(MyrCut* cut);
MYR_API void myrDestroyRenderer(MyrRenderer* renderer);
MYR_API void myrDestroySource(MyrSource* source);
// NOLINTEND(readability-redundant-declaration)

namespace myriad {

struct Deleter {
  void operator()(MyrAsset* asset) const { myrCloseAsset(asset); }
  void operator()(MyrCut* cut) const { myrDestroyCut(cut); }
  void operator()(MyrRenderer* renderer) const { myrDestroyRenderer(renderer); }
  void operator()(MyrSource* source) const { myrDestroySource(source); }
};

using Asset = std::unique_ptr<MyrAsset, Deleter>;
using Cut = std::unique_ptr<MyrCut, Deleter>;
using Renderer = std::unique_ptr<MyrRenderer, Deleter>;
using Source = std::unique_ptr<MyrSource, Deleter>;

}  // namespace myriad

#endif
