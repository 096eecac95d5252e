#include <fmt/format.h>

#include <algorithm>

#include "engine/solver/lanes/kernel.hpp"
#include "pipeline/support/json.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

using SolveCommand = Sandbox;
using Classroom = Sandbox;

TEST_F(SolveCommand, OutputIsTheSameForEveryThreadCountAndKernel) {
  write("in.txt", textOf(mixedPuzzles(6, 3000)));
  const Outcome first = run("sudoku solve -q -j1 in.txt --fields solution,count");
  ASSERT_EQ(linesOf(first.out).size(), 3000U);
  for (const Kernel& kernel : availableKernels()) {
    EXPECT_THAT(output(fmt::format("SUDOKU_KERNEL={} sudoku --version", kernel.name)),
                HasSubstr(fmt::format("kernel: {}", kernel.name)));
    for (const int threads : {1, 2, 16}) {
      const Outcome outcome = run(fmt::format(
          "SUDOKU_KERNEL={} sudoku solve -q -j{} in.txt --fields solution,count", kernel.name, threads));
      EXPECT_TRUE(outcome.out == first.out && outcome.err == first.err) << kernel.name << ' ' << threads;
    }
  }
  expectRefusal("SUDOKU_KERNEL=abacus sudoku solve in.txt", "abacus");
}

TEST_F(SolveCommand, ShowsTheFirstTwentyFailuresWithTheirLinesAndCountsTheRest) {
  std::string text;
  for (int line = 1; line <= 30'000; ++line) text += line % 1000 == 0 ? "oops\n" : kPuzzle + '\n';
  write("in.txt", text);
  const Outcome outcome = run("sudoku solve in.txt -j4 --stats stats.json");
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_EQ(linesOf(outcome.out)[19'999], "malformed");
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("in.txt:20000: "), Not(HasSubstr("in.txt:21000")), HasSubstr("10 more")));

  JsonParser parser;
  const Json& stats = *parser.parse(read("stats.json"));
  for (const char* key : {"version", "command", "threads", "kernel", "guesses", "seconds"})
    EXPECT_NE(stats.find(key), nullptr) << key;
  EXPECT_EQ(stats.find("records")->text, "30000");
  EXPECT_EQ(stats.find("statuses")->find("malformed")->text, "30");
}

TEST_F(SolveCommand, StatusesStandInTheirFieldsAndSurviveAPipe) {
  write("in.txt", fmt::format("11{}\n{}\n{}\nshort\n", kEmptyPuzzle.substr(2), kPuzzle, kEmptyPuzzle));
  EXPECT_EQ(
      run("sudoku solve --unique in.txt --fields solution,clues,status").out,
      fmt::format(
          "conflict\t2\tconflict\n{}\t32\tsolved\nmultiple\t0\tmultiple\nmalformed\tmalformed\tmalformed\n",
          kSolution));
  EXPECT_EQ(run("sudoku count in.txt --limit 1e3").out, "0\n1\n1000\nmalformed\n");
  EXPECT_EQ(run("sudoku count in.txt --max-guesses 2").out, "0\n1\ngave-up\nmalformed\n");
  for (const char* format : {"line", "block", "pretty"}) {
    EXPECT_EQ(run(fmt::format("sudoku solve --unique in.txt --to {} | sudoku count", format)).out,
              "conflict\n1\nmultiple\nmalformed\n");
  }
}

TEST_F(SolveCommand, TakesTypedPuzzlesStandardInputAndFilesInARow) {
  write("a.txt", kOtherPuzzle);
  EXPECT_EQ(output(fmt::format("echo {0} | sudoku solve {0} - a.txt", kPuzzle)),
            fmt::format("{0}\n{0}\n{1}\n", kSolution, kOtherSolution));
}

TEST_F(SolveCommand, AnswersASlowPipeAtOnce) {
  for (const int threads : {1, 4}) {
    EXPECT_EQ(output(fmt::format(R"(coproc sudoku solve -j{}
      for p in {} {}; do echo $p >&${{COPROC[1]}}; read -r -t 60 s <&${{COPROC[0]}}; echo $s; done)",
                                 threads, kPuzzle, kOtherPuzzle)),
              kSolution + '\n' + kOtherSolution + '\n');
  }
}

