// Nothing that came in is dropped, changed or passed unchecked without a word.

#include <fmt/format.h>

#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

class Losses : public Sandbox {
 protected:
  /// In `script`, $P and $Q are puzzles and $S and $T their solutions.
  Outcome runWithGrids(const std::string& script) const {
    return run(
        fmt::format("P={} Q={} S={} T={}; {}", kPuzzle, kOtherPuzzle, kSolution, kOtherSolution, script));
  }

  std::string verdicts(const std::string& makeInput) const {
    return runWithGrids(fmt::format("({}) | sudoku check --fields status | xargs", makeInput)).out;
  }
};

TEST_F(Losses, ASolutionIsCheckedWhereverItStands) {
  EXPECT_THAT(verdicts("echo puzzle,solution; seq 99 | sed s/.*/$P,/; echo $P,$T"),
              HasSubstr("malformed conflict\n"));
  EXPECT_EQ(verdicts("echo $P $S; echo $Q unsolvable; echo $Q"), "ok malformed malformed\n");
  for (const char* record :
       {R"({"input":"%s","output":"%s"}\n)", R"({"game":{"puzzle":"%s","solution":"%s"}}\n)"}) {
    EXPECT_EQ(verdicts(fmt::format("printf '{}' $P $S $P $T", record)), "ok conflict\n") << record;
    EXPECT_EQ(verdicts(fmt::format("printf '{}' $P $S $P $T | sudoku augment --seed 1 --to jsonl", record)),
              "ok conflict\n")
        << record;
  }
}

TEST_F(Losses, ArraysKeepTheirSolutions) {
  runWithGrids("printf 'id,puzzle,solution\n1,%s,%s\n2,%s,%s\n' $P $S $P $T >in.csv");
  EXPECT_EQ(verdicts("sudoku augment --seed 1 in.csv -o a.npy; cat a.npy"), "ok conflict\n");
  EXPECT_EQ(
      runWithGrids(
          "(echo 11${P:2}; echo $P) | sudoku solve --fields solution,puzzle -o b.npy; sudoku convert b.npy")
          .out,
      "malformed\n" + kPuzzle + '\n');

  const Outcome three = runWithGrids(
      "sudoku solve $P --fields puzzle,canonical,solution -o c.npy; sudoku augment --seed 1 c.npy -o d.npy; "
      "sudoku check d.npy --fields in.solution");
  EXPECT_EQ(three.exitCode, 0);
  EXPECT_THAT(three.err, AllOf(HasSubstr("took 'column1' for the puzzle"),
                               HasSubstr("'column2' holds a grid"), HasSubstr("'column2' is left out")));
  EXPECT_THAT(runWithGrids("sudoku convert a.npy $P -o e.npy").err, HasSubstr("has no column 'solution'"));
  EXPECT_THAT(runWithGrids("echo 3,$P, >>in.csv; sudoku convert in.csv -o f.npy").err,
              HasSubstr("zeros stand in their place"));
}

TEST_F(Losses, SelectingKeepsTheFieldsOfLinesAndAddedRules) {
  output(
      "sudoku generate 3 --seed 1 --fields puzzle,solution,clues -o a.txt; sudoku filter --unique a.txt -o "
      "b.txt; cmp a.txt b.txt");
  EXPECT_THAT(
      output("sudoku generate 1 --seed 1 --rules diagonal | sudoku filter --rules windoku --clues 0-81"),
      HasSubstr(R"(["diagonal","windoku"])"));
}

TEST_F(Losses, AStatusColumnHidesNoFailure) {
  write("in.csv", fmt::format("puzzle,status\n{},draft\noops,solved\n", kPuzzle));
  EXPECT_EQ(run("sudoku convert in.csv --to csv").out,
            fmt::format("puzzle,status\n{},draft\noops,malformed\n", kPuzzle));
  EXPECT_EQ(runWithGrids("sudoku count 11${P:2} --fields count,solution").out, "0\tconflict\n");
}

TEST_F(Losses, WhatIsPassedOverIsNamed) {
  EXPECT_THAT(runWithGrids("printf 'a,oops\nb,%s\n' $P | sudoku solve").err,
              HasSubstr("took 'a,oops' for a header"));
  EXPECT_THAT(runWithGrids(R"(printf '{"puzzle":"%s","diagonal":true}\n' $P | sudoku solve)").err,
              HasSubstr("'diagonal' looks like a rule"));
  EXPECT_THAT(run("sudoku print -o a.pdf " + kEmptyPuzzle).err, HasSubstr("puzzle 1 has several solutions"));
  EXPECT_THAT(runWithGrids("(seq 5000 | sed s/.*/$P/; echo oops; echo $P) | sudoku print -o b.pdf").err,
              HasSubstr("at most 5000"));
}

TEST_F(Losses, NoOptionWritesOverAnotherFileOfTheRun) {
  write("in.txt", kPuzzle);
  for (const char* command : {"solve in.txt -o new --stats ./new", "solve in.txt --stats ./in.txt",
                              "dedupe /dev/null --against in.txt --stats in.txt",
                              "bench in.txt --chart in.txt", "bench --stats new --chart new"}) {
    expectRefusal(fmt::format("sudoku {}", command), "would overwrite");
  }
  output("sudoku solve in.txt -o /dev/null --stats /dev/null");
  EXPECT_EQ(output("sudoku convert in.txt -o /dev/..$PWD/a.csv; head -n 1 a.csv"), "puzzle,status\n");
}

TEST_F(Losses, AMarkdownFenceIsNoRecord) {
  const std::string cage = R"("cages":[{"sum":12.0,"cells":["r1c1","r1c2"]}])";
  for (const std::string& body : {kPuzzle, "id,puzzle\n7," + kPuzzle, fmt::format("[\n\"{}\"\n]", kPuzzle),
                                  fmt::format(R"({{"puzzle":"{}",{}}})", kPuzzle, cage)}) {
    write("pasted", "```text\n" + body + "\n```\n");
    EXPECT_EQ(output("sudoku solve pasted --to line"), kSolution + '\n') << body;
  }
}

TEST_F(Losses, AnEmptyInputFitsAnyOther) {
  const std::string table = fmt::format("id,puzzle\n7,{}\n", kPuzzle);
  write("a.csv", table);
  write("empty.txt", "");
  EXPECT_EQ(output("sudoku solve empty.txt --fields id,solution"), "");
  EXPECT_EQ(output("sudoku filter empty.txt a.csv empty.txt --unique"), table);
}

TEST_F(Losses, ShardsWithHolesOrAnotherPackingAreNotJoined) {
  const std::string shards = (kSourceFolder / "tools/cluster/sudoku-shards").string();
  run(
      fmt::format("'{0}' plan job 1 txt generate 1; '{0}' plan job 1 txt generate 1 --seed 1 --blanks 72 "
                  "--max-seconds 1 --symmetry mirror; '{0}' run job 1",
                  shards));
  expectRefusal(fmt::format("'{}' join job all.txt", shards), "holes");
  expectRefusal(fmt::format("'{}' join job all.txt.gz", shards), "compressed");
}

}  // namespace
}  // namespace sudoku::test
