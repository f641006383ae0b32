// What animation's entry points share with those of characters.
#pragma once

#include <myriad/animation.h>

#include <exception>
#include <memory>

#include "animation/fit.h"
#include "animation/mixer.h"
#include "api/boundary.h"
#include "core/parallel_loop.h"

struct MyrSkeleton {
  std::shared_ptr<const myr::animation::Skeleton> skeleton;
};

struct MyrWorkers {
  MyrWorkersDesc desc;
  myr::ParallelLoop pool;  ///< It has no helpers if the host has a loop of its own.
};

namespace myr::api {

static_assert(sizeof(animation::Affine) == sizeof(MyrAffine) && alignof(animation::Affine) == alignof(MyrAffine));

inline const MyrAffine* describe(const animation::Affine* joints) { return reinterpret_cast<const MyrAffine*>(joints); }

/// As myrAnimate.
void animate(animation::Mixer& mixer, const animation::Skeleton& skeleton, const MyrAnimationDesc* desc,
             std::span<animation::Affine> joints, float* morph_weights);

std::vector<animation::Attachment> fitPart(const animation::Skeleton& skeleton, const MyrPartDesc* desc);

/// Items that are shared out between workers. One that fails stops no other.
class Batch {
 public:
  /// Does the items from `begin` up to `end`, each within `attempt`.
  using Range = std::function<void(animation::Mixer& mixer, std::uint32_t begin, std::uint32_t end)>;

  /// Covers each index below `count`, on `workers` unless that is null. Once all are done, it throws the failure with
  /// the lowest index, which it names as one of `name`.
  void run(MyrWorkers* workers, std::uint32_t count, const char* name, const Range& range);

  /// Returns false if the work for that item fails. Any thread.
  template <typename Work>
  bool attempt(std::uint32_t index, const Work& work) noexcept {
    try {
      work();
      return true;
    } catch (...) {
      noteFailure(index);
      return false;
    }
  }

 private:
  void noteFailure(std::uint32_t index);

  std::mutex mutex_;
  std::uint32_t first_failed_ = kNone;
  std::exception_ptr failure_;
};

}  // namespace myr::api
