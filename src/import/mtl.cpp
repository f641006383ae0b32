#include "import/mtl.h"

#include <algorithm>
#include <optional>

#include "core/error.h"
#include "import/mtl_maps.h"
#include "import/text.h"

namespace myr::import {
namespace {

float readFactor(Scanner& words) {
  const auto factor = static_cast<float>(words.number());
  checkData(std::isfinite(factor), "a factor is not finite");
  return factor;
}

glm::vec3 readColor(Scanner& words) {
  const std::string space = toLower(Scanner(words.rest()).word());
  checkData(space != "spectral", "a spectrum is not read");
  if (space == "xyz") words.word();
  const float first = readFactor(words);
  const glm::vec3 color = words.done() ? glm::vec3(first) : glm::vec3{first, readFactor(words), readFactor(words)};
  if (space != "xyz") return color;
  const glm::mat3 rgb_from_xyz(3.2406F, -0.9689F, 0.0557F, -1.5372F, 1.8758F, -0.2040F, -0.4986F, 0.0415F, 1.0570F);
  checkData(isFinite(rgb_from_xyz * color), "a factor is not finite");
  return glm::max(rgb_from_xyz * color, 0.0F);
}

/// What the statements of one material say. Several may speak of one thing, and their order must not matter.
struct Statements {
  /// Null if `keyword` names no map that is read.
  ClassicMap* findMap(std::string_view keyword) {
    if (keyword == "map_kd") return &maps.color;
    if (keyword == "map_d") return &maps.opacity;
    if (keyword == "norm" || keyword == "map_kn" || keyword == "map_norm") return &maps.normal;
    if (keyword == "bump" || keyword == "map_bump") return &maps.bump;
    if (keyword == "map_ke") return &maps.emissive;
    if (keyword == "map_pr") return &maps.roughness;
    return keyword == "map_pm" ? &maps.metallic : nullptr;
  }

  void readFactors(std::string_view keyword, Scanner words) {
    if (keyword == "d" && toLower(Scanner(words.rest()).word()) == "-halo") words.word();
    if (words.done()) return;
    if (keyword == "kd") color = readColor(words);
    if (keyword == "ke") emissive = readColor(words);
    if (keyword == "ns") shininess = readFactor(words);
    if (keyword == "pr") roughness = readFactor(words);
    if (keyword == "pm") metallic = readFactor(words);
    if (keyword == "d") dissolve = readFactor(words);
    if (keyword == "tr") transparency = readFactor(words);
  }

  [[nodiscard]] MtlMaterial finish() const {
    Material material{.emissive = emissive, .metallic = metallic};
    if (color || !maps.color.path.empty()) material.base_color = {color.value_or(glm::vec3(1.0F)), 1.0F};
    if (shininess) material.roughness = roughnessFromShininess(*shininess);
    if (roughness) material.roughness = *roughness;
    // Some exporters swap the meanings of these two, so a surface that would not show at all is taken as solid.
    if (const float alpha = dissolve.value_or(1.0F - transparency); alpha > 0.0F && alpha < 1.0F) {
      material.base_color.a = alpha;
      material.alpha_mode = AlphaMode::kBlend;
    }
    return {.material = material, .maps = maps};
  }

  std::optional<glm::vec3> color;
  glm::vec3 emissive{0.0F};
  std::optional<float> shininess;
  std::optional<float> roughness;
  float metallic = 0.0F;
  std::optional<float> dissolve;
  float transparency = 0.0F;
  ClassicMaps maps;
};

using StatementsByName = std::map<std::string, Statements, std::less<>>;

class MtlReader {
 public:
  /// `path` is from the model's folder.
  MtlReader(ImportJob& job, std::string path)
      : job_(&job), path_(std::move(path)), folder_(path_.substr(0, path_.rfind('/') + 1)) {}
  MtlReader(MtlReader&&) = delete;

