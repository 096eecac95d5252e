#include "tests/support/sandbox.hpp"
#include "tests/support/shaped_reference.hpp"

namespace sudoku::test {
namespace {

using OtherSizes = Sandbox;

const std::string kSmall = "1....4..2..3..2.";
const std::string kSmallSolution = "1234341221434321";

TEST_F(OtherSizes, EveryFormatIsReadBackWithoutBeingToldItsShape) {
  for (const std::string shape : {"4x4", "6x6:3x2", "8x8", "10x10", "12x12:4x3", "16x16"}) {
    const std::string clues = std::to_string(Shape::parse(shape)->cellCount() / 2);
    output("sudoku generate 5 --seed 1 --shape " + shape + " --clues " + clues +
           " --fields puzzle,solution -o all.tsv; tail -n+2 all.tsv | cut -f2 >solutions");
    for (const std::string format : {"line", "block", "pretty", "csv", "jsonl", "npy"})
      EXPECT_EQ(output("sudoku convert all.tsv --to " + format + " -o file && sudoku solve file"),
                read("solutions"))
          << shape << ' ' << format;
  }
}

TEST_F(OtherSizes, AreReadAsPeopleWriteThem) {
  const std::string puzzle = "1..4.4..2..3..2.";
  const std::vector<std::string> forms = {"1..4\n.4..\n2..3\n..2.\n",
                                          "1 0 | 0 4\n0 4 | 0 0\n----+----\n2 0 | 0 3\n0 0 | 2 0\n",
                                          "Puzzle 1\n1_ _4\n_4 __\n\n2_ _3\n__ 2_\n",
                                          "1..4|.4..|2..3|..2.\n",
                                          "1,0,0,4,0,4,0,0,2,0,0,3,0,0,2,0\n",
                                          "id;Puzzle\r\n7;1004040020030020\r\n",
                                          "[[1,0,0,4],[0,4,0,0],[2,0,0,3],[0,0,2,0]]",
                                          R"(["1..4.4..2..3..2."])",
                                          R"({"id": 1, "puzzle": ["1..4", ".4..", "2..3", "..2."]})",
                                          R"({"data": [{"grid": [1,0,0,4,0,4,0,0,2,0,0,3,0,0,2,0]}]})"};
  for (const std::string& form : forms) {
    write("in", form);
    EXPECT_EQ(output("sudoku convert in"), puzzle + '\n') << form;
  }
  EXPECT_EQ(output("sudoku solve " + puzzle), kSmallSolution + '\n');
}

TEST_F(OtherSizes, ArraysOfAnyTypeAreRead) {
  output(
      "sudoku generate 16 --seed 1 --shape 4x4 -o in.npy; sudoku convert in.npy >small;"
      "sudoku generate 3 --seed 1 --shape 12x12 -o large.npy; sudoku convert large.npy >large;"
      R"sh($PYTHON -c "
import numpy as np
a, b = np.load('in.npy'), np.load('large.npy')
np.save('cube', a.reshape(-1, 4, 4).astype('f4'))
np.save('one', a[0].reshape(4, 4))
np.savez('both', ids=np.arange(16), puzzles=a + 1)
np.savetxt('floats.txt', b)
np.savetxt('rows.csv', b, '%d', ',')")sh");
  EXPECT_EQ(output("sudoku convert cube.npy"), read("small"));
  EXPECT_EQ(output("sudoku convert both.npz"), read("small"));
  EXPECT_EQ(output("sudoku convert one.npy"), read("small").substr(0, 17));
  EXPECT_EQ(output("sudoku convert floats.txt"), read("large"));
  EXPECT_EQ(output("sudoku convert rows.csv"), read("large"));
}

TEST_F(OtherSizes, ResultsKeepTheSymbolsOfTheInput) {
  output("sudoku generate 3 --seed 1 --shape 16x16 --clues 150 >puzzles; sudoku solve puzzles >solutions");
  for (const std::string symbols : {"1-9a-g", "A-P", "a-p", "0-9A-F"}) {
    const std::string rename = "tr 1-9A-G " + symbols;
    EXPECT_EQ(output(rename + " <puzzles | sudoku solve"), output(rename + " <solutions")) << symbols;
  }
  EXPECT_EQ(output("tr . 0 <puzzles | sudoku solve"), read("solutions"));
  EXPECT_EQ(output("echo W..Z.Z..X..Y..X. | sudoku solve --symbols WXYZ"), "WXYZYZWXXWZYZYXW\n");

  output("tr 1-9A-G 0-9A-F <solutions >zeros");
  expectRefusal("sudoku check zeros", "does not show whether 0 is a digit or a blank");
  EXPECT_EQ(output("sudoku stats zeros --symbols 0123456789ABCDEF | tail -1 | cut -f1"), "256\n");
  EXPECT_EQ(output("sudoku stats zeros --symbols 123456789ABCDEFG | tail -1 | cut -f1"), "240\n");
}

TEST_F(OtherSizes, ANoteSaysWhichWayTheBoxesWereTaken) {
  output("sudoku generate 3 --seed 1 --shape 6x6:3x2 >in");
  EXPECT_THAT(run("sudoku solve -q in").err, HasSubstr("boxes 3 high and 2 wide"));
  EXPECT_THAT(run("sudoku solve -q in --shape 6x6:3x2").err, IsEmpty());
  EXPECT_EQ(run("sudoku solve -q in --shape 6x6 --unique").exitCode, 1);
}

TEST_F(OtherSizes, DamagedClassicInputIsNeverAnotherSize) {
  output("sudoku generate 40 --seed 2 --fields puzzle,canonical | tr '\\t' '\\n' >in");
  for (const int size : {16, 36, 64, 100, 144, 256}) {
    const std::string cells = std::to_string(size);
    for (const std::string& damage :
         {"cut -c-" + cells + " in", "sed -n 2~2p in | cut -c-" + cells, "tr -d '\\n' <in | fold -w " + cells,
          "tr -d '\\n' <in | tr . 0 | fold -w " + cells}) {
      if (size > 81 && damage.find("cut") != std::string::npos) continue;
      const Outcome outcome = run(damage + " | sudoku count -q");
      EXPECT_NE(outcome.exitCode, 0) << damage;
      EXPECT_THAT(linesOf(outcome.out), ::testing::Each("malformed")) << damage;
    }
  }
}

TEST_F(OtherSizes, FaultsAreNamed) {
  write("in", kSmall + "\n1..1............\n1..5............\n1..4.4..2..3..2\n" + kPuzzle + '\n');
  const Outcome outcome = run("sudoku check in --shape 4x4");
  EXPECT_EQ(outcome.out, "ok\nconflict row r1c1 r1c4\nmalformed\nmalformed\nmalformed\n");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("in:3: '5' in column 4 is not a cell"),
                                 HasSubstr("in:4: 15 cells, expected 16")));
  write("puzzles", "1..4.4..2..3..2.\n1..4.4..2..3..2.\n");
  write("answers", kSmallSolution + "\n1234341221434322\n");
  EXPECT_EQ(run("sudoku check puzzles --answers answers --fields correct,verdict").out,
            "10\tok\n9\tconflict solution breaks row r4c3 r4c4; solution breaks column r2c4 r4c4; solution "
            "breaks box r4c3 r4c4\n");
  write("classic", kPuzzle + '\n');
  EXPECT_THAT(run("sudoku solve classic puzzles").err,
              HasSubstr("puzzles is 4x4, but the first input is 9x9"));
}

