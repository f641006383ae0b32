// Models as nodes, and their motions as tracks.
//
// A node always inherits its parent's whole transform. A model may instead take its parent's scale along its own axes,
// or ignore it. Where that scale is always even, the child's own can divide it out. Otherwise the parent's scale goes
// into a further node, which such children do not hang from. That is exact for scales of zero, too.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "import/fbx/models.h"
#include "import/fbx/sampling.h"
#include "import/fbx/transform.h"

namespace myr::import::fbx {

class Hierarchy {
 public:
  /// Adds the nodes to the job's scene; the first has the file's axes. `document` must outlive this.
  Hierarchy(const Document& document, std::span<const Take> takes);

  [[nodiscard]] std::span<const Model> models() const { return models_; }
  /// The node that has all of a model's transform.
  [[nodiscard]] std::uint32_t nodeOf(std::size_t model) const { return places_[model].scaled_node; }
  /// That of an object's first place; kNone if it has none.
  [[nodiscard]] std::uint32_t nodeOf(const Object* object) const;

  /// `tolerance` is that of translations, in metres in the world.
  void addTracks(const Take& take, double tolerance, Clip& clip) const;

 private:
  /// The values of InheritType.
  enum class Inheritance : std::uint8_t { kScaleAlongOwnAxes, kWhole, kNoScale };
  /// What a scale is at rest and in every take, from the narrowest kind to the widest.
  enum class ScaleKind : std::uint8_t { kOne, kEven, kAny };

  struct Place {
    Inheritance inheritance = Inheritance::kWhole;
    /// The model whose full scale multiplies this one's own, to give its full scale; or kNone.
    std::uint32_t scale_source = kNone;
    ScaleKind full_scale = ScaleKind::kOne;  ///< Known only if a child does not inherit it whole.
    glm::dvec3 anchor{0.0};                  ///< A part of its translation that is too large for a track's floats.
    double parent_scale = 1.0;               ///< At rest, in the world.
    std::uint32_t node = 0;
    std::uint32_t scaled_node = 0;  ///< `node`, or a child of it.

    [[nodiscard]] bool isSplit() const { return full_scale == ScaleKind::kAny; }
  };

  /// The transforms of models in one take, each made when it is first needed.
  class Transforms;
  /// What places a model's nodes.
  struct Signals {
    Signal translation;
    Signal rotation;
    Signal scale;
    Signal split_scale;  ///< Of the further node, if there is one.
  };

  void findInheritance(std::span<const Take> takes);
  [[nodiscard]] static ScaleKind ownScaleKind(const Object& model, std::span<const Take> takes);
  void addNodes(std::uint32_t model, bool is_driven, Transforms& at_rest);
  [[nodiscard]] Signal fullScale(std::uint32_t model, Transforms& transforms) const;
  [[nodiscard]] Signals signalsOf(std::uint32_t model, Transforms& transforms) const;

  const Document* document_;
  std::vector<Model> models_;
  std::vector<Place> places_;
  std::map<const Object*, std::uint32_t> first_places_;
};

}  // namespace myr::import::fbx
