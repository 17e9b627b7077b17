#include "puzzlebench/bench/judge/language.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/core/support/named.hpp"

namespace puzzlebench {
namespace {

using Runtime = Language::Runtime;
using Syntax = Language::Syntax;

const Language* language_with(std::vector<std::string_view> Language::* list,
                              std::string_view item) {
  const auto found = std::ranges::find_if(
      languages(), [&](const Language& one) { return std::ranges::count(one.*list, item) > 0; });
  return found == languages().end() ? nullptr : &*found;
}

const Language* language_of_word(const std::string& word) {
  if (const Language* language = language_of_interpreter(word)) return language;
  const Language* language = language_of_file(word);
  return language != nullptr && language->runtime == Runtime::script ? language : nullptr;
}

}  // namespace

std::span<const Language> languages() {
  // Names that C++17 added to std clash with globals in older code, so C++ has several builds.
  static const std::vector<Language> table{
      {"c",
       {".c"},
       {},
       "Debian's package gcc",
       Runtime::native,
       Syntax::c,
       {"gcc -std=gnu11 -O2 -w -DONLINE_JUDGE=1 {folder}/{file} -o {folder}/solution -lm"},
       "./solution",
       "int main() {}"},
      {"c++",
       {".cpp", ".cc", ".cxx", ".c++"},
       {},
       "Debian's package g++",
       Runtime::native,
       Syntax::c,
       {"g++ -std=gnu++17 -O2 -w -DONLINE_JUDGE=1 {folder}/{file} -o {folder}/solution",
        "g++ -std=gnu++14 -O2 -w -DONLINE_JUDGE=1 {folder}/{file} -o {folder}/solution",
        "g++ -std=gnu++20 -O2 -w -DONLINE_JUDGE=1 {folder}/{file} -o {folder}/solution"},
       "./solution",
       "int main() {}",
       "g++ -std=gnu++{version} -O2 -DONLINE_JUDGE=1 {folder}/{file} -o {folder}/solution"},
      {"java",
       {".java"},
       {"java"},
       "Debian's package default-jdk-headless",
       Runtime::jvm,
       Syntax::java,
       {"javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -cp . -d . {file}"},
       "java -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -Xmx{heap}m -Xss{stack}m -cp . "
       "{main}",
       "class Main { public static void main(String[] arguments) {} }",
       "javac -J-XX:TieredStopAtLevel=1 --release {version} -encoding UTF-8 -nowarn -cp . -d . "
       "{file}"},
      {"kotlin",
       {".kt"},
       {"kotlin"},
       "conda-forge's package kotlin, and activate its environment",
       Runtime::jvm,
       Syntax::c,
       {"kotlinc -nowarn {file} -include-runtime -d solution.jar"},
       "java -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -Xmx{heap}m -Xss{stack}m -jar "
       "solution.jar",
       "fun main() {}"},
      {"python",
       {".py"},
       {"python"},
       "Debian's package python3",
       Runtime::script,
       Syntax::python,
       {"python3 -m py_compile {file}"},
       "python3 {file}"},
      {"pypy",
       {".py"},
       {"pypy"},
       "Debian's package pypy3",
       Runtime::script,
       Syntax::python,
       {"pypy3 -m py_compile {file}"},
       "pypy3 {file}"},
      {"javascript",
       {".js", ".cjs"},
       {"node", "nodejs"},
       "Debian's package nodejs",
       Runtime::script,
       Syntax::c,
       {"node --check {file}"},
       "node --max-old-space-size={heap} --stack-size={stack}000 {file}"},
  };
  return table;
}

const Language& language_named(std::string_view name) {
  return find_named(languages(), name, "language");
}

bool is_installed(const Language& script) {
  const Words interpreter{split_words(script.run).front()};
  return std::ranges::any_of(files_named_by(interpreter), [](const std::string& path) {
    return path.find('/') != std::string::npos && ::access(path.c_str(), X_OK) == 0;
  });
}

const Language* language_of_file(std::string_view path) {
  return language_with(&Language::extensions, extension_of(std::string(path)));
}

const Language* language_of_interpreter(const std::string& path) {
  std::string program = std::filesystem::path(path).filename();
  program.erase(program.find_last_not_of("0123456789.") + 1);  // As in python3.11.
  return language_with(&Language::runners, program);
}

const Language* language_of_command(const Words& command) {
  for (const std::string& argument : command) {
    std::istringstream words(argument);  // It may be a whole line, after sh -c.
    for (std::string word; words >> word;) {
      if (const Language* language = language_of_word(word)) return language;
    }
  }
  return nullptr;
}

Limits limits_for(const Language* language, const JudgeLimits& judge) {
  Allowance allowed;
  if (language != nullptr && language->runtime == Runtime::jvm) allowed = judge.jvm;
  if (language != nullptr && language->runtime == Runtime::script) allowed = judge.scripts;
  if (language == &language_named("pypy") && judge.pypy_megabytes > 0)
    allowed.megabytes = judge.pypy_megabytes;
  if (language == &language_named("javascript") && judge.node_megabytes > 0)
    allowed.megabytes = judge.node_megabytes;
  return {.time = Seconds(std::max(allowed.seconds, judge.seconds)),
          .memory_bytes = std::max(allowed.megabytes, judge.megabytes) * kMegabyte,
          .stack_bytes = judge.stack_megabytes * kMegabyte,
          .excuses_load = true};
}

std::uint64_t heap_megabytes(const Limits& limits) {
  constexpr std::uint64_t kForTheMachine = 96;
  const std::uint64_t all = limits.memory_bytes / kMegabyte;
  return all - std::min(all / 2, kForTheMachine);
}

}  // namespace puzzlebench
