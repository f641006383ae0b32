#include "assets/layout.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "assets/bounds.h"

namespace myr::godot {
namespace {

std::vector<std::uint32_t> matchBones(const Asset& asset, const std::vector<std::string>& bones) {
  std::vector<std::uint32_t> bone_of_node(asset.info().node_count, MYR_NONE);
  if (bones.empty()) return bone_of_node;
  std::map<std::string_view, std::uint32_t> by_name;
  for (std::uint32_t bone = 0; bone < bones.size(); ++bone) by_name.emplace(bones[bone], bone);
  std::ranges::transform(asset.boneNames(), bone_of_node.begin(), [&](const std::string& name) {
    const auto found = by_name.find(name);
    return found != by_name.end() ? found->second : MYR_NONE;
  });
  return bone_of_node;
}

/// An anchor for each node, as if a mesh lay in its space. It follows its own bone, or else its nearest ancestor's.
std::vector<Anchor> anchorNodes(const Asset& asset, const std::vector<std::uint32_t>& bone_of_node) {
  // A skeleton's space is that of the node which its bones hang from.
  const auto first = std::ranges::find_if(bone_of_node, [](std::uint32_t bone) { return bone != MYR_NONE; });
  const auto top = static_cast<std::uint32_t>(first - bone_of_node.begin());
  const std::uint32_t holder = top < bone_of_node.size() ? asset.node(top).parent : MYR_NONE;
  const glm::dmat4 model_from_file =
      holder != MYR_NONE ? glm::inverse(toMatrix(asset.node(holder).world_from_node)) : glm::dmat4(1);

  std::vector<Anchor> anchors;
  for (std::uint32_t index = 0; index < bone_of_node.size(); ++index) {
    const MyrNode node = asset.node(index);
    Anchor anchor{.bone = bone_of_node[index], .model_from_mesh = model_from_file * toMatrix(node.world_from_node)};
    if (anchor.bone == MYR_NONE) {
      const Anchor above = node.parent != MYR_NONE ? anchors[node.parent] : Anchor{.bone_from_mesh = model_from_file};
      anchor.bone = above.bone;
      anchor.bone_from_mesh = above.bone_from_mesh * glm::make_mat4(node.parent_from_node);
    }
    anchors.push_back(anchor);
  }
  return anchors;
}

void checkFit(const Asset& asset, const MyrNode& node, const std::vector<std::uint32_t>& bone_of_node) {
  if (node.skin == MYR_NONE) return;
  const auto skin = get<MyrSkin>(myrGetSkin, asset.contents(), node.skin);
  for (const std::uint32_t joint : std::span(skin.joints, skin.joint_count)) {
    if (bone_of_node[joint] != MYR_NONE) continue;
    throw std::invalid_argument("its skin needs the bone \"" + asset.boneNames()[joint] +
                                "\", which the skeleton lacks");
  }
}

/// The first node that shows the mesh of that name, or one made up for it.
MyrNode findNodeOf(const Asset& asset, const std::string& mesh_name) {
  const std::vector<std::string> names = asset.meshNames();
  const auto mesh = static_cast<std::uint32_t>(std::ranges::find(names, mesh_name) - names.begin());
  if (mesh == names.size()) throw std::invalid_argument("the asset has no mesh \"" + mesh_name + '"');
  for (std::uint32_t index = 0; index < asset.info().node_count; ++index) {
    if (const MyrNode node = asset.node(index); node.mesh == mesh) return node;
  }
  return {.mesh = mesh, .skin = MYR_NONE};
}

/// Of a skinned member, it is only roughly so.
const glm::dmat4& restOf(const Member& member) {
  return (member.isSkinned() ? member.joints.front() : member.anchor).model_from_mesh;
}

}  // namespace

Layout::Layout(std::shared_ptr<const Asset> asset, const std::string& mesh, const std::vector<std::string>& bones)
    : asset_(std::move(asset)),
      bone_count_(static_cast<std::uint32_t>(bones.size())),
      is_as_in_file_(mesh.empty() && bones.empty()) {
  const std::vector<std::uint32_t> bone_of_node = matchBones(*asset_, bones);
  const std::vector<Anchor> anchors = anchorNodes(*asset_, bone_of_node);
  const auto add = [&](const MyrNode& node, const Anchor& anchor, const glm::dmat4& paint_from_mesh) {
    if (!bones.empty()) checkFit(*asset_, node, bone_of_node);
    members_.push_back({.node = node, .anchor = anchor, .paint_from_mesh = paint_from_mesh});
    addDeformation(members_.back(), anchors);
  };
  if (!mesh.empty()) add(findNodeOf(*asset_, mesh), {}, glm::dmat4(1));
  for (std::uint32_t index = 0; mesh.empty() && index < anchors.size(); ++index) {
    const MyrNode node = asset_->node(index);
    if (node.mesh != MYR_NONE) add(node, anchors[index], toMatrix(node.world_from_node));
  }
  findShapes();
}

void Layout::addDeformation(Member& member, const std::vector<Anchor>& nodes) {
  const MyrNode& node = member.node;
  if (node.morph_count > 0) {
    member.first_morph = static_cast<std::uint32_t>(morph_weights_.size());
    morph_weights_.insert(morph_weights_.end(), node.morph_weights, node.morph_weights + node.morph_count);
  }
  if (node.skin == MYR_NONE) return;

  const auto skin = get<MyrSkin>(myrGetSkin, asset_->contents(), node.skin);
  const auto inverseBind = [&](std::ptrdiff_t i) {
    return skin.inverse_binds != nullptr ? toMatrix(std::bit_cast<Rows>(skin.inverse_binds[i])) : glm::dmat4(1);
  };
  member.anchor = {};
  for (std::uint32_t i = 0; i < skin.joint_count; ++i) {
    const Anchor& joint = nodes[skin.joints[i]];
    member.joints.push_back(
        {joint.bone, joint.bone_from_mesh * inverseBind(i), joint.model_from_mesh * inverseBind(i)});
  }
  // Paint lies on the file at rest. If that is not how the mesh was bound, the joint nearest the root has moved least.
  const std::uint32_t* root = std::min_element(skin.joints, skin.joints + skin.joint_count);
  member.paint_from_mesh = toMatrix(asset_->node(*root).world_from_node) * inverseBind(root - skin.joints);
}

void Layout::findShapes() {
  std::map<std::uint32_t, std::size_t> by_mesh;
  for (std::uint32_t index = 0; index < members_.size(); ++index) {
    const Member& member = members_[index];
    const auto mesh = get<MyrMeshInfo>(myrGetMeshInfo, asset_->handle(), member.node.mesh);
    const bool is_breakable = breakable_ == MYR_NONE && mesh.piece_count > 0 && !member.isDeformed();
    if (is_breakable) breakable_ = index;
    const bool is_shared = !member.isDeformed() && !is_breakable;
    const std::size_t place =
        is_shared ? by_mesh.try_emplace(member.node.mesh, shapes_.size()).first->second : shapes_.size();
    if (place == shapes_.size()) shapes_.push_back({.mesh = mesh});
    shapes_[place].members.push_back(index);
    shapes_[place].scale = std::max(shapes_[place].scale, largestScale(restOf(member)));
  }
  // What the file scales to nothing, a clip may yet show.
  for (Shape& shape : shapes_) shape.scale = shape.scale > 0 ? shape.scale : 1;
}

MyrCutInfo Layout::measure(const Shape& shape, double max_error) const {
  const MyrCutDesc desc{.struct_size = sizeof desc, .mesh = firstOf(shape).node.mesh, .max_error = max_error};
  return get<MyrCutInfo>(myrMeasureCut, asset_->handle(), &desc);
}

double Layout::errorThatFits(std::uint64_t max_triangles, bool counts_members) const {
  double coarse = 0;
  for (const Shape& shape : shapes_) coarse = std::max(coarse, shape.diagonal() * shape.scale);
  double fine = std::ldexp(coarse, -32);
  for (int step = 0; step < 10; ++step) {
    const double middle = std::sqrt(fine * coarse);
    std::uint64_t triangles = 0;
    for (const Shape& shape : shapes_) {
      triangles += measure(shape, middle / shape.scale).triangles * (counts_members ? shape.members.size() : 1);
    }
    (triangles <= max_triangles ? coarse : fine) = middle;
  }
  return coarse;
}

Box Layout::findBounds() const {
  Bounds bounds;
  if (is_as_in_file_) {
    bounds.add(asset_->info(), glm::dmat4(1));
    return bounds.box();
  }
  for (const Shape& shape : shapes_) {
    for (const std::uint32_t member : shape.members) bounds.add(shape.mesh, restOf(members_[member]));
  }
  return bounds.box();
}

Variant Layout::describePieces() const {
  Variant pieces = Variant::array();
  if (breakable_ == MYR_NONE) return pieces;
  const Member& member = members_[breakable_];
  const std::uint32_t count = get<MyrMeshInfo>(myrGetMeshInfo, asset_->handle(), member.node.mesh).piece_count;
  // A scene that was built as pieces has one skin, whose joints bear their names.
  MyrSkin names{};
  if (asset_->info().skin_count == 1) names = get<MyrSkin>(myrGetSkin, asset_->contents(), 0U);
  for (std::uint32_t piece = 0; piece < count; ++piece) {
    Bounds bounds;
    bounds.add(get<MyrPieceInfo>(myrGetPieceInfo, asset_->handle(), member.node.mesh, piece), restOf(member));
    const char* name = names.joint_count == count ? asset_->node(names.joints[piece]).name : "";
    pieces.append(Variant::dictionary({{"name", name}, {"bounds", bounds.box()}}));
  }
  return pieces;
}

Variant Layout::describe() const {
  return Variant::dictionary(
      {{"bounds", findBounds()}, {"morph_weights", Variant::bytes(morph_weights_)}, {"pieces", describePieces()}});
}

}  // namespace myr::godot
