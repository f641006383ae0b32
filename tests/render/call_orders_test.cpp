// No legal use of the renderer reaches outside its buffers, or reads what it has not written.
#include <myriad/pose.h>

#include <glm/gtc/matrix_transform.hpp>

#include "host/descriptors.h"
#include "support/plants.h"

namespace test::this_file {
namespace {

/// A wall at this depth fills every view, and all else is in front of it.
constexpr float kWallDepth = 8.0F;
enum Prop : std::uint8_t { kWall, kPane, kLeaf, kJointed, kShrub, kPropCount };

Model makeStageProps() {
  Model model;
  const MyrMap holes{.present = true, .image = model.addImage({8, 8}, MYR_IMAGE_COLOR, [](glm::uvec2 texel) {
                       return glm::u8vec4(200, 200, 50, ((texel.x / 2) + (texel.y / 2)) % 2 * 255);
                     })};
  model.addMaterial({.base_color = {0.5F, 0.5F, 0.5F, 1.0F}, .roughness = 1.0F});
  model.addMaterial({.alpha_mode = MYR_ALPHA_BLEND, .base_color = {0.0F, 1.0F, 0.0F, 0.3F}, .double_sided = true});
  model.addMaterial(
      {.alpha_mode = MYR_ALPHA_MASK, .base_color = {1, 1, 1, 1}, .alpha_cutoff = 0.5F, .base_color_map = holes});
  Mesh jointed = makeBall(8);
  jointed.joints.resize(jointed.positions.size(), {0, 0});
  jointed.weights.resize(jointed.positions.size(), {1.0F, 0.0F});
  for (const Mesh& mesh : {makePanel(1, 0), makePanel(1, 1), makePanel(12, 2), jointed, makeTree()})
    model.place(model.addMesh(mesh), glm::dmat4(1.0));
  return model;
}

/// A view or a batch with full columns, and every image that it can draw to.
struct FullView {
  FullView(const app::Device& device, MyrRenderer* renderer, const MyrViewDesc& shape)
      : desc(shape),
        id(app::get<MyrViewId>(myrCreateView, renderer, &desc)),
        target(device, glm::uvec2(desc.width * desc.count / desc.rows, desc.height * desc.rows)) {
    const auto make = [&](VkFormat format, VkImageUsageFlags usage, std::uint32_t samples) {
      return device.makeImage({target.size().x, target.size().y}, format, usage | VK_IMAGE_USAGE_TRANSFER_DST_BIT, 1,
                              static_cast<VkSampleCountFlagBits>(samples));
    };
    motion = make(VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT, 1);
    if (desc.color_format != VK_FORMAT_UNDEFINED)
      color = make(desc.color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, desc.samples);
    if (desc.depth_format != VK_FORMAT_UNDEFINED) {
      depth = make(desc.depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                   desc.samples);
    }
  }

  MyrViewDesc desc;
  MyrViewId id;
  app::Target target;
  app::Image motion;
  app::Image color;
  app::Image depth;
};

MyrViewDesc viewOf(MyrOutput output, glm::uvec2 size, std::uint32_t samples = 1) {
  const bool attached = output == MYR_OUTPUT_ATTACHMENTS;
  return {.struct_size = sizeof(MyrViewDesc),
          .width = size.x,
          .height = size.y,
          .pipeline = attached ? MYR_PIPELINE_FORWARD : MYR_PIPELINE_DEFERRED,
          .samples = samples,
          .output = output,
          .depth_format = output == MYR_OUTPUT_PICTURE ? VK_FORMAT_UNDEFINED : VK_FORMAT_D32_SFLOAT,
          .color_format = attached ? VK_FORMAT_R16G16B16A16_SFLOAT : VK_FORMAT_UNDEFINED,
          .count = 1,
          .rows = 1};
}

/// A host that does what its seed says, within the rules of the headers.
class FickleHost {
 public:
  FickleHost(const app::Device& device, const Built& props, std::uint64_t seed)
      : device_(&device),
        props_(&props),
        random_(seed),
        studio_(device, {1, 1}, {.budget_bytes = (1U << 20U) + random_.below(1U << 20U), .max_instances = kMostProps}),
        renderer_(studio_.renderer.handle()) {
    studio_.asset = app::get<MyrAssetId>(myrLoadAsset, renderer_, props.asset.get());
    addInstance(studio_, kWall, glm::scale(glm::translate(glm::dmat4(1.0), {0.0, 0.0, -kWallDepth}), {2e3, 2e3, 1.0}));
    studio_.renderer.waitUntilLoaded(studio_.asset);
  }

