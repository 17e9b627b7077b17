#include <sys/mman.h>

#include "arbitrary.hpp"
#include "fixed_instances.hpp"
#include "puzzlebench/core/support/descriptor.hpp"
#include "support.hpp"
#include "ways_to_read.hpp"

namespace puzzlebench::testing {
namespace {

using namespace std::string_literals;

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + std::u16string(text)) {
    for (const int shift : {0, 8})
      bytes += static_cast<char>(unit >> (big_endian ? 8 - shift : shift));
  }
  return bytes;
}

template <Puzzle P>
std::string refusal(std::string_view text) {
  return error_of([&] { return read_all<P>(text_source("in", text)); });
}

TEST(Reader, TakesBricksAsPeopleSaveThem) {
  const auto tidy = parse<Bricks>("1\n2 3 2\n0 1 0\n2 9 1\n");
  for (const std::string& text : {
           "2 3 2\n0 1 0\n2 9 1"s,
           "\xEF\xBB\xBF"s + "1\r\n2 3 2\r\n0 1 0\r\n2 9 1\r\n",
           "1\r2 3 2\r0 1 0\r2 9 1\r"s,
           "1,,\n2,3,2\n0;1;0\n\t2\u00A09 ,1,\n"s,
           "Sample input\n입력 1\n\n1 # cases\n// sizes\n2 3 2\n\n0 1 0\n2 9 1 # end"s,
           "1 2 3 2 0 1 0 2 9 1"s,
           as_utf16(u"예제 \U00020000\r\n1\r\n2 3 2\r\n0 1 0\r\n2 9 1", false),
           as_utf16(u"1\n2 3 2\n0 1 0\n2 9 1", true),
       }) {
    EXPECT_EQ(parse<Bricks>(text), tidy) << text;
    EXPECT_EQ(read_by_scanner<Bricks>(text).instances, tidy) << text;
  }
}

TEST(Reader, TakesAMazesSideFromItsFirstLine) {
  EXPECT_EQ(parse<Maze>("10\n01 11 00\n"), parse<Maze>("1 0\n0 1\n1 1\n0 0\n"));
  EXPECT_EQ(parse_one<Maze>(std::string(125, '1')).side, 5);
  EXPECT_EQ(parse<Maze>("11\n11\n11\n11\n" + std::string(250, '0')).size(), 3);
}

TEST(Reader, SaysWhereAndWhy) {
  EXPECT_EQ(refusal<Bricks>("1\n1 17 1\n"),
            "in:2:3: expected W, the width, from 1 to 16, found '17'");
  EXPECT_THAT(refusal<Bricks>("1 2 1\n1 x\n"), HasSubstr("in:2:3: expected a brick from 0 to 9"));
  EXPECT_THAT(refusal<Bricks>("1 2 1\n1\n1\n"), HasSubstr("found the end of the line"));
  EXPECT_THAT(refusal<Bricks>("1 1 1\n-1\n"), HasSubstr("found '-1'"));
  EXPECT_THAT(refusal<Bricks>("1 1 1\n\x1bM\n"), HasSubstr(R"(found '\x1bM')"));
  EXPECT_THAT(refusal<Maze>("1 1\n1 2\n"), HasSubstr("in:2:3: expected 0 or 1"));
  EXPECT_THAT(refusal<Maze>("11\n11\n11\n"),
              HasSubstr("expected 4 rows in a maze of side 2, found only 3"));
}

TEST(Reader, GivesBothCountsWhenTheyDisagree) {
  EXPECT_THAT(refusal<Bricks>("3\n1 1 1\n1\n"),
              HasSubstr("expected 3 cases, as declared, found only 1"));
  EXPECT_THAT(refusal<Bricks>("1\n1 1 1\n1\n1 1 1\n1\n"),
              HasSubstr("expected 1 case, as declared, found 2"));
  EXPECT_THAT(refusal<Bricks>("18446744073709551615\n1 1 1\n1\n"), HasSubstr("found only 1"));
}

TEST(Reader, RefusesAnInputWithoutInstances) {
  for (const char* text : {"", "\n\n", "# nothing\n", "A title\n"}) {
    EXPECT_THAT(refusal<Bricks>(text), HasSubstr("empty"));
    EXPECT_THAT(refusal<Maze>(text), HasSubstr("empty"));
  }
}

