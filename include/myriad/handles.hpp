// Owning handles for C++ hosts.
#ifndef MYRIAD_HANDLES_HPP
#define MYRIAD_HANDLES_HPP

#include <myriad/builder.h>
#include <myriad/character.h>
#include <myriad/headless.h>
#include <myriad/livery_file.h>
#include <myriad/model.h>
#include <myriad/renderer.h>

#include <memory>

namespace myriad {

struct Deleter {
  void operator()(MyrArtSet* set) const { myrDestroyArtSet(set); }
  void operator()(MyrAsset* asset) const { myrCloseAsset(asset); }
  void operator()(MyrBuffer* buffer) const { myrDestroyBuffer(buffer); }
  void operator()(MyrCharacter* character) const { myrDestroyCharacter(character); }
  void operator()(MyrCut* cut) const { myrDestroyCut(cut); }
  void operator()(MyrDevice* device) const { myrDestroyDevice(device); }
  void operator()(MyrFit* fit) const { myrDestroyFit(fit); }
  void operator()(MyrHeadless* headless) const { myrDestroyHeadless(headless); }
  void operator()(MyrModel* model) const { myrRemoveModel(model); }
  void operator()(MyrRenderer* renderer) const { myrDestroyRenderer(renderer); }
  void operator()(MyrSkeleton* skeleton) const { myrDestroySkeleton(skeleton); }
  void operator()(MyrSource* source) const { myrDestroySource(source); }
  void operator()(MyrTarget* target) const { myrDestroyTarget(target); }
  void operator()(MyrWorkers* workers) const { myrDestroyWorkers(workers); }
};

using ArtSet = std::unique_ptr<MyrArtSet, Deleter>;
using Asset = std::unique_ptr<MyrAsset, Deleter>;
using Buffer = std::unique_ptr<MyrBuffer, Deleter>;
using Character = std::unique_ptr<MyrCharacter, Deleter>;
using Cut = std::unique_ptr<MyrCut, Deleter>;
using Device = std::unique_ptr<MyrDevice, Deleter>;
using Fit = std::unique_ptr<MyrFit, Deleter>;
using Headless = std::unique_ptr<MyrHeadless, Deleter>;
using Model = std::unique_ptr<MyrModel, Deleter>;
using Renderer = std::unique_ptr<MyrRenderer, Deleter>;
using Skeleton = std::unique_ptr<MyrSkeleton, Deleter>;
using Source = std::unique_ptr<MyrSource, Deleter>;
using Target = std::unique_ptr<MyrTarget, Deleter>;
using Workers = std::unique_ptr<MyrWorkers, Deleter>;

}  // namespace myriad

#endif
