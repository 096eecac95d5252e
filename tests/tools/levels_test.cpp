#include <fmt/format.h>

#include "pipeline/support/json.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

using Levels = Sandbox;

const std::string kPatterns =
    "..........xx...xx.x..x.x..xx...x...xx.......x.x.....x...x...x.....x.x.......x....\n"
    "x...x...x.x.....x...x...x.....xxx...xx.x.x.xx...xxx.....x...x...x.....x.x.......x\n";

TEST_F(Levels, EveryCommandKnowsTheLevelsOfKillersAndSmallSizes) {
  for (const char* kind : {"--rules killer", "--rules thermo,kropki", "--shape 6x6", "--shape 8x8"}) {
    output(
        fmt::format("for level in easy medium hard; do sudoku generate 2 {} --difficulty $level --seed 1 "
                    "--to jsonl; done >set.jsonl",
                    kind));
    EXPECT_EQ(output("sudoku rate set.jsonl --fields difficulty --to line | xargs"),
              "easy easy medium medium hard hard\n");
    EXPECT_EQ(output("sudoku filter set.jsonl --difficulty medium --fields index --to line | xargs"),
              "3 4\n");
    EXPECT_EQ(output("sudoku explain set.jsonl | grep -c '^Rating .* (hard)'"), "2\n");
    EXPECT_EQ(output("sudoku reveal set.jsonl --clues 36 --seed 1 --to jsonl | sed -n 3,4p | sudoku minimize "
                     "--difficulty easy --seed 1 --fields difficulty --to line | xargs"),
              "easy easy\n");
  }
  EXPECT_EQ(
      output("sudoku generate 3 --shape 4x4 --difficulty easy --seed 1 --fields difficulty,depth | sort -u"),
      "easy\t0\n");
}

TEST_F(Levels, AreTheSameOnAnyThreads) {
  for (const char* kind : {"--rules killer", "--rules anti-knight", "--shape 6x6"}) {
    const std::string command =
        fmt::format("sudoku generate 12 {} --difficulty hard --seed 2 --to jsonl", kind);
    EXPECT_EQ(output(command + " -j 1"), output(command + " -j 5"));
  }
}

TEST_F(Levels, WhatCannotBeHadIsRefused) {
  expectRefusal("sudoku generate 1 --shape 4x4 --difficulty hard", "all are easy");
  expectRefusal("sudoku generate 1 --shape 12x12 --difficulty hard", "only for sizes up to 9x9");
  expectRefusal("sudoku generate 1 --requires house-sum", "such as killer");
  expectRefusal("sudoku generate 1 --rules arrow --requires nishio", "the others have trial");
  expectRefusal("sudoku generate 1 --rules killer --difficulty 9.5-11.9", "the ratings end at 9.0");
  expectRefusal("sudoku generate 1 --rules killer --seed 1 --to jsonl -q | sudoku rate --fields depth",
                "not defined under the rule killer");
  expectRefusal("sudoku generate 1 --rules killer --seed 1 -q | sudoku dedupe", "dedupe --exact");
  // No diagonal puzzle with fewer than 12 givens is known, so no machine is fast enough to find one.
  EXPECT_THAT(
      run("sudoku generate 1 --rules diagonal --difficulty easy --clues 9 --seed 1 --max-seconds 1").err,
      HasSubstr("widen --clues, allow a higher --difficulty"));
}

TEST_F(Levels, AStepNamesItsMark) {
  EXPECT_THAT(
      output("sudoku generate 1 --rules killer --difficulty medium --requires house-sum --seed 1 --to jsonl "
             "| sudoku explain"),
      AllOf(::testing::ContainsRegex(
                "cage combination: .* add up to [0-9]+ \\(cage at r.c.\\), which leaves [1-9]\\+[1-9]"),
            ::testing::ContainsRegex("house sum: .* up to [0-9]+, and the cages at .* to [0-9]+, so r")));
  EXPECT_THAT(
      output("sudoku generate 1 --rules anti-knight --difficulty easy --seed 1 --to jsonl | sudoku explain"),
      HasSubstr(" by the knight's move\n"));
  EXPECT_THAT(output("sudoku generate 1 --rules kropki --difficulty easy --seed 1 --to jsonl | sudoku "
                     "explain --to jsonl"),
              HasSubstr(R"("mark":"white dot")"));
}

