#include "puzzlebench/bench/runs/run_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPartial = ".partial";

fs::file_type type_of(const std::string& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type();
}

}  // namespace

RunStore::RunStore(std::string path, const Words& inputs) : path_(std::move(path)) {
  if (path_.empty()) return;
  const Output writable(path_, inputs);
  if (names_standard_output(path_)) return;
  if (type_of(path_) == fs::file_type::not_found) checkpoint_ = path_;
  if (type_of(path_) == fs::file_type::regular) checkpoint_ = path_ + kPartial;
}

Run RunStore::resume(const Run& fresh) {
  if (checkpoint_.empty()) throw Error("--resume needs the file of the run, as -o FILE");
  if (type_of(checkpoint_) != fs::file_type::regular) checkpoint_ = path_;
  if (type_of(checkpoint_) != fs::file_type::regular) {
    note(printable(path_) + " does not exist yet, so the run starts from the beginning");
    return fresh;
  }
  Run run = read_run(checkpoint_);
  const auto refuse_if = [&](bool differs, std::string_view what) {
    if (!differs) return;
    throw Error(fmt::format("cannot resume {}: it was made {}; start again without --resume",
                            printable(checkpoint_), what));
  };
  const Machine& then = run.machine;
  const Machine& now = fresh.machine;
  refuse_if(then.program_sha256 != now.program_sha256 || then.commit != now.commit,
            "by a different build, of commit " + quote(then.commit));
  refuse_if(
      then.cpu != now.cpu || then.target != now.target || then.usable_cores != now.usable_cores,
      "on a different machine or instruction set");
  refuse_if(run.command != fresh.command,
            "by a different command (" + printable(run.command) + ")");
  run.machine.other_load = std::max(then.other_load, now.other_load);
  run.complete = false;
  return run;
}

void RunStore::save(const Run& run) const {
  const std::string& path = run.complete ? path_ : checkpoint_;
  if (!path.empty()) write_file(path, to_json(run));
  if (run.complete && !checkpoint_.empty()) ::unlink((path_ + kPartial).c_str());
}

}  // namespace puzzlebench
