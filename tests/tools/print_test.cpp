#include <fmt/format.h>

#include "engine/rules/registry.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

class Print : public Sandbox {
 protected:
  /// The digits on one page, in the order in which they were drawn, without those of the labels.
  std::string digitsOn(int page) const {
    return output(
        fmt::format("pdftotext -raw -f {0} -l {0} book.pdf - | grep -v '[a-z]' | tr -cd 0-9", page));
  }
};

TEST_F(Print, ABookHasThePuzzlesAndThenTheSolutions) {
  output(
      "sudoku generate 9 --seed 1 --difficulty hard -o in.txt; sudoku print in.txt --solutions -o book.pdf");
  EXPECT_THAT(output("pdfinfo book.pdf | tr -s ' '"), AllOf(HasSubstr("Pages: 5\n"), HasSubstr("(A4)")));
  EXPECT_EQ(digitsOn(1) + digitsOn(2) + digitsOn(3), output("tr -cd 1-9 <in.txt"));
  EXPECT_EQ(digitsOn(4) + digitsOn(5), output("sudoku solve in.txt | tr -cd 1-9"));
  EXPECT_THAT(output("pdftotext -raw -f 3 -l 3 book.pdf -"), HasSubstr("Puzzle 9 hard"));
  EXPECT_EQ(output("for n in 1 2 6; do sudoku print in.txt --per-page $n --page letter | pdfinfo - | awk "
                   "'/^Pages/ { print $2 }'; done"),
            "9\n5\n2\n");
}

TEST_F(Print, EachDigitStandsInItsCell) {
  output("sudoku print --per-page 1 --page 6x9in -o book.pdf " + kPuzzle);
  EXPECT_THAT(output("pdfinfo book.pdf"), HasSubstr("432 x 648 pts"));
  // The givens span all rows and columns, so their extremes give the scale.
  write("cells.py", R"py(import re, sys
found = re.findall(r'xMin="([\d.]+)" yMin="([\d.]+)".*yMax="([\d.]+)">(\d)<', sys.stdin.read())
digits = [(float(x), float(y), d) for x, y, bottom, d in found if float(bottom) - float(y) > 18]
def index(value, axis):
    values = [digit[axis] for digit in digits]
    return round(8 * (value - min(values)) / (max(values) - min(values)))
cells = {9 * index(y, 1) + index(x, 0): d for x, y, d in digits}
print(''.join(cells.get(i, '.') for i in range(81))))py");
  EXPECT_EQ(output("pdftotext -bbox book.pdf - | $PYTHON cells.py"), kPuzzle + '\n');
}

TEST_F(Print, CagesShowTheirSumsAndTheTitleStaysText) {
  output(
      R"(sudoku generate 1 --rules killer,diagonal --seed 1 -o in.jsonl; sudoku print in.jsonl --title 'Café ) Tj \ (x' -o book.pdf)");
  EXPECT_THAT(digitsOn(1), Not(IsEmpty()));
  EXPECT_EQ(digitsOn(1), output("grep -o 'sum\":[0-9]*' in.jsonl | tr -cd 0-9"));
  EXPECT_THAT(output("pdftotext book.pdf -"),
              AllOf(HasSubstr(R"(Café ) Tj \ (x)"), HasSubstr("Diagonal, Killer")));
  expectRefusal("sudoku print in.jsonl --title 数独 -o other.pdf", "'数' is not in the book's font");
  expectRefusal("sudoku print in.jsonl --page 6x9 -o other.pdf", "--page must be");
}

TEST_F(Print, TheFontIsEmbeddedAndHasOtherAlphabets) {
  output("sudoku print --title 'Судоку, Σουντόκου, Łamigłówki' -o book.pdf " + kPuzzle);
  EXPECT_EQ(output("pdffonts book.pdf | awk 'NR > 2 { print $(NF - 4) }'"), "yes\nyes\n");
  const Outcome text = run("pdftotext book.pdf -");
  EXPECT_THAT(text.out, HasSubstr("Судоку, Σουντόκου, Łamigłówki"));
  EXPECT_EQ(text.err, "");
  // The reader turns what it finds from right to left back into the order of writing.
  EXPECT_THAT(output("sudoku print --title סודוקו " + kPuzzle + " | pdftotext - -"), HasSubstr("סודוקו"));
}

