#include "puzzlebench/bench/judge/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <ranges>

#include "puzzlebench/bench/judge/source_text.hpp"
#include "puzzlebench/bench/process/verdict.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

/// Only there to end a compiler that has run away.
constexpr Limits kCompilerLimits{Seconds(600), 4096 * kMegabyte};

std::string_view stream_for(const OpenedFile& file) {
  return file.for_output ? "/dev/stdout" : "/dev/stdin";
}

/// Whether a path leads out of the scratch folder, or is for Windows.
bool leads_elsewhere(std::string_view path) {
  return path.starts_with('/') || path.find("..") != std::string_view::npos ||
         path.find('\\') != std::string_view::npos;
}

/// The source, with the name of a standard stream for each path that cannot be served.
std::string redirected(const std::string& text, std::span<const OpenedFile> files) {
  std::string copy = text;
  for (const OpenedFile& file : std::views::reverse(files)) {
    const std::string_view name = file.name.text;
    if (leads_elsewhere(name))
      copy.replace(name.data() - text.data(), name.size(), stream_for(file));
  }
  return copy;
}

/// A link to /dev/stdin gives each process its own input, so that runs can share the folder. The
/// source may put its own folder before the name, so the name's last part is served too.
void serve(const OpenedFile& file, const fs::path& folder) {
  const fs::path name =
      leads_elsewhere(file.name.text) ? stream_for(file).substr(1) : file.name.text;
  for (const fs::path& link : {folder / name, folder / name.filename()}) {
    std::error_code taken;
    fs::create_directories(link.parent_path(), taken);
    fs::create_symlink(stream_for(file), link, taken);
  }
}

std::string advice_on(const OpenedFile& file) {
  return fmt::format(
      "Line {} opens {}, which here is standard {}. The judge has no such file: remove that line "
      "before submitting.",
      file.name.line, quote(file.name.text), file.for_output ? "output" : "input");
}

class Build {
 public:
  Build(const Language& language, const JavaNames& java, Limits limits, const Launcher& launcher)
      : language_(language),
        launcher_(launcher),
        limits_(limits),
        main_(java.main_class),
        file_((java.public_class.empty() ? "solution" : java.public_class) +
              std::string(language.extensions[0])) {}

  [[nodiscard]] Command command(std::string_view pattern) const {
    constexpr std::uint64_t kMostStack = 1024;  // A JVM refuses more.
    Words words = split_words(pattern);
    for (std::string& word : words) {
      word = fmt::format(fmt::runtime(word), fmt::arg("file", file_), fmt::arg("main", main_),
                         fmt::arg("heap", heap_megabytes(limits_)),
                         fmt::arg("stack", std::min(limits_.stack_bytes / kMegabyte, kMostStack)));
    }
    return {words, folder_, {"LC_ALL=C.UTF-8"}};  // Java needs it for a class with a Korean name.
  }

  /// Returns the errors of the first build if none succeeds, with the file called `shown_as`.
  [[nodiscard]] std::string compile(const std::string& text, const std::string& shown_as) const {
    if (!(std::ofstream(folder_ + '/' + file_) << text << std::flush))
      throw io_error("write in", folder_);
    std::string errors;
    for (const std::string_view build : language_.builds) {
      const Execution run = run_compiler(command(build));
      const RunVerdict ending = rule_on({run.ending}, kCompilerLimits, 0, false);
      if (ending.verdict == Verdict::accepted) return {};
      if (errors.empty())
        errors = run.output.empty() ? "the compiler " + ending.reason : run.output;
    }
    for (std::size_t at = 0; (at = errors.find(file_, at)) != std::string::npos;
         at += shown_as.size()) {
      errors.replace(at, file_.size(), shown_as);
    }
    for (std::size_t at = 0; (at = errors.find(folder_ + '/')) != std::string::npos;)
      errors.erase(at, folder_.size() + 1);
    return errors;
  }

 private:
  [[nodiscard]] Execution run_compiler(Command compiler) const {
    compiler.errors_to_output = true;
    compiler.variables.push_back("TMPDIR=" + folder_);
    try {
      return launcher_.run(compiler, "", kCompilerLimits);
    } catch (const NotStarted& error) {
      throw Error(fmt::format("{}. For {}, install Debian's package {}", error.what(),
                              language_.name, language_.package));
    }
  }

  const Language& language_;
  const Launcher& launcher_;
  Limits limits_;
  std::string main_;
  std::string file_;
  std::string folder_ = launcher_.scratch_folder();
};

}  // namespace

Submission build_submission(const std::string& path, const Language& language, Limits limits,
                            const Launcher& launcher) {
  const std::string text = read_source(path, language.syntax);
  const std::vector<Token> tokens = tokens_of(text, language.syntax);
  const std::vector<OpenedFile> files = opened_files(tokens);
  const bool is_java = language.syntax == Language::Syntax::java;
  const JavaNames java = is_java ? java_names(tokens) : JavaNames{};

  const Build build(language, java, limits, launcher);
  Submission submission{build.command(language.run), &language, limits, path,
                        build.compile(redirected(text, files), path)};
  if (is_java && java.main_class.empty() && submission.compile_errors.empty()) {
    submission.compile_errors = path + ": no class has a method main\n";
  }
  for (const OpenedFile& file : files) {
    serve(file, submission.command.folder);
    submission.advice.push_back(advice_on(file));
  }
  if (!java.package.empty())
    submission.advice.emplace_back("Remove the package line before submitting.");
  return submission;
}

}  // namespace puzzlebench
