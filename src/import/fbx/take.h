// A take is one clip: layers of curves, which drive the properties of objects.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/fbx/curve.h"

namespace myr::import::fbx {

/// What a property means, which decides how layers combine in it.
enum class Quantity : std::uint8_t { kPlain, kAngles, kScale };

/// A property of up to three numbers, over a take.
class Motion {
 public:
  explicit Motion(const glm::dvec3& rest = glm::dvec3(0.0)) : rest_(rest) {}

  /// Whether the take sets it at all.
  [[nodiscard]] bool isDriven() const { return !layers_.empty(); }
  /// How many of its curves are not constant.
  [[nodiscard]] std::size_t curveCount() const;
  /// What one value costs, in curves.
  [[nodiscard]] std::size_t cost() const { return curveCount() + layers_.size(); }
  [[nodiscard]] glm::dvec3 at(double time) const;
  /// As Curve's.
  void addBreaks(ImportJob& job, const Period& period, std::vector<double>& times) const;

 private:
  friend class Take;

  enum class Blend : std::uint8_t { kAdd, kReplace, kMix };

  struct Layer {
    std::array<Curve, 3> curves;
    Curve percent{100.0};  ///< Its weight.
    Blend blend = Blend::kReplace;
    Quantity quantity = Quantity::kPlain;  ///< Plain too if the layer combines angles or scales number by number.
  };

  [[nodiscard]] glm::dvec3 combine(const Layer& layer, const glm::dvec3& below, double time) const;

  glm::dvec3 rest_;
  std::size_t rotation_order_ = 0;
  std::vector<Layer> layers_;
};

class Take {
 public:
  /// It drives nothing, and so gives the scene at rest. `document` must outlive it.
  explicit Take(const Document& document) : document_(&document) {}
  /// Those that have any key.
  static std::vector<Take> allOf(const Document& document);

  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Period& period() const { return period_; }

  [[nodiscard]] bool drives(const Object& object) const;
  [[nodiscard]] Motion motionOf(const Object& object, std::string_view property, const glm::dvec3& rest,
                                Quantity quantity = Quantity::kPlain) const;
  /// Calls `visit` with each object and property that it drives.
  template <typename Visit>
  void forEachTarget(const Visit& visit) const {
    for (const auto& [target, drivers] : drivers_) visit(*target.first, target.second);
  }

 private:
  using Target = std::pair<const Object*, std::string_view>;
  /// For each "AnimationCurveNode", what it is connected to.
  using Targets = std::multimap<const Object*, Target>;

  /// What one layer does to one property.
  struct Driver {
    const Object* layer = nullptr;  ///< Null in the lowest, which replaces the value at rest.
    std::array<const Record*, 3> curves{};
    std::array<std::optional<double>, 3> constants;  ///< Where there is no curve.
  };

  void readStack(const Object& stack, const Targets& targets);
  void addDriver(const Target& target, const Object& node, const Object* layer);
  void readOldTake(const Record& take);
  void readOldChannel(const Object& object, const Record& channel);
  void addOldChannel(const Target& target, const Record& channel);
  /// If `stated` is empty, the keys decide.
  void setPeriod(const Period& stated);
  [[nodiscard]] Curve weightOf(const Object& layer) const;

  const Document* document_;
  std::string name_;
  Period period_;
  bool has_keys_ = false;
  std::map<Target, std::vector<Driver>> drivers_;  ///< From the lowest layer up.
};

}  // namespace myr::import::fbx