  /// Each of these makes the renderer compile its shaders again.
  void gainFeatures() {
    const MyrPoseDesc pose{sizeof pose, 1, 0};
    pose_ = app::get<MyrPoseId>(myrCreatePose, renderer_, &pose);
    addProp(kJointed);
    stepPlants(studio_, 0.1F, {}, {10.0F, 0.0F});
  }

  void addProp(std::uint32_t mesh) {
    if (instances_.size() + 1 == kMostProps) return;
    instances_.push_back(addInstance(studio_, mesh, randomPlace(), {.world = chance(3) ? random_.below(3) : 0}));
    if (mesh != kJointed || pose_.value == 0) return;
    const MyrBindingDesc binding{.struct_size = sizeof binding, .joint_count = 1, .pose = pose_};
    app::call(myrBindInstance, renderer_, instances_.back(), &binding);
  }

  FullView& addView(const MyrViewDesc& desc) {
    return *views_.emplace_back(std::make_unique<FullView>(*device_, renderer_, desc));
  }

  void begin() {
    device_->run(
        [&](VkCommandBuffer commands) { frame_ = app::get<std::uint64_t>(myrBeginFrame, renderer_, commands); });
    is_open_ = true;
  }

  /// Gives it all its images, and checks that no pixel has lost the wall.
  void draw(const FullView& view, MyrDrawDesc desc = {}) {
    const MyrGBuffer gbuffer{
        .struct_size = sizeof gbuffer, .albedo = view.target.color(), .motion = view.motion.view.get()};
    std::vector<MyrCamera> cameras(view.desc.count);
    for (MyrCamera& camera : cameras) {
      camera = {.struct_size = sizeof camera, .position = {random_.between(-0.5F, 0.5F)}, .world = random_.below(3)};
    }
    desc.struct_size = sizeof desc;
    desc.view = view.id;
    desc.camera = cameras.data();
    if (view.desc.output == MYR_OUTPUT_PICTURE && !chance(6)) desc.color = view.target.color();
    if (view.desc.output == MYR_OUTPUT_GBUFFER) desc.gbuffer = &gbuffer;
    desc.depth = view.target.depth();
    desc.depth_attachment = view.depth.view.get();
    desc.color_attachment = view.color.view.get();
    device_->run([&](VkCommandBuffer commands) {
      if (view.depth.handle) {
        const VkClearDepthStencilValue empty{};
        const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1};
        vkCmdClearDepthStencilImage(commands, view.depth.handle.get(), VK_IMAGE_LAYOUT_GENERAL, &empty, 1, &whole);
        app::finishAll(commands);
      }
      app::call(myrDrawView, renderer_, commands, &desc);
    });
    if (desc.prefetch) return;
    const std::vector depths = view.target.read().depth;
    EXPECT_TRUE(std::ranges::all_of(depths, [](float depth) { return depth > 0.0F && depth < kWallDepth + 0.05F; }))
        << view.desc.width << 'x' << view.desc.height << ", output " << view.desc.output << ", pipeline "
        << view.desc.pipeline << ", samples " << view.desc.samples << ", views " << view.desc.count << ", cap "
        << desc.max_triangles;
    ++checked_draws;
  }

