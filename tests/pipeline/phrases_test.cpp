#include "pipeline/support/phrases.hpp"

#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

TEST(Phrases, ASlowRateKeepsItsFraction) {
  EXPECT_EQ(describeRate(100 / 304.0), "0.33");
  EXPECT_EQ(describeRate(1234.5), "1,234");
}

TEST(Phrases, NumbersNearAPowerOfTenHaveNoExponent) {
  EXPECT_EQ(describeDuration(1.52), "1.5 s");
  EXPECT_EQ(describeDuration(101.25), "101 s");
  EXPECT_EQ(describeDuration(125), "2 minutes");
  EXPECT_EQ(abbreviated(999.4), "999");
  EXPECT_EQ(abbreviated(999.7), "1 k");
  EXPECT_EQ(abbreviated(999'700), "1 M");
  EXPECT_EQ(abbreviated(1e9), "1 G");
}

TEST(Phrases, LinesBreakAtSpacesAndInsideWordsThatAreTooLong) {
  EXPECT_THAT(wrapLines("one two three fourteen", 7), ElementsAre("one two", "three", "fourtee", "n"));
}

}  // namespace
}  // namespace sudoku::test
