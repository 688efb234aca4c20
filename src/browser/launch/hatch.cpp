#include "browser/launch/hatch.hpp"

#include <openssl/evp.h>

#include "browser/launch/files.hpp"

namespace jevbridge::browser {

namespace fs = std::filesystem;

std::string Hatch::lend(const fs::path& file) const {
  const fs::path copy = folder_.path() / std::to_string(fs::hash_value(file)) / file.filename();
  try {
    fs::create_directories(copy.parent_path());
    fs::remove(copy);
    std::error_code unlinkable;
    fs::create_hard_link(fs::canonical(file), copy, unlinkable);
    if (unlinkable) fs::copy_file(file, copy);
  } catch (const fs::filesystem_error& failure) {
    throw core::environmentError(fmt::format("{} cannot be handed to the browser: {}.",
                                             file.string(), failure.code().message()));
  }
  return copy;
}

json::object localFileResponse(const fs::path& file) {
  // Chromium works out other types from their content.
  constexpr std::pair<const char*, const char*> types[] = {
      {".html", "text/html"},    {".htm", "text/html"},      {".xhtml", "application/xhtml+xml"},
      {".css", "text/css"},      {".js", "text/javascript"}, {".mjs", "text/javascript"},
      {".svg", "image/svg+xml"}, {".txt", "text/plain"},     {".json", "application/json"},
  };
  std::string bytes;
  try {
    bytes = readBytes(file, "The page");
  } catch (const core::Error&) {
    return {};
  }
  std::string body((bytes.size() + 2) / 3 * 4 + 1, '\0');
  body.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(body.data()),
                              reinterpret_cast<const unsigned char*>(bytes.data()),
                              static_cast<int>(bytes.size())));
  json::array headers;
  for (const auto& [extension, type] : types) {
    if (core::asciiLower(file.extension().string()) != extension) continue;
    // Only for a file that it reads itself does Chromium recognise UTF-8.
    const char* charset = core::wellFormed(bytes) == bytes ? "; charset=utf-8" : "";
    headers.push_back(
        json::object{{"name", "Content-Type"}, {"value", std::string(type) + charset}});
  }
  return {{"responseCode", 200}, {"responseHeaders", headers}, {"body", body}};
}

}  // namespace jevbridge::browser