TEST_F(Print, AnAccentedLetterIsDrawnWhole) {
  const auto inkOf = [&](const std::string& title) {
    return std::stoi(
        output(fmt::format("sudoku print --title {} {} | pdftoppm -gray -r 150 -H 200 | tail -c +20 | "
                           "LC_ALL=C tr -d '\\377' | wc -c",
                           title, kPuzzle)));
  };
  // Each of these is made of parts, of which one has parts again.
  for (const auto& [accented, bare] : {std::pair{"ї", "ı"}, {"Ё", "E"}, {"š", "s"}, {"Ř", "R"}, {"Ά", "A"}})
    EXPECT_GT(inkOf(accented), inkOf(bare) + 20) << accented;
}

TEST_F(Print, TheInstructionsSayWhetherAllSignsAreShown) {
  const auto instructionsOf = [&](const std::string& rules) {
    return output("sudoku generate 1 --seed 1 --difficulty easy --rules " + rules +
                  " --to jsonl | sudoku print --instructions | pdftotext -raw - - | tr '\\n' ' '");
  };
  EXPECT_THAT(instructionsOf("kropki"),
              AllOf(HasSubstr("Not every possible black dot or white dot is shown."),
                    HasSubstr("Puzzle 1 Kropki, easy"), Not(HasSubstr("-dot"))));
  EXPECT_THAT(instructionsOf("kropki,all-dots"),
              AllOf(HasSubstr("All dots are shown"), Not(HasSubstr("Not every")),
                    HasSubstr("Puzzle 1 Kropki (all dots), easy")));
  EXPECT_THAT(instructionsOf("whisper,killer"),
              AllOf(Not(HasSubstr("after the W")), Not(HasSubstr("if it has one"))));
  EXPECT_THAT(instructionsOf("jigsaw"), Not(HasSubstr("box")));
}

TEST_F(Print, APuzzleBeyondTheTechniquesGetsAWarning) {
  const std::string hard = output(
      "sudoku generate 10 --rules arrow --seed 1 --fields puzzle,rating --to jsonl | grep -F '+\"' | sed -n "
      "1p");
  write("in.jsonl", output("sudoku generate 1 --seed 1 --rules arrow --difficulty hard --to jsonl") + hard);
  EXPECT_THAT(run("sudoku print in.jsonl -o book.pdf").err,
              HasSubstr("puzzle 2 needs more than the techniques"));
  EXPECT_EQ(run("head -1 in.jsonl | sudoku print -q -o book.pdf").err, "");
}

TEST_F(Print, NothingIsTooFineForAPrintService) {
  write("finest.py", R"py(import re, sys, zlib
streams = [zlib.decompress(each) for each in re.findall(rb"stream\r?\n(x.*?)\nendstream", sys.stdin.buffer.read(), re.S)]
pages = b"".join(each for each in streams if b" Tf\n" in each)
print(*(round(min(map(float, re.findall(rb"([\d.]+) %s\n" % name, pages))), 2) for name in (b"Tf", b"w"))))py");
  output(
      R"(sudoku generate 2 --seed 1 --rules killer >a; sudoku generate 2 --seed 1 --shape 16x16 --clues 150 >b
    sudoku generate 2 --seed 1 --rules thermo,kropki,xv,whisper,renban,greater,diagonal >c)");
  write("d", fmt::format(R"({{"puzzle": "{}", "rules": [{{"rule": "thermo", "cells": ["r1c1", "r9c1"]}},
    {{"rule": "little-killer", "cells": ["r1c2", "r2c1"], "values": [17]}},
    {{"rule": "quadruple", "cells": ["r1c1", "r1c2", "r2c1", "r2c2"], "values": [4, 6, 8]}}]}})",
                         kPuzzle));
  for (const char* input : {"a", "b", "c", "d"}) {
    EXPECT_EQ(output(fmt::format("sudoku print {} --page 6x9in --per-page 2 --gutter 0.5in --solutions "
                                 "--title {} | $PYTHON finest.py",
                                 input, std::string(200, 'W'))),
              "7.0 0.75\n")
        << input;
  }
  EXPECT_THAT(run("sudoku print a --page 3x4in --per-page 6 -o book.pdf").err,
              HasSubstr("the smallest text is"));
}