  StatementsByName read() && {
    const Bytes bytes = job_->read(path_);
    const std::string_view text = asText(bytes);
    checkData(text.substr(0, 2 * kGitLfsPointer.size()).find('\0') == std::string_view::npos,
              "{}: not an MTL file: it is not UTF-8 text", path_);
    checkData(!text.starts_with(kGitLfsPointer), "{}: it is only a Git LFS pointer: run git lfs pull", path_);
    std::size_t number = 0;
    std::string statement;
    for (Scanner lines(text); !lines.done();) {
      const std::string_view line = lines.line();
      ++number;
      statement += line;
      if (isContinued(line) && !lines.done()) {
        statement.back() = ' ';
        continue;
      }
      readStatement(Scanner(statement), number);
      statement.clear();
    }
    return std::move(materials_);
  }

 private:
  void readStatement(Scanner words, std::size_t line) {
    const std::string keyword = toLower(words.word());
    if (keyword == "newmtl") {
      job_->unpack(1, sizeof(Statements) + sizeof(MtlMaterial));
      current_ = &materials_[std::string(words.line())];
      return;
    }
    const bool is_map = keyword.starts_with("map_") || current_->findMap(keyword) != nullptr || keyword == "disp" ||
                        keyword == "decal" || keyword == "refl";
    ClassicMap map;
    try {
      if (is_map) map = parseMtlMap(words.rest());
      current_->readFactors(keyword, Scanner(withoutComment(words.rest())));
    } catch (const Error& error) {
      job_->warn(formatted("{}: skipped line {}: {}", path_, line, error.what()));
    }
    if (map.path.empty()) return;
    map.base = folder_;
    job_->mention({.path = map.path, .base = map.base});
    if (ClassicMap* kept = current_->findMap(keyword)) {
      *kept = std::move(map);
    } else {
      job_->skip("maps of other kinds", 1);
    }
  }

  ImportJob* job_;
  std::string path_;
  std::string folder_;
  StatementsByName materials_;
  Statements unnamed_;  ///< Takes what comes before the first name.
  Statements* current_ = &unnamed_;
};

/// Names may hold spaces, so only a closing quote, or an extension that a space follows, ends one.
std::vector<std::string> splitNames(std::string_view text) {
  const std::string lower = toLower(text);
  std::vector<std::string> names;
  for (std::size_t start = 0; start < text.size();) {
    std::size_t end = text[start] == '"' ? text.find('"', start + 1) : lower.find(".mtl", start);
    while (text[start] != '"' && end < text.size() && end + 4 < text.size() && !isSpace(text[end + 4])) {
      end = lower.find(".mtl", end + 1);
    }
    end = end == std::string::npos ? text.size() : end + (text[start] == '"' ? 1 : 4);
    names.emplace_back(unquoted(text.substr(start, end - start)));
    start = text.find_first_not_of(" \t", end);
    if (start < text.size() && text[start] == '#') break;
  }
  return names;
}

}  // namespace

void readMaterialLibraries(ImportJob& job, std::string_view names, MaterialLibrary& library) {
  StatementsByName all;  // of the files of one line, the first that has a name counts
  for (const std::string& name : splitNames(names)) {
    job.unpack(1, sizeof(Statements));
    try {
      all.merge(MtlReader(job, job.locate({.path = name})).read());
    } catch (const Error& error) {
      job.warn(formatted("{}; using plain materials", error.what()));
    }
  }
  for (const auto& [name, statements] : all) library[name].push_back(statements.finish());
}

bool isContinued(std::string_view line) {
  if (!line.ends_with('\\') || line.starts_with('#')) return false;
  if (line.size() == 1) return true;
  const char before = line[line.size() - 2];
  if (isSpace(before)) return line.find(" #") == std::string_view::npos;
  const std::string_view keyword = Scanner(line).word();
  const bool has_numbers = keyword == "v" || keyword == "vt" || keyword == "vn" || keyword == "f" || keyword == "l" ||
                           line.find_first_not_of("+-./0123456789eE \t\\") == std::string_view::npos;
  return has_numbers && withoutComment(line).size() == line.size();
}

}  // namespace myr::import
