// Owning handles for C++ hosts.
#ifndef MYRIAD_HANDLES_HPP
#define MYRIAD_HANDLES_HPP

#include <myriad/builder.h>
#include <myriad/renderer.h>

#include <memory>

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
