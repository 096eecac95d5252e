// Files of other tools, and what is said of whatever is not read.

#include <fmt/format.h>

#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

class PythonFiles : public Sandbox, public ::testing::WithParamInterface<int> {};

TEST_P(PythonFiles, AreReadInEveryDefaultForm) {
  output(fmt::format("sudoku generate {} --seed 1 --fields puzzle,solution -o set.csv; $PYTHON '{}'",
                     GetParam(), (kSourceFolder / "tests/tools/write_with_python.py").string()));
  const std::string puzzles = output("sudoku convert set.csv");
  const std::vector<std::string> files = linesOf(output("ls pair* alone*"));
  EXPECT_EQ(files.size(), 70U);
  for (const std::string& file : files) {
    EXPECT_TRUE(output(fmt::format("cat {} | sudoku convert", file)) == puzzles) << file;
    const std::string verdicts = run(fmt::format("sudoku check {} | cut -c1 | uniq -c | xargs", file)).out;
    EXPECT_EQ(verdicts, file.starts_with("pair") ? fmt::format("1 c {} o\n", GetParam() - 1)
                                                 : fmt::format("{} o\n", GetParam()))
        << file;
  }
}

// With 81, rows and columns look alike. With 900, most documents are too large to be parsed whole.
INSTANTIATE_TEST_SUITE_P(Records, PythonFiles, ::testing::Values(3, 81));
INSTANTIATE_TEST_SUITE_P(Long, PythonFiles, ::testing::Values(900));

class Inputs : public Sandbox {
 protected:
  /// P and Q stand for two puzzles, and S for the solution of P.
  Outcome read(std::string_view pattern, const std::string& command = "convert") const {
    write("in", fmt::format(fmt::runtime(pattern), fmt::arg("P", kPuzzle), fmt::arg("Q", kOtherPuzzle),
                            fmt::arg("S", kSolution)));
    return run(fmt::format("sudoku {} -q in", command));
  }
};

TEST_F(Inputs, WhatIsLeftOutIsReported) {
  EXPECT_THAT(read("{P}\n# {Q}\n").err, HasSubstr("a puzzle in a comment was left out"));
  EXPECT_THAT(read(R"({{"puzzles": ["{P}", "{Q}"], "solutions": ["{S}"]}})").err,
              HasSubstr("under 'solutions' were left out"));
  EXPECT_THAT(read(R"([{{"puzzle": "{P}", "similar": ["{Q}"]}}])").err,
              HasSubstr("warning: in: 'similar' holds other puzzles"));
  EXPECT_THAT(read("{{\"puzzle\": \"{P}\"}}\n[\"{P}\", \"{Q}\"]\n").out, kPuzzle + "\nmalformed\n");
  EXPECT_EQ(read(R"({{"puzzle": "{P}", "tags": [], "variant": "classic"}})").err, "");
}

TEST_F(Inputs, MessagesNameThePlaceTheCauseAndTheOption) {
  const char* table = "identifier,puzzle,solution,difficulty_rating,source\n1,{P},{S},2,a\n2,,{S},2,a\n";
  EXPECT_THAT(read(table).err, HasSubstr("in:3: no puzzle: the column 'puzzle' is empty"));
  EXPECT_THAT(read(table, "solve --column x").err,
              AllOf(HasSubstr("--column: "), HasSubstr("'difficulty_rating', 'source'\n")));
  EXPECT_THAT(read("{P}\n", "solve --shape 4x4").err, HasSubstr("81 cells, expected 16; --shape 9x9"));
  EXPECT_THAT(read("1 2 . .\n. . 1 2\n1 1 1\n. . . .\n").err, HasSubstr("name their size with --shape"));
  EXPECT_THAT(read("{P}\nпривет мир, это не судоку\n").err,
              HasSubstr("in:2: no puzzle in 'привет мир, это не суд...'"));
  output("$PYTHON -c 'import numpy; a = numpy.eye(2, 81); a[1, 11] = 12; numpy.save(\"a\", a)'");
  EXPECT_THAT(run("sudoku convert a.npy").err, HasSubstr("record 2: 12 in r2c3 is not a number from 0 to 9"));
}