TEST_F(Levels, PuzzlesTakeThePatternsInTurn) {
  write("patterns.txt", kPatterns);
  output("sudoku generate 4 --pattern patterns.txt --seed 1 -o set.txt");
  EXPECT_EQ(output("tr 1-9 x <set.txt"), kPatterns + kPatterns);
  EXPECT_EQ(output("sudoku count set.txt | xargs"), "1 1 1 1\n");
  EXPECT_EQ(output("sudoku generate 4 --pattern patterns.txt --seed 1 -j 3"), read("set.txt"));
  // As blocks, the way that Windows saves them, and with other signs.
  EXPECT_EQ(
      output(R"(fold -w 9 patterns.txt | sed 's/x/# /g; s/\./- /g; s/$/\r/' | iconv -t UTF-16 >blocks.txt
                      sudoku generate 4 --pattern blocks.txt --seed 1)"),
      read("set.txt"));
  for (const char* level : {"easy", "hard"}) {
    EXPECT_EQ(
        output(fmt::format(
            "sudoku generate 1 --pattern {} --difficulty {} --seed 1 --fields puzzle,difficulty | tr 1-9 x",
            kPatterns.substr(82, 81), level)),
        fmt::format("{}\t{}\n", kPatterns.substr(82, 81), level));
  }
}

TEST_F(Levels, ABadPatternIsNamed) {
  write("patterns.txt", kPatterns + "x.x\n");
  expectRefusal("sudoku generate 1 --pattern patterns.txt", "patterns.txt:3: 3 cells");
  expectRefusal("sudoku generate 1 --pattern " + std::string(16, 'x') + std::string(65, '.'),
                "needs at least 17");
  expectRefusal("sudoku generate 1 --pattern " + std::string(63, 'x') + std::string(18, '.'),
                "no given in rows 8 and 9");
  expectRefusal("sudoku generate 1 --pattern " + kPuzzle + " --clues 30", "--clues");
  expectRefusal("sudoku generate 1 --pattern " + kPuzzle + " --rules thermo", "made of houses");
  write("patterns.txt", kPatterns);
  expectRefusal("sudoku generate 1 --pattern patterns.txt -o patterns.txt", "would overwrite");
}

TEST_F(Levels, NeighborsThatKeepThePatternAreJustThoseOfAllNeighbors) {
  const std::string pattern =
      output("sudoku generate 1 --clues 26 --seed 1 -o one.txt; tr 1-9 x <one.txt").substr(0, 81);
  for (const int count : {1, 2}) {
    const std::string kept =
        output(fmt::format("sudoku neighbors one.txt --remove {} --keep-pattern | sort", count));
    EXPECT_NE(kept, "");
    EXPECT_EQ(kept, output(fmt::format("sudoku neighbors one.txt --remove {0} --add {0} | grep -x \"$(sed "
                                       "'s/\\./[.]/g; s/x/[1-9]/g' <<<{1})\" | sort",
                                       count, pattern)));
  }
  expectRefusal("sudoku neighbors one.txt --remove 2 --add 1 --keep-pattern", "must be the same");
}

TEST_F(Corpora, NoStepRemovesADigitOfAVariantsSolution) {
  for (const char* name :
       {"killer-books.jsonl", "killer.jsonl", "mark-rules.jsonl", "line-rules.jsonl", "variants.jsonl"}) {
    int steps = 0;
    JsonParser parser;
    for (const std::string& line :
         linesOf(run("sudoku explain --max-rating 9 --to jsonl " + corpus(name)).out)) {
      const Json& record = *parser.parse(line);
      if (record.find("status")->text != "ok") continue;
      for (const Json& step : record.find("steps")->items) {
        for (const bool isPlaced : {true, false}) {
          for (const Json& change : step.find(isPlaced ? "placements" : "eliminations")->items) {
            const std::string_view cell = change.find("cell")->text;
            EXPECT_EQ(record.find("solution")->text[9 * (cell[1] - '1') + cell[3] - '1'] ==
                          change.find("digit")->text[0],
                      isPlaced)
                << step.find("text")->text;
          }
        }
        ++steps;
      }
    }
    EXPECT_GT(steps, 500) << name;
  }
}

TEST_F(Corpora, PublishedVariantsAreWithinTheLadder) {
  EXPECT_EQ(
      output("sudoku filter --difficulty 1-6.4 " + corpus("killer-books.jsonl") + " --to jsonl | wc -l"),
      "200\n");
  EXPECT_EQ(output("sudoku rate " + corpus("mark-rules.jsonl") + " --to line | grep -vc +"), "98\n");
  EXPECT_EQ(output("sudoku rate " + corpus("rated-6x6.tsv") + " --to line"),
            output("cut -f 2 " + corpus("rated-6x6.tsv")));
  EXPECT_EQ(output("sudoku generate 250 --seed 1 --pattern " + corpus("patterns.txt") +
                   " | sudoku filter --unique | tr 1-9 x"),
            output("cat " + corpus("patterns.txt")));
}

}  // namespace
}  // namespace sudoku::test
