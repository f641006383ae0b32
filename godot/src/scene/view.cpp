#include "scene/view.h"

#include "binding/calls.h"

namespace myr::godot {
namespace {

MyrViewId createView(MyrRenderer* renderer, glm::uvec2 size, MyrOutput output) {
  const MyrViewDesc desc{.struct_size = sizeof desc, .width = size.x, .height = size.y, .output = output};
  return get<MyrViewId>(myrCreateView, renderer, &desc);
}

}  // namespace

View::View(MyrRenderer* renderer, std::shared_ptr<Observer> observer, glm::uvec2 size, const Variant& targets)
    : view_(renderer, createView(renderer, size, targets["color"].isNil() ? MYR_OUTPUT_GBUFFER : MYR_OUTPUT_PICTURE)),
      observer_(std::move(observer)) {
  for (const auto& [name, field] : {std::pair("albedo", &gbuffer_.albedo),
                                    {"normal", &gbuffer_.normal},
                                    {"material", &gbuffer_.material},
                                    {"emissive", &gbuffer_.emissive},
                                    {"motion", &gbuffer_.motion},
                                    {"color", &draw_.color},
                                    {"depth", &draw_.depth}}) {
    const Variant target = targets[name];
    if (target.isNil()) continue;
    images_.push_back(target["image"].as<VkImage>());
    *field = target["view"].as<VkImageView>();
  }
  camera_.projection = glm::value_ptr(projection_);
  draw_.view = view_.id();
  draw_.camera = &camera_;
  if (draw_.color == VK_NULL_HANDLE) draw_.gbuffer = &gbuffer_;
}

void View::aim(const Variant& camera) {
  const auto pose = camera["transform"].as<glm::dmat4>();
  observer_->eye = pose[3];
  observer_->layers = camera["layers"].as<std::uint32_t>();
  projection_ = camera["projection"].as<glm::mat4>();
  fill(camera_.position, pose[3]);
  fill(camera_.forward, -pose[2]);
  fill(camera_.up, pose[1]);
  fill(camera_.jitter, camera["jitter"].as<glm::vec2>());
  camera_.pixel_error = camera["pixel_error"].as<float>();
  camera_.world = camera["world"].as<std::uint32_t>();
  camera_.layers = observer_->widen(observer_->layers);
  draw_.mode = camera["mode"].as<MyrMode>();
}

void View::draw(VkCommandBuffer commands) const { call(myrDrawView, view_.renderer(), commands, &draw_); }

Variant View::stats() const {
  const auto stats = get<MyrViewStats>(myrGetViewStats, view_.renderer(), view_.id());
  return Variant::dictionary({{"drawn_clusters", stats.drawn_clusters},
                              {"drawn_triangles", stats.drawn_triangles + stats.spilled_triangles},
                              {"achieved_pixel_error", stats.achieved_pixel_error}});
}

}  // namespace myr::godot
