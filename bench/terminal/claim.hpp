#pragma once

#include <filesystem>

#include "puzzlebench/core/support/descriptor.hpp"

namespace puzzlebench {

/// The sole right to write a path, whether or not it exists. It is a lock in the kernel, so it
/// needs no file of its own and ends with the process.
class Claim {
 public:
  /// Throws Error if another Claim, of any process, holds the path.
  explicit Claim(const std::filesystem::path& path);
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim();

 private:
  Descriptor folder_;
};

}  // namespace puzzlebench