TEST_F(OtherSizes, AGridOfAnotherSizeNamesTheOptionThatReadsIt) {
  write("in.jsonl", R"({"puzzle": ")" + kPuzzle + R"("}
{"puzzle": [[1, 0, 0, 4], [0, 4, 0, 0], [2, 0, 0, 3], [0, 0, 2, 0]]}
{"puzzle": "1..4.4..2..3..2."})");
  EXPECT_THAT(run("sudoku solve in.jsonl").err,
              AllOf(HasSubstr("a 4x4 grid, expected 9x9; --shape 4x4 reads that size"),
                    HasSubstr("16 cells, expected 81; --shape 4x4 reads that size")));
}

TEST_F(OtherSizes, WhatIsOnlyForTheClassicSizeRefusesByName) {
  output("sudoku generate 2 --seed 1 --shape 6x6 >in");
  for (const std::string command :
       {"neighbors in", "solve in --rules diagonal", "generate 1 --shape 6x6 --rules killer",
        "grids 1 --shape 6x6 --method template"})
    expectRefusal("sudoku " + command, "only for 9x9");
  for (const std::string command : {"rate", "explain", "filter --difficulty hard", "filter --depth 1"})
    expectRefusal("sudoku generate 1 --seed 1 -q --shape 12x12 | sudoku " + command,
                  "only for sizes up to 9x9");
  for (const std::string command : {"dedupe", "solve --fields canonical"})
    expectRefusal("sudoku generate 1 --seed 1 -q --shape 8x8 | sudoku " + command,
                  "only for 4x4, 6x6 and 9x9");
  write("ruled", R"({"puzzle": "1..4.4..2..3..2.", "rules": ["diagonal"]})");
  expectRefusal("sudoku solve ruled", "ruled:1: extra rules are only for 9x9");
  expectRefusal(
      R"(sudoku generate 1 --seed 1 -q --shape 12x12 --to block | sed -E 's/ 0/  /g; s/(..) /\1,/g' | sudoku solve)",
      "a 12x12 sheet with empty cells");
  expectRefusal("sudoku reveal in --clues 30-40", "within 0 to 36");
  expectRefusal("sudoku solve in --shape 7x7", "--shape must be");
}