TEST(Reader, RecognisesTheOtherPuzzle) {
  EXPECT_THAT(refusal<Maze>(to_text<Bricks>(small_set<Bricks>(3))),
              HasSubstr("looks like bricks input"));
  EXPECT_THAT(refusal<Bricks>(to_text<Maze>(std::vector{sparse_maze(1, 5)})),
              HasSubstr("looks like maze input"));
}

TEST(Reader, RefusesAnEndlessLine) {
  const Source endless{"in", [](std::span<char> buffer) {
                         std::ranges::fill(buffer, ' ');
                         return buffer.size();
                       }};
  EXPECT_THAT(error_of([&] { return read_all<Maze>(endless); }),
              HasSubstr("in:1:1: expected a line of at most 16 MiB"));
}

template <class P>
class Text : public ::testing::Test {};
TYPED_TEST_SUITE(Text, Puzzles, PuzzleName);

TYPED_TEST(Text, IsReadAsItWasWritten) {
  expect_property([] {
    using P = TypeParam;
    const std::vector<InstanceOf<P>> instances = any_instances<P>(5);
    RC_ASSERT(parse<P>(to_text<P>(instances)) == instances);
    RC_ASSERT(read_by_scanner<P>(to_text<P>(instances)).instances == instances);
  });
}

TYPED_TEST(Text, TheVectorPathAgreesWithTheScannerOnDamagedText) {
  expect_property([] {
    using P = TypeParam;
    std::string text = to_text<P>(any_instances<P>(8));
    for (int edits = any_int(1, 3); edits > 0; --edits) {
      const std::string added(any_int(0, 1), *rc::gen::elementOf("019 \n\r,#/:x\xB0"s));
      const int at = any_int(0, static_cast<int>(text.size()) - 1);
      text.replace(at, any_int(0, 1), added);
    }
    RC_LOG() << text;
    const Reading<P> reading = read_by_scanner<P>(text);
    RC_ASSERT(read_streamed<P>(text, any_int(1, 600), Workers()) == reading);
    RC_ASSERT(read_streamed<P>(in_pieces(text, any_int(1, 3000)), 1, Workers()) == reading);
  });
}

TYPED_TEST(Text, ThreadsKeepTheOrderAndTheErrorOfALongInput) {
  using P = TypeParam;
  const Workers workers(5);
  const std::string tidy = to_text<P>(small_set<P>(6000));
  for (const std::size_t range : {std::size_t{500}, tidy.size() / 3}) {
    EXPECT_EQ(read_streamed<P>(tidy, range, workers).instances, small_set<P>(6000));
    std::string text = tidy;
    text[text.find('1', text.size() * 2 / 3)] = '?';
    for (const char gap : {' ', '\t'}) {
      text[tidy.find(' ', text.size() / 3)] = gap;
      const Reading<P> reading = read_streamed<P>(text, range, workers);
      EXPECT_THAT(reading.error, HasSubstr("found '?"));
      EXPECT_TRUE(reading == read_by_scanner<P>(text));
    }
  }
}

