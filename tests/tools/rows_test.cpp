// Rows mean the same in every format, and the limits of their size are kept.

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "pipeline/support/lz_string.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

class SameRows : public Sandbox, public ::testing::WithParamInterface<int> {};

TEST_P(SameRows, GiveTheSameRecordsAndNotesInEveryFormat) {
  const std::string written =
      output(fmt::format("sudoku generate 50 --seed 1 --fields puzzle,solution -o set.csv; $PYTHON '{}' {}",
                         (kSourceFolder / "tests/tools/write_same_rows.py").string(), GetParam()));
  std::string solutionNumber;
  std::string puzzleName;
  std::istringstream(written) >> solutionNumber >> puzzleName;
  EXPECT_EQ(run("sudoku convert rows.csv").out, written.substr(written.find('\n') + 1));

  const auto tell = [&](const std::string& file) {
    return run(fmt::format(
                   R"(for command in "convert --to csv" check "convert --column {}" "check --column {} --answers {}" "solve --column none"; do
      sudoku $command -q <{} 2>said; echo $?; grep -E 'note:|warning:|^sudoku:' said | grep -v 'for a header'; done)",
                   solutionNumber, puzzleName, solutionNumber, file))
        .out;
  };
  const std::string expected = tell("rows.csv");
  for (const std::string& file : linesOf(output("ls rows*"))) {
    const std::string told = tell(file);
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(told, expected).in1 - told.begin());
    EXPECT_EQ(told.substr(same, 200), expected.substr(same, 200)) << file;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, SameRows, ::testing::Range(0, 4));
INSTANTIATE_TEST_SUITE_P(Long, SameRows, ::testing::Range(4, 30));

using Rows = Sandbox;

TEST_F(Rows, AQuotedFieldMayFillItsLimitAndNoMore) {
  const auto table = [](std::size_t size) {
    std::string text;
    while (text.size() < size) text += "ab\n";
    return fmt::format("puzzle,note\n{0},\"{1}\"\n{0},b\n", kPuzzle, text.substr(0, size));
  };
  write("fits.csv", table(256 << 10));
  write("long.csv", table((256 << 10) + 1));
  EXPECT_EQ(output("sudoku solve fits.csv"), fmt::format("{0}\n{0}\n", kSolution));
  expectRefusal("sudoku solve long.csv", "long.csv:2: a quoted field is longer than the limit of 256 KiB");
  const Outcome stray = run(fmt::format(
      "(echo puzzle,note; echo '{0},\"a'; yes {0},b | head -n 5000) | sudoku solve | uniq -c | xargs",
      kPuzzle));
  EXPECT_EQ(stray.out, fmt::format("1 malformed 5000 {}\n", kSolution));
}