TEST_F(Print, MarginsStayBlankAndTheGutterChangesSides) {
  // At 100 dots an inch: the blank dots at the left, the right, the top and the bottom.
  write("edges.py", R"py(import sys, numpy
ink = numpy.frombuffer(sys.stdin.buffer.read()[-600 * 900:], numpy.uint8).reshape(900, 600) < 255
print(*(int(side.argmax()) // 10 for axis in (0, 1) for side in (ink.any(axis), ink.any(axis)[::-1]))))py");
  output("sudoku print --page 6x9in --per-page 1 --margin 0.51in --gutter 12.7mm --title A -o book.pdf " +
         kPuzzle + ' ' + kOtherPuzzle);
  EXPECT_EQ(output("for n in 1 2; do pdftoppm -gray -r 100 -f $n -l $n book.pdf | $PYTHON edges.py; done"),
            "10 5 5 5\n5 10 5 5\n");
  expectRefusal("sudoku print --margin 15 " + kPuzzle, "--margin must be a length such as");
  expectRefusal("sudoku print --gutter 7in " + kPuzzle, "leave less than 2 inches");
}

TEST_F(Print, ALabelMayShowTheRating) {
  output("sudoku generate 1 --seed 1 --difficulty 7.2 -o in.txt");
  EXPECT_EQ(output("for label in difficulty rating both none; do sudoku print in.txt --label $label | "
                   "pdftotext -raw - - | grep Puzzle; done"),
            "Puzzle 1 diabolical\nPuzzle 1 7.2\nPuzzle 1 diabolical 7.2\nPuzzle 1\n");
  EXPECT_EQ(run("sudoku print in.txt --label rating -q -o book.pdf").err, "");
  EXPECT_THAT(run("sudoku generate 1 --seed 1 --shape 12x12 | sudoku print --label rating -o book.pdf").err,
              HasSubstr("puzzle 1 has a size that cannot be rated"));
}

TEST_F(Print, InstructionsExplainJustTheRulesInTheBook) {
  output("sudoku generate 1 --seed 1 --rules thermo,xv | sudoku print --instructions -o book.pdf");
  EXPECT_EQ(output("pdftotext -raw -nopgbrk -l 1 book.pdf - | xargs"),
            "How to play Page 1 Fill the grid so that every row, column and box holds each of "
            "the digits 1 to 9 once. A puzzle also has the rules that are named beside it. "
            "Thermo The digits on a thermometer rise strictly from its bulb. "
            "XV The two digits at a V add up to 5. The two digits at an X add up to 10. "
            "Not every possible V or X is shown.\n");
  EXPECT_THAT(output("pdftotext -f 2 book.pdf -"), HasSubstr("Puzzle 1"));
  EXPECT_THAT(output("sudoku generate 1 --seed 1 --shape 4x4 --symbols ABCD | sudoku print --symbols ABCD "
                     "--instructions | pdftotext - -"),
              AllOf(HasSubstr("A, B, C, D"), Not(HasSubstr("also"))));
  for (const std::unique_ptr<const Rule>& rule : allRules())
    EXPECT_THAT(rule->form().meaning, ::testing::EndsWith(".")) << rule->name();
}

TEST_F(Print, InstructionsGoOnWhereAPageEnds) {
  output(
      "sudoku generate 1 --seed 1 --rules thermo,kropki,xv,whisper,renban,greater,arrow,diagonal | "
      "sudoku print --instructions --page 3x3in --per-page 1 -o book.pdf");
  EXPECT_THAT(output("pdftotext -raw -f 2 -l 2 book.pdf -"), StartsWith("How to play\nPage 2\n"));
  EXPECT_THAT(output("pdftotext -raw book.pdf - | xargs"), HasSubstr("points at the smaller digit."));
}

TEST_F(Print, AFailedRecordIsReportedAndKeepsItsNumber) {
  write("in.txt", kPuzzle + "\noops\n" + kOtherPuzzle);
  const Outcome outcome = run("sudoku print in.txt -o book.pdf");
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_THAT(outcome.err, HasSubstr("in.txt:2: "));
  EXPECT_THAT(output("pdftotext book.pdf -"), AllOf(HasSubstr("Puzzle 3"), Not(HasSubstr("Puzzle 2"))));
}

}  // namespace
}  // namespace sudoku::test
