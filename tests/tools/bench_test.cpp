#include <fmt/format.h>

#include "engine/solver/lanes/kernel.hpp"
#include "pipeline/support/json.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/benchmark/baseline.hpp"

namespace sudoku::test {
namespace {

using Bench = Sandbox;
using LongBenchOnCorpora = Corpora;

const std::string kMeasure = fmt::format("$PYTHON '{}/bench/measure' --build '{}' --repeat 1 ",
                                         kSourceFolder.string(), SUDOKU_BUILD_DIR);

TEST_F(Bench, ItsSignatureIsTheSameForEveryKernelAndThreadCount) {
  const std::string last =
      output("sudoku bench --size 60 --repeat 1 -j 1,3 --stats s.json --chart c.svg | tail -n 1");
  EXPECT_THAT(last, ::testing::MatchesRegex("signature: [1-9][0-9]+ guesses\n"));
  for (const Kernel& kernel : availableKernels()) {
    EXPECT_EQ(output(fmt::format("SUDOKU_KERNEL={} sudoku bench --size 60 --repeat 1 -j 2 | tail -n 1",
                                 kernel.name)),
              last);
  }
  EXPECT_EQ(JsonParser().parse(read("s.json"))->find("results")->items.size(), 72U);
  write("<a&b>.txt", kPuzzle);
  output(
      "sudoku bench '<a&b>.txt' --size 9 --repeat 1 --chart d.svg; $PYTHON -c 'import xml.dom.minidom as x; "
      "x.parse(\"c.svg\"); x.parse(\"d.svg\")'");
}

TEST_F(Bench, ShowsEveryJobOnOneScreen) {
  const std::vector<std::string> lines = linesOf(output("sudoku bench --size 20 --repeat 1 -j 1,2"));
  EXPECT_LE(lines.size(), 24U);
  EXPECT_THAT(lines, ::testing::Each(::testing::SizeIs(::testing::Le(80U))));
  EXPECT_THAT(lines.at(0), ::testing::ContainsRegex("1 thread +2 threads +speed-up$"));
  EXPECT_THAT(std::vector(lines.begin() + 1, lines.begin() + 17),
              ::testing::Each(::testing::ContainsRegex("[0-9] +[0-9,]+ +[0-9.]+x$")));
  EXPECT_THAT(lines, ::testing::Contains(StartsWith("One thread ")));
  EXPECT_EQ(output("sudoku bench --size 20 --repeat 1 -j 1,2 --detail | grep -c ' serial-null '"), "8\n");
}

// A refactoring must not move it. A change to the search or the generator may, and then says so.
TEST_F(Bench, TheSignatureIsPinned) {
  EXPECT_EQ(output("sudoku bench --size 2000 --repeat 1 -j 2 | tail -n 1"), "signature: 28839 guesses\n");
}

TEST_F(Bench, OnlyDifferencesBeyondTheSpreadAreMarked) {
  // As version 1.0.0 writes it.
  write("old.json", R"({"version": "1.0.0", "command": "bench", "cpu": "Z80", "repeats": 5, "results": [
    {"workload": "a", "task": "solve", "scope": "file", "threads": 1, "best": 105, "median": 100, "worst": 95}]})");
  const Baseline old(path("old.json"));
  const auto compare = [&](double median, double spread, int repeats = 5) {
    return old.compare({"a", "solve", "file", 1, 1, 0, median + spread, median, median - spread}, repeats);
  };
  EXPECT_THAT(compare(120, 2), ::testing::EndsWith("100  1.20x faster"));
  EXPECT_THAT(compare(80, 2), ::testing::EndsWith("0.80x slower"));
  for (const std::string& unmarked : {compare(108, 1), compare(120, 14), compare(120, 0, 1)})
    EXPECT_THAT(unmarked, ::testing::EndsWith("x "));
  EXPECT_EQ(old.compare({"a", "solve", "file", 2}, 5), "");

  write("a.txt", kPuzzle);
  EXPECT_THAT(output("sudoku bench a.txt --size 1 --repeat 3 -j 1,2 --compare old.json --stats new.json"),
              AllOf(HasSubstr("compared with 1.0.0; Z80"), HasSubstr(" 100 ")));
  EXPECT_THAT(read("new.json"), AllOf(HasSubstr(R"("commit": )"), HasSubstr(R"("date": "20)"),
                                      HasSubstr(R"("cores": )"), HasSubstr("speed_up")));
  EXPECT_THAT(output("sudoku bench -q a.txt --size 1 --repeat 1 --compare new.json"), StartsWith("workload"));
  expectRefusal("sudoku bench --compare a.txt", "is no JSON of 'sudoku bench --stats'");
}

TEST_F(Bench, TheComparisonCatchesAWrongAnswer) {
  write("in.txt", kPuzzle + '\n' + kOtherPuzzle);
  const std::string compare =
      fmt::format("$PYTHON '{}/bench/compare' --sudoku sudoku --size 20 --repeat 1 ", kSourceFolder.string());
  EXPECT_THAT(output(compare + "in.txt in.txt:count --peer 'twin=sudoku {solve|count} {counted} -o {out}'"),
              HasSubstr("twin"));
  EXPECT_THAT(run(compare + "in.txt --peer 'liar=sudoku grids 20 --seed 1 -o {out}'").err,
              HasSubstr("liar gave a wrong answer"));
}

TEST_F(Bench, MeasuringShowsAPeerBesideItsJob) {
  EXPECT_THAT(
      linesOf(output(kMeasure + "--scale 0.001 variants --peer 'diagonal:twin=sudoku grids {n} -o {out}'")),
      AllOf(::testing::Contains("| Job | Records | Each takes | Peer | It takes | Lead |"),
            ::testing::Contains(
                ::testing::MatchesRegex(R"(. `generate --rules diagonal` . 3 .*s . twin .*x .)")),
            ::testing::Contains(::testing::MatchesRegex(R"(. `generate --rules killer` . 1 .*s [| ]+)"))));
  expectRefusal(kMeasure + "--peer 'nothing:twin=true'", "'nothing' is unknown");
  expectRefusal(kMeasure + "--update variants", "from one run");
}

TEST_F(LongBenchOnCorpora, MeasuringFillsEveryTableOfTheManual) {
  const std::string tables = output(kMeasure + "--list | grep -v '^ ' | sort");
  EXPECT_EQ(
      output(fmt::format(R"(cd '{}'; sed -n 's/^<!-- measured: \(.*\) -->/\1/p' README.md docs/*.md | sort)",
                         kSourceFolder.string())),
      tables);
  // These two only pass on what the Google Benchmarks print, which takes a minute.
  write("tables", tables);
  EXPECT_THAT(output(kMeasure + "--scale 0.002 $(grep -vE 'writer|simulation' tables)"),
              HasSubstr("| `rating` | 20 of 20 | 0.0 |"));
  EXPECT_THAT(run(kMeasure + R"(--scale 0.002 counting --peer 'wecoc:liar=sh -c "echo 2 >{out}"')").err,
              HasSubstr("liar counts other solutions"));
}

}  // namespace
}  // namespace sudoku::test
