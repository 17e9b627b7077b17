// Runs a language's compiler on a copy of a source.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "puzzlebench/bench/judge/submission.hpp"
#include "puzzlebench/bench/process/verdict.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

/// These only end a compiler that has run away.
constexpr Limits kCompilerLimits{Seconds(600), 4096 * kMegabyte};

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

class Compilation {
 public:
  Compilation(const Sources& sources, const JavaNames& java, const BuildSetup& setup)
      : sources_(sources), java_(java), setup_(setup) {}

  Submission run(const std::string& text) {
    write(copy_, text);
    if (sources_.is_native())
      prepare_native_build();
    else if (sources_.may_import)
      link_imports();
    if (!compiles_in_judges_version()) submission_.compile_errors = errors_in_any_dialect();
    if (!submission_.compile_errors.empty()) submission_.advice = advice_on_compiler();
    return submission_;
  }

 private:
  struct Attempt {
    bool succeeded = false;
    std::string output;
  };

  void write(const std::string& name, const std::string& text) const {
    const fs::path path = fs::path(folder_) / name;
    std::error_code reported_below;
    fs::create_directories(path.parent_path(), reported_below);
    if (!(std::ofstream(path) << text << std::flush))
      throw ScratchError(io_error("write in", folder_).what());
  }

  void prepare_native_build() {
    for (const std::string_view header : kVisualStudioHeaders)
      write(fmt::format("stubs/{}", header), "");
    const std::string home = folder_holding(sources_.main);
    for (const std::string& folder : sources_.include_folders + Words{home, folder_ + "/stubs"})
      flags_.push_back("-idirafter" + folder);
    std::set<std::string> threading;
    for (const std::string& file : sources_.files())
      threading.merge(read_source(file, language_).threading_flags());
    flags_ = flags_ + Words{"-iquote", home, fmt::format("-fmacro-prefix-map={}/=", folder_)} +
             Words(threading.begin(), threading.end()) + sources_.flags;
  }

  /// Puts a link to each class or module where the compiler or interpreter will look for it.
  void link_imports() const {
    const fs::path package = fs::path(folder_) / replace_all(java_.package, ".", "/");
    for (const fs::path file : files_used_by(sources_.main, language_)) {
      const fs::path link = package / file.lexically_relative(folder_holding(sources_.main));
      std::error_code taken;
      fs::create_directories(link.parent_path(), taken);
      fs::create_symlink(fs::absolute(file), link, taken);
    }
  }

  /// Fills in one of the language's commands.
  [[nodiscard]] Command command(std::string_view pattern, std::string_view dialect = "") const {
    constexpr std::uint64_t kMostStack = 1024;  // A JVM refuses more megabytes.
    const std::uint64_t stack = std::min(setup_.limits.stack_bytes / kMegabyte, kMostStack);
    const std::string main = (java_.package.empty() ? "" : java_.package + '.') + java_.main_class;
    std::string macros = "-DONLINE_JUDGE=1";
    if (!setup_.judge.macro.empty()) macros += fmt::format(" -D{}=1", setup_.judge.macro);
    Words words = split_words(
        replace_all(replace_all(std::string(pattern), "{dialect}", dialect), "{macros}", macros));
    for (std::string& word : words) {  // A path may have spaces, so it goes in after the split.
      word = fmt::format(fmt::runtime(word), fmt::arg("file", copy_), fmt::arg("folder", folder_),
                         fmt::arg("main", main), fmt::arg("stack", stack),
                         fmt::arg("heap", heap_megabytes(setup_.limits)));
    }
    return {words, folder_, {"LC_ALL=C.UTF-8"}};  // Java needs it for a class with a Korean name.
  }

  [[nodiscard]] Attempt run_compiler(Command compiler) const try {
    compiler.errors_to_output = true;
    compiler.variables.push_back("TMPDIR=" + folder_);
    const Execution run = setup_.launcher.run(compiler, "", kCompilerLimits);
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
    return {succeeded, with_users_path(run.output, folder_, copy_, sources_.main)};
  } catch (const NotStarted& error) {
    throw Error(
        fmt::format("{}. For {}, install {}", error.what(), language_.name, language_.package));
  }