  /// Makes one call or a few, whether or not a frame is open.
  void act() {
    const std::uint32_t choice = random_.below(16);
    if (choice < 3) {
      changeScene();
    } else if (choice < 5 || views_.empty()) {
      replaceView();
    } else if (choice < 7) {
      complete(completed_ + random_.below(frame_ - completed_ + 1));
    } else if (choice < 10 || !is_open_) {
      if (frame_ - completed_ == 16) complete(frame_);
      begin();
    } else {
      drawAnyhow(*views_[random_.below(views_.size())]);
    }
  }

  int checked_draws = 0;

 private:
  static constexpr std::uint32_t kMostProps = 61;

  bool chance(std::uint32_t one_in) { return random_.below(one_in) == 0; }

  glm::dmat4 randomPlace() {
    const glm::dvec3 place = (randomPoint(random_) * glm::dvec3(2.0, 1.0, 2.0)) - glm::dvec3(0.0, 0.0, 3.0);
    return glm::scale(
        glm::rotate(glm::translate(glm::dmat4(1.0), place), random_.between(-1.0F, 1.0F) + 0.0, {0, 1, 0}),
        glm::dvec3(std::exp2(random_.between(-5.0F, 2.0F))));
  }

  void complete(std::uint64_t frame) {
    app::call(myrCompleteFrame, renderer_, completed_ = frame);
    app::call(myrWaitForStreaming, renderer_);
    is_open_ = frame < frame_;
  }

