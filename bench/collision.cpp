// myriad_bench_collision [SIZE [DEVICE]]
//
// Times on the GPU a step of a million plants against 1,000 colliders, and a query of 10,000 bullets in `demo:forest`
// as it plays. SIZE is the demo's, and scales those counts too. It reads no file but the demo's, which it builds.
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cstdio>

#include "commands/view_setup.h"
#include "common/random.h"
#include "demos/demos.h"
#include "demos/forest/forest.h"
#include "demos/forest/land.h"

namespace app {
namespace {

void report(const std::string& line) {
  std::puts(line.c_str());
  static_cast<void>(std::fflush(stdout));
}

/// Runs frames with no view, and keeps the GPU's times.
class Timer {
 public:
  explicit Timer(const Device& device)
      : on_cpu_(device.properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU),
        scratch_(device, glm::uvec2(on_cpu_ ? 16 : 4096)) {}

  [[nodiscard]] const Target& target() const { return scratch_; }

  /// `play` is called before each frame. As many frames again come first, to warm up.
  std::string measure(const VirtualRenderer& renderer, double MyrRendererStats::* time,
                      const std::function<void()>& play) const {
    const int frames = on_cpu_ ? 4 : 48;
    std::vector<double> times;
    for (int frame = -frames; frame < frames; ++frame) {
      play();
      // Other work keeps the GPU's clock up and empties its caches, as the rest of a game's frame would.
      scratch_.clear(32);
      renderer.update();
      if (frame >= 0) times.push_back(get<MyrRendererStats>(myrGetRendererStats, renderer.handle()).*time);
    }
    std::ranges::sort(times);
    return formatted("median {:.3f} ms, most {:.3f} ms, of {} frames", times[times.size() / 2], times.back(), frames);
  }

 private:
  bool on_cpu_;
  Target scratch_;
};

glm::dvec3 levelDirection(Random& random) {
  const float angle = random.between(0.0F, glm::two_pi<float>());
  return {std::cos(angle), 0.0, std::sin(angle)};
}

/// The forest's species in turn, each in a square of this side.
constexpr float kPlantSpacing = 2.0F;

void sow(const VirtualRenderer& renderer, MyrAssetId asset, std::uint32_t side, Random& random) {
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const glm::vec2 cell =
        glm::vec2(glm::uvec2(i % side, i / side)) + glm::vec2{random.between(0, 1), random.between(0, 1)};
    const MyrTransform place =
        toTransform(glm::translate(glm::mat4(1.0F), kPlantSpacing * glm::vec3(cell.x, 0.0F, cell.y)));
    const MyrInstanceDesc desc{.struct_size = sizeof desc,
                               .mesh = demos::forest::kFirstPlantMesh + (i % demos::forest::kSpeciesCount),
                               .asset = asset,
                               .world_from_mesh = &place};
    call(myrAddInstance, renderer.handle(), &desc, nullptr);
  }
}

/// Capsules like a mech's leg, which run straight on and break all that they meet.
class Runners {
 public:
  Runners(std::uint32_t count, float field, Random& random) {
    constexpr double kMetresASecond = 10.0;
    while (feet_.size() < count) {
      const glm::dvec3 foot{random.between(0.0F, field), 0.5, random.between(0.0F, field)};
      feet_.push_back(foot);
      strides_.push_back(levelDirection(random) * kMetresASecond * kStepSeconds);
    }
  }

  std::vector<MyrCollider> step() {
    const auto legOn = [](const glm::dvec3& foot) { return Capsule{foot, foot + glm::dvec3(0.0, 3.5, 0.0)}; };
    std::vector<MyrCollider> colliders;
    for (std::size_t i = 0; i < feet_.size(); ++i) {
      colliders.push_back(sweep(legOn(feet_[i]), legOn(feet_[i] + strides_[i]), 0.8F, 4.0e5F));
      feet_[i] += strides_[i];
    }
    return colliders;
  }

