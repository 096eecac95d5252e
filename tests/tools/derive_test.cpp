// `enumerate`, `minimize`, `reveal`, `neighbors` and `stats`.

#include <fmt/format.h>

#include "engine/solver/lanes/kernel.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

using Deriving = Sandbox;
using Stats = Sandbox;

/// `kSolution` without four cells whose two digits can swap.
std::string twoWayPuzzle() {
  for (int cell = 0; cell < 9; ++cell) {
    for (int rows = 0; rows < 81; ++rows) {
      for (int other = 0; other < cell; ++other) {
        std::string puzzle = kSolution;
        for (const int row : {rows / 9, rows % 9}) puzzle[9 * row + cell] = puzzle[9 * row + other] = '.';
        if (referenceCount(gridOf(puzzle), 3) == 2) return puzzle;
      }
    }
  }
  return {};
}

TEST_F(Deriving, ResultsAreTheSameOnAnyThreadsKernelAndShards) {
  write("in.txt", textOf(mixedPuzzles(2, 40)) + "12345\n" + kHardPuzzle + '\n');
  for (const char* command :
       {"enumerate --limit 2000", "minimize --copies 3 --clues 20-24", "reveal --clues 30-60", "neighbors"}) {
    SCOPED_TRACE(command);
    const Outcome whole = run(fmt::format("sudoku {} in.txt --seed 1 -q -j1", command));
    EXPECT_EQ(whole.exitCode, 1);
    EXPECT_GE(linesOf(whole.out).size(), 42U);
    const Outcome other = run(fmt::format("SUDOKU_KERNEL={} sudoku {} in.txt --seed 1 -q -j7",
                                          availableKernels().back().name, command));
    EXPECT_EQ(other.out, whole.out);
    EXPECT_EQ(other.err, whole.err);
    EXPECT_EQ(
        run(fmt::format("for i in 1 2 3; do sudoku {} in.txt --seed 1 --shard $i/3 || true; done", command))
            .out,
        whole.out);
  }
}

TEST_F(Deriving, EnumerateNamesWhatItCutsOffAndWhatFails) {
  write("in.csv", fmt::format("id,puzzle\na,{}\nb,{}\nc,11{}\nd,{}\n", twoWayPuzzle(), kEmptyPuzzle,
                              kEmptyPuzzle.substr(2), kPuzzle));
  const Outcome outcome = run("sudoku enumerate in.csv --limit 2 --fields id,count --stats s.json");
  EXPECT_EQ(outcome.out, "a\t2\na\t2\nb\t2\nb\t2\nd\t1\n");
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("in.csv:3: note: it has more solutions than the 2 written"),
                                 HasSubstr("in.csv:4: conflict"), Not(HasSubstr("in.csv:2"))));
  EXPECT_THAT(read("s.json"),
              AllOf(HasSubstr(R"("records": 4, "written": 5)"), HasSubstr(R"("cut_off": 1)")));
}

TEST_F(Deriving, MessagesComeInTheOrderOfTheRecords) {
  std::string text;
  std::vector<::testing::Matcher<std::string>> expected;
  for (int line = 1; line <= 30; ++line) {
    text += (line % 2 == 0 ? "11" : "..") + kEmptyPuzzle.substr(2) + '\n';
    expected.push_back(StartsWith(fmt::format("in.txt:{}: {}", line, line % 2 == 0 ? "conflict" : "note")));
  }
  write("in.txt", text);
  for (const int threads : {1, 2, 7})
    EXPECT_THAT(linesOf(run(fmt::format("sudoku enumerate in.txt --limit 2 -q -j {}", threads)).err),
                ::testing::ElementsAreArray(expected));
}

TEST_F(Deriving, ARecordThatGivesUpLeavesNoResults) {
  output(R"(sudoku generate 1 --rules thermo --seed 1 -o thermo.jsonl
    sudoku generate 1 --rules arrow --seed 1 | sed -E 's/"puzzle":".{20}/"puzzle":"..................../' >in.jsonl)");
  for (const std::string command : {"enumerate in.jsonl --limit 9000", "neighbors thermo.jsonl"}) {
    int halfDone = 0;
    for (const int guesses : {2, 8, 16, 24, 32, 48, 64, 128, 256, 512}) {
      const Outcome outcome = run(fmt::format("sudoku {} --max-guesses {}", command, guesses));
      EXPECT_EQ(outcome.out.empty(), outcome.exitCode == 1) << command << ' ' << guesses;
      halfDone +=
          outcome.exitCode == 1 && outcome.err.find("without a new solution") == std::string::npos ? 1 : 0;
    }
    EXPECT_GT(halfDone, 0) << command;
  }
}

TEST_F(Corpora, EnumerateListsAsManyAsThePublishedCounts) {
  std::string puzzles;
  std::string expected;
  for (const std::string& line : linesOf(readFile(corpus("counts.txt")))) {
    const int count = std::stoi(line.substr(82));
    puzzles += line.substr(0, 81) + '\n';
    if (count > 0) expected += std::to_string(count) + '\n';
  }
  write("in.txt", puzzles);
  EXPECT_EQ(run("sudoku enumerate in.txt --fields puzzle,solution | awk '!seen[$0]++ {print $1}' | uniq -c | "
                "awk '{print $1}'")
                .out,
            expected);
}

