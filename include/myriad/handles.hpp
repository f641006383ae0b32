// Owning handles for C++ hosts.
#ifndef MYRIAD_HANDLES_HPP
#define MYRIAD_HANDLES_HPP

#include <myriad/builder.h>
#include <myriad/character.h>
#include <myriad/renderer.h>

#include <memory>

namespace myriad {

struct Deleter {
  void operator()(MyrAsset* asset) const { myrCloseAsset(asset); }
  void operator()(MyrCharacter* character) const { myrDestroyCharacter(character); }
  void operator()(MyrCut* cut) const { myrDestroyCut(cut); }
  void operator()(MyrFit* fit) const { myrDestroyFit(fit); }
  void operator()(MyrRenderer* renderer) const { myrDestroyRenderer(renderer); }
  void operator()(MyrSkeleton* skeleton) const { myrDestroySkeleton(skeleton); }
  void operator()(MyrSource* source) const { myrDestroySource(source); }
  void operator()(MyrWorkers* workers) const { myrDestroyWorkers(workers); }
};

using Asset = std::unique_ptr<MyrAsset, Deleter>;
using Character = std::unique_ptr<MyrCharacter, Deleter>;
using Cut = std::unique_ptr<MyrCut, Deleter>;
using Fit = std::unique_ptr<MyrFit, Deleter>;
using Renderer = std::unique_ptr<MyrRenderer, Deleter>;
using Skeleton = std::unique_ptr<MyrSkeleton, Deleter>;
using Source = std::unique_ptr<MyrSource, Deleter>;
using Workers = std::unique_ptr<MyrWorkers, Deleter>;

}  // namespace myriad

#endif
