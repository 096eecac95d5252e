#include <fmt/format.h>

#include "engine/solver/lanes/kernel.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

using GenerateCommand = Sandbox;

TEST_F(GenerateCommand, RecordsDependOnlyOnTheSeedTheOptionsAndTheIndex) {
  for (const char* command : {"grids", "grids --method template", "generate",
                              "generate --blanks 40-50 --symmetry flip", "generate --clues 21-40 --spread"}) {
    SCOPED_TRACE(command);
    const std::string whole = output(fmt::format("sudoku {} 300 --seed 8 -j1", command));
    EXPECT_THAT(whole, StartsWith(output(fmt::format("sudoku {} 7 --seed 8", command))));
    EXPECT_NE(whole, output(fmt::format("sudoku {} 300 --seed 9", command)));
    EXPECT_EQ(whole, output(fmt::format("SUDOKU_KERNEL={} sudoku {} 300 --seed 8 -j16",
                                        availableKernels().back().name, command)));
  }
}

TEST_F(GenerateCommand, ShardsJoinedEqualTheWholeRun) {
  for (const char* options :
       {"50 --to block", "50 --to csv --fields puzzle,solution", "3 --to block", "3 --to tsv"}) {
    EXPECT_EQ(output(fmt::format("for i in 1 2 3 4 5 6 7; do sudoku generate {} --seed 2 --shard $i/7; done",
                                 options)),
              output(fmt::format("sudoku generate {} --seed 2", options)));
  }
  expectRefusal("sudoku grids 5 --shard 1/2", "--seed");
  expectRefusal("sudoku grids 5 --seed 1 --shard 3/2", "from 1 to 2");
}

TEST_F(GenerateCommand, TheSeedInTheSummaryRepeatsTheRun) {
  EXPECT_EQ(output("sudoku generate 3 >a 2>log; sudoku generate 3 --seed $(sed 's/.*seed //' log) | cmp - a "
                   "&& wc -l <a"),
            "3\n");
}

TEST_F(GenerateCommand, ATechniqueAboveTheDifficultyIsRefusedAtOnce) {
  expectRefusal("sudoku generate 1 --requires claiming --difficulty 2.6", "claiming rates at least 2.8");
  expectRefusal("sudoku generate 1 --requires unique-loop --difficulty 4.5",
                "unique-loop rates at least 4.6");
  expectRefusal("sudoku generate 1 --requires forcing-chain --difficulty 6.5",
                "forcing-chain rates at least 6.6");
}

TEST_F(GenerateCommand, QqwingFindsThePuzzlesUnique) {
  if (!hasProgram("qqwing")) GTEST_SKIP() << "conda-forge has no qqwing";
  EXPECT_EQ(output("sudoku generate 100 --seed 4 | qqwing --solve --count-solutions --nosolution | grep -c "
                   "'is unique'"),
            "100\n");
}

TEST_F(GenerateCommand, StrictRulesRepeatGridsNoMoreThanChanceDoes) {
  // There are at least 9! of them, so 1,000 hold fewer than two pairs on average.
  EXPECT_GT(std::stoi(output("sudoku grids 1000 --seed 1 --rules anti-knight,anti-king | sort -u | wc -l")),
            996);
  EXPECT_EQ(output("sudoku grids 20 --seed 1 --rules diagonal --first-digit 7 | cut -c1 | uniq"), "7\n");
}

TEST_F(GenerateCommand, RefusesTheImpossibleAtOnce) {
  expectRefusal("sudoku generate 1 --clues 16", "fewer than 17");
  expectRefusal("sudoku generate 1 --blanks 65-70 --unique", "fewer than 17");
  expectRefusal("sudoku generate 1 --requires direct-claiming", "direct-pointing always comes first");
  expectRefusal("sudoku generate 1 --depth 0 --difficulty hard", "at most 2.3");
  expectRefusal("sudoku generate 1 --clues 30-20", "--clues");
  expectRefusal("sudoku grids 209018881 --method template", "209,018,880");
}

TEST_F(GenerateCommand, WalksEndInMinimalPuzzlesOfTheKindAskedFor) {
  for (const char* options :
       {"--difficulty 9.0-9.4", "--requires jellyfish", "--clues 20 --difficulty hard"}) {
    const std::string made =
        output(fmt::format("sudoku generate 2 --seed 1 --max-seconds 200 {} | tee made.txt", options));
    EXPECT_EQ(output(fmt::format("sudoku filter made.txt {} {} | sudoku dedupe", options,
                                 options[2] == 'c' ? "" : "--minimal")),
              made);
    EXPECT_EQ(linesOf(made).size(), 2U);
  }
}

TEST_F(Corpora, SeventeenCluePuzzlesFromNothingAreInTheCompleteList) {
  EXPECT_EQ(output("sudoku generate 2 --clues 17 --seed 1 --max-seconds 200 | tee made.txt | sudoku dedupe "
                   "--against " +
                   corpus("17-clue.txt")),
            "");
  EXPECT_EQ(linesOf(read("made.txt")).size(), 2U);
}

TEST_F(Corpora, DeepPuzzlesAreMadeFromNothing) {
  EXPECT_EQ(
      output(
          "sudoku generate 2 --depth 2 --seed 1 --max-seconds 200 | sudoku filter --minimal --fields depth"),
      "2\n2\n");
}

TEST_F(GenerateCommand, SaysWhichCluesOfARangeWillBeRare) {
  EXPECT_THAT(run("sudoku generate 5 --seed 1 --clues 17-34").err,
              HasSubstr("hardly any puzzle will have fewer than 22 clues; --spread"));
  EXPECT_EQ(run("sudoku generate 5 --seed 1 --clues 24-34 -q").err, "");
  expectRefusal("sudoku generate 5 --spread", "--spread needs a range");
}

TEST_F(GenerateCommand, AWalkThatGivesUpSaysWhatItReachedAndWhatItWouldCost) {
  const Outcome outcome = run("sudoku generate 1 --difficulty 11.9 --max-seconds 1 --seed 1");
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("the highest rating reached was"), HasSubstr("is projected to take"),
                    HasSubstr("You can loosen --difficulty, or raise --max-seconds")));
}

TEST_F(GenerateCommand, GivesUpAfterABoundedEffortAndSaysWhatToLoosen) {
  // Mirrored, nine givens cannot reach every row and every column.
  const Outcome outcome =
      run("sudoku generate 5 --seed 1 --blanks 72 --symmetry mirror -j1 --max-seconds 1 -o out.txt");
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("record 1: gave up"), HasSubstr("most blanks reached"),
                                 HasSubstr("widen --blanks")));
  EXPECT_EQ(read("out.txt"), "");
}

}  // namespace
}  // namespace sudoku::test
