// myriad_bench_animation
//
// Times myrAnimateBatch on 200 different skeletons of 100 joints, each blending two clips at times of its own. Every
// joint's translation, rotation and scale has 30 keys a second, and the time includes the model-space matrices.
#include <myriad/handles.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

#include "common/failure.h"
#include "common/random.h"

namespace app {
namespace {

constexpr std::uint32_t kSkeletons = 200;
constexpr std::uint32_t kJoints = 100;
constexpr std::uint32_t kKeys = 61;
constexpr std::uint32_t kFrames = 500;

std::vector<float> randomKeys(Random& random, MyrProperty property) {
  std::vector<float> values;
  for (std::uint32_t key = 0; key < kKeys; ++key) {
    const glm::vec3 wobble(random.between(-0.1F, 0.1F), random.between(-0.1F, 0.1F), random.between(-0.1F, 0.1F));
    const glm::vec4 value =
        property == MYR_PROPERTY_ROTATION ? glm::normalize(glm::vec4(wobble, 1.0F)) : glm::vec4(1.0F + wobble, 0.0F);
    for (int i = 0; i < (property == MYR_PROPERTY_ROTATION ? 4 : 3); ++i) values.push_back(value[i]);
  }
  return values;
}

/// Limbs of five joints, each from an earlier joint.
myriad::Skeleton makeSkeleton(Random& random) {
  std::vector<MyrNode> nodes{
      {.struct_size = sizeof(MyrNode), .parent = MYR_NONE, .mesh = 0, .lens = MYR_NONE, .skin = MYR_NONE}};
  for (std::uint32_t i = 1; i < kJoints; ++i) {
    nodes.push_back({.struct_size = sizeof(MyrNode),
                     .parent = i % 5 == 0 ? i / 4 : i - 1,
                     .mesh = MYR_NONE,
                     .lens = MYR_NONE,
                     .skin = MYR_NONE});
  }
  std::array<float, kKeys> times{};
  for (std::uint32_t key = 0; key < kKeys; ++key) times[key] = static_cast<float>(key) / 30.0F;

  std::vector<std::vector<float>> values;
  std::vector<MyrTrack> tracks;
  for (std::uint32_t i = 0; i < 2 * kJoints; ++i) {
    for (const MyrProperty property : {MYR_PROPERTY_TRANSLATION, MYR_PROPERTY_ROTATION, MYR_PROPERTY_SCALE}) {
      tracks.push_back({.struct_size = sizeof(MyrTrack),
                        .node = i % kJoints,
                        .property = property,
                        .key_count = kKeys,
                        .times = times.data(),
                        .values = values.emplace_back(randomKeys(random, property)).data()});
    }
  }
  const std::array clips{MyrClip{sizeof(MyrClip), 3 * kJoints, "walk", tracks.data()},
                         MyrClip{sizeof(MyrClip), 3 * kJoints, "run", &tracks[tracks.size() / 2]}};

  const std::array positions{0.0F, 0.0F, 0.0F, 1.0F, 0.0F, 0.0F, 0.0F, 1.0F, 0.0F};
  const std::array indices{0U, 1U, 2U};
  const MyrTriangleMesh mesh{.struct_size = sizeof mesh,
                             .vertex_count = 3,
                             .triangle_count = 1,
                             .positions = positions.data(),
                             .indices = indices.data()};
  const MyrSourceDesc model{.struct_size = sizeof model,
                            .mesh_count = 1,
                            .node_count = kJoints,
                            .clip_count = 2,
                            .meshes = &mesh,
                            .nodes = nodes.data(),
                            .clips = clips.data()};
  const myriad::Source source(get<MyrSource*>(myrCreateSource, &model));
  const MyrSkeletonDesc desc{.struct_size = sizeof desc, .contents = myrGetSourceContents(source.get())};
  return myriad::Skeleton(get<MyrSkeleton*>(myrCreateSkeleton, &desc));
}

struct Walker {
  explicit Walker(Random& random) : skeleton(makeSkeleton(random)) {
    layers = {MyrLayer{sizeof(MyrLayer), 0, random.between(0.0F, 2.0F), 1.0F},
              MyrLayer{sizeof(MyrLayer), 1, random.between(0.0F, 2.0F), random.between(0.1F, 0.9F)}};
    for (MyrLayer& layer : layers) layer.loops = true;
  }

  MyrAnimationJob job() {
    animation = {.struct_size = sizeof animation, .layer_count = 2, .layers = layers.data()};
    return {.struct_size = sizeof(MyrAnimationJob),
            .skeleton = skeleton.get(),
            .animation = &animation,
            .joints = joints.data()};
  }

  myriad::Skeleton skeleton;
  std::array<MyrLayer, 2> layers{};
  MyrAnimationDesc animation{};
  std::array<MyrAffine, kJoints> joints{};
};

double medianMilliseconds(std::vector<Walker>& walkers, std::uint32_t threads) {
  const MyrWorkersDesc desc{.struct_size = sizeof desc, .threads = threads};
  const myriad::Workers workers(get<MyrWorkers*>(myrCreateWorkers, &desc));
  std::vector<MyrAnimationJob> jobs(walkers.size());
  std::ranges::transform(walkers, jobs.begin(), &Walker::job);

  std::vector<double> times;
  for (std::uint32_t frame = 0; frame < kFrames; ++frame) {
    for (Walker& walker : walkers) {
      for (MyrLayer& layer : walker.layers) layer.time += 1.0 / 60.0;
    }
    // As in a game, the workers have gone to sleep since the last frame.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const auto start = std::chrono::steady_clock::now();
    call(myrAnimateBatch, workers.get(), kSkeletons, jobs.data());
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void measure() {
  Random random(1);
  std::vector<Walker> walkers;
  walkers.reserve(kSkeletons);
  for (std::uint32_t i = 0; i < kSkeletons; ++i) walkers.emplace_back(random);

  std::puts(formatted("{} skeletons of {} joints, two clips blended, on {} cores\nthreads      ms  ns a joint",
                      kSkeletons, kJoints, std::thread::hardware_concurrency())
                .c_str());
  for (const std::uint32_t threads : {1U, 2U, 4U, 8U, 16U}) {
    const double ms = medianMilliseconds(walkers, threads);
    std::puts(formatted("{:7} {:7.3f} {:11.1f}", threads, ms, ms * 1.0e6 / (kSkeletons * kJoints)).c_str());
  }
}

}  // namespace
}  // namespace app

int main() {
  try {
    app::measure();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());  // NOLINT(modernize-use-std-print)
    return 1;
  }
}
