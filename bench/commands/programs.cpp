#include "puzzlebench/bench/commands/programs.hpp"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <fstream>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/judge/examination.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"

namespace puzzlebench {
namespace {

/// A class meets the tests that `suite` writes by default.
constexpr std::uint64_t kClassSeed = 1;

/// While a program is timed, this is only there to save the machine from a runaway.
constexpr std::uint64_t kTimedMemory = 4096 * kMegabyte;

/// A program as the user gave it. Without a language, it is a command.
struct GivenProgram {
  std::string name;
  Words words;  ///< The command, or the source's path.
  const Language* language = nullptr;
  bool in_class = false;
};

bool runs_by_itself(const std::string& path) {
  std::string start(2, ' ');
  std::ifstream(path).read(start.data(), 2);
  return start == "#!" && ::access(path.c_str(), X_OK) == 0;
}

GivenProgram named_program(const std::string& text) {
  const std::size_t equals = std::min(text.find('=', 1), text.size());
  const std::string value = text.substr(std::min(equals + 1, text.size()));
  const bool whole_path = ::access(value.c_str(), F_OK) == 0 && language_of_file(value) != nullptr;
  GivenProgram given{printable(text.substr(0, equals)),
                     whole_path ? Words{value} : split_words(value)};
  if (given.words.empty() || given.name.find('/') != std::string::npos) {
    throw Error(
        "--program: expected NAME=COMMAND or NAME=SOURCE, with no / in NAME, such as mine=./a.out, "
        "found " +
        quote(text));
  }
  if (given.words.size() == 1 && !runs_by_itself(given.words[0]))
    given.language = language_of_file(given.words[0]);
  return given;
}

std::vector<GivenProgram> programs_given(const AnyPuzzle& puzzle, const ProgramOptions& options) {
  std::vector<GivenProgram> all_given;
  Words taken = names_in(puzzle.variants());
  const auto enter = [&](const GivenProgram& given) {
    if (std::ranges::count(taken, given.name) > 0)
      throw Error("the name " + quote(given.name) + " is taken by another solver");
    taken.push_back(given.name);
    all_given.push_back(given);
  };
  for (const std::string& text : options.named) enter(named_program(text));
  if (options.folder.empty()) return all_given;

  const auto stem_of = [](const std::string& path) {
    return printable(std::filesystem::path(path).stem().native());
  };
  Words sources;
  for (const std::string& path : files_in(options.folder)) {
    if (language_of_file(path) != nullptr)
      sources.push_back(path);
    else
      note(printable(path) + ": passed over, as it is no source file of a known language");
  }
  if (sources.empty()) throw Error("--programs: " + quote(options.folder) + " has no source file");
  for (const std::string& path : sources) {
    const std::string stem = stem_of(path);
    const bool shared =
        std::ranges::count(sources, stem, stem_of) + std::ranges::count(taken, stem) > 1;
    enter({shared ? printable(std::filesystem::path(path).filename().native()) : stem,
           {path},
           language_of_file(path),
           true});
  }
  return all_given;
}

Submission build_given(const AnyPuzzle& puzzle, const GivenProgram& given,
                       const Launcher& launcher) {
  if (given.language == nullptr) {
    (void)launcher.run({given.words}, "", {Seconds(0), 0});  // Refuses one that cannot start.
    return {{given.words}};
  }
  const JudgeLimits judge =
      puzzle.has_judge() ? puzzle.judge_limits() : JudgeLimits{1, 0, kTimedMemory / kMegabyte};
  try {
    return build_submission(given.words[0], *given.language, limits_for(given.language, judge),
                            launcher);
  } catch (const Error& error) {
    if (!given.in_class) throw;
    return {.compile_errors = error.what()};
  }
}

/// Of a source file, or of every file that a command names, such as its interpreter and its script.
std::string checksum_of(const GivenProgram& given) {
  constexpr std::size_t kPiece = std::size_t{1} << 16;
  Checksum checksum;
  std::string piece(kPiece, '\0');
  for (const std::string& path :
       given.language != nullptr ? given.words : files_named_by(given.words)) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) continue;
    for (std::ifstream file(path); file.read(piece.data(), kPiece).gcount() > 0;)
      checksum.add(std::string_view(piece).substr(0, file.gcount()));
  }
  return checksum.hex();
}

/// The line of a compiler's output that says most.
std::string first_error(const std::string& errors) {
  const Words lines = lines_of(errors);
  const auto found = std::ranges::find_if(lines, [](const std::string& line) {
    return line.find("error") != std::string::npos || line.find("Error") != std::string::npos;
  });
  return found != lines.end() ? *found : lines.front();
}

void give_verdict(OutsideProgram& program, Verdict verdict, const std::string& reason) {
  program.verdict = name_in(kVerdicts, verdict);
  if (verdict != Verdict::accepted) program.failure = program.verdict + ": " + printable(reason);
  note(program.name + ": " + (program.failure.empty() ? "it passes the suite" : program.failure));
}

}  // namespace

void add_program_flags(CLI::App& app, ProgramOptions& options) {
  add_words(app, "--program", "NAME=COMMAND", options.named,
            "a command or a source file that speaks the judge's format; may be repeated");
  add_text(app, "--programs", "FOLDER", options.folder,
           "judge every source file here on the suite, and rank those that pass");
}

Words program_files(const ProgramOptions& options) {
  Words files = options.folder.empty() ? Words{} : files_in(options.folder);
  std::erase_if(files, [](const std::string& path) { return language_of_file(path) == nullptr; });
  for (const std::string& text : options.named)
    files = files + files_named_by(named_program(text).words);
  return files;
}

Programs::Programs(const AnyPuzzle& puzzle, const ProgramOptions& options) {
  const std::vector<GivenProgram> all_given = programs_given(puzzle, options);
  if (all_given.empty()) return;
  std::ranges::transform(all_given, std::back_inserter(checksums_), checksum_of);
  const int threads = options.folder.empty() ? 1 : usable_cores();
  launchers_ = std::vector<Launcher>(threads);
  const Workers workers = Workers::of(threads);
  const Syllabus syllabus(puzzle,
                          options.folder.empty() ? TestFiles{} : puzzle.suite(kClassSeed, workers));

  std::vector<Submission> built(all_given.size());
  std::atomic<std::size_t> next = 0;
  workers.for_each(launchers_.size(), [&](std::size_t slot) {
    for (std::size_t at = next++; at < all_given.size(); at = next++)
      built[at] = build_given(puzzle, all_given[at], launchers_[slot]);
  });
  for (std::size_t at = 0; at < all_given.size(); ++at) {
    const Submission& submission = built[at];
    OutsideProgram& program =
        programs_.emplace_back(OutsideProgram{all_given[at].name,
                                              launchers_.data(),
                                              submission.command,
                                              {{}, kTimedMemory, submission.limits.stack_bytes}});
    if (!submission.compile_errors.empty()) {
      give_verdict(program, Verdict::compile_error, first_error(submission.compile_errors));
    } else if (all_given[at].in_class) {
      Examiner examiner(puzzle, submission, launchers_);
      const Findings findings = examine(examiner, syllabus, workers);
      const TestRun worst = findings.worst() != nullptr ? *findings.worst() : TestRun{};
      give_verdict(program, worst.result.verdict,
                   worst.result.reason + ", in: " + worst.test.purpose);
    }
  }
}

std::vector<ProgramInfo> Programs::describe() const {
  std::vector<ProgramInfo> described;
  described.reserve(programs_.size());
  for (const OutsideProgram& program : programs_)
    described.push_back({program.name, checksums_[described.size()], program.verdict});
  return described;
}

}  // namespace puzzlebench