TEST_F(Inputs, WhatMayCarryARuleIsNoNote) {
  for (const char* pattern :
       {"{P} diagonal\n", "Killer puzzles\n{P}\n", "{P} 15=r1c1+r1c2\n",
        R"({{"puzzle": "{P}", "type": "diagonal"}})", R"({{"diagonal": ["{P}"]}})",
        R"({{"killerCages": [1], "puzzles": ["{P}"]}})", "puzzle,kind\n{P},anti-knight\n",
        "puzzle,thermos\n{P},r1c1 r1c2\n", R"({{"thermo": [1], "puzzles": ["{P}"]}})",
        R"({{"puzzle": "{P}", "meta": {{"cages": [1]}}}})",
        "{P} 111222333111222333111222333444555666444555666444555666777888999777888999777888999\n"}) {
    EXPECT_THAT(read(pattern).err, HasSubstr("If it is a rule")) << pattern;
  }
  EXPECT_EQ(read("{P}\n7: {{\"puzzle\": \"{P}\", \"cages\": []}}\n").out, kPuzzle + "\nmalformed\n");
  EXPECT_EQ(
      output("sed 's/^/no. 1 /' $SAMPLES/variants/killer_perfect_sudoku_ps.txt | sudoku solve --unique"),
      readFile(kSamples / "solutions.txt"));
}

TEST_F(Inputs, NoWrongSolutionPassesInSilence) {
  EXPECT_THAT(read(R"({{"{P}": "{S}", "{Q}": "{S}"}})", "check").out, StartsWith("ok\nconflict"));
  EXPECT_THAT(read(R"({{"puzzle": "{Q}", "meta": {{"solution": "{S}"}}}})", "check").err,
              HasSubstr("'meta' holds grids too"));
  EXPECT_THAT(run(fmt::format("(echo puzzle,model; yes {0}, | head -n 1000; echo {0},{1}) | sudoku check",
                              kOtherPuzzle, kSolution))
                  .err,
              HasSubstr("'model' holds grids too"));
  EXPECT_THAT(
      run(fmt::format(
              "(echo $(seq -s, -f p%g 0 80),solution; echo $(echo {} | sed 's/./&,/g'){}) | sudoku check",
              kOtherPuzzle, kSolution))
          .out,
      StartsWith("conflict"));
  EXPECT_THAT(read("{P} ." + kSolution.substr(1), "check").out,
              StartsWith("conflict solution leaves blank r1c1"));
}

TEST_F(Inputs, OnlyWhatMayHaveBeenAPuzzleKeepsItsPlace) {
  for (const char* pattern : {"null\n{{\"puzzle\": \"{P}\"}}\n", "\"\"\n{P}\n",
                              R"({{"easy": [null], "hard": ["{P}"], "times": [null, null]}})"})
    EXPECT_EQ(read(pattern).out, "malformed\n" + kPuzzle + '\n') << pattern;
}

TEST_F(Inputs, KeysCanBeKept) {
  EXPECT_EQ(
      read(R"({{"easy": ["{P}"], "hard": {{"mon": "{Q}", "tue": "{P}"}}}})", "convert --fields key").out,
      "easy\nhard/mon\nhard/tue\n");
}

TEST_F(Inputs, CellsMayBeInScientificNotation) {
  for (const char* form : {"%.2e", "%.2E"}) {
    for (const char* shape : {"9x9", "16x16"}) {
      EXPECT_EQ(run(fmt::format(R"(sudoku grids 3 --seed 1 --shape {} -o a.npy
        $PYTHON -c 'import numpy; numpy.savetxt("a.csv", numpy.load("a.npy"), "{}", ",")'
        cmp <(sudoku convert a.npy) <(sudoku convert a.csv))",
                                shape, form))
                    .exitCode,
                0)
          << form << shape;
    }
  }
}

