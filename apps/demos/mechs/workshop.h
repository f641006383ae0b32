#pragma once

#include <functional>
#include <initializer_list>
#include <string>

#include "demos/mechs/plating.h"
#include "demos/mechs/rig.h"
#include "demos/noise.h"

namespace app::demos::mechs {

/// Where a shape stands. Its own +Y is first pitched toward +Z, and then rolled toward +X, in degrees.
struct Placing {
  glm::vec3 origin{0.0F};
  float pitch = 0.0F;
  float roll = 0.0F;
};

/// A cut across a hull, and the finish of the plates from it to the next.
struct Section {
  float y;
  float half_width;
  float half_depth;
  float z = 0.0F;
  Finish front = Finish::kAny;
  Finish sides = Finish::kAny;
};

/// A point of a turned profile, and the material from it to the next.
struct Turn {
  float y;
  float radius;
  Material material = kFrame;
};

/// Makes one part from closed shells. Sections and turns run along +Y.
class Workshop {
 public:
  /// `chamfer` is the share of a hull's lesser half side that its corners lose.
  Workshop(std::string name, std::uint32_t seed, float chamfer, float detail);

  /// What is made from now on moves with this joint.
  void attachTo(Joint joint) { joint_ = joint; }
  /// Makes something on the left, and its mirror image on the right.
  void onBothSides(const std::function<void()>& make);

  /// An eight-sided, plated body.
  void hull(Material material, const Placing& placing, std::initializer_list<Section> sections,
            Finish end = Finish::kAny);
  /// A turned body with bevelled corners.
  void lathe(const Placing& placing, std::initializer_list<Turn> profile);
  /// A ribbed tube along a Bezier curve. It starts on the current joint, and bends softly to end on another.
  void hose(const std::array<glm::vec3, 4>& curve, float radius, std::uint32_t ribs, Joint end);

  /// A straight hose.
  void bellows(const glm::vec3& from, const glm::vec3& to, float radius, Joint end);
  /// A joint's housing, along X.
  void drum(const glm::vec3& center, float radius, float half_length);
  void piston(const Placing& placing, float length, float radius);
  void nozzle(const Placing& placing, float length, float radius);
  void barrel(const Placing& placing, float length, float radius);

  /// A part that was never attached to a joint is rigid.
  [[nodiscard]] Mesh finish() &&;

 private:
  [[nodiscard]] std::uint32_t pointsAround(float radius) const;
  Finish choose(Finish finish);
  /// Joins the rings that were added since `first`, and closes both ends. There is a material for each ring.
  void joinRings(std::uint32_t first, std::uint32_t around, const std::vector<Material>& materials);
  /// Gives the points that have no joints yet to the current one, and this share of each to another.
  void bind(Joint other = kRoot, float share = 0.0F);

  Mesh mesh_;
  Random random_;
  float chamfer_;
  float detail_;
  Joint joint_ = kRoot;
};

}  // namespace app::demos::mechs
