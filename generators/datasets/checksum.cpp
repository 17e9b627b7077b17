#include "puzzlebench/generators/datasets/checksum.hpp"

// OpenSSL's direct interface needs none of its providers, so the program can link this one
// function statically and start a millisecond sooner.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>

namespace puzzlebench {

struct Checksum::State {
  SHA256_CTX context;
};

Checksum::Checksum() : state_(std::make_unique<State>()) { SHA256_Init(&state_->context); }
Checksum::~Checksum() = default;

void Checksum::add(std::string_view text) {
  SHA256_Update(&state_->context, text.data(), text.size());
}

std::string Checksum::hex() const {
  SHA256_CTX context = state_->context;
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_Final(digest.data(), &context);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256(std::string_view text) {
  Checksum checksum;
  checksum.add(text);
  return checksum.hex();
}

}  // namespace puzzlebench