TEST_F(Inputs, MinusOneBesideZeroIsNotGuessed) {
  EXPECT_THAT(
      run(fmt::format("echo {} | tr 1-9 0-8 | sed 's/./& /g; s/[.]/-1/g' | sudoku solve", kPuzzle)).err,
      HasSubstr("both -1 and 0 occur"));
}

TEST_F(Inputs, ARowWithoutAnyCellIsNoEmptyPuzzle) {
  EXPECT_EQ(
      run(R"(gaps=$(printf ',%.0s' {1..81}); (echo "Title$gaps"; head -n 2 $SAMPLES/ordinary/csv_r_missing_cells.csv; echo "total$gaps") | sudoku solve)")
          .out,
      kSolution + "\nmalformed\n");
}

TEST_F(Inputs, ARecordThatOnlyResemblesTheFirstIsParsed) {
  EXPECT_EQ(read(R"({{"n": 1, "puzzle": "{P}", "by": "a"}}
{{"n": 01, "puzzle": "{P}", "by": "a"}}
{{"n": 2.5, "puzzle": "{Q}", "by": "\u00e9"}}
{{"n": 3, "puzzle": "{P}", "by": "a", "rules": ["diagonal"]}}
{{"n": , "puzzle": "{P}", "by": "a"}})",
                 "solve --fields status")
                .out,
            "solved\nmalformed\nsolved\nconflict\nmalformed\n");
}

TEST_F(Inputs, ValidJsonIsNeverCalledInvalid) {
  EXPECT_EQ(read(R"([{{"puzzle": "{P}", "big": 1e999, "id": 123456789012345678901234567890}}])",
                 "convert --fields big,id")
                .out,
            "1e999\t123456789012345678901234567890\n");
  for (const char* pattern : {R"({{"a": [1, 2], "b": null}})", R"([{{"puzzle": "\ud800"}}])", "[[[[1]]]]"})
    EXPECT_THAT(read(pattern).err, AllOf(HasSubstr("in: "), Not(HasSubstr("invalid")))) << pattern;
}

TEST_F(Inputs, AnInvalidItemFailsAlone) {
  const Outcome outcome =
      read("{{\"list\": [\n{{\"puzzle\": \"{P}\"}},\n{{\"puzzle\": \"{P}\",}},\n{{\"puzzle\": \"{Q}\"}}]}}");
  EXPECT_EQ(outcome.out, fmt::format("{}\nmalformed\n{}\n", kPuzzle, kOtherPuzzle));
  EXPECT_THAT(outcome.err, HasSubstr("in:3: record 2: invalid JSON"));
}

TEST_F(Inputs, ARecordThatIsCutShortIsNeverSolved) {
  for (const char* pattern :
       {R"({{"puzzle": "{P}", "cages": [{{"sum")", R"({{"puzzles": ["{P}"], "solutions": ["{S}", )"}) {
    const Outcome outcome = read(pattern);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("cut short"));
  }
}

TEST_F(Inputs, BytesAfterTheLastMemberAreNoDamage) {
  write("in", kPuzzle + '\n');
  for (const char* pack : {"gzip", "zstd"}) {
    const Outcome outcome = run(fmt::format("({} <in; echo the end) | sudoku solve", pack));
    EXPECT_EQ(std::tie(outcome.exitCode, outcome.out), std::tuple(0, kSolution + '\n'));
    EXPECT_THAT(outcome.err, HasSubstr("what follows was left out"));
    expectRefusal(fmt::format("({0} <in; echo x; {0} <in) | sudoku solve -o out", pack), "damaged");
  }
}