TEST_F(SolveCommand, RefusesBadOptionsByName) {
  write("in.txt", kPuzzle);
  for (const char* count : {"-1", "0", "1025", "1.5", "two", "18446744073709551616", "1e400", "''"}) {
    expectRefusal(fmt::format("sudoku solve in.txt -j {}", count),
                  "-j must be a whole number from 1 to 1,024");
  }
  expectRefusal("sudoku solve in.txt --to xml", "--to must be one of");
  expectRefusal("sudoku solve in.txt --fields sollution", "'sollution'");
  expectRefusal("sudoku solve in.txt -o out.parquet", ".parquet is not supported");
  expectRefusal("sudoku solve in.txt --stats in.txt", "overwrite");
  expectRefusal("sudoku solve in.txt missing.txt", "missing.txt: No such file");
  expectRefusal("sudoku solve .", "Is a directory");
  EXPECT_EQ(
      linesOf(output("sudoku grids 1_0 --seed 1; sudoku grids 010 --seed 1; sudoku grids 1.5e1 --seed 1"))
          .size(),
      35U);
}

TEST_F(Classroom, WritesDistinctBlocksWithTheFirstDigit) {
  output("sudoku -c 1000 --seed 1");
  EXPECT_EQ(read("sudoku.txt").size(), 162'999U);
  EXPECT_EQ(output("sudoku convert sudoku.txt | sort -u | grep -c ^4"), "1000\n");
  EXPECT_THAT(output("sudoku -c 1 --first-digit 9 -o - -j 1 --seed 1"), StartsWith("9 "));
}

TEST_F(Classroom, BadCallsLeaveTheFileAlone) {
  write("sudoku.txt", "mine");
  for (const char* words :
       {"-c", "-c 0", "-c -100", "-c abc", "-c -c 1", "-abc 1", "-c 209018881", "-c 1 -b 1", "-s none.txt"}) {
    expectRefusal(fmt::format("sudoku {}", words), "sudoku: ");
    EXPECT_EQ(read("sudoku.txt"), "mine");
  }
}

TEST_F(Classroom, SolvesWhatItBlanks) {
  output("sudoku -b 2000 --seed 1; sudoku -s puzzles.txt");
  const std::vector<Grid> puzzles = gridsOf(output("tr -d ' \\n' <puzzles.txt | fold -w 81"));
  const std::vector<Grid> solutions = gridsOf(output("tr -d ' \\n' <sudoku.txt | fold -w 81"));
  ASSERT_EQ(puzzles.size(), 2000U);
  EXPECT_TRUE(std::ranges::equal(solutions, puzzles, isSolutionOf));
}

TEST_F(Corpora, EveryClassicSetIsSolvedAndCounted) {
  for (const std::string name : {"17-clue", "top1465", "hardest-11plus", "hardest-1106", "minimal", "easy",
                                 "blanked", "multiple-solutions"}) {
    const std::string file = corpus(name + ".txt");
    const std::string command = "sudoku count --fields count,solution --stats stats " + file + " >out; ";
    const std::string digest = "cksum out; grep -o '\"guesses\": [0-9]*' stats";
    const std::string expected = output(command + digest);
    EXPECT_TRUE(std::ranges::equal(gridsOf(output("cut -f 2 out")), gridsOf(readFile(file)), isSolutionOf))
        << name;
    EXPECT_EQ(output("cut -f 1 out | sort -u"), name == "blanked"              ? "1\n2\n"
                                                : name == "multiple-solutions" ? "2\n"
                                                                               : "1\n");
    for (const Kernel& kernel : availableKernels()) {
      const std::string choice = "export SUDOKU_KERNEL=" + std::string(kernel.name) + "; ";
      EXPECT_EQ(output(choice + command + digest), expected) << kernel.name << ' ' << name;
      EXPECT_EQ(output(choice + "sudoku solve " + file + " | cmp - <(cut -f 2 out)"), "");
    }
  }
  const std::vector<Grid> blanked = gridsOf(readFile(corpus("blanked.txt")));
  const std::vector<std::string> counts = linesOf(output("sudoku count " + corpus("blanked.txt")));
  for (std::size_t i = 0; i < blanked.size(); ++i)
    ASSERT_EQ(std::stoull(counts.at(i)), referenceCount(blanked[i], 2));
  EXPECT_EQ(output("sudoku count --limit 0 " + corpus("counts.txt")),
            output("cut -d: -f2 " + corpus("counts.txt")));
  EXPECT_EQ(output("sudoku solve " + corpus("project-euler-96.txt") +
                   " | awk '{ sum += substr($0, 1, 3) } END { print sum }'"),
            "24702\n");
}

}  // namespace
}  // namespace sudoku::test
