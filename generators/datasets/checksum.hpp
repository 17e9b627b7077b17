#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace puzzlebench {

/// SHA-256 of text that comes in pieces.
class Checksum {
 public:
  Checksum();
  ~Checksum();

  void add(std::string_view text);

  /// The checksum of all that has been added, in lower-case hexadecimal.
  [[nodiscard]] std::string hex() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

[[nodiscard]] std::string sha256(std::string_view text);

}  // namespace puzzlebench
