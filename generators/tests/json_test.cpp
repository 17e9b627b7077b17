#include "puzzlebench/generators/json/json.hpp"

#include <gtest/gtest.h>

namespace puzzlebench::testing {
namespace {

TEST(ParseJson, KeepsEveryValueInItsPlace) {
  for (const char* text :
       {R"({"b":[1,[2,{"a":[{},[],null]}],{"a":{}},"x"],"a":[]})", "[[]]", "7"}) {
    EXPECT_EQ(one_line(parse_json(text, "in")), text);
  }
}

TEST(ParseJson, RefusesRepeatedKeysDepthAndOverflow) {
  EXPECT_THROW((void)parse_json(R"([{"a":[],"a":2}])", "in"), Error);
  EXPECT_THROW((void)parse_json(std::string(17, '[') + std::string(17, ']'), "in"), Error);
  EXPECT_THROW((void)parse_json("[1e999]", "in"), Error);
}

}  // namespace
}  // namespace puzzlebench::testing
