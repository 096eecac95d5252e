#include <fmt/format.h>

#include "pipeline/support/json.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

class Ratings : public Sandbox {
 protected:
  void SetUp() override { write("three.txt", fmt::format("{0}\n{1}\n{0}\n", kPuzzle, kHardPuzzle)); }
};

TEST_F(Ratings, HardPuzzlesGetEveryFigureInTheirPlace) {
  const std::string easy = "1.2\t1.2\t1.2\t0\teasy\thidden-single\n";
  for (const int threads : {1, 4}) {
    EXPECT_EQ(
        output(fmt::format(
            "sudoku rate three.txt -j {} --fields rating,pearl,diamond,depth,difficulty,technique", threads)),
        easy + "10.7\t10.7\t9.7\t2\tdiabolical\tnested-chain\n" + easy);
  }
  EXPECT_EQ(output("sudoku rate three.txt --fields diamond,difficulty | sed -n 2p"), "9.7\tdiabolical\n");
}

TEST_F(Ratings, ACeilingGivesALowerBound) {
  EXPECT_EQ(output("sudoku rate three.txt --max-rating 9 | xargs"), "1.2 9.0+ 1.2\n");
  EXPECT_EQ(output("sudoku rate three.txt --max-rating 3.0 --fields difficulty | xargs"),
            "easy hard+ easy\n");
  EXPECT_THAT(output("sudoku explain three.txt --max-rating 8"), HasSubstr("No step up to 8.0 goes further"));
  expectRefusal("sudoku rate three.txt --max-rating 12", "from 1.0 to 11.9");
}

TEST_F(Ratings, FiltersKeepTheHardestAndReportWhatTheyCannotTell) {
  for (const char* condition :
       {"--difficulty 10.5-11.9", "--difficulty 10.7", "--difficulty 9-11.9 --max-rating 9",
        "--requires nested-chain", "--depth 2", "--guesses 5-100000"})
    EXPECT_EQ(output(fmt::format("sudoku filter three.txt {}", condition)), kHardPuzzle + '\n') << condition;
  EXPECT_EQ(output("sudoku filter three.txt --difficulty 10.8-11.9"), "");
  const Outcome undecided = run("sudoku filter three.txt --difficulty 10-11 --max-rating 9.5");
  EXPECT_EQ(undecided.exitCode, 1);
  EXPECT_THAT(undecided.err,
              HasSubstr("three.txt:2: its rating is only known to be 9.5+, so the filter cannot decide"));
}

TEST_F(Ratings, GuessesAreTheSameWithEveryCommand) {
  const std::string guesses = output(
      "sudoku generate 50 --seed 1 --fields puzzle,guesses -o set.csv; sudoku convert set.csv --fields "
      "guesses");
  EXPECT_EQ(output("sudoku count set.csv --limit 0 --fields out.guesses"), guesses);
  EXPECT_EQ(output("sudoku solve set.csv --fields out.guesses"), guesses);
  EXPECT_THAT(guesses, AllOf(HasSubstr("0\n"), HasSubstr("2\n")));
}

TEST_F(Ratings, AnExplanationShowsTheStepsInsideItsChains) {
  EXPECT_THAT(output("sudoku explain " + kHardPuzzle),
              AllOf(HasSubstr("nested chain: "), HasSubstr("\n      [1] r"), HasSubstr("Rating 10.7")));
  JsonParser parser;
  const Json* record = parser.parse(output("sudoku explain --to jsonl " + kHardPuzzle));
  ASSERT_NE(record, nullptr);
  int innerChains = 0;
  for (const Json& step : record->find("steps")->items) {
    if (step.find("technique")->text != "nested-chain") continue;
    for (const Json& chain : step.find("chains")->items) {
      for (const Json& link : chain.items)
        innerChains += link.find("step") != nullptr && link.find("step")->find("chains")->isSet() ? 1 : 0;
    }
  }
  EXPECT_GT(innerChains, 0);
}

}  // namespace
}  // namespace sudoku::test