 private:
  std::vector<glm::dvec3> feet_;
  std::vector<glm::dvec3> strides_;
};

void timePlants(const Timer& timer, const MyrAsset* asset, double size) {
  const auto side = static_cast<std::uint32_t>(std::lround(1000.0 * std::sqrt(size)));
  const auto count = static_cast<std::uint32_t>(std::ceil(1000.0 * size));
  const VirtualRenderer renderer(timer.target(), {.time_passes = true, .max_instances = side * side});
  Random random(1);
  const auto id = get<MyrAssetId>(myrLoadAsset, renderer.handle(), asset);
  sow(renderer, id, side, random);
  renderer.waitUntilLoaded(id);

  Runners runners(count, kPlantSpacing * static_cast<float>(side), random);
  const std::string times = timer.measure(renderer, &MyrRendererStats::plants_ms, [&] {
    const std::vector<MyrCollider> colliders = runners.step();
    const MyrPlantStep step{.struct_size = sizeof step,
                            .seconds = static_cast<float>(kStepSeconds),
                            .wind = {7.0F, 0.0F},
                            .gusts = 0.5F,
                            .collider_count = count,
                            .colliders = colliders.data()};
    call(myrStepPlants, renderer.handle(), &step);
  });
  report(formatted("{} plants, {} colliders: {}; {} broke", withCommas(std::uint64_t{side} * side), withCommas(count),
                   times, withCommas(get<std::uint32_t>(myrGetBrokenPlants, renderer.handle(), 0U, nullptr))));
}

/// About level, in every direction, from 1 to 7 metres above the ground within `radius` of the hamlet.
std::vector<MyrRay> aimBullets(std::uint32_t count, float radius, double length, Random& random) {
  std::vector<MyrRay> rays;
  while (rays.size() < count) {
    glm::dvec3 from = levelDirection(random) * double{radius * std::sqrt(random.between(0.0F, 1.0F))};
    from.y = demos::forest::heightAt({from.x, from.z}) + random.between(1.0F, 7.0F);
    const glm::dvec3 way = levelDirection(random);
    rays.push_back(
        segment(from, from + (length * glm::normalize(way + glm::dvec3(0.0, random.between(-0.1F, 0.1F), 0.0)))));
  }
  return rays;
}

void timeBullets(const Timer& timer, const ViewOptions& options, const MyrAsset* asset) {
  const double size = options.building.demo_size;
  const auto count = static_cast<std::uint32_t>(std::ceil(10'000.0 * size));
  Contents contents(myrGetAssetContents(asset));
  Cast cast = demos::forest::castPatrol(myrGetAssetContents(asset), demos::forest::kUsualMechs, contents);
  const auto renderer = makeVirtualRenderer(timer.target(), options, asset, contents, cast, true, warningLog());
  const std::unique_ptr<World> world = makeWorld(*renderer, options, asset, contents, cast);
  renderer->waitUntilLoaded(renderer->asset());

  Random random(2);
  // How far a rifle's bullet flies in a frame; a shot that lands at once; and a bullet that only cover stops.
  struct Shot {
    double length;
    std::uint32_t ignore;
  };
  for (const Shot shot : {Shot{15.0, 0}, {300.0, 0}, {15.0, kPlantTag}}) {
    std::vector hits(count, MyrHit{.struct_size = sizeof(MyrHit)});
    MyrQueryId query{};
    const auto takeHits = [&] {
      if (query.value != 0 && !get<bool>(myrTakeHits, renderer->handle(), query, hits.data())) {
        throw Failure("a query was not answered within its frame");
      }
    };
    const std::string times = timer.measure(*renderer, &MyrRendererStats::rays_ms, [&] {
      takeHits();
      cast.play({.time = cast.playback().time + kStepSeconds});
      renderer->follow(cast);
      world->advance(kStepSeconds, cast);
      std::vector<MyrRay> rays = aimBullets(count, static_cast<float>(300.0 * std::sqrt(size)), shot.length, random);
      for (MyrRay& ray : rays) ray.ignore = shot.ignore;
      const MyrQueryDesc desc{.struct_size = sizeof desc, .ray_count = count, .rays = rays.data()};
      query = get<MyrQueryId>(myrCastRays, renderer->handle(), &desc);
    });
    takeHits();
    report(
        formatted("{} bullets of {} m{}, among {} instances: {}; of the last, {} hit, and {} met less "
                  "detail than asked",
                  withCommas(count), shot.length, shot.ignore == 0 ? "" : " that pass through plants",
                  withCommas(contents.instances.size()), times, std::ranges::count_if(hits, &MyrHit::hit),
                  std::ranges::count_if(hits, &MyrHit::coarse)));
  }
}

void measure(std::span<char*> arguments) {
  ViewOptions options{.input = demos::kForestName};
  options.building.demo_size = arguments.size() > 1 ? std::strtod(arguments[1], nullptr) : 1.0;
  const double size = options.building.demo_size;
  if (arguments.size() > 3 || std::isnan(size) || size < 0.001 || size > 1.0) {
    throw Failure("usage: myriad_bench_collision [SIZE [DEVICE]], with a size from 0.001 to 1");
  }
  const Device device({.choice = arguments.size() > 2 ? arguments[2] : nullptr});
  const myriad::Asset asset = openDrawable(options.input, options.building);
  const Timer timer(device);
  report(device.properties().deviceName);
  timePlants(timer, asset.get(), size);
  timeBullets(timer, options, asset.get());
}

}  // namespace
}  // namespace app

int main(int count, char** arguments) {
  try {
    app::measure({arguments, static_cast<std::size_t>(count)});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());  // NOLINT(modernize-use-std-print)
    return 1;
  }
}
