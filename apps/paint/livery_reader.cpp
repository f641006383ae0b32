#include <charconv>
#include <filesystem>
#include <functional>
#include <map>

#include "common/failure.h"
#include "paint/json_field.h"
#include "paint/livery_file.h"

namespace app {
namespace {

constexpr double kShortest = 1.0e-9;
constexpr double kLongest = 1.0e9;

float readShare(const JsonField& field) { return field.number(0.0, 1.0); }

float readLength(const JsonField& field) { return field.number(kShortest, kLongest); }

glm::vec3 readVector(const JsonField& field, double least, double most) {
  const std::vector<JsonField> items = field.list(3, 3);
  return {items[0].number(least, most), items[1].number(least, most), items[2].number(least, most)};
}

glm::vec3 readDirection(const JsonField& field) {
  const glm::vec3 direction = readVector(field, -kLongest, kLongest);
  if (glm::length(direction) < kShortest) field.fail("a direction cannot be zero");
  return direction;
}

glm::vec3 readColor(const JsonField& field) {
  if (field.isList()) return readVector(field, 0.0, 1.0);
  const std::string text = field.isText() ? field.text() : "";
  const char* const end = std::to_address(text.end());
  std::uint32_t bits = 0;
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, bits, 16).ptr != end) {
    field.failToBe(R"(a colour: "#rrggbb" in sRGB, or three linear numbers)");
  }
  return srgbToLinear(glm::uvec3(bits >> 16U, bits >> 8U, bits) & 0xFFU);
}

/// Leaves `value` at its default if the key is not there.
template <typename Value, typename Read>
void readKey(const JsonField& object, std::string_view key, Value& value, const Read& read) {
  if (const std::optional<JsonField> field = object.find(key)) value = static_cast<Value>(std::invoke(read, *field));
}

class Reader {
 public:
  explicit Reader(const std::string& path) : livery_{.path = path} {}

  Livery read() {
    const JsonField file = JsonField::read(livery_.path);
    file.allowKeys({"zones", "decals", "mask"});
    if (const auto mask = file.find("mask")) {
      mask->allowKeys({"image", "uv_set"});
      livery_.mask = readImage(mask->need("image"));
      readKey(*mask, "uv_set", livery_.mask_uv_set, [](const JsonField& field) { return field.wholeNumber(1); });
    }
    if (const auto zones = file.find("zones")) {
      for (const JsonField& zone : zones->list(0, MYR_MAX_ZONES)) livery_.zones.push_back(readZone(zone));
    }
    if (const auto decals = file.find("decals")) {
      for (const JsonField& decal : decals->list(0, MYR_MAX_DECALS)) livery_.decals.push_back(readDecal(decal));
    }
    return livery_;
  }

 private:
  /// Makes each piece of art once, however often it is named.
  SharedArt share(const JsonField& field, const std::string& name, SharedArt (*make)(const std::string&)) {
    try {
      SharedArt& art = art_[{name, make == makeShape}];
      if (!art) art = make(name);
      return art;
    } catch (const Failure& failure) {
      field.fail(failure.what());
    }
  }

  SharedArt readImage(const JsonField& field) {
    return share(field, std::filesystem::path(livery_.path).parent_path() / field.text(), readArt);
  }

  /// None, if it has neither key.
  SharedArt readImageOrShape(const JsonField& object) {
    const auto image = object.find("image");
    const auto shape = object.find("shape");
    if (image && shape) shape->fail("give an image or a shape, not both");
    if (shape) return share(*shape, shape->text(), makeShape);
    return image ? readImage(*image) : nullptr;
  }

  Pattern readPattern(const JsonField& object) {
    object.allowKeys({"kind", "colors", "size", "direction", "image", "shape"});
    Pattern pattern{.kind = static_cast<MyrPattern>(object.need("kind").choice(kPatternNames)),
                    .image = readImageOrShape(object)};
    readKey(object, "size", pattern.size, readLength);
    readKey(object, "direction", pattern.direction, readDirection);
    if (pattern.kind == MYR_PATTERN_TEXTURE) {
      if (!pattern.image) object.fail("this kind needs an image or a shape");
      if (const auto colors = object.find("colors")) colors->fail("this kind takes its colours from its image");
    } else if (pattern.image) {
      object.fail(R"(only the kind "image" takes an image or a shape)");
    } else if (pattern.kind != MYR_PATTERN_NONE) {
      for (const JsonField& color : object.need("colors").list(1, MYR_MAX_PATTERN_COLORS)) {
        pattern.colors.push_back(readColor(color));
      }
    }
    return pattern;
  }

  Zone readZone(const JsonField& object) {
    object.allowKeys({"material", "mask", "color", "metallic", "roughness", "wear", "wear_size", "seed", "pattern"});
    Zone zone{.color = readColor(object.need("color"))};
    readKey(object, "material", zone.material, &JsonField::text);
    readKey(object, "mask", zone.mask, [](const JsonField& field) { return field.choice(kChannelNames); });
    if (zone.mask != MYR_CHANNEL_NONE && !livery_.mask) object.need("mask").fail("the livery has no mask image");
    readKey(object, "metallic", zone.metallic, readShare);
    readKey(object, "roughness", zone.roughness, readShare);
    readKey(object, "wear", zone.wear, readShare);
    readKey(object, "wear_size", zone.wear_size, readLength);
    readKey(object, "seed", zone.seed, [](const JsonField& field) { return field.wholeNumber(UINT32_MAX); });
    if (const auto pattern = object.find("pattern")) zone.pattern = readPattern(*pattern);
    return zone;
  }

  static glm::vec2 readSize(const JsonField& field) {
    if (!field.isList()) return {0.0F, readLength(field)};
    const std::vector<JsonField> sides = field.list(2, 2);
    return {readLength(sides[0]), readLength(sides[1])};
  }

  Decal readDecal(const JsonField& object) {
    object.allowKeys({"shape", "image", "position", "normal", "up", "size", "depth", "color", "opacity", "metallic",
                      "roughness", "mirrored"});
    Decal decal{.art = readImageOrShape(object),
                .position = readVector(object.need("position"), -kLongest, kLongest),
                .size = readSize(object.need("size"))};
    readKey(object, "normal", decal.normal, readDirection);
    if (const auto up = object.find("up")) {
      decal.up = readDirection(*up);
      const float sine = glm::length(glm::cross(glm::normalize(decal.up), glm::normalize(decal.normal)));
      if (sine < 1.0e-3F) up->fail("it cannot lie along the normal");
    }
    readKey(object, "depth", decal.depth, readLength);
    readKey(object, "color", decal.color, readColor);
    readKey(object, "opacity", decal.opacity, readShare);
    readKey(object, "metallic", decal.metallic, readShare);
    readKey(object, "roughness", decal.roughness, readShare);
    readKey(object, "mirrored", decal.mirrored, &JsonField::flag);
    return decal;
  }

  Livery livery_;
  std::map<std::pair<std::string, bool>, SharedArt> art_;  ///< By name, and whether that is a shape's.
};

}  // namespace

Livery readLivery(const std::string& path) { return Reader(path).read(); }

}  // namespace app
