#pragma once

#include <myriad/compile_ahead.h>

#include <optional>
#include <set>
#include <tuple>

namespace app::viewer {

/// Has a renderer's shaders compiled in the background, and knows which calls can now be made without compiling.
class Compiler {
 public:
  struct Needs {
    std::uint32_t features = 0;       ///< MyrFeature bits.
    std::optional<MyrViewDesc> view;  ///< One that is about to be made.
  };

  /// `renderer` must outlive this.
  explicit Compiler(MyrRenderer* renderer) : renderer_(renderer) {}

  /// Starts on what has not been asked for before. It does not wait.
  void ask(const Needs& needs);
  /// Takes note if all that was asked for is done.
  void update();

  /// As of the last update.
  [[nodiscard]] bool isBusy() const { return busy_; }
  [[nodiscard]] bool has(const Needs& needs) const;

  /// What decides a view's shaders.
  using ViewKind = std::tuple<MyrPipeline, std::uint32_t, bool, bool, bool, bool>;
  static ViewKind kindOf(const MyrViewDesc& view);

 private:
  MyrRenderer* renderer_;
  std::uint32_t asked_features_ = 0;
  std::uint32_t ready_features_ = 0;
  std::set<ViewKind> asked_views_;
  bool busy_ = false;
};

}  // namespace app::viewer