TEST_F(Inputs, OtherArchivesAreRefusedWithAdvice) {
  write("a.txt", kPuzzle + '\n');
  expectRefusal("cp a.txt b.txt; zip -q two a.txt b.txt; sudoku solve two.zip", "holds 2 files, not one");
  expectRefusal("zip -qP secret locked a.txt; sudoku solve locked.zip", "encrypted");
  expectRefusal("zip -q0 one a.txt; head -c -30 one.zip | sudoku solve", "cut short");
  expectRefusal("sed 's/3[.]2[.]6/3.2.7/' one.zip | sudoku solve -o out", "a wrong checksum");
  expectRefusal("printf '\\3757zXZ\\0' | sudoku solve", "xzcat FILE");
  expectRefusal("printf 'PAR1\\25\\4' | sudoku solve", "read_parquet");
}

TEST_F(Inputs, ASlowPipeIsAnsweredAtOnceWhereNothingLaterMatters) {
  // The writer waits for the answer, so a reader that waits too runs into the timeout.
  const auto answer = [&](const std::string& text, const std::string& options) {
    write("first", text);
    return output(
        fmt::format("rm -f back; mkfifo back; (cat first; head -n 1 back >got; true) | timeout 20 sudoku "
                    "solve {} 1<>back; cat got",
                    options));
  };
  EXPECT_EQ(answer(kPuzzle + '\n', ""), kSolution + '\n');
  EXPECT_EQ(answer(fmt::format("{{\"puzzle\": \"{}\"}}\n", kPuzzle), ""), kSolution + '\n');
  EXPECT_EQ(answer(fmt::format("id,X\n1,{}\n", kPuzzle), "--from csv --column X"), kSolution + '\n');
  EXPECT_EQ(answer(output("sudoku convert --to block " + kPuzzle) + '\n', ""), kSolution + '\n');
}

using Answers = Sandbox;

TEST_F(Answers, AreScoredByAnswerAndByCell) {
  // Two blanks swapped; and a puzzle with several solutions, answered with one that the solver does not pick.
  const std::string swapped = "84" + kSolution.substr(2);
  write("set.csv",
        fmt::format("puzzle,solution,model\n{0},{1},{1}\n{0},{1},{2}\n{0},{1},sorry\n{3},{1},{4}\n", kPuzzle,
                    kSolution, swapped, kEmptyPuzzle, kOtherSolution));
  const std::string expected = "ok\t49\nconflict\t47\nmalformed\t0\nok\t81\n";
  const Outcome outcome =
      run("sudoku check set.csv --answers model --fields status,correct --stats stats.json");
  EXPECT_EQ(outcome.out, expected);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("set.csv:4: the answer cannot be checked"),
                                 HasSubstr("50% of the answers and 77.63% of the cells right")));
  EXPECT_THAT(read("stats.json"),
              HasSubstr(R"("answers": 4, "right_answers": 2, "blanks": 228, "right_cells": 177)"));
  EXPECT_EQ(run("cut -d, -f3 set.csv | tail -n +2 >a.txt; sudoku check set.csv --answers a.txt --fields "
                "status,correct")
                .out,
            expected);
  expectRefusal("head -n 3 a.txt >few; sudoku check set.csv --answers few -o out",
                "set.csv:5: few has no answer");
  expectRefusal("cat a.txt a.txt >many; sudoku check set.csv --answers many -o out",
                "more answers than the 4 records");
  expectRefusal("sudoku check set.csv --answers nothing", "no column 'nothing'");
}

TEST_F(Answers, FromAFileStayInStepOnManyThreads) {
  EXPECT_EQ(
      output(R"(sudoku grids 30000 --seed 1 -o grids.npy; sudoku convert grids.npy | tr 1-3 . >puzzles.txt
    sudoku check puzzles.txt --answers grids.npy -j 8 --fields verdict,correct | uniq -c | xargs)"),
      "30000 ok 27\n");
}

TEST_F(Answers, AColumnNamedLikeALaterFieldKeepsItsMeaning) {
  write("set.csv", fmt::format("puzzle,model,correct\n{},{},yes\n", kPuzzle, kSolution));
  EXPECT_EQ(output("sudoku check set.csv --answers model --fields correct,out.correct --to csv"),
            "correct,out.correct\nyes,49\n");
}

}  // namespace
}  // namespace sudoku::test
