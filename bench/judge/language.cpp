#include "puzzlebench/bench/judge/language.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <sstream>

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
       "gcc",
       Runtime::native,
       Syntax::c,
       {"gcc -std=gnu11 -O2 -w -DONLINE_JUDGE {folder}/{file} -o {folder}/solution -lm"},
       "./solution",
       "int main() {}"},
      {"c++",
       {".cpp", ".cc", ".cxx", ".c++"},
       {},
       "g++",
       Runtime::native,
       Syntax::c,
       {"g++ -std=gnu++17 -O2 -w -DONLINE_JUDGE {folder}/{file} -o {folder}/solution",
        "g++ -std=gnu++14 -O2 -w -DONLINE_JUDGE {folder}/{file} -o {folder}/solution",
        "g++ -std=gnu++20 -O2 -w -DONLINE_JUDGE {folder}/{file} -o {folder}/solution"},
       "./solution",
       "int main() {}"},
      {"java",
       {".java"},
       {"java"},
       "default-jdk-headless",
       Runtime::jvm,
       Syntax::java,
       {"javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -cp . -d . {file}"},
       "java -XX:+UseSerialGC -XX:-UsePerfData -Xmx{heap}m -Xss{stack}m -cp . {main}",
       "class Main { public static void main(String[] arguments) {} }"},
      {"kotlin",
       {".kt"},
       {"kotlin"},
       "kotlin",
       Runtime::jvm,
       Syntax::c,
       {"kotlinc -nowarn {file} -include-runtime -d solution.jar"},
       "java -XX:+UseSerialGC -XX:-UsePerfData -Xmx{heap}m -Xss{stack}m -jar solution.jar",
       "fun main() {}"},
      {"python",
       {".py"},
       {"python"},
       "python3",
       Runtime::script,
       Syntax::python,
       {"python3 -m py_compile {file}"},
       "python3 {file}"},
      {"pypy",
       {".py"},
       {"pypy"},
       "pypy3",
       Runtime::script,
       Syntax::python,
       {"pypy3 -m py_compile {file}"},
       "pypy3 {file}"},
      {"javascript",
       {".js", ".cjs"},
       {"node", "nodejs"},
       "nodejs",
       Runtime::script,
       Syntax::c,
       {"node --check {file}"},
       "node --max-old-space-size={heap} --stack-size={stack}000 {file}"},
  };
  return table;
}

const Language* language_of_file(std::string_view path) {
  std::string extension = std::filesystem::path(path).extension();
  for (char& letter : extension)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return language_with(&Language::extensions, extension);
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
