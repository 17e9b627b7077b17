// What is learned from source files without a compiler.

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "fake_submission.hpp"
#include "puzzlebench/bench/judge/class_folder.hpp"

namespace puzzlebench::judge_tests {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using Syntax = Language::Syntax;

std::string_view name_of(const Language* language) {
  return language != nullptr ? language->name : "none";
}

TEST(Languages, AreKnownByAFileOrACommand) {
  EXPECT_EQ(name_of(language_of_file("a.b/Main.CPP")), "c++");
  EXPECT_EQ(name_of(language_of_file("a.py")), "python");
  EXPECT_EQ(name_of(language_of_file("a.out")), "none");
  EXPECT_EQ(name_of(language_of_command({"/usr/bin/pypy3.9", "a.py"})), "pypy");
  EXPECT_EQ(name_of(language_of_command({"sh", "-c", "cd x && ./a.js"})), "javascript");
  EXPECT_EQ(name_of(language_of_command({"./run", "a.cpp"})), "none");
}

TEST(Languages, HaveTheirJudgesLimits) {
  const auto allowed = [](std::string_view puzzle, std::string_view language) {
    const Limits limits =
        limits_for(&language_named(language), puzzle_named(puzzle).judge_limits());
    return Words{std::to_string(static_cast<int>(limits.time.count())) + " s",
                 std::to_string(limits.memory_bytes / kMegabyte) + " MB"};
  };
  EXPECT_THAT(allowed("bricks", "java"), ElementsAre("3 s", "256 MB"));
  EXPECT_THAT(allowed("bricks", "pypy"), ElementsAre("15 s", "256 MB"));
  EXPECT_THAT(allowed("maze", "c++"), ElementsAre("2 s", "512 MB"));
  EXPECT_THAT(allowed("maze", "kotlin"), ElementsAre("5 s", "1040 MB"));
  EXPECT_THAT(allowed("maze", "python"), ElementsAre("8 s", "1056 MB"));
  EXPECT_THAT(allowed("maze", "pypy"), ElementsAre("8 s", "1152 MB"));
  EXPECT_THAT(allowed("maze", "javascript"), ElementsAre("8 s", "1024 MB"));
  EXPECT_EQ(heap_megabytes({{}, 256 * kMegabyte}), 160);
  EXPECT_EQ(heap_megabytes({{}, 100 * kMegabyte}), 50);
}

TEST(SourceTexts, IgnoreCommentsAndStrings) {
  const SourceText source(
      "#include <sys/types.h>\n// #include <omp.h>\n#include \"board.h\"\n"
      "char* s = \"main(\"; /* using namespace std; int main() {",
      Syntax::c);
  EXPECT_THAT(source.includes(), ElementsAre("sys/types.h", "board.h"));
  EXPECT_THAT(source.threading_flags(), IsEmpty());
  EXPECT_FALSE(source.has_main());
  EXPECT_FALSE(source.looks_like_cpp());
}

TEST(SourceTexts, ShowCppAndItsThreadingLibraries) {
  const SourceText source(
      "#include <tbb/task.h>\n#include <thread>\nint main () {\n#pragma omp parallel\n}",
      Syntax::c);
  EXPECT_THAT(source.threading_flags(), UnorderedElementsAre("-fopenmp", "-pthread", "-ltbb"));
  EXPECT_TRUE(source.has_main());
  EXPECT_TRUE(source.looks_like_cpp());
}

TEST(SourceTexts, ShowJavasPackageAndClasses) {
  const auto names = [](const char* text) {
    const JavaNames java = SourceText(text, Syntax::java).java_names();
    return Words{java.package, java.public_class, java.main_class};
  };
  EXPECT_THAT(names("package a.b; class T { void main() {} } public class P { void main() {} }"),
              ElementsAre("a.b", "P", "P"));
  EXPECT_THAT(names("class A { public class B { void main() {} } }"), ElementsAre("", "", "A$B"));
  EXPECT_THAT(names("public class A { /* void main() */ }"), ElementsAre("", "A", ""));
}

TEST(SourceTexts, ShowTheFilesThatStandForStandardStreams) {
  const auto opened = [](const char* text) {
    const SourceText source(text, Syntax::c);
    Words files;
    for (const auto& [name, for_output] : source.opened_files())
      files.push_back(std::to_string(name.line) + (for_output ? " > " : " < ") +
                      std::string(name.text));
    return files;
  };
  EXPECT_THAT(opened("freopen(\"in\", \"r\", stdin);\nfreopen(\"b.txt\", \"w\", stdout);"),
              ElementsAre("1 < in", "2 > b.txt"));
  EXPECT_THAT(opened("read(linux ? '/dev/stdin' : 'input.txt')"), IsEmpty());
  EXPECT_THAT(opened("fopen(\"log.txt\", \"w\"); fopen(\"output.txt\", \"r\");"), IsEmpty());
}

TEST(CompilerOutput, IsSummedUpByItsMostTellingLine) {
  EXPECT_EQ(first_error("a.c: In main:\na.c:3: error: x\na.c:4: error: y\n"), "a.c:3: error: x");
  EXPECT_EQ(first_error("undefined reference to f\nerror: ld returned 1\n"),
            "undefined reference to f");
}

class SourceFolder : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(::mkdtemp(folder.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers need no path.
  std::string write(const std::string& name, const std::string& text) const {
    const std::filesystem::path path = folder + '/' + name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
    return path;
  }

  [[nodiscard]] std::string listed(const Words& paths) const {
    return replace_all(join_words(paths), folder + '/', "");
  }

  /// Describes each program as "NAME: FILE...".
  [[nodiscard]] Words class_programs() const {
    Words programs;
    for (const ClassEntry& entry : read_class_folder(folder).entries)
      programs.push_back(entry.name + ": " + (entry.sources ? listed(entry.sources->files()) : ""));
    return programs;
  }

  std::string folder = std::filesystem::temp_directory_path() / "sources-XXXXXX";
};

TEST_F(SourceFolder, KoreanIsDecodedAndPythonForgetsItsOldEncoding) {
  const std::string path = write("a.py", "# coding: euc-kr\n\xb0\xa1 = 1\n");
  EXPECT_EQ(read_source(path, language_named("python")).text(), "#  oding: euc-kr\n\uAC00 = 1\n");
}

TEST_F(SourceFolder, ImportsAreFollowedOnlyWhereTheyAreAllowed) {
  Sources sources{write("a.js", "require('./b.js'); // require('./d.js')"),
                  &language_named("javascript")};
  write("b.js", "require('./lib/c')");
  write("lib/c.js", "");
  write("d.js", "");
  EXPECT_EQ(listed(sources.files()), "a.js");
  sources.may_import = true;
  EXPECT_EQ(listed(sources.files()), "a.js b.js lib/c.js");
}

TEST_F(SourceFolder, ASanitizersReportLeadsToTheUsersLine) {
  const Sources sources{write("a.c", "#include \"b.h\"\n  f(9);\n"), &language_named("c")};
  write("b.h", "\n\n\tcells[9] = 0;\n");
  const auto finding = [&](const std::string& report) {
    const auto found = read_sanitizer_report(report, sources).value_or(SanitizerFinding{});
    return Words{listed({found.file}), std::to_string(found.line), found.problem, found.code};
  };
  const std::string trace = "#1 in main /tmp/judged_copy.c:2\nSUMMARY: AddressSanitizer: ";
  EXPECT_THAT(finding("#0 in f /x/b.h:3\n" + trace + "heap-buffer-overflow in f\n"),
              ElementsAre("b.h", "3", "heap-buffer-overflow", "cells[9] = 0;"));
  EXPECT_THAT(finding("/tmp/judged_copy.c:2:5: runtime error: index 9 out of bounds\n"),
              ElementsAre("a.c", "2", "index 9 out of bounds", "f(9);"));
  EXPECT_FALSE(read_sanitizer_report(trace + "ABRT in abort\n", sources));
}

TEST_F(SourceFolder, AClassHasAProgramForEachFileAndEachMainFileOfAStudent) {
  write("jung.py", "");
  write("choi/report.pdf", "");
  write("kim/src/main.cpp", "#include \"solve.h\"\nint main() {}");
  write("kim/src/util.cpp", "");
  write("kim/lib/solve.cpp", "");
  write("kim/old/draft.cpp", "");
  write("kim/build/CMakeFiles/id.cpp", "int main() {}");
  write("lee/main.py", "import solution");
  write("lee/solution.py", "from lib.answer import ANSWER");
  write("lee/lib/answer.py", "");
  write("lee/test_main.py", "import main");
  write("park/first.py", "");
  write("park/second.py", "");
  write("__MACOSX/lee/main.py", "");
  EXPECT_THAT(class_programs(),
              ElementsAre("jung: jung.py",
                          "choi: ", "kim: kim/src/main.cpp kim/lib/solve.cpp kim/src/util.cpp",
                          "lee: lee/main.py lee/solution.py lee/lib/answer.py",
                          "park (first.py): park/first.py", "park (second.py): park/second.py"));
}

TEST_F(SourceFolder, FoldersArePassedOverIfNoneHasASource) {
  write("tests/1.in", "");
  EXPECT_THROW((void)read_class_folder(folder), Error);
  write("kim.c", "");
  EXPECT_THAT(class_programs(), ElementsAre("kim: kim.c"));
  EXPECT_EQ(listed(read_class_folder(folder).passed_over), "tests");
}

}  // namespace
}  // namespace puzzlebench::judge_tests
