#include <glm/gtc/type_ptr.hpp>

#include "api/animation_objects.h"
#include "api/objects.h"

using namespace myr;
using namespace myr::api;

struct MyrFit {
  std::vector<animation::Attachment> attachments;
};

namespace {

const animation::Skeleton& unwrap(const MyrSkeleton* skeleton) { return *required(skeleton, "skeleton").skeleton; }

}  // namespace

glm::dmat4 api::toMatrix(const MyrTransform* transform) {
  if (transform == nullptr) return {1.0};
  glm::dmat4 matrix(glm::make_mat3(&transform->linear[0][0]));
  matrix[3] = {glm::make_vec3(transform->translation), 1.0};
  return matrix;
}

MyrTransform api::describe(const glm::dmat4& matrix) {
  MyrTransform transform{.translation = {matrix[3].x, matrix[3].y, matrix[3].z}};
  const glm::mat3 linear(matrix);
  std::memcpy(transform.linear, &linear, sizeof transform.linear);
  return transform;
}

std::vector<animation::Attachment> api::fitPart(const animation::Skeleton& skeleton, const MyrPartDesc* desc) {
  const MyrPartDesc from = readStruct(desc, "part");
  animation::Part part{.scene = required(from.contents, "the part's contents").scene,
                       .socket = toString(from.socket),
                       .socket_from_part = toMatrix(from.socket_from_part)};
  if (from.node_count > 0) part.nodes = std::span(&required(from.nodes, "the part's nodes"), from.node_count);
  return animation::fit(skeleton, part);
}

MyrResult myrCreateSkeleton(const MyrSkeletonDesc* desc, MyrSkeleton** skeleton, MyrError* error) {
  return guard(error, [&] {
    required(skeleton, "skeleton") = nullptr;
    const MyrSkeletonDesc from = readStruct(desc, "desc");
    checkArgument(from.clip_source_count == 0 || from.clip_sources != nullptr, "clip_sources is NULL");
    std::vector<const SceneDescription*> clip_sources;
    for (const MyrContents* source : std::span(from.clip_sources, from.clip_source_count)) {
      clip_sources.push_back(required(source, "one of clip_sources").scene);
    }
    const SceneDescription& scene = *required(from.contents, "contents").scene;
    *skeleton = new MyrSkeleton{std::make_shared<const animation::Skeleton>(scene, clip_sources)};
  });
}

void myrDestroySkeleton(MyrSkeleton* skeleton) { delete skeleton; }

MyrResult myrGetSkeletonInfo(const MyrSkeleton* skeleton, MyrSkeletonInfo* info, MyrError* error) {
  return guard(error, [&] {
    const animation::Skeleton& known = unwrap(skeleton);
    writeStruct(info,
                {.joint_count = known.jointCount(),
                 .morph_count = known.morphCount(),
                 .clip_count = static_cast<std::uint32_t>(known.clips().size()),
                 .origin = {known.origin().x, known.origin().y, known.origin().z}},
                "info");
  });
}

MyrResult myrGetJointInfo(const MyrSkeleton* skeleton, std::uint32_t joint, MyrJointInfo* info, MyrError* error) {
  return guard(error, [&] {
    const animation::Joint& found = unwrap(skeleton).joint(joint);
    writeStruct(info,
                {.parent = unwrap(skeleton).parent(joint),
                 .name = found.name.c_str(),
                 .first_morph = found.first_morph,
                 .morph_count = found.morph_count},
                "info");
  });
}

MyrResult myrGetClipInfo(const MyrSkeleton* skeleton, std::uint32_t clip, MyrClipInfo* info, MyrError* error) {
  return guard(error, [&] {
    const animation::PackedClip& found = unwrap(skeleton).clip(clip);
    writeStruct(info, {.duration = found.duration(), .name = found.name().c_str()}, "info");
  });
}

std::uint32_t myrFindJoint(const MyrSkeleton* skeleton, const char* name) {
  return skeleton == nullptr || name == nullptr ? MYR_NONE : skeleton->skeleton->findJoint(name);
}

std::uint32_t myrFindClip(const MyrSkeleton* skeleton, const char* name) {
  return skeleton == nullptr || name == nullptr ? MYR_NONE : skeleton->skeleton->findClip(name);
}

MyrResult myrFitPart(const MyrSkeleton* skeleton, const MyrPartDesc* desc, MyrFit** fit, MyrError* error) {
  return guard(error, [&] {
    required(fit, "fit") = nullptr;
    *fit = new MyrFit{fitPart(unwrap(skeleton), desc)};
  });
}

std::uint32_t myrAttachmentCount(const MyrFit* fit) {
  return fit == nullptr ? 0 : static_cast<std::uint32_t>(fit->attachments.size());
}

MyrResult myrGetAttachment(const MyrFit* fit, std::uint32_t index, MyrAttachment* attachment, MyrError* error) {
  return guard(error, [&] {
    const animation::Attachment& found = elementAt(required(fit, "fit").attachments, index, "attachment");
    writeStruct(attachment,
                {.node = found.node,
                 .mesh = found.mesh,
                 .first_morph = found.first_morph,
                 .joint = found.joint,
                 .joint_count = static_cast<std::uint32_t>(found.joints.size()),
                 .joints = found.joints.data(),
                 .inverse_binds = describe(found.inverse_binds.data()),
                 .joint_from_mesh = describe(found.joint_from_mesh),
                 .paint_from_mesh = describe(found.paint_from_mesh)},
                "attachment");
  });
}

void myrDestroyFit(MyrFit* fit) { delete fit; }