TEST_F(Deriving, AFailureStandsInThePlaceOfEachResult) {
  write("in.txt", fmt::format("{}\n{}\nnonsense {}\n", twoWayPuzzle(), kHardPuzzle, kPuzzle.substr(3)));
  const Outcome minimized = run("sudoku minimize --seed 1 in.txt --copies 2 -q");
  EXPECT_THAT(linesOf(minimized.out),
              ElementsAre("multiple", "multiple", kHardPuzzle, kHardPuzzle, "malformed", "malformed"));
  EXPECT_THAT(linesOf(minimized.err),
              ElementsAre(StartsWith("in.txt:1: multiple"), StartsWith("in.txt:3: ")));
  EXPECT_EQ(run("sudoku reveal --seed 1 in.txt --clues 21").out,
            "multiple\n" + kHardPuzzle + "\nmalformed\n");

  for (const auto& [options, message] : {std::pair{"minimize --clues 30", "only 21 clues"},
                                         {"minimize --clues 16", "no puzzle with one solution"},
                                         {"minimize --difficulty easy", "it is minimal already"},
                                         {"minimize --symmetry rotate90", "has several solutions once"},
                                         {"reveal --clues 20", "21 clues already"}}) {
    const Outcome outcome = run(fmt::format("sudoku {} {}", options, kHardPuzzle));
    EXPECT_EQ(outcome.out, "gave-up\n");
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(Deriving, ARecordFailsOnceHoweverManyOfItsResultsDo) {
  // One copy, and not the last, fails to reach 21 clues.
  write("in.txt", kSolution + '\n' + kHardPuzzle + '\n');
  for (const char* threads : {"-j1", "-j5"}) {
    const Outcome outcome =
        run(fmt::format("sudoku minimize in.txt --clues 21 --copies 20 --seed 3 {}", threads));
    const std::vector<std::string> lines = linesOf(outcome.out);
    EXPECT_EQ(std::ranges::count(lines, "gave-up"), 1);
    EXPECT_NE(lines.at(19), "gave-up");
    EXPECT_THAT(linesOf(outcome.err), ElementsAre(StartsWith("in.txt:1: gave up"),
                                                  HasSubstr("2 records (1 ok, 1 gave-up, 40 written)")));
  }
  EXPECT_THAT(linesOf(run("sudoku enumerate --limit 5000 --fields rating -j3 " + kEmptyPuzzle).err),
              ElementsAre(HasSubstr("multiple"), HasSubstr("note"), HasSubstr("1 record (1 multiple")));
}

TEST_F(Deriving, MinimizeSaysWhenASearchHasGivenUp) {
  const Outcome outcome =
      run("sudoku generate 1 --rules thermo --clues 60 --seed 1 | sudoku minimize --seed 1 --max-guesses 1");
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_THAT(outcome.err, HasSubstr("gave up testing whether a given can be removed"));
}

TEST_F(Deriving, MinimizeMeetsItsOptionsAndKeepsRules) {
  EXPECT_EQ(output("sudoku minimize --copies 20 --seed 1 --clues 24-28 --symmetry mirror --difficulty hard " +
                   kSolution +
                   " | sudoku filter --clues 24-28 --difficulty hard | sort -u | sudoku solve | uniq -c | "
                   "awk '{print $1, $2}'"),
            "20 " + kSolution + '\n');
  EXPECT_EQ(
      output("sudoku generate 4 --seed 1 --rules anti-knight --clues 50 | sudoku minimize --seed 1 | sudoku "
             "filter --minimal --clues 0-20 |"
             "sudoku reveal --seed 1 --clues 30 | sudoku filter --unique --clues 30 | grep -c anti-knight"),
      "4\n");
}

TEST_F(Deriving, AugmentPutsTheOriginalBeforeTheSameCopies) {
  const std::string copies = output("sudoku augment --copies 3 --seed 1 " + kPuzzle);
  EXPECT_EQ(output("sudoku augment --copies 3 --seed 1 --keep-original " + kPuzzle), kPuzzle + '\n' + copies);
}

TEST_F(Stats, CountsEachCombinationInOrder) {
  write("in.csv",
        fmt::format("tag,puzzle\n=1+1,{0}\n=1+1,{0}\n10,{1}\n9,{1}\n9,123\n", kPuzzle, kHardPuzzle));
  const Outcome clues = run("sudoku stats in.csv -j3");
  EXPECT_EQ(clues.out, "clues\trecords\tshare\n21\t2\t0.400000\n32\t2\t0.400000\nmalformed\t1\t0.200000\n");
  EXPECT_EQ(clues.exitCode, 1);
  EXPECT_EQ(run("sudoku stats in.csv --fields tag --to csv").out,
            "tag,records,share\n9,2,0.400000\n10,1,0.200000\n'=1+1,2,0.400000\n");
  EXPECT_EQ(output("head -n 3 in.csv | sudoku stats --fields clues,difficulty --to jsonl"),
            R"({"clues":32,"difficulty":"easy","records":2,"share":1.000000})"
            "\n");
  EXPECT_THAT(linesOf(output("head -n 4 in.csv | sudoku stats --to pretty")),
              ElementsAre("clues  records  share", "   21        1  33.3%  " + std::string(20, '#'),
                          "   32        2  66.7%  " + std::string(40, '#')));
  expectRefusal("sudoku stats in.csv -o in.csv", "would overwrite");
  expectRefusal("sudoku stats in.csv --fields puzzle -o t.npy", "npy holds only grids");
}

}  // namespace
}  // namespace sudoku::test
