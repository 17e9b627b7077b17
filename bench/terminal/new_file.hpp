#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "puzzlebench/bench/terminal/claim.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/core/support/descriptor.hpp"

namespace puzzlebench {

/// A file that has no name until it is put in its place, so that not even kill -9 leaves a trace.
/// A file system without such files, as NFS is, gets a hidden name beside the place instead.
class NewFile {
 public:
  /// `name` is for messages. The file takes the permissions of any that it is to replace.
  NewFile(std::filesystem::path place, std::string name);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  [[nodiscard]] int descriptor() const { return file_.get(); }

  /// Syncs the file, and the first time moves it to its place. If it cannot go there, it is kept
  /// elsewhere, and the Error says where.
  void put_in_place();

 private:
  /// Calls `make` with one hidden name after another, until one is free.
  template <class Make>
  bool take_hidden_name(const Make& make);

  [[nodiscard]] std::string path_by_descriptor() const;
  [[nodiscard]] bool link_as(const std::string& path) const;
  [[nodiscard]] bool move_to_place();
  [[nodiscard]] std::optional<std::string> keep_elsewhere() const;

  std::filesystem::path place_;
  std::string name_;
  Claim claim_;
  Descriptor file_;
  std::string hidden_;
  std::optional<RemovedOnSignal> has_hidden_name_;
  bool in_place_ = false;
};

}  // namespace puzzlebench
