#include <fmt/ranges.h>

#include <fmt/format.h>

#include "engine/solver/lanes/kernel.hpp"
#include "pipeline/support/json.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/benchmark/baseline.hpp"
#include "tools/program/command_line.hpp"

namespace sudoku::test {
namespace {

using Manual = Sandbox;
using Bench = Sandbox;

/// The same commands with few records, and without those that need a terminal.
std::string shrunk(const std::string& script) {
  return fmt::format(R"(cp -r '{}/data' .
    sudoku() {{ [ "$1" = play ] || command sudoku "${{@/%1e[4-9]/40}}"; }}
    {})",
                     kSourceFolder.string(), script);
}

TEST_F(Manual, TheReadmesExamplesRun) {
  const std::string readme = readFile(kSourceFolder / "README.md");
  std::string script;
  for (std::string line : linesOf(readme)) {
    if (line.starts_with("tools/run ")) line.replace(0, 9, "sudoku");
    if (line.starts_with("sudoku ") && !line.starts_with("sudoku bench")) script += line + '\n';
  }
  EXPECT_GT(linesOf(script).size(), 10U);
  output(shrunk(script));
}

TEST_F(Manual, TheRecipesMakeWhatTheySay) {
  std::string script = readFile(kSourceFolder / "docs/generation.md");
  script = script.substr(script.find("## Recipes"));
  write("recipes.md", script.substr(0, script.find("\n## ")));
  write("known.txt", kHardPuzzle);
  // Fewer records, and no 17 or 18 clues, which would take long.
  EXPECT_THAT(
      linesOf(output(
          R"(grep -E '^ *sudoku ' recipes.md | sed -E 's/1e[45]/3/; s/1800/32/; s/17-34/19-34/' | bash -eo pipefail |
                                cut -f 2 | uniq -c | xargs
                                sudoku filter train.npy --difficulty 9.0-11.9 | wc -l
                                sudoku dedupe train.npy --against test.npy | wc -l
                                sudoku stats new.txt --fields depth | cut -f 1 | xargs)")),
      ElementsAre("1 records 16 2", "30", "3", "depth 2"));
}

TEST_F(Manual, EveryHelpHasExamplesThatRun) {
  for (const Command& command : allCommands()) {
    const std::string help = output(fmt::format("sudoku {} --help", command.name));
    EXPECT_THAT(help, HasSubstr("Examples:\n  " + command.examples.at(0)));
    if (command.name == "bench") continue;
    output(shrunk(fmt::format("cp data/sample.txt puzzles.txt; cp data/rated.csv set.csv\n{}",
                              fmt::join(command.examples, "\n"))));
  }
}

TEST_F(Manual, TheHelpGroupsTheCommandsByJob) {
  EXPECT_THAT(
      output("sudoku --help | grep -A 1 -iE '^(solve|generate|measure):' | tr -s ' \\n' ' ' | tr A-Z a-z"),
      AllOf(HasSubstr("solve: solve "), HasSubstr("generate: generate "), HasSubstr("measure: bench ")));
}

TEST_F(Manual, ThePagesAndTheCompletionKnowEveryOption) {
  const std::string page = readFile(kSourceFolder / "docs/commands.md");
  const std::string roff = output("tr -d '\\\\' <'" SUDOKU_BUILD_DIR "/tools/sudoku.1'");
  for (const Command& command : allCommands()) {
    const std::string offered = output(fmt::format(
        "source '" SUDOKU_BUILD_DIR
        R"(/tools/sudoku.bash'; COMP_WORDS=(sudoku {} --) COMP_CWORD=2; _sudoku; echo "${{COMPREPLY[@]}}")",
        command.name));
    const std::size_t start = roff.find(".SS " + command.name);
    const std::string section = roff.substr(start, roff.find("\n.S", start) - start);
    for (const Option& option : command.options) {
      EXPECT_THAT(offered, HasSubstr(option.longName()));
      EXPECT_THAT(section, HasSubstr(option.longName()));
      EXPECT_THAT(page, HasSubstr(option.longName()));
    }
  }
}

TEST_F(Manual, TheSamplesAreWhatTheirCommandsMake) {
  const std::filesystem::path data = kSourceFolder / "data";
  output(
      fmt::format("grep '^sudoku ' '{0}/README.md' | bash -e; diff -r -x README.md . '{0}'", data.string()));
}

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
  EXPECT_THAT(run(compare + "in.txt --peer 'liar=sudoku grids 20 -o {out}'").err,
              HasSubstr("liar gave a wrong answer"));
}

}  // namespace
}  // namespace sudoku::test
