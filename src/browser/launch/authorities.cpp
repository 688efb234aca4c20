#include "browser/launch/authorities.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>

#include <jevbridge/core/data/json.hpp>

#include "browser/launch/files.hpp"

namespace jevbridge::browser {

namespace {

using Certificate = std::unique_ptr<X509, decltype(&X509_free)>;

std::string base64Der(const Certificate& certificate) {
  unsigned char* der = nullptr;
  const int size = i2d_X509(certificate.get(), &der);
  std::vector<unsigned char> text(size / 3 * 4 + 5);
  const int length = EVP_EncodeBlock(text.data(), der, size);
  OPENSSL_free(der);
  return {text.begin(), text.begin() + length};
}

}  // namespace

std::vector<std::string> readAuthorities(const std::string& path) {
  std::vector<std::string> authorities;
  if (path.empty()) return authorities;
  const std::string bytes = readFile(path, "caCert");
  const std::unique_ptr<BIO, decltype(&BIO_free)> source(
      BIO_new_mem_buf(bytes.data(), static_cast<int>(bytes.size())), BIO_free);
  while (const Certificate each{PEM_read_bio_X509(source.get(), nullptr, nullptr, nullptr),
                                X509_free}) {
    authorities.push_back(base64Der(each));
  }
  BIO_reset(source.get());
  if (const Certificate der{d2i_X509_bio(source.get(), nullptr), X509_free}) {
    authorities.push_back(base64Der(der));
  }
  ERR_clear_error();
  if (authorities.empty()) {
    throw core::usageError(fmt::format("caCert {} holds no certificate in PEM or DER.", path));
  }
  return authorities;
}

void trustOnly(const std::vector<std::string>& authorities, const std::filesystem::path& path) {
  constexpr std::string_view key = "ca_certificates";
  const std::string text = isFile(path) ? readFile(path, "The profile's preferences") : "{}";
  if (authorities.empty() && !core::contains(text, key)) return;
  json::value preferences = core::parseJson(text, path.string(), core::ErrorKind::environment);
  json::object certificates = core::objectAt(preferences.as_object(), "certificates");
  certificates[key] = json::array(authorities.begin(), authorities.end());
  if (authorities.empty()) certificates.erase(key);
  preferences.as_object()["certificates"] = std::move(certificates);
  replaceFile(path, core::jsonText(preferences));
}

}  // namespace jevbridge::browser
