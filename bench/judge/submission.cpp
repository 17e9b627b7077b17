#include "puzzlebench/bench/judge/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <ranges>

#include "puzzlebench/bench/judge/dependencies.hpp"
#include "puzzlebench/bench/judge/source_text.hpp"
#include "puzzlebench/bench/process/verdict.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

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

/// What a C or C++ program is built with here, and would lack on the judge.
Words advice_on_dependencies(const Sources& sources) {
  const Words files = sources.files();
  Words advice;
  for (const std::string& file : std::span(files).subspan(1)) {
    advice.push_back(fmt::format(
        "It includes {}. The judge takes one file: paste that one in before submitting.",
        quote(fs::path(file).filename().native())));
  }
  if (std::ranges::count(threading_flags(files), "-fopenmp") > 0)
    advice.emplace_back("It was built with OpenMP (-fopenmp). The judge builds without it.");
  return advice;
}

bool is_from_linker(const std::string& errors) {
  return errors.find("ld returned") != std::string::npos;
}

class Build {
 public:
  Build(const Sources& sources, const JavaNames& java, Limits limits, const Launcher& launcher)
      : sources_(sources),
        launcher_(launcher),
        limits_(limits),
        java_(java),
        file_((java.public_class.empty() ? "solution" : java.public_class) +
              std::string(language_.extensions[0])) {}

  [[nodiscard]] Command command(std::string_view pattern) const {
    constexpr std::uint64_t kMostStack = 1024;  // A JVM refuses more.
    Words words = split_words(pattern);
    for (std::string& word : words) {
      word =
          fmt::format(fmt::runtime(word), fmt::arg("file", file_), fmt::arg("folder", folder_),
                      fmt::arg("main", java_.main_class), fmt::arg("heap", heap_megabytes(limits_)),
                      fmt::arg("stack", std::min(limits_.stack_bytes / kMegabyte, kMostStack)));
    }
    return {words, folder_, {"LC_ALL=C.UTF-8"}};  // Java needs it for a class with a Korean name.
  }

  /// If no build succeeds, returns the errors of the first, or of one that got as far as linking.
  [[nodiscard]] std::string compile(const std::string& text) const {
    if (!(std::ofstream(folder_ + '/' + file_) << text << std::flush))
      throw io_error("write in", folder_);
    if (!is_native()) link_imports();
    std::string errors;
    for (const std::string_view build : language_.builds) {
      const Execution run = run_compiler(compiler_for(build));
      const RunVerdict ending = rule_on({run.ending}, kCompilerLimits, 0, false);
      if (ending.verdict == Verdict::accepted) return {};
      if (errors.empty() || is_from_linker(run.output))
        errors = run.output.empty() ? "the compiler " + ending.reason : run.output;
      if (is_from_linker(errors)) break;
    }
    return replace_all(replace_all(errors, folder_ + '/', ""), file_, sources_.main);
  }

 private:
  [[nodiscard]] bool is_native() const { return language_.runtime == Language::Runtime::native; }

  /// Puts a link to each class or module where the compiler or interpreter will look for it.
  void link_imports() const {
    if (!sources_.may_import) return;
    const fs::path package = fs::path(folder_) / replace_all(java_.package, ".", "/");
    for (const std::string& file : files_used_by(sources_.main, language_)) {
      std::error_code taken;
      fs::create_directories(package, taken);
      fs::create_symlink(fs::absolute(file), package / fs::path(file).filename(), taken);
    }
  }

  [[nodiscard]] Command compiler_for(std::string_view pattern) const {
    Command compiler = command(pattern);
    for (const std::string& file : sources_.companions)
      compiler.words.push_back(fs::absolute(file));
    if (!is_native()) return compiler;
    compiler.folder.clear();  // Paths among the user's flags start from the user's folder.
    const std::string home = folder_holding(sources_.main);
    compiler.words = compiler.words +
                     Words{"-iquote", home, "-idirafter", home,
                           fmt::format("-fmacro-prefix-map={}/=", folder_)} +
                     threading_flags(sources_.files()) + sources_.flags;
    return compiler;
  }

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

  const Sources& sources_;
  const Language& language_ = *sources_.language;
  const Launcher& launcher_;
  Limits limits_;
  const JavaNames& java_;
  std::string file_;
  std::string folder_ = launcher_.scratch_folder();
};

}  // namespace

Words Sources::files() const {
  const Words compiled = Words{main} + companions;
  if (language->runtime != Language::Runtime::native && !may_import) return compiled;
  Words all = compiled;
  for (const std::string& file : compiled) all = all + files_used_by(file, *language);
  return all;
}

Submission build_submission(const Sources& sources, Limits limits, const Launcher& launcher) {
  const Language& language = *sources.language;
  const std::string text = read_source(sources.main, language.syntax);
  const std::vector<Token> tokens = tokens_of(text, language.syntax);
  const std::vector<OpenedFile> files = opened_files(tokens);
  const bool is_java = language.syntax == Language::Syntax::java;
  const JavaNames java = is_java ? java_names(tokens) : JavaNames{};

  const Build build(sources, java, limits, launcher);
  Submission submission{build.command(language.run), &language, limits, sources.main,
                        build.compile(redirected(text, files))};
  if (is_java && java.main_class.empty() && submission.compile_errors.empty()) {
    submission.compile_errors = sources.main + ": no class has a method main\n";
  }
  for (const OpenedFile& file : files) {
    serve(file, submission.command.folder);
    submission.advice.push_back(advice_on(file));
  }
  if (!java.package.empty())
    submission.advice.emplace_back("Remove the package line before submitting.");
  if (language.runtime == Language::Runtime::native)
    submission.advice = submission.advice + advice_on_dependencies(sources);
  return submission;
}

// The linker's own lines lack the word "error", and the line that has it only says that ld failed.
std::string first_error(const std::string& errors) {
  const Words marks = is_from_linker(errors)
                          ? Words{"undefined reference", "multiple definition", "cannot find"}
                          : Words{"error", "Error"};
  const Words lines = lines_of(errors);
  const auto found = std::ranges::find_first_of(
      lines, marks, [](const std::string& line, const std::string& mark) {
        return line.find(mark) != std::string::npos;
      });
  return found != lines.end() ? *found : lines.front();
}

}  // namespace puzzlebench
