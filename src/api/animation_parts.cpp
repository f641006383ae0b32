#include <bit>

#include "api/animation_objects.h"
#include "api/objects.h"
#include "core/dual_bone.h"

using namespace myr;
using namespace myr::api;

struct MyrFit {
  std::vector<animation::Attachment> attachments;
};

std::vector<animation::Attachment> api::fitPart(const animation::Skeleton& skeleton, const MyrPartDesc* desc) {
  const MyrPartDesc from = readStruct(desc, "part");
  animation::Part part{.scene = required(from.contents, "the part's contents").scene,
                       .socket = toString(from.socket),
                       .socket_from_part = toMatrix(from.socket_from_part)};
  if (from.node_count > 0) part.nodes = std::span(&required(from.nodes, "the part's nodes"), from.node_count);
  return animation::fit(skeleton, part);
}

MyrResult myrFitPart(const MyrSkeleton* skeleton, const MyrPartDesc* desc, MyrFit** fit, MyrError* error) {
  return guard(error, [&] {
    required(fit, "fit") = nullptr;
    *fit = new MyrFit{fitPart(*required(skeleton, "skeleton").skeleton, desc)};
  });
}

std::uint32_t myrGetAttachmentCount(const MyrFit* fit) {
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

MyrResult myrSplitBone(const MyrAffine* bone, MyrDualBone* split, MyrError* error) {
  return guard(error, [&] {
    const glm::dmat4 matrix = glm::transpose(glm::dmat4(std::bit_cast<glm::mat3x4>(required(bone, "bone"))));
    checkArgument(isFinite(matrix), "the bone is not finite");
    const DualBone parts(matrix);
    const glm::quat real(parts.real);
    const glm::quat dual(parts.dual);
    required(split, "split") = {.stretch = std::bit_cast<MyrAffine>(glm::mat3x4(glm::transpose(parts.stretch))),
                                .real = {real.x, real.y, real.z, real.w},
                                .dual = {dual.x, dual.y, dual.z, dual.w}};
  });
}
