#include <fmt/format.h>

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
  EXPECT_EQ(output("pdftotext -bbox book.pdf - | python3 cells.py"), kPuzzle + '\n');
}

TEST_F(Print, CagesShowTheirSumsAndTheTitleStaysText) {
  output(
      R"(sudoku generate 1 --rules killer,diagonal --seed 1 -o in.jsonl; sudoku print in.jsonl --title 'Café ) Tj \ (x' -o book.pdf)");
  EXPECT_THAT(digitsOn(1), Not(IsEmpty()));
  EXPECT_EQ(digitsOn(1), output("grep -o 'sum\":[0-9]*' in.jsonl | tr -cd 0-9"));
  EXPECT_THAT(output("pdftotext book.pdf -"),
              AllOf(HasSubstr(R"(Café ) Tj \ (x)"), HasSubstr("diagonal, killer")));
  expectRefusal("sudoku print in.jsonl --title 数独 -o other.pdf", "'数' is not in the book's font");
  expectRefusal("sudoku print in.jsonl --page 6x9 -o other.pdf", "--page must be");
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
