#pragma once

#include <myriad/character.h>

#include <map>

#include "api/animation_objects.h"
#include "api/renderer_object.h"

/// Each change to it is one edit of the scene, so that no frame shows half of it. One that fails changes nothing.
struct MyrCharacter {
 public:
  /// The renderer must outlive this.
  MyrCharacter(myr::render::Renderer& renderer, std::shared_ptr<const myr::animation::Skeleton> skeleton,
               const MyrTransform* world_from_character);
  MyrCharacter(MyrCharacter&&) = delete;
  ~MyrCharacter();

  /// Null empties the slot.
  void setPart(const std::string& slot, std::uint64_t asset, const MyrPartDesc* desc);
  void paint(std::uint64_t livery);
  void setOptions(const myr::scene::InstanceOptions& options);
  void setValues(const myr::layout::Values& values);
  /// Works out an update, with no lock. Returns about how many bytes `show` will copy.
  std::size_t prepare(myr::animation::Mixer& mixer, const MyrCharacterUpdate& update);
  /// Starts to fetch what `show` will read of the scene.
  void prefetch(myr::scene::Scene& scene) const { scene.poses().prefetch(pose_); }
  /// Carries out the update that was just prepared, in the scene of its renderer.
  void show(myr::scene::Scene& scene, const myr::Copier& copy);
  [[nodiscard]] myr::render::Renderer& renderer() const { return *renderer_; }
  [[nodiscard]] MyrCharacterInfo info() const;

 private:
  struct Posture {
    /// Fails unless all of it is finite.
    void check() const;

    glm::dmat4 world_from_model{1.0};
    std::vector<myr::animation::Affine> joints;
    std::vector<float> morph_weights;
  };

  /// How a mesh follows a posture.
  struct Mount {
    [[nodiscard]] myr::scene::Transform placed(const Posture& posture) const;

    std::uint32_t joint = myr::kNone;  ///< That it follows, if it is rigid.
    glm::dmat4 joint_from_mesh{1.0};
  };

  /// One mesh of a part.
  struct PartMesh {
    std::uint64_t instance = 0;
    std::uint32_t node = 0;
    Mount mount;
    myr::scene::Transform paint_from_mesh;
  };

  [[nodiscard]] glm::dmat4 worldFromModel(const MyrTransform* world_from_character) const;
  void createPose();
  void writePose(myr::scene::Scene& scene, const Posture& posture, const myr::Copier& copy) const;
  /// Adds all of them, or none.
  std::vector<PartMesh> addMeshes(myr::scene::Scene& scene, std::uint64_t asset,
                                  std::span<const myr::animation::Attachment> attachments) const;
  void listMeshes();
  /// Lists the meshes that `next_` puts elsewhere.
  void listMoves();

  myr::render::Renderer* renderer_;
  std::shared_ptr<const myr::animation::Skeleton> skeleton_;
  std::uint64_t pose_ = 0;  ///< None until a part is skinned or morphed.
  std::uint64_t livery_ = 0;
  myr::scene::InstanceOptions options_;
  std::optional<myr::layout::Values> values_;
  std::map<std::string, std::vector<PartMesh>> slots_;
  Posture shown_;

  // Every mesh, as MyrCharacterInfo has them.
  std::vector<MyrInstanceId> instances_;
  std::vector<const char*> instance_slots_;
  std::vector<std::uint32_t> instance_nodes_;
  std::vector<Mount> mounts_;  ///< In the same order, so that an update need not go through the slots.

  // From `prepare` to `show`; between updates, they are kept only for their memory.
  Posture next_;
  bool is_posed_anew_ = false;
  std::vector<std::uint64_t> moved_;
  std::vector<myr::scene::Transform> moves_;
};
