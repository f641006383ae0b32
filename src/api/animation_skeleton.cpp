#include "api/animation_objects.h"
#include "api/objects.h"

using namespace myr;
using namespace myr::api;

namespace {

const animation::Skeleton& unwrap(const MyrSkeleton* skeleton) { return *required(skeleton, "skeleton").skeleton; }

}  // namespace

MyrResult myrCreateSkeleton(const MyrSkeletonDesc* desc, MyrSkeleton** skeleton, MyrError* error) {
  return guard(error, [&] {
    required(skeleton, "skeleton") = nullptr;
    const MyrSkeletonDesc from = readStruct(desc, "desc");
    checkArgument(from.clip_library_count == 0 || from.clip_libraries != nullptr, "clip_libraries is NULL");
    std::vector<const SceneDescription*> clip_libraries;
    for (const MyrContents* library : std::span(from.clip_libraries, from.clip_library_count)) {
      clip_libraries.push_back(required(library, "one of clip_libraries").scene);
    }
    const SceneDescription& scene = *required(from.contents, "contents").scene;
    *skeleton = new MyrSkeleton{std::make_shared<const animation::Skeleton>(scene, clip_libraries)};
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
