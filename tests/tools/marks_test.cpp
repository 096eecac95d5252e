#include <fmt/ranges.h>

#include <fmt/format.h>

#include "engine/core/tables.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

class Marks : public Sandbox {
 protected:
  /// The rules that are read from an empty f-puzzles grid with these members.
  Outcome translate(const std::string& members) const {
    const std::vector<std::string> rows(9, "[{},{},{},{},{},{},{},{},{}]");
    write("in.json", fmt::format(R"({{"size": 9, "grid": [{}], {}}})", fmt::join(rows, ","), members));
    return run(R"(sudoku convert in.json --fields puzzle --to jsonl | cut -c95- | tr -d '"\n')");
  }

  /// `kPuzzle`, but r1c3 may hold a 2 as well as its 3.
  static std::string pencilled() {
    std::string text;
    for (const Cell cell : kCells) {
      const char given = kPuzzle[cell.index()];
      for (char digit = '1'; digit <= '9'; ++digit)
        text += given == '.' || digit == given || (cell == Cell(0, 2) && digit == '2') ? digit : '.';
    }
    return text;
  }
};

TEST_F(Marks, GoThroughEveryCommandThatKeepsRules) {
  output("sudoku generate 3 --rules thermo,kropki --clues 20 --seed 1 -o in.jsonl");
  EXPECT_EQ(output("sudoku convert in.jsonl"), read("in.jsonl"));
  EXPECT_EQ(output("sudoku enumerate in.jsonl --fields solution"), output("sudoku solve --unique in.jsonl"));
  EXPECT_EQ(output("sudoku filter --minimal in.jsonl"), "");
  EXPECT_EQ(output("sudoku minimize --seed 1 in.jsonl | sudoku filter --minimal | sudoku solve --unique"),
            output("sudoku solve in.jsonl"));
  EXPECT_EQ(output("sudoku solve in.jsonl --to jsonl | sudoku check"), "ok\nok\nok\n");
  expectRefusal("sudoku convert in.jsonl -o out.csv", "the format csv cannot hold");

  write("wrong.jsonl",
        fmt::format(R"({{"puzzle": "53{}", "rules": [{{"rule": "thermo", "cells": ["r1c1", "r1c2"]}}]}})",
                    kEmptyPuzzle.substr(2)));
  EXPECT_EQ(run("sudoku check wrong.jsonl").out, "conflict thermo r1c1 r1c2\n");
}

TEST_F(Marks, FPuzzlesCluesAreTranslatedAndDecorationIsPassedOver) {
  const std::string thermo = R"("thermometer": [{"lines": [["R1C1", "R1C2"]]}])";
  const std::map<std::string, std::string> cases = {
      {thermo, "rules:[{rule:thermo,cells:[r1c1,r1c2]}]}"},
      {thermo +
           R"(, "line": [{"lines": [["R1C1", "R1C2"]], "fromConstraint": "T"}], "killercage": [{"value": "FOW"}])",
       "rules:[{rule:thermo,cells:[r1c1,r1c2]}]}"},
      {R"("killercage": [{"cells": ["R1C1", "R1C2"], "value": "0"}])", "cages:[{cells:[r1c1,r1c2]}]}"},
      {R"("minimum": [{"cell": "R1C1"}])",
       "rules:[{rule:greater,cells:[r1c2,r1c1]},{rule:greater,cells:[r2c1,r1c1]}]}"},
      {R"("clone": [{"cells": ["R1C1"], "cloneCells": ["R5C5"]}])",
       "rules:[{rule:palindrome,cells:[r1c1,r5c5]}]}"},
      {R"("littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "7"}])",
       "rules:[{rule:little-killer,cells:[r1c2,r2c1],values:[7]}]}"}};
  for (const auto& [members, rules] : cases) EXPECT_EQ(translate(members).out, rules) << members;

  EXPECT_THAT(translate(R"("line": [{"lines": [["R1C1", "R1C2"]]}])").err, HasSubstr("may stand for a rule"));
  EXPECT_THAT(translate(thermo + R"(, "line": [{"lines": [["R1C1", "R1C2"]]}])").err,
              HasSubstr("may stand for a rule"));
  EXPECT_EQ(
      translate(R"("renban": [{"lines": [["R1C1", "R1C2"]]}], "line": [{"lines": [["R1C1", "R1C2"]]}])").out,
      "rules:[{rule:renban,cells:[r1c1,r1c2]}]}");
  EXPECT_THAT(translate(R"("ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}])").err,
              HasSubstr("'ratio' at r1c1 is not supported with the value '3'"));
}