  [[nodiscard]] Attempt compile_as(std::string_view dialect) const {
    Command compiler = command(language_.build, dialect);
    // Companions go beside the copy, as a linker takes from a library only what earlier files need.
    auto at = std::ranges::find_if(compiler.words,
                                   [&](const std::string& word) { return word.ends_with(copy_); });
    for (const std::string& file : sources_.companions)
      at = compiler.words.insert(at, fs::absolute(file));
    compiler.words = compiler.words + flags_;
    if (sources_.is_native()) compiler.folder.clear();  // The user's paths start from their folder.
    return run_compiler(compiler);
  }

  /// Tries the judge's version of the language, if it is known, and advises on what is newer.
  bool compiles_in_judges_version() {
    const auto& [on_judge, flag, label] = language_.versions;
    if (on_judge == nullptr || setup_.judge.*on_judge <= 0) return false;
    const std::string dialect = fmt::format("{}{}", flag, setup_.judge.*on_judge);
    Attempt attempt = compile_as(dialect);
    // Warnings were on for the advice below. Without them, g++ also lets some careless code pass.
    if (!attempt.succeeded && sources_.is_native()) attempt = compile_as(dialect + " -w");

    const std::string newer = fmt::format("something newer than {}{}, which is what the judge has",
                                          label, setup_.judge.*on_judge);
    const auto warning = line_with(attempt.output, {"only available with"});
    if (attempt.succeeded && warning)
      submission_.advice = {"It uses " + newer + ". Here that is only a warning: " + *warning};
    // A compiler that does not know the dialect's flag says nothing of the source.
    if (!attempt.succeeded && attempt.output.find(sources_.main) != std::string::npos) {
      submission_.advice = {"It needs " + newer +
                            ", so there it would not compile: " + first_error(attempt.output)};
    }
    return attempt.succeeded;
  }

  /// The errors are those of the first dialect, or of one that got as far as linking.
  [[nodiscard]] std::string errors_in_any_dialect() const {
    std::string errors;
    for (const std::string_view dialect : language_.dialects) {
      const auto [succeeded, output] = compile_as(dialect);
      if (succeeded) return {};
      if (is_from_linker(output)) return output;
      if (errors.empty()) errors = output;
    }
    return errors;
  }

  [[nodiscard]] Words advice_on_compiler() const {
    if (language_.name != "kotlin" ||
        !line_with(run_compiler(command("kotlinc -version")).output, {"kotlinc-jvm 1.3"}))
      return {};
    return {
        "This kotlinc is version 1.3, as Debian's is. It rejects ordinary code, such as readln() "
        "and ArrayDeque, so the fault may not be yours. Install conda-forge's package kotlin, and "
        "try again."};
  }

  const Sources& sources_;
  const JavaNames& java_;
  const BuildSetup& setup_;
  const Language& language_ = *sources_.language;
  std::string folder_ = setup_.launcher.scratch_folder();
  std::string copy_ =
      java_.public_class.empty() ? copy_name(language_) : java_.public_class + ".java";
  Words flags_;
  Submission submission_{command(language_.run), &language_, setup_.limits, sources_};
};

}  // namespace

Submission compile(const Sources& sources, const std::string& text, const JavaNames& java,
                   const BuildSetup& setup) {
  return Compilation(sources, java, setup).run(text);
}

std::string copy_name(const Language& language) {
  return fmt::format("judged_copy{}", language.extensions[0]);
}

std::string with_users_path(const std::string& messages, const std::string& folder,
                            const std::string& copy, const std::string& main) {
  return replace_all(replace_all(messages, folder + '/', ""), copy, main);
}

// The linker's own lines lack the word "error", and the line that has it only says that ld failed.
std::string first_error(const std::string& errors) {
  const Words marks = is_from_linker(errors)
                          ? Words{"undefined reference", "multiple definition", "cannot find"}
                          : Words{"error", "Error"};
  return line_with(errors, marks).value_or(errors.substr(0, errors.find('\n')));
}

}  // namespace puzzlebench
