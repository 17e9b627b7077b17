#include "puzzlebench/bench/judge/language.hpp"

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

}  // namespace

std::span<const Language> languages() {
  static const std::vector<Language> table{
      {.name = "c",
       .extensions = {".c"},
       .package = "Debian's package gcc",
       .runtime = Runtime::native,
       // Without -fpermissive, gcc 14 refuses old C that earlier versions accept, such as a call
       // to printf without its header.
       .build = "gcc -std=gnu11 -O2 -w -fpermissive {macros} {folder}/{file} -o {folder}/solution "
                "-lm",
       .run = "./solution",
       .empty_program = "int main() {}"},
      {.name = "c++",
       .extensions = {".cpp", ".cc", ".cxx", ".c++"},
       .package = "Debian's package g++",
       .runtime = Runtime::native,
       .build = "g++ {dialect} -O2 {macros} {folder}/{file} -o {folder}/solution",
       // Names that C++17 added to std clash with globals in older code.
       .dialects = {"-std=gnu++17 -w", "-std=gnu++14 -w", "-std=gnu++20 -w"},
       .versions = {&JudgeToolchain::cpp_standard, "-std=gnu++", "C++"},
       .run = "./solution",
       .empty_program = "int main() {}"},
      {.name = "java",
       .extensions = {".java"},
       .runners = {"java"},
       .package = "Debian's package default-jdk-headless",
       .runtime = Runtime::jvm,
       .syntax = Syntax::java,
       .build =
           "javac -J-XX:TieredStopAtLevel=1 {dialect} -encoding UTF-8 -nowarn -cp . -d . {file}",
       .versions = {&JudgeToolchain::java_release, "--release ", "Java "},
       .run =
           "java -XX:+UseSerialGC -XX:-UsePerfData {macros} -Xmx{heap}m -Xss{stack}m -cp . {main}",
       .empty_program = "class Main { public static void main(String[] arguments) {} }"},
      {.name = "kotlin",
       .extensions = {".kt"},
       .runners = {"kotlin"},
       .package = "conda-forge's package kotlin, and activate its environment",
       .runtime = Runtime::jvm,
       .build = "kotlinc -nowarn {file} -include-runtime -d solution.jar",
       .run = "java -XX:+UseSerialGC -XX:-UsePerfData {macros} -Xmx{heap}m -Xss{stack}m -jar "
              "solution.jar",
       .empty_program = "fun main() {}"},
      {.name = "python",
       .extensions = {".py"},
       .runners = {"python"},
       .package = "Debian's package python3",
       .syntax = Syntax::python,
       .build = "python3 -m py_compile {file}",
       .run = "python3 {file}"},
      {.name = "pypy",
       .extensions = {".py"},
       .runners = {"pypy"},
       .package = "Debian's package pypy3",
       .syntax = Syntax::python,
       .build = "pypy3 -m py_compile {file}",
       .run = "pypy3 {file}",
       .megabytes = &JudgeLimits::pypy_megabytes},
      {.name = "javascript",
       .extensions = {".js", ".cjs"},
       .runners = {"node", "nodejs"},
       .package = "Debian's package nodejs",
       .build = "node --check {file}",
       .run = "node --max-old-space-size={heap} --stack-size={stack}000 {file}",
       .megabytes = &JudgeLimits::node_megabytes},
  };
  return table;
}

const Language& language_named(std::string_view name) {
  return find_named(languages(), name, "language");
}

const Language* language_of_file(const std::string& path) {
  return language_with(&Language::extensions, extension_of(path));
}

const Language* language_of_interpreter(const std::string& path) {
  std::string program = std::filesystem::path(path).filename();
  program.erase(program.find_last_not_of("0123456789.") + 1);  // This drops a version: python3.11.
  return language_with(&Language::runners, program);
}

const Language* language_of_command(const Words& command) {
  for (const std::string& argument : command) {
    std::istringstream words(argument);  // It may be a whole line, after sh -c.
    for (std::string word; words >> word;) {
      if (const Language* language = language_of_interpreter(word)) return language;
      const Language* language = language_of_file(word);
      if (language != nullptr && language->runtime == Runtime::script) return language;
    }
  }
  return nullptr;
}

Limits limits_for(const Language* language, const JudgeLimits& judge) {
  Allowance allowed;
  if (language != nullptr && language->runtime != Runtime::native) {
    allowed = language->runtime == Runtime::jvm ? judge.jvm : judge.scripts;
    if (language->megabytes != nullptr && judge.*language->megabytes > 0)
      allowed.megabytes = judge.*language->megabytes;
  }
  return {.time = Seconds(std::max(allowed.seconds, judge.seconds)),
          .memory_bytes = std::max(allowed.megabytes, judge.megabytes) * kMegabyte,
          .stack_bytes = judge.stack_megabytes * kMegabyte,
          .excuses_load = true};
}

std::uint64_t heap_megabytes(const Limits& limits) {
  constexpr std::uint64_t kOutsideHeap = 96;  // A JVM's own code, classes and stacks fit in this.
  const std::uint64_t all = limits.memory_bytes / kMegabyte;
  return all - std::min(all / 2, kOutsideHeap);
}

}  // namespace puzzlebench
