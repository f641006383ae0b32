#include "gpu/metal.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "core/error.h"

namespace myr::gpu {
namespace {

// From the SPIR-V specification.
namespace spv {
constexpr std::size_t kBoundWord = 3;
constexpr std::size_t kHeaderWords = 5;
constexpr std::uint32_t kOpExtInstImport = 11;
constexpr std::uint32_t kOpExtInst = 12;
constexpr std::uint32_t kOpMemoryModel = 14;
constexpr std::uint32_t kOpEntryPoint = 15;
constexpr std::uint32_t kOpExecutionMode = 16;
constexpr std::uint32_t kOpCapability = 17;
constexpr std::uint32_t kOpTypeFloat = 22;
constexpr std::uint32_t kOpTypeVector = 23;
constexpr std::uint32_t kOpConstant = 43;
constexpr std::uint32_t kOpConstantComposite = 44;
constexpr std::uint32_t kOpDecorate = 71;
constexpr std::uint32_t kOpFAdd = 129;
constexpr std::uint32_t kOpFSub = 131;
constexpr std::uint32_t kOpFMul = 133;
constexpr std::uint32_t kNoContraction = 42;
constexpr std::uint32_t kPreserveMode = 4461;        // SignedZeroInfNanPreserve
constexpr std::uint32_t kPreserveCapability = 4466;  // of the same name
constexpr std::uint32_t kFma = 50;
constexpr std::array<std::uint32_t, 4> kGlslSetName{0x4C534C47, 0x6474732E, 0x3035342E, 0};  // "GLSL.std.450"
}  // namespace spv

struct Instruction {
  /// Zero past the end, which no id is: a host's shader is checked only for its lengths.
  std::uint32_t operator[](std::size_t index) const { return index < operands.size() ? operands[index] : 0; }
  [[nodiscard]] bool marksPrecise() const { return operation == spv::kOpDecorate && (*this)[1] == spv::kNoContraction; }
  [[nodiscard]] bool importsGlsl() const {
    return operation == spv::kOpExtInstImport && !operands.empty() &&
           std::ranges::equal(operands.subspan(1), spv::kGlslSetName);
  }

  std::uint32_t operation = 0;
  std::span<const std::uint32_t> operands;
};

std::vector<Instruction> instructionsOf(std::span<const std::uint32_t> code) {
  std::vector<Instruction> instructions;
  for (std::span rest = code.subspan(spv::kHeaderWords); !rest.empty();) {
    const std::size_t length = rest.front() >> 16U;
    checkArgument(length >= 1 && length <= rest.size(), "a shader's code is cut short");
    instructions.push_back({rest.front() & 0xFFFFU, rest.subspan(1, length - 1)});
    rest = rest.subspan(length);
  }
  return instructions;
}

class MetalAdapter {
 public:
  MetalAdapter(std::span<const std::uint32_t> header, std::set<std::uint32_t> precise)
      : words_(header.begin(), header.end()), precise_(std::move(precise)) {
    emit(spv::kOpCapability, {spv::kPreserveCapability});
  }

  void add(const Instruction& instruction) {
    const std::uint32_t operation = instruction.operation;
    if (instruction.importsGlsl()) glsl_set_ = instruction[0];
    if (operation == spv::kOpMemoryModel && glsl_set_ == 0) importGlsl();
    if (operation == spv::kOpEntryPoint) {
      entry_points_.push_back(instruction[1]);
    } else {
      for (const std::uint32_t entry : std::exchange(entry_points_, {})) {
        emit(spv::kOpExecutionMode, {entry, spv::kPreserveMode, 32});
      }
    }
    if (!fuse(instruction)) emit(operation, instruction.operands);
    if (operation == spv::kOpTypeFloat && instruction[1] == 32) declareScalars(instruction[0]);
    if (operation == spv::kOpTypeVector && constants_.contains(instruction[1])) {
      declareVectors(instruction[0], instruction[1], instruction[2]);
    }
  }

  std::vector<std::uint32_t> take() { return std::move(words_); }

 private:
  /// The ids of 1, -1 and -0, in one type. Adding -0 changes nothing, not even the sign of a zero.
  using Constants = std::array<std::uint32_t, 3>;
  static constexpr std::array kValues{1.0F, -1.0F, -0.0F};

  std::uint32_t newId() { return words_[spv::kBoundWord]++; }

  void emit(std::uint32_t operation, std::span<const std::uint32_t> operands) {
    words_.push_back(static_cast<std::uint32_t>(operands.size() + 1) << 16U | operation);
    words_.insert(words_.end(), operands.begin(), operands.end());
  }

  void emit(std::uint32_t operation, std::initializer_list<std::uint32_t> operands) {
    emit(operation, std::span(operands));
  }

  void importGlsl() {
    glsl_set_ = newId();
    const auto& name = spv::kGlslSetName;
    emit(spv::kOpExtInstImport, {glsl_set_, name[0], name[1], name[2], name[3]});
  }

  void declareScalars(std::uint32_t type) {
    for (std::size_t i = 0; i < kValues.size(); ++i) {
      constants_[type][i] = newId();
      emit(spv::kOpConstant, {type, constants_[type][i], std::bit_cast<std::uint32_t>(kValues[i])});
    }
  }

  void declareVectors(std::uint32_t type, std::uint32_t scalar, std::uint32_t size) {
    checkArgument(size <= 4, "a shader has a vector of {} numbers", size);
    for (std::size_t i = 0; i < kValues.size(); ++i) {
      constants_[type][i] = newId();
      std::vector operands{type, constants_[type][i]};
      operands.insert(operands.end(), size, constants_[scalar][i]);
      emit(spv::kOpConstantComposite, operands);
    }
  }

  /// False for an instruction that should stay as it is.
  bool fuse(const Instruction& instruction) {
    const std::uint32_t operation = instruction.operation;
    if (operation != spv::kOpFAdd && operation != spv::kOpFSub && operation != spv::kOpFMul) return false;
    const auto [type, result, a, b] = std::array{instruction[0], instruction[1], instruction[2], instruction[3]};
    if (!precise_.contains(result) || !constants_.contains(type)) return false;
    const auto [one, minus_one, minus_zero] = constants_[type];
    if (operation == spv::kOpFAdd) emit(spv::kOpExtInst, {type, result, glsl_set_, spv::kFma, a, one, b});
    if (operation == spv::kOpFSub) emit(spv::kOpExtInst, {type, result, glsl_set_, spv::kFma, b, minus_one, a});
    if (operation == spv::kOpFMul) emit(spv::kOpExtInst, {type, result, glsl_set_, spv::kFma, a, b, minus_zero});
    return true;
  }

  std::vector<std::uint32_t> words_;
  std::set<std::uint32_t> precise_;
  std::map<std::uint32_t, Constants> constants_;  ///< By type: floats of 32 bits, and their vectors.
  std::vector<std::uint32_t> entry_points_;       ///< That have yet to get the mode, which must follow them all.
  std::uint32_t glsl_set_ = 0;
};

}  // namespace

std::vector<std::uint32_t> adaptToMetal(std::span<const std::uint32_t> code) {
  const std::vector<Instruction> instructions = instructionsOf(code);
  std::set<std::uint32_t> precise;
  for (const Instruction& instruction : instructions) {
    if (instruction.marksPrecise()) precise.insert(instruction[0]);
  }
  if (precise.empty()) return {code.begin(), code.end()};
  MetalAdapter adapter(code.first(spv::kHeaderWords), std::move(precise));
  for (const Instruction& instruction : instructions) adapter.add(instruction);
  return adapter.take();
}

}  // namespace myr::gpu