TEST_F(Rows, AValueTooLargeToParseIsCarriedWhole) {
  std::string list = "[0";
  for (int i = 1; i < 30'000; ++i) list += fmt::format(",[{}]", i);
  write("in.jsonl", fmt::format(R"({{"big": {} ], "puzzle": "{}"}})", list, kPuzzle));
  EXPECT_TRUE(output("sudoku convert in.jsonl --fields big,puzzle") ==
              fmt::format("{}]\t{}\n", list, kPuzzle));
  write("cages.jsonl", fmt::format(R"({{"cages": {}], "puzzle": "{}"}})", list, kPuzzle));
  EXPECT_THAT(run("sudoku solve cages.jsonl").err,
              HasSubstr("'cages' holds more values than the limit of 20,000"));
}

TEST_F(Rows, CagesAreRefusedInATableAndInAnArray) {
  write("in.csv", fmt::format("puzzle,cages\n{},x\n", kPuzzle));
  output(
      R"($PYTHON -c 'import numpy as n; n.savez("in", puzzle=n.ones((2, 81)), cages=n.ones((2, 81))); n.savez("many", *n.ones((101, 81)))')");
  for (const char* file : {"in.csv", "in.npz"})
    expectRefusal(fmt::format("sudoku solve {}", file), "'cages' is supported only in JSON");
  expectRefusal("sudoku solve many.npz", "101 arrays, more than the limit of 100");
}

TEST_F(Rows, ALostPuzzleUnderAKeyKeepsItsPlace) {
  write("in.json",
        fmt::format(
            R"({{"a": {{"X": "{0}", "y": "{1}"}}, "b": {{"X": null, "y": "{1}"}}, "c": {{"X": null}}}})",
            kPuzzle, kSolution));
  EXPECT_EQ(run("sudoku convert in.json").out, kPuzzle + "\nmalformed\nmalformed\n");
}

TEST_F(Rows, ProseUnderRulesDoesNotHideRealOnes) {
  write("in.jsonl", fmt::format(R"({{"puzzle": "{}", "rules": "The usual ones."}})", kEmptyPuzzle));
  EXPECT_THAT(output("sudoku convert in.jsonl --rules diagonal | sudoku convert"),
              AllOf(HasSubstr(R"("rules":["diagonal"])"), HasSubstr(R"("in.rules":"The usual ones.")")));
}

using Links = Sandbox;

TEST_F(Links, AgreeWithAnotherImplementationBothWays) {
  if (run("$PYTHON -c 'import lzstring'").exitCode != 0) GTEST_SKIP() << "lzstring is not installed";
  output("sudoku generate 20 --seed 1 --rules thermo,kropki --to f-puzzles >links");
  write("other.py", R"(import json, lzstring
codec = lzstring.LZString()
for link in open("links"):
    packed = link.strip().split("load=")[1]
    text = codec.decompressFromBase64(packed)
    assert codec.compressToBase64(text) == packed
    print(codec.compressToBase64(json.dumps(json.loads(text) | {"title": "Ёлка é"}, ensure_ascii=False))))");
  EXPECT_EQ(output("$PYTHON other.py >bare; sudoku convert bare --to f-puzzles"), read("links"));
  EXPECT_EQ(output("sudoku convert bare --fields note | uniq"), "Ёлка é\n");
  EXPECT_EQ(
      output(R"(sed 's|^|https://sudokupad.app/fpuzzles|; s|+|%2B|g' bare | sudoku convert --to f-puzzles)"),
      read("links"));
}

TEST_F(Links, EveryRuleSurvivesOrIsRefusedByName) {
  std::vector<std::string> refused;
  for (const std::string& record :
       linesOf(readFile(kSourceFolder / "tests/released/1.1.0/files/rules.jsonl"))) {
    write("in.jsonl", record);
    const Outcome link = run("sudoku convert in.jsonl --to f-puzzles -o link");
    if (link.exitCode != 0) {
      refused.push_back(link.err);
      continue;
    }
    // Each has one solution only under its rule.
    EXPECT_EQ(output("sudoku solve --unique link"), output("sudoku solve --unique in.jsonl")) << record;
  }
  EXPECT_THAT(refused, ElementsAre(HasSubstr("the rule greater")));
}

TEST_F(Links, CanBeTypedInPlaceOfAFile) {
  output(
      "sudoku generate 1 --seed 1 --rules killer -o in.jsonl; sudoku convert in.jsonl --to f-puzzles >link");
  for (const char* typed : {"$(cat link)", "$(cut -d = -f 2- link)"})
    EXPECT_EQ(output(fmt::format(R"(sudoku solve --unique "{}")", typed)), output("sudoku solve in.jsonl"));
  EXPECT_THAT(run("sudoku solve https://sudokupad.app/abc123").err, HasSubstr("a short link"));
}

TEST_F(Links, OneWithoutAPuzzleIsRefusedByName) {
  expectRefusal("echo https://tinyurl.com/abc | sudoku solve", "this link holds no puzzle");
  EXPECT_THAT(run("echo https://sudokupad.app/abc123 | sudoku solve").err, HasSubstr("a short link"));
  EXPECT_THAT(run(fmt::format("sudoku convert {} --to f-puzzles | cut -c-200 | sudoku solve", kPuzzle)).err,
              HasSubstr("cut short"));
  const std::string packed = packLzString(std::string(2000, 'a'));
  EXPECT_EQ(unpackLzString(packed, 2000), std::string(2000, 'a'));
  EXPECT_EQ(unpackLzString(packed, 1999), std::nullopt);
}

}  // namespace
}  // namespace sudoku::test
