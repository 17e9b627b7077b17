#include "puzzlebench/bench/judge/build.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "puzzlebench/bench/judge/dependencies.hpp"
#include "puzzlebench/bench/process/verdict.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

/// Only there to end a compiler that has run away.
constexpr Limits kCompilerLimits{Seconds(600), 4096 * kMegabyte};

constexpr int kCommandNotFound = 127;

/// The first line that has any of the marks.
std::optional<std::string> line_with(const std::string& output, const Words& marks) {
  const Words lines = lines_of(output);
  const auto found = std::ranges::find_first_of(
      lines, marks, [](const std::string& line, const std::string& mark) {
        return line.find(mark) != std::string::npos;
      });
  return found != lines.end() ? std::optional(*found) : std::nullopt;
}

bool is_from_linker(const std::string& errors) {
  return line_with(errors, {"ld returned"}).has_value();
}

}  // namespace

Build::Build(const Sources& sources, const JavaNames& java, const JudgeToolchain& judge,
             Limits limits, const Launcher& launcher)
    : sources_(sources),
      java_(java),
      judge_(judge),
      limits_(limits),
      launcher_(launcher),
      file_((java.public_class.empty() ? std::string(kCopyStem) : java.public_class) +
            std::string(language_.extensions[0])) {}

int Build::judges_version() const {
  if (language_.versioned_build.empty()) return 0;
  return sources_.is_native() ? judge_.cpp_standard : judge_.java_release;
}

Command Build::command(std::string_view pattern) const {
  constexpr std::uint64_t kMostStack = 1024;  // A JVM refuses more.
  Words words;
  for (const std::string& word : split_words(pattern)) {
    words.push_back(
        fmt::format(fmt::runtime(word), fmt::arg("file", file_), fmt::arg("folder", folder_),
                    fmt::arg("main", java_.main_class), fmt::arg("version", judges_version()),
                    fmt::arg("heap", heap_megabytes(limits_)),
                    fmt::arg("stack", std::min(limits_.stack_bytes / kMegabyte, kMostStack))));
    if (word.starts_with("-DONLINE_JUDGE") && !judge_.macro.empty())
      words.push_back(fmt::format("-D{}=1", judge_.macro));
  }
  return {words, folder_, {"LC_ALL=C.UTF-8"}};  // Java needs it for a class with a Korean name.
}

Command Build::compiler_for(std::string_view pattern) const {
  Command compiler = command(pattern);
  compiler.errors_to_output = true;
  compiler.variables.push_back("TMPDIR=" + folder_);
  // They go beside the copy, as a linker takes from a library only what the files before it need.
  auto place = std::ranges::find_if(compiler.words,
                                    [&](const std::string& word) { return word.ends_with(file_); });
  for (const std::string& file : sources_.companions)
    place = compiler.words.insert(place, fs::absolute(file));
  if (!sources_.is_native()) return compiler;
  compiler.folder.clear();  // Paths among the user's flags start from the user's folder.
  const std::string home = folder_holding(sources_.main);
  for (const std::string& folder : sources_.include_folders)
    compiler.words.push_back("-idirafter" + folder);
  compiler.words = compiler.words +
                   Words{"-iquote",
                         home,
                         "-idirafter",
                         home,
                         "-idirafter",
                         folder_ + "/stubs",
                         fmt::format("-fmacro-prefix-map={}/=", folder_)} +
                   threading_flags(sources_.files()) + sources_.flags;
  return compiler;
}

Build::Attempt Build::attempt(std::string_view pattern) const try {
  const Execution run = launcher_.run(compiler_for(pattern), "", kCompilerLimits);
  const RunVerdict ending = rule_on({run.ending}, kCompilerLimits, 0, false);
  const bool succeeded = ending.verdict == Verdict::accepted;
  const auto full = line_with(
      run.output, {"No space left on device", "Disk quota exceeded", "File size limit exceeded"});
  if (!succeeded && full)
    throw ScratchError(fmt::format("cannot build in {}: {}", folder_, printable(*full)));
  // A compiler may be a shell script, which did start but cannot find the real one.
  if (run.ending.kind == Ending::Kind::exited && run.ending.code == kCommandNotFound)
    throw NotStarted("the compiler cannot run: " + printable(first_error(run.output)));
  if (!succeeded && run.output.empty()) return {false, "the compiler " + ending.reason};
  return {succeeded, replace_all(replace_all(run.output, folder_ + '/', ""), file_, sources_.main)};
} catch (const NotStarted& error) {
  throw Error(
      fmt::format("{}. For {}, install {}", error.what(), language_.name, language_.package));
}