TEST_F(Marks, APencilMarkPuzzleStandsWhereverAnotherMay) {
  const std::string puzzle = pencilled();
  write("in.txt", puzzle + '\n' + kOtherPuzzle + '\n');
  for (const char* format : {"line", "csv", "tsv", "jsonl"}) {
    EXPECT_EQ(output(fmt::format("sudoku convert in.txt --to {} | sudoku convert --to line --fields puzzle",
                                 format)),
              read("in.txt"));
  }
  EXPECT_EQ(output("tr . 0 <in.txt | sudoku solve --unique"), kSolution + '\n' + kOtherSolution + '\n');
  EXPECT_EQ(output("sudoku enumerate " + puzzle), kSolution + '\n');
  EXPECT_EQ(output("sudoku minimize " + puzzle + " | sudoku filter --minimal | sudoku solve --unique"),
            kSolution + '\n');
  EXPECT_EQ(output("sudoku rate --fields difficulty " + puzzle), "easy\n");
  EXPECT_THAT(output("sudoku explain " + puzzle), HasSubstr("r1c3=3"));
  for (const char* target : {"--to block", "-o out.npy"})
    expectRefusal(fmt::format("sudoku convert in.txt {}", target), "cannot hold this puzzle's pencil marks");

  // The solution has a 4 there.
  EXPECT_EQ(run("sudoku count " + std::string(puzzle).replace(3, 1, ".")).out, "0\n");
  EXPECT_EQ(run("echo " + puzzle.substr(1) + " | cat in.txt - | sudoku count").out, "1\n1\nmalformed\n");
}

TEST_F(Marks, StatsTellsPencilMarksApart) {
  std::string any;
  for (int cell = 0; cell < kCellCount; ++cell) any += "123456789";
  const std::string other = std::string(any).replace(0, 1, ".");
  write("in.txt", fmt::format("{0}\n{1}\n{0}\n", any, other));
  EXPECT_EQ(output("sudoku stats in.txt --fields puzzle | cut -f 1,2"),
            fmt::format("puzzle\trecords\n{}\t1\n{}\t2\n", other, any));
}

TEST_F(Marks, ABookShowsTheirValues) {
  write("in.jsonl", fmt::format(R"({{"puzzle": "{}", "rules": [
    {{"rule": "little-killer", "cells": ["r1c2", "r2c1"], "values": [17]}},
    {{"rule": "quadruple", "cells": ["r1c1", "r1c2", "r2c1", "r2c2"], "values": [4, 6]}},
    {{"rule": "thermo", "cells": ["r1c1", "r9c1"]}}]}})",
                                kPuzzle));
  // A line that jumps cannot be drawn, and so its cells are labelled.
  EXPECT_THAT(output("sudoku print in.jsonl | pdftotext -raw - -"),
              AllOf(HasSubstr("17"), HasSubstr("46"), HasSubstr("a2"), HasSubstr("a: thermo")));
}

TEST_F(Corpora, LinesDotsAndPencilMarksHaveTheirPublishedSolutions) {
  const auto tally = [&](const std::string& input) {
    return run("sudoku solve --unique --fields solution,in.solution " + input +
               R"( | awk '{ print $1 == $2 ? "right" : $1 }' | sort | uniq -c | tr -d ' \n')")
        .out;
  };
  EXPECT_EQ(tally(corpus("mark-rules.jsonl")), "98right");
  EXPECT_EQ(tally(corpus("pencil-marks.tsv")), "125right");
  // The thermometers of one record have no cells.
  EXPECT_EQ(tally(corpus("line-rules.jsonl")), "1malformed1multiple35right");
  EXPECT_EQ(tally(corpus("f-puzzles-solved.jsonl")), "12malformed23right");
}

}  // namespace
}  // namespace sudoku::test
