#include "server.h"

#include "assets/batches.h"
#include "assets/faces.h"
#include "assets/materials.h"
#include "assets/stand_in.h"
#include "scene/plants.h"

namespace myr::godot {
namespace {

/// Of something in a Table.
using Number = std::uint32_t;

std::vector<std::string> toTexts(const Variant& array) {
  std::vector<std::string> texts;
  for (const Variant& text : array.elements()) texts.push_back(text.as<std::string>());
  return texts;
}

}  // namespace

Server::Server() {
  bindAssets();
  bindLayouts();
  bindFrames();
  bindModels();
  bindLiveries();
  bindWorld();
}

void Server::bindAssets() {
  bind("open_asset", [this](const Variant& file, const std::string& name) { return assets_.add(file, name); });
  bind("close_asset", [this](Number asset) { assets_.remove(asset); });
  bind("describe_asset", [this](Number asset) { return assets_.at(asset)->describe(); });
  bind("describe_materials", [this](Number asset) { return describeMaterials(*assets_.at(asset)); });
  bind("describe_nodes", [this](Number asset) { return assets_.at(asset)->describeNodes(); });
  bind("describe_clips", [this](Number asset) { return assets_.at(asset)->describeClips(); });
  bind("read_image", [this](Number asset, std::uint32_t image) { return assets_.at(asset)->readImage(image); });
}

void Server::bindLayouts() {
  bind("add_layout", [this](Number asset, const std::string& mesh, const Variant& bones) {
    return layouts_.add(assets_.at(asset), mesh, toTexts(bones));
  });
  bind("remove_layout", [this](Number layout) { layouts_.remove(layout); });
  bind("describe_layout", [this](Number layout) { return layouts_.at(layout)->describe(); });
  bind("make_stand_in",
       [this](Number layout, std::uint32_t variant, std::uint64_t max_triangles, bool for_shadows, bool by_piece) {
         return makeStandIn(*layouts_.at(layout), variant, max_triangles, for_shadows, by_piece);
       });
  bind("find_error_of_faces", [this](Number layout, std::uint64_t max_triangles) {
    return layouts_.at(layout)->errorThatFits(max_triangles, true);
  });
  bind("make_faces", [this](Number layout, double max_error, const Variant& hidden, bool only_pieces) {
    return makeFaces(*layouts_.at(layout), max_error, hidden.items<std::uint8_t>(), only_pieces);
  });
  bind("enclose_copies", encloseCopies);
  bind("make_batches", makeBatches);
}

void Server::bindFrames() {
  bind("start", [this](const Variant& desc) { scene_.renderer.start(desc); });
  bind("add_view", [this](glm::uvec2 size, const Variant& targets) { return scene_.addView(size, targets); });
  bind("remove_view", [this](Number view) { scene_.views.remove(view); });
  bind("draw", [this](const Variant& cameras) { scene_.draw(cameras); });
  bind("is_settled", [this] { return scene_.renderer.isSettled(); });
  bind("get_stats", [this] { return scene_.renderer.stats(); });
  bind("get_view_stats", [this](Number view) { return scene_.views.at(view)->stats(); });
}

void Server::bindModels() {
  bind("load_layout", [this](Number layout) { return scene_.loadAsset(layouts_.at(layout)->asset()); });
  bind("add_model", [this](Number layout, const Variant& desc) { return scene_.addModel(layouts_.at(layout), desc); });
  bind("remove_model", [this](Number model) { scene_.removeModel(model); });
  bind("set_model_options", [this](Number model, const Variant& options) { scene_.setModelOptions(model, options); });
  bind("move_model", [this](Number model, const glm::dmat4& transform) { scene_.models.at(model)->move(transform); });
  bind("move_copy", [this](Number model, std::size_t copy, const glm::dmat4& transform) {
    scene_.models.at(model)->moveCopy(copy, transform);
  });
  bind("pose_model", [this](Number model, const Variant& skeleton) { scene_.models.at(model)->follow(skeleton); });
  bind("morph_model", [this](Number model, const Variant& all) { scene_.models.at(model)->setMorphWeights(all); });
  bind("set_piece_hidden", [this](Number model, std::uint32_t piece, bool hidden) {
    scene_.models.at(model)->setPieceHidden(piece, hidden);
  });
}

void Server::bindLiveries() {
  bind("add_livery", [this] { return liveries_.add(scene_.renderer.handle()); });
  bind("remove_livery", [this](Number livery) { liveries_.remove(livery); });
  bind("update_livery", [this](Number livery, const Variant& resource) { liveries_.at(livery)->update(resource); });
  bind("forget_textures", [this](Number livery) { liveries_.at(livery)->forgetTextures(); });
  bind("paint_model", [this](Number model, Number livery) {
    scene_.models.at(model)->paint(livery != 0 ? liveries_.at(livery)->id() : MyrLiveryId{});
  });
}

void Server::bindWorld() {
  bind("step_plants", [this](const Variant& step) { stepPlants(scene_, step); });
  bind("take_breaks", [this] { return takeBreaks(scene_); });
  bind("add_query", [this](const Variant& desc) { return queries_.add(scene_, desc); });
  bind("remove_query", [this](Number query) { queries_.remove(query); });
  bind("take_hits", [this](Number query) { return queries_.at(query)->takeHits(); });
}

}  // namespace myr::godot