TEST_F(OtherSizes, RecordsAreDistinctOrTheRunSaysHowManyThereAre) {
  EXPECT_EQ(
      output("sudoku grids 288 --seed 1 --shape 4x4 | sudoku dedupe --exact | sudoku check | grep -c ok"),
      "288\n");
  expectRefusal("sudoku grids 289 --shape 4x4", "only 288");
  EXPECT_EQ(output("sudoku grids 72 --seed 1 --shape 4x4 --first-digit 3 | sort -u | grep -c ^3"), "72\n");
  EXPECT_EQ(output("sudoku generate 25728 --seed 1 --shape 4x4 --clues 4 | sudoku filter --unique --clues 4 "
                   "| sort -u | wc -l"),
            "25728\n");
  expectRefusal("sudoku generate 25729 --shape 4x4 --clues 4", "only 25728");
  EXPECT_EQ(output("sudoku grids 3000 --shape 8x8 --seed 1 | sudoku check --fields puzzle | sort -u | wc -l"),
            "3000\n");
  EXPECT_EQ(output("sudoku generate 30 --seed 1 --shape 6x6 --clues 10-14 --spread | sudoku stats | tail "
                   "-n+2 | cut -f2 | uniq"),
            "6\n");
}

TEST_F(OtherSizes, PuzzlesAreDerivedFromOthers) {
  const Shape shape(2, 4);
  output("sudoku generate 6 --seed 1 --shape 8x8 --clues 40 --fields puzzle,solution -o in.csv");
  const auto gridsFrom = [&](const std::string& script) {
    std::vector<ShapedGrid> grids;
    for (const std::string& line : linesOf(output(script)))
      grids.push_back(ShapedGrid::parse(shape, line).value());
    return grids;
  };
  const std::vector<ShapedGrid> solutions = gridsFrom("sudoku solve in.csv");
  const std::vector<ShapedGrid> minimal = gridsFrom("sudoku minimize in.csv --seed 1 | tee minimal");
  const std::vector<ShapedGrid> fuller = gridsFrom("sudoku reveal --seed 1 minimal --clues 50");
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    EXPECT_TRUE(solvesShaped(solutions[i], minimal.at(i)) && solvesShaped(solutions[i], fuller.at(i)));
    EXPECT_EQ(referenceCount(minimal[i], 2), 1U);
    EXPECT_EQ(fuller[i].clueCount(), 50);
  }
  EXPECT_EQ(output("(sudoku reveal --seed 1 minimal --clues 30; cat minimal) | sudoku filter --minimal"),
            read("minimal"));
  EXPECT_EQ(
      output(
          "sudoku augment --seed 1 in.csv --copies 5 --to csv | tee copies.csv | sudoku check | grep -c ok"),
      "30\n");
  EXPECT_EQ(output("sudoku dedupe --exact copies.csv --to line | sudoku count --limit 300 | grep -c ^1"),
            "30\n");

  ShapedGrid loose = solutions[0];
  std::fill_n(loose.digits.begin(), 28, kBlank);
  write("loose", loose.toString() + '\n');
  const std::string count = std::to_string(referenceCount(loose, 1'000'000)) + '\n';
  EXPECT_EQ(output("sudoku count loose --limit 0 -j4"), count);
  EXPECT_EQ(output("sudoku enumerate loose -j4 | tee all | sudoku check --fields puzzle | sort -u | wc -l"),
            count);
  EXPECT_EQ(output("SUDOKU_KERNEL=portable sudoku enumerate loose -j1"), read("all"));
}

TEST_F(OtherSizes, ArePrintedAndMeasured) {
  write("in", "1..4.4..2..3..2.\n");
  EXPECT_EQ(output("sudoku print in --solutions -o book.pdf; pdftotext -f 2 -layout book.pdf - | grep -v "
                   "'[a-z]' | tr -dc 0-9"),
            kSmallSolution);
  EXPECT_THAT(output("sudoku bench in --size 1 --repeat 1 -j1"), HasSubstr("kernel"));
}

TEST_F(Corpora, OtherSizesGiveTheirPublishedSolutions) {
  for (const std::string& shape : linesOf(output("cut -f3 " + corpus("sizes.tsv") + " | sort -u"))) {
    output("awk '$3 == \"" + shape + "\"' " + corpus("sizes.tsv") + " >some");
    EXPECT_EQ(output("sudoku solve --unique some"), output("cut -f2 some")) << shape;
  }
  EXPECT_EQ(output("sudoku count " + corpus("16x16-hard.txt") + " | uniq -c | xargs"), "103 1\n");
  EXPECT_EQ(output("for file in " + corpus("16x16-forms") + "/*; do sudoku count $file; done"), "1\n1\n1\n");
  EXPECT_EQ(output("sudoku count --limit 0 " + corpus("4x4-d1-test.csv") + " | sort | uniq -c | xargs"),
            "376 1 115 2 8 3 1 4\n");
}

}  // namespace
}  // namespace sudoku::test
