#include <fmt/ranges.h>

#include <fmt/format.h>

#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

using RulesInCommands = Sandbox;
using RatingCommands = Sandbox;

TEST_F(RulesInCommands, GeneratedVariantsCarryTheirRulesThroughAPipe) {
  for (const char* rules : {"diagonal", "windoku", "anti-knight", "anti-king", "killer", "killer,diagonal",
                            "jigsaw,thermo,kropki", "arrow,xv,anti-king"}) {
    EXPECT_EQ(output(fmt::format("sudoku generate 4 --rules {0} --seed 1 | sudoku solve --unique", rules)),
              output(fmt::format("sudoku generate 4 --rules {0} --seed 1 -j3 --fields solution", rules)));
  }
  EXPECT_EQ(
      output("sudoku grids 3 --seed 1 --rules diagonal,windoku | sudoku check --rules diagonal,windoku"),
      "ok\nok\nok\n");
  EXPECT_EQ(output("sudoku generate 1 --seed 1 --rules killer | sudoku convert --fields clues"), "0\n");
}

TEST_F(RulesInCommands, CheckNamesEveryRuleAndCell) {
  const Outcome outcome = run(fmt::format("sudoku check --rules diagonal 55{}5", kEmptyPuzzle.substr(3)));
  EXPECT_EQ(outcome.out, "conflict row r1c1 r1c2; box r1c1 r1c2; diagonal r1c1 r9c9\n");
  EXPECT_EQ(outcome.exitCode, 1);
}

TEST_F(RulesInCommands, CheckDoesNotPassAMissingSolution) {
  for (const char* format : {"csv", "jsonl"}) {
    EXPECT_EQ(
        run(fmt::format("sudoku solve --unique {} {} --to {} | sudoku check", kPuzzle, kEmptyPuzzle, format))
            .out,
        "ok\nmalformed\n");
  }
}

TEST_F(RulesInCommands, AMixedFileKeepsEachRecordsRules) {
  output(
      "(sudoku generate 2 --seed 1 --to jsonl; sudoku generate 2 --seed 1 --rules killer; sudoku generate 2 "
      "--seed 1 --to jsonl) >mixed.jsonl");
  EXPECT_EQ(output("sudoku convert mixed.jsonl"), read("mixed.jsonl"));
  EXPECT_EQ(output("sudoku count mixed.jsonl | uniq -c | tr -d ' '"), "61\n");
  expectRefusal("sudoku convert mixed.jsonl -o out.csv",
                "mixed.jsonl:3: the format csv cannot hold this puzzle's cages");
  EXPECT_THAT(run("sudoku generate 1 --seed 1 --rules diagonal --to line").err,
              HasSubstr("cannot hold the rule diagonal"));
}

TEST_F(RulesInCommands, UnknownRulesAreNamedAndNonsenseIsMalformed) {
  const std::map<std::string, std::string> cases = {
      {R"("rules": ["zipper"])", "'zipper' is not supported"},
      {R"("rules": ["thermo"])", "thermo needs cells"},
      {R"("rules": [{"rule": "thermo", "cells": ["r1c1", "r0c2"]}])", "thermo, 'r0c2' is not a cell"},
      {R"("rules": [{"rule": "thermo", "cells": ["r1c1", "r1c2", "r1c1"]}])", "holds r1c1 twice"},
      {R"("rules": [{"rule": "v", "cells": ["r1c1", "r1c2", "r1c3"]}])",
       "v at r1c1 has 3 cells, but takes 2"},
      {R"("rules": [{"rule": "little-killer", "cells": ["r1c2", "r2c1"]}])", "has no values, but takes 1"},
      {R"("rules": [{"rule": "quadruple", "cells": ["r1c1", "r1c2"], "values": [10]}])", "has the value 10"},
      {R"("rules": [{"rule": "x", "cell": "r1c1"}])", "'cell' in the rule x"},
      {fmt::format(R"("rules": [{}])",
                   fmt::join(std::vector<std::string>(1001, R"({"rule": "odd", "cells": ["r1c3"]})"), ",")),
       "than the limit of 1000"},
      {R"("rules": ["killer"])", "needs \"cages\""},
      {R"("rules": "diagonal")", "must be a list"},
      {R"("Rules": ["diagonal"])", "lower case"},
      {R"("cages": [{"sum": 3, "cells": ["r1c1", "r10c1"]}])", "'r10c1' is not a cell"},
      {R"("cages": [{"total": 3, "cells": ["r1c1"]}])", "'total' in a cage"},
      {R"("cages": [{"sum": 3}])", "no cells"},
      {R"("cages": [{"sum": 2.5, "cells": ["r1c1"]}])", "not a whole number"},
      {R"("regions": ")" + std::string(10, 'a') + std::string(71, 'b') + '"', "has 10 cells"}};
  for (const auto& [member, message] : cases) {
    write("in.jsonl",
          fmt::format("{{\"puzzle\": \"{0}\", {1}}}\n{{\"puzzle\": \"{0}\"}}\n", kPuzzle, member));
    const Outcome outcome = run("sudoku solve in.jsonl");
    EXPECT_EQ(outcome.out, "malformed\n" + kSolution + '\n') << member;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("in.jsonl:1: "), HasSubstr(message)));
  }
  expectRefusal("sudoku generate 1 --rules zipper", "'zipper' is not supported");
}

