#include <fmt/format.h>

#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

class Formats : public Sandbox {
 protected:
  /// Debian's NumPy belongs to the system's Python.
  std::string python(const std::string& program) const {
    write("program.py", "import csv, json, numpy\n" + program);
    return output("$PYTHON program.py");
  }
};

TEST_F(Formats, EveryOutputReadsBackTheSame) {
  const std::string text = textOf(mixedPuzzles(7, 700));
  write("in.txt", text);
  for (const char* options : {"-o f --to block", "-o f --to pretty", "-o f.csv", "-o f.tsv", "-o f.jsonl",
                              "-o f.npy", "-o f.csv.gz", "-o f.zst --to block"}) {
    EXPECT_EQ(output(fmt::format("rm -f f*; sudoku convert in.txt -j4 {}; sudoku convert f*", options)), text)
        << options;
  }
  EXPECT_EQ(output("sudoku convert in.txt -j4 -o a.gz; sudoku convert in.txt -j4 -o b.zst; gzip -dc a.gz; "
                   "zstd -dc b.zst"),
            text + text);
  EXPECT_EQ(output("sudoku convert /dev/null -o none.gz; gzip -dc none.gz; sudoku convert in.txt --to none"),
            "");
}

TEST_F(Formats, MembersWithAndWithoutASizeMayBeMixed) {
  if (!hasProgram("bgzip")) GTEST_SKIP() << "conda-forge has no bgzip";
  output(R"(sudoku grids 30000 --method template --seed 1 -o in.txt; split -n 3 in.txt
    bgzip <xaa >in.gz; gzip <xab >>in.gz; bgzip <xac >>in.gz
    pzstd -q -1 <xaa >in.zst; zstd -q <xab >>in.zst; zstd -qc xac >>in.zst
    sudoku convert in.txt -o own.gz; bgzip -t own.gz
    for packed in in.gz in.zst own.gz; do sudoku convert $packed -j4 | cmp - in.txt || exit; done)");
}

TEST_F(Formats, NumPyLoadsNpy) {
  write("in.txt", kPuzzle + "\nbad\n");
  run("sudoku solve in.txt -o one.npy; sudoku solve in.txt --fields puzzle,solution -o two.npy");
  EXPECT_EQ(
      python(
          "one, two = numpy.load('one.npy'), numpy.load('two.npy')\n"
          "print(one.dtype, one.shape, two.shape, ''.join(map(str, two[0, 1])), two[0, 0, 2], two[1].sum())\n"
          "numpy.save('floats.npy', two[:1, 0].astype('>f4').reshape(1, 9, 9))"),
      fmt::format("uint8 (2, 81) (2, 2, 81) {} 3 0\n", kSolution));
  EXPECT_EQ(run("sudoku solve two.npy floats.npy").out, fmt::format("{0}\nmalformed\n{0}\n", kSolution));
  expectRefusal("sudoku solve in.txt --to npy | cat", "regular file");
  expectRefusal("sudoku count in.txt -o counts.npy", "only grids");
  expectRefusal("sudoku solve in.txt -o a.npy.gz", "compressed");
}

TEST_F(Formats, CarriedTextStaysText) {
  write("in.csv",
        fmt::format("note,puzzle\n\"a, \"\"b\"\"\nc\",{0}\n=1+1,{0}\n-0.5,{0}\n@x,{0}\ncaf\xe9\x1b[2J,{0}\n",
                    kPuzzle));
  output("for f in csv tsv jsonl; do sudoku convert in.csv -o out.$f; done");
  const std::string guarded = R"(['a, "b"\nc', "'=1+1", '-0.5', "'@x", 'caf\xe9\\x1b[2J'])"
                              "\n";
  EXPECT_EQ(python("for name, dialect in ('out.csv', 'excel'), ('out.tsv', 'excel-tab'):\n"
                   "  print(ascii([row['note'] for row in csv.DictReader(open(name, encoding='latin1', "
                   "newline=''), dialect=dialect)]))\n"
                   "print(ascii([json.loads(line)['note'] for line in open('out.jsonl')]))"),
            guarded + guarded +
                R"(['a, "b"\nc', '=1+1', '-0.5', '@x', 'caf\xe9\x1b[2J'])"
                "\n");
  EXPECT_EQ(linesOf(output("sudoku convert in.csv --fields note")).size(), 5U);

  write("evil.txt", kPuzzle + "\nhello \x1b]0;x\x07\n");
  EXPECT_THAT(run("sudoku solve evil.txt").err, AllOf(HasSubstr("\\x1b]0;x\\x07"), Not(HasSubstr("\x1b"))));
}

TEST_F(Formats, JsonValuesComeOutAsTheyWentIn) {
  const std::string members = R"("id":123456789012345678901234567890,"x":1.50,"tags":[1,{"a":null}])";
  write("in.jsonl", fmt::format("{{\"puzzle\":\"{0}\"}}\n{{\"puzzle\":\"{0}\",{1}}}\n", kPuzzle, members));
  EXPECT_THAT(output("sudoku convert in.jsonl --to jsonl"), HasSubstr(members));
  EXPECT_THAT(run("sudoku convert in.jsonl --to csv").err, HasSubstr("the column 'id' is left out"));
}

TEST_F(Formats, ColumnsAreChosenAndCarriedByName) {
  write("in.csv", fmt::format("ID,a,b,clues\n7,{},{},many\n8,{},oops,few\n", kPuzzle, kOtherPuzzle, kPuzzle));
  expectRefusal("sudoku solve in.csv", "--column");
  EXPECT_EQ(
      run("sudoku solve in.csv --column b --fields id,clues,in.clues,solution --to csv").out,
      fmt::format("id,clues,in.clues,solution\n7,30,many,{}\n8,malformed,few,malformed\n", kOtherSolution));
  EXPECT_EQ(run("sudoku convert in.csv --column 3 --to csv").out,
            fmt::format("ID,a,puzzle,clues,status\n7,{0},{1},many,ok\n8,{0},oops,few,malformed\n", kPuzzle,
                        kOtherPuzzle));
  expectRefusal("sudoku solve in.csv --column c", "no column 'c'");
}

}  // namespace
}  // namespace sudoku::test