  void changeScene() {
    for (std::uint32_t i = random_.below(8); i > 0; --i)
      addProp(chance(2) ? std::uint32_t{kPane} : 1 + random_.below(kPropCount - 1));
    if (!instances_.empty()) {
      std::swap(instances_[random_.below(instances_.size())], instances_.back());
      const MyrTransform moved = toTransform(randomPlace());
      app::call(myrMoveInstances, renderer_, 1U, &instances_.front(), &moved);
      app::call(myrRemoveInstance, renderer_, instances_.back());
      instances_.pop_back();
    }
    if (pose_.value != 0 && chance(2)) {
      const MyrAffine joint{{{1, 0, 0, random_.between(-1.0F, 1.0F)}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
      app::call(myrSetPose, renderer_, pose_, &joint, nullptr);
      const MyrCollider blow = sphereAlong({-3.0, 0.5, -3.0}, {3.0, 0.5, -3.0}, 0.5F, 1.0e7F);
      stepPlants(studio_, 0.2F, std::span(&blow, 1), {10.0F, 0.0F});
    }
    if (chance(3)) {
      if (spare_asset_.value != 0) app::call(myrUnloadAsset, renderer_, spare_asset_);
      spare_asset_ = app::get<MyrAssetId>(myrLoadAsset, renderer_, props_->asset.get());
    }
  }

  void replaceView() {
    if (views_.size() == 3) {
      app::call(myrDestroyView, renderer_, views_.front()->id);
      views_.erase(views_.begin());
    }
    // Rows of a multiple of 8 pixels end a buffer exactly at its guard.
    const auto side = [&] { return chance(4) ? 1 + random_.below(3) : 1 + random_.below(70); };
    const glm::uvec2 size{chance(2) ? 8 * (1 + random_.below(9)) : side(), side()};
    const auto output = static_cast<MyrOutput>(chance(3) ? 0 : random_.below(4));
    const bool has_samples = output == MYR_OUTPUT_PICTURE || output == MYR_OUTPUT_ATTACHMENTS;
    MyrViewDesc desc = viewOf(output, size, has_samples && chance(2) ? 4 : 1);
    if (output == MYR_OUTPUT_PICTURE && chance(2)) desc.pipeline = MYR_PIPELINE_FORWARD;
    if (output == MYR_OUTPUT_GBUFFER && chance(2)) desc.depth_format = VK_FORMAT_UNDEFINED;
    if (has_samples) desc.shadow_size = 64 + random_.below(9);
    if (chance(3)) {
      desc.rows = 1 + random_.below(3);
      desc.count = desc.rows * (1 + random_.below(2));
    }
    desc.temporal_antialiasing = output == MYR_OUTPUT_PICTURE && chance(3);
    addView(desc);
  }

  void drawAnyhow(const FullView& view) {
    const bool debugs = view.desc.output == MYR_OUTPUT_PICTURE && chance(5);
    draw(view, {.mode = static_cast<MyrMode>(debugs ? 1 + random_.below(MYR_MODE_TEXTURE_LEVEL) : 0),
                .pixel_error = chance(2) ? 0.05F : 1.0F,
                .max_triangles = chance(3) ? 1 + random_.below(2000) : 0,
                .raster = static_cast<MyrRaster>(random_.below(3)),
                .no_occlusion = chance(4),
                .prefetch = chance(8),
                .pick = chance(6),
                .pick_pixel = {view.target.size().x - 1, view.target.size().y - 1}});
  }

  const app::Device* device_;
  const Built* props_;
  Random random_;
  Studio studio_;
  MyrRenderer* renderer_;
  MyrAssetId spare_asset_{};
  MyrPoseId pose_{};
  std::vector<MyrInstanceId> instances_;
  std::vector<std::unique_ptr<FullView>> views_;
  std::uint64_t frame_ = 0;
  std::uint64_t completed_ = 0;
  bool is_open_ = false;
};

class CallOrders : public GpuTest {
 protected:
  CallOrders() { device.dirtyNewBuffers(true); }
  void TearDown() override { device.dirtyNewBuffers(false); }

  static constexpr std::array kFoliage{MYR_FOLIAGE_NONE, MYR_FOLIAGE_NONE, MYR_FOLIAGE_NONE, MYR_FOLIAGE_NONE,
                                       MYR_FOLIAGE_ALL};
  Built props{makeStageProps(), {.foliage_by_mesh = kFoliage.data()}};
};

TEST_F(CallOrders, NameTheBufferThatIsOverrun) {
  if (!device.isGuarded()) GTEST_SKIP() << "only lavapipe's buffers can be guarded";
  const MyrGpuAllocator& allocator = device.vulkan().gpu_allocator;
  const MyrGpuRequest request{.size = 6400, .alignment = 64, .is_mapped = true, .name = "canary"};
  MyrGpuMemory memory{};
  ASSERT_EQ(allocator.allocate(allocator.user, &request, &memory), VK_SUCCESS);
  volatile char* bytes = static_cast<char*>(memory.mapped);
  bytes[6399] = 1;
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(bytes[6400] = 1, "byte 6400 of the 6400 of \"canary\"");
  allocator.deallocate(allocator.user, &memory);
}

TEST_F(CallOrders, ShareTheHostsDepthAtOddSizes) {
  FickleHost host(device, props, 0);
  host.begin();
  for (const MyrOutput output : {MYR_OUTPUT_GBUFFER, MYR_OUTPUT_DEPTH}) {
    for (const glm::uvec2 size : {glm::uvec2(280, 241), {64, 1}, {1, 1}}) host.draw(host.addView(viewOf(output, size)));
  }
}

TEST_F(CallOrders, GiveMotionInTheFrameThatMakesTheFirstGBuffer) {
  FickleHost host(device, props, 0);
  host.addProp(kJointed);
  host.begin();
  host.draw(host.addView(viewOf(MYR_OUTPUT_GBUFFER, {32, 32})));
}

TEST_F(CallOrders, StayWithinEveryBufferAndLoseNoPixel) {
  for (std::uint64_t seed = 1; seed <= 3 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    FickleHost host(device, props, seed);
    host.gainFeatures();
    host.begin();
    for (int i = 0; i < 250 && !HasFailure(); ++i) host.act();
    EXPECT_GT(host.checked_draws, 40);
  }
}

}  // namespace
}  // namespace test::this_file