// The errors are those of the first build, or of one that got as far as linking.
std::string Build::errors_of_usual_builds() const {
  std::string errors;
  for (const std::string_view pattern : language_.builds) {
    const auto [succeeded, output] = attempt(pattern);
    if (succeeded) return {};
    if (is_from_linker(output)) return output;
    if (errors.empty()) errors = output;
  }
  return errors;
}

Words Build::remarks_on_version(const Attempt& versioned) const {
  const std::string version =
      fmt::format("{}{}", sources_.is_native() ? "C++" : "Java ", judges_version());
  if (!versioned.succeeded) {
    // A compiler that does not know the version's flag says nothing of the source.
    if (versioned.output.find(sources_.main) == std::string::npos) return {};
    return {
        fmt::format("It needs something newer than {}, which is what the judge has, so there it "
                    "would not compile: {}",
                    version, first_error(versioned.output))};
  }
  const std::optional<std::string> warning = line_with(versioned.output, {"only available with"});
  if (!warning) return {};
  return {
      fmt::format("It uses something newer than {}, which is what the judge has. Here that is only "
                  "a warning: {}",
                  version, *warning)};
}

Words Build::remarks_on_compiler() const {
  if (language_.name != "kotlin" ||
      !line_with(attempt("kotlinc -version").output, {"kotlinc-jvm 1.3"}))
    return {};
  return {
      "This kotlinc is version 1.3, as Debian's is. It rejects ordinary code, such as readln() and "
      "ArrayDeque, so the fault may not be yours. Install conda-forge's package kotlin, and try "
      "again."};
}

void Build::write(const std::string& name, const std::string& text) const {
  const fs::path path = fs::path(folder_) / name;
  std::error_code reported_below;
  fs::create_directories(path.parent_path(), reported_below);
  if (!(std::ofstream(path) << text << std::flush))
    throw ScratchError(io_error("write in", folder_).what());
}

/// Puts a link to each class or module where the compiler or interpreter will look for it.
void Build::link_imports() const {
  const fs::path package = fs::path(folder_) / replace_all(java_.package, ".", "/");
  for (const std::string& file : files_used_by(sources_.main, language_)) {
    const fs::path link =
        package / fs::path(file).lexically_relative(folder_holding(sources_.main));
    std::error_code taken;
    fs::create_directories(link.parent_path(), taken);
    fs::create_symlink(fs::absolute(file), link, taken);
  }
}

Build::Result Build::compile(const std::string& text) const {
  write(file_, text);
  if (sources_.is_native()) {
    for (const std::string_view header : kVisualStudioHeaders)
      write(fmt::format("stubs/{}", header), "");
  } else if (sources_.may_import) {
    link_imports();
  }
  std::optional<Attempt> versioned;
  if (judges_version() > 0) versioned = attempt(language_.versioned_build);
  // It shows warnings, for the remarks. Without them, g++ also lets some careless code pass.
  if (versioned && !versioned->succeeded && sources_.is_native())
    versioned = attempt(std::string(language_.versioned_build) + " -w");
  if (!versioned || !versioned->succeeded) {
    if (std::string errors = errors_of_usual_builds(); !errors.empty())
      return {std::move(errors), remarks_on_compiler()};
  }
  return {.remarks = versioned ? remarks_on_version(*versioned) : Words{}};
}

// The linker's own lines lack the word "error", and the line that has it only says that ld failed.
std::string first_error(const std::string& errors) {
  const Words marks = is_from_linker(errors)
                          ? Words{"undefined reference", "multiple definition", "cannot find"}
                          : Words{"error", "Error"};
  return line_with(errors, marks).value_or(errors.substr(0, errors.find('\n')));
}

}  // namespace puzzlebench