RC_GTEST_PROP(Answers, AreWrittenAsPlainFormattingWould, ()) {
  const std::uint64_t first = *rc::gen::element<std::uint64_t>(1, 95, 99'990, ~0ULL - 200);
  std::vector<std::optional<int>> answers(any_int(0, 150));
  std::string expected;
  for (std::uint64_t number = first; std::optional<int>& answer : answers) {
    if (any_int(0, 9) > 0)
      answer = any_int(0, 9) > 0 ? any_int(-1, 110) : *rc::gen::arbitrary<int>();
    expected += "#" + std::to_string(number++) + " " +
                (answer ? std::to_string(*answer) : "unproven") + "\n";
  }
  std::string text;
  append_answers(true, first, answers, text);
  RC_ASSERT(text == expected);
}

TEST(Ranges, AWrongGuessAtWhereOneStartsChangesNothing) {
  const Workers workers(3);
  // Every row of these boards passes for the header of a board, and every row of these mazes for
  // the first of a maze.
  std::string boards = "300\n";
  std::string mazes;
  for (int count = 0; count < 300; ++count) {
    boards += "2 3 " + std::to_string(12 + count % 3) + "\n";
    for (int row = 0; row < 12 + count % 3; ++row) boards += "1 3 1\n";
    mazes += to_text<Maze>(std::array{sparse_maze(count, count == 0 ? 2 : 5)});
  }
  for (const std::size_t range : {1, 100, 1000}) {
    EXPECT_EQ(read_streamed<Bricks>(boards, range, workers).instances, parse<Bricks>(boards));
    EXPECT_EQ(read_streamed<Maze>(mazes, range, workers).instances, parse<Maze>(mazes));
  }
}

TEST(Ranges, AreNotReadPastAWrapperOfTheSource) {
  const std::string text = to_text<Maze>(small_set<Maze>(100));
  Source source = text_source("in", text);
  source.read = [plain = source.read](std::span<char> buffer) {
    const std::size_t size = plain(buffer);
    std::ranges::replace(buffer.first(size), '1', '0');
    return size;
  };
  const std::vector<maze::Layers> mazes = read_streamed<Maze>(source, 100, Workers()).instances;
  ASSERT_EQ(mazes.size(), 100);
  EXPECT_EQ(mazes.back().open, maze::Layers{}.open);
}

TYPED_TEST(Text, AnyPartOfAnInputCanBeStreamed) {
  expect_property([] {
    using P = TypeParam;
    const std::vector<InstanceOf<P>> all = small_set<P>(400);
    const std::string text = (any_int(0, 1) == 0 ? "\xEF\xBB\xBF" : "") + to_text<P>(all);
    const std::size_t skip = any_int(0, 399);
    const std::size_t count = any_int(0, 400 - static_cast<int>(skip));
    const Reading<P> reading =
        read_streamed<P>(text_source("in", text), any_int(1, 2000), Workers(), {skip, count});
    RC_ASSERT(std::ranges::equal(reading.instances, std::span(all).subspan(skip, count)));
    RC_ASSERT(reading.error.empty());
  });
}

struct FileInMemory {
  Descriptor file{::memfd_create("instances", MFD_CLOEXEC)};

  explicit FileInMemory(std::string_view text) {
    EXPECT_EQ(::write(file.get(), text.data(), text.size()), text.size());
  }

  [[nodiscard]] Source open() const {
    return open_source("/proc/self/fd/" + std::to_string(file.get()));
  }
};

TEST(Sources, CopiesShareTheirPlaceInAFileButNotInText) {
  const auto read_twice = [](const Source& source) {
    const std::string first = read_whole(Source(source), 100);
    return first + read_whole(source, 100);
  };
  EXPECT_EQ(read_twice(FileInMemory("abc").open()), "abc");
  EXPECT_EQ(read_twice(text_source("in", "abc")), "abcabc");
}

TYPED_TEST(Text, AFileThatShrinksIsAnErrorAfterWhatIsLeftOfIt) {
  using P = TypeParam;
  const std::vector<InstanceOf<P>> all = small_set<P>(3000);
  const std::size_t kept = to_text<P>(std::span(all).first(2000)).size();
  // The file is cut at the end of an instance, where nothing else would show it, and inside the
  // next.
  for (const std::size_t size : {kept, kept + 4}) {
    const FileInMemory input(to_text<P>(all));
    std::size_t emitted = 0;
    const auto count = [](const Batch<P>& batch, std::size_t& instances) {
      instances = batch.instances.size();
    };
    const auto shrink = [&](const std::size_t& instances) {
      EXPECT_EQ(::ftruncate(input.file.get(), static_cast<off_t>(size)), 0);
      emitted += instances;
    };
    const auto stream = [&] {
      Reader<P> reader(input.open());
      BatchStream<P, std::size_t>::run(reader, Workers(3), count, shrink, 1000);
    };
    EXPECT_THAT(stream, ::testing::ThrowsMessage<Error>(HasSubstr("the file shrank")));
    EXPECT_EQ(emitted, 2000);
  }
}

TYPED_TEST(Text, ARunThatIsCutCanBePutBack) {
  using P = TypeParam;
  const std::string text = to_text<P>(small_set<P>(10));
  Reader<P> reader(text_source("in", text));
  TidyRun run;
  ASSERT_TRUE(reader.cut_tidy(4, run));
  EXPECT_EQ(reader.count(), 4);
  reader.put_back(run.start, run.text.view());
  EXPECT_EQ(reader.skip(100), 10);
}

}  // namespace
}  // namespace puzzlebench::testing
