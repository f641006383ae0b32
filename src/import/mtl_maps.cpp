#include "import/mtl_maps.h"

#include <algorithm>

#include "core/error.h"
#include "import/classic_maps.h"
#include "import/text.h"

namespace myr::import {
namespace {

std::string_view nextWord(const Scanner& words) { return Scanner(words.rest()).word(); }

bool isOption(std::string_view word) {
  constexpr auto kOptions =
      std::to_array<std::string_view>({"-blendu", "-blendv", "-bm", "-boost", "-cc", "-clamp", "-colorspace",
                                       "-imfchan", "-mm", "-o", "-s", "-t", "-texres", "-type"});
  return word.starts_with('-') && std::ranges::count(kOptions, toLower(word)) > 0;
}

/// Up to three numbers, of which the third is of no use to a flat image.
glm::vec2 readPair(Scanner& words, const glm::vec2& fallback) {
  glm::vec3 values(fallback, 0.0F);
  for (int i = 0; i < 3; ++i) {
    const std::string_view next = nextWord(words);
    if (next.empty() || next.find_first_not_of("+-.,0123456789eE") != std::string_view::npos) break;
    values[i] = static_cast<float>(words.number());
    checkData(std::isfinite(values[i]), "a number is not finite");
  }
  return values;
}

/// Up to an option or a comment that follows an extension: either could be part of a name.
std::string_view takePath(Scanner& words) {
  const std::string_view text = words.rest();
  bool has_extension = false;
  while (!words.done() && !(has_extension && (isOption(nextWord(words)) || nextWord(words).starts_with('#')))) {
    const std::string_view word = words.word();
    has_extension = word.find('.') != std::string_view::npos && !word.ends_with('.');
  }
  return unquoted(trimmed(text.substr(0, text.size() - words.rest().size())));
}

class MapParser {
 public:
  explicit MapParser(std::string_view text) : words_(text) {}

  ClassicMap parse() && {
    readOptions();
    if (nextWord(words_) != "#") map_.path = takePath(words_);
    readOptions();
    map_.placement.transform = fromUpwardUvs(scale_, offset_);
    checkData(std::isfinite(map_.placement.strength) && isFinite(map_.placement.transform[2]), "a number is too large");
    return std::move(map_);
  }

 private:
  void readOptions() {
    while (isOption(nextWord(words_))) {
      const std::string option = toLower(words_.word());
      if (option == "-s") {
        scale_ = readPair(words_, glm::vec2(1.0F));
      } else if (option == "-o") {
        offset_ = readPair(words_, glm::vec2(0.0F));
      } else if (option == "-t") {
        readPair(words_, glm::vec2(0.0F));
      } else if (option == "-mm") {
        map_.placement.strength *= readPair(words_, {0.0F, 1.0F}).y;  // a base and a gain
      } else if (option == "-bm") {
        map_.placement.strength *= readPair(words_, glm::vec2(1.0F)).x;
      } else {
        readChoice(option, toLower(words_.word()));
      }
    }
  }

  void readChoice(std::string_view option, std::string_view value) {
    if (option == "-clamp" && value == "on") map_.placement.wrap.fill(Wrap::kClamp);
    if (option != "-imfchan" || value.size() != 1) return;
    // Red, green, blue and matte. Luminance is that of a grey image, for which green serves.
    if (const std::size_t channel = std::string_view("rgbm").find(value == "l" ? "g" : value); channel < 4) {
      map_.channel = static_cast<std::uint8_t>(channel);
    }
  }

  Scanner words_;
  ClassicMap map_;
  glm::vec2 scale_{1.0F};
  glm::vec2 offset_{0.0F};
};

}  // namespace

ClassicMap parseMtlMap(std::string_view text) { return MapParser(text).parse(); }

}  // namespace myr::import
