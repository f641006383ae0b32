#include "import/gltf/uri.h"

#include <charconv>

#include "core/error.h"
#include "import/text.h"

namespace myr::import::gltf {
namespace {

/// A percent sign that starts no escape stands for itself: exporters often write names unescaped.
std::string decodePercents(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char value = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(&text[i + 1], &text[i + 1] + 2, value, 16).ptr == &text[i + 1] + 2) {
      decoded.push_back(static_cast<char>(value));
      i += 2;
    } else {
      decoded.push_back(text[i]);
    }
  }
  return decoded;
}

bool hasScheme(std::string_view uri, std::string_view scheme) {
  return toLower(uri.substr(0, scheme.size())) == scheme;
}

/// Empty unless it names a file.
std::string pathOf(std::string_view uri) {
  constexpr std::string_view kFile = "file:";
  if (hasScheme(uri, kFile)) return decodePercents(uri.substr(kFile.size()));
  return hasScheme(uri, "data:") || uri.find("://") != std::string_view::npos ? "" : decodePercents(uri);
}

}  // namespace

Bytes readUri(ImportJob& job, std::string_view uri) {
  if (hasScheme(uri, "data:")) {
    constexpr std::string_view kMarker = ";base64,";
    const std::size_t marker = uri.find(kMarker);
    checkData(marker != std::string_view::npos, "a data URI is not base64");
    return decodeBase64(uri.substr(marker + kMarker.size()));
  }
  if (uri.find("://") != std::string_view::npos) {
    fail(ErrorCode::kUnsupported, "{} is not a file beside the model, and is never fetched", quote(uri));
  }
  return job.readSibling(decodePercents(uri));
}

Bytes readImageUri(ImportJob& job, std::string_view uri) {
  const std::string path = pathOf(uri);
  return path.empty() ? readUri(job, uri) : job.readSiblingOrNamesake(path);
}

void mentionUri(ImportJob& job, std::string_view uri) { job.mention({.path = pathOf(uri)}); }

}  // namespace myr::import::gltf