TEST_F(RulesInCommands, ToolsRefuseRulesForWhichTheyDoNotHold) {
  for (const char* command : {"dedupe", "augment", "convert --fields canonical", "filter --depth 1"}) {
    expectRefusal(fmt::format("sudoku generate 1 --seed 1 -q --rules anti-knight | sudoku {}", command),
                  "the rule anti-knight");
  }
  expectRefusal("sudoku generate 1 --rules anti-king --depth 1", "the rule anti-king");
}

TEST_F(Corpora, VariantsAreSolvedAndVerified) {
  for (const char* name : {"killer.jsonl", "variants.jsonl"}) {
    EXPECT_EQ(output(fmt::format("sudoku solve {} --to jsonl | sudoku check | sort -u", corpus(name))),
              "ok\n");
  }
  // The solutions that the files state obey the rules as they are read here.
  EXPECT_EQ(
      output(fmt::format("sudoku check {} {} | sort -u", corpus("variants.jsonl"), corpus("killer.jsonl"))),
      "ok\n");
  for (const char* name :
       {"arkham_basement", "killers_from_1011_knights", "self_contained", "killer_blister"}) {
    EXPECT_EQ(output(fmt::format("sudoku solve --unique {}/{}.json --to jsonl | sudoku check",
                                 corpus("f-puzzles"), name)),
              "ok\n");
  }
  expectRefusal("sudoku solve " + corpus("f-puzzles/behemoth.json"), "16x16");
}

TEST_F(RatingCommands, GeneratedPuzzlesHaveTheDifficultyAskedFor) {
  for (const std::string level : {"easy", "medium", "hard", "diabolical"}) {
    EXPECT_EQ(output(fmt::format(
                  "sudoku generate 10 --seed 1 --difficulty {} | sudoku rate --fields difficulty | sort -u",
                  level)),
              level + '\n');
  }
  EXPECT_EQ(output("sudoku generate 5 --seed 1 --difficulty 4.2 --symmetry mirror --clues 28-30 | sudoku "
                   "rate --fields rating,technique | sort -u"),
            "4.2\txy-wing\n");
  EXPECT_EQ(output("sudoku generate 3 --seed 1 --requires x-wing | sudoku explain | grep -c 'x X-Wing'"),
            "3\n");
  expectRefusal("sudoku generate 1 --difficulty easy --requires x-wing", "at least 3.2");
  expectRefusal("sudoku generate 1 --difficulty 3.1", "no technique");
  expectRefusal("sudoku generate 1 --difficulty tough", "--difficulty must be");
}

TEST_F(RatingCommands, ExplainNumbersItsStepsAndEndsWithTheGridAndATally) {
  const std::string text = output("sudoku explain " + kPuzzle);
  EXPECT_THAT(
      text, AllOf(HasSubstr("\n1. r2c2=6  hidden single: the only place for 6 in B1\n"), HasSubstr("\n49. "),
                  HasSubstr("| 4 8 3 | 9 2 1 | 6 5 7 |"), HasSubstr("Rating 1.2 (easy), 49 steps: ")));
  EXPECT_THAT(output("sudoku explain --candidates " + kPuzzle),
              AllOf(HasSubstr("| 45 "), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(output("sudoku generate 1 --seed 3 --requires dynamic-chain | script -qec 'sudoku explain "
                     "--candidates /dev/fd/3' /dev/null 3<&0 </dev/null"),
              AllOf(HasSubstr("\x1b[1;31m"), HasSubstr(" -> ")));
  EXPECT_EQ(run("sudoku rate " + kEmptyPuzzle).out, "multiple\n");
}

TEST_F(RatingCommands, StepsAsDataReplayToTheSolution) {
  write("replay.py", R"(import json, sys
for record in map(json.loads, sys.stdin):
    cells = list(record['puzzle'])
    for step in record['steps']:
        for placed in step['placements']:
            cells[int(placed['cell'][1]) * 9 + int(placed['cell'][3]) - 10] = str(placed['digit'])
    print(''.join(cells) == record['solution'] and 1.0 <= record['rating'] == max(step['rating'] for step in record['steps'])))");
  EXPECT_EQ(output("sudoku generate 30 --seed 2 | sudoku explain --to jsonl --candidates | $PYTHON replay.py "
                   "| uniq -c | tr -d ' '"),
            "30True\n");
}

}  // namespace
}  // namespace sudoku::test
