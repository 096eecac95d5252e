// Ordering, drawing from and dividing a corpus.

#include <fmt/format.h>

#include <map>

#include "pipeline/files/file_run.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

class Corpus : public Sandbox {
 protected:
  void SetUp() override {
    output("sudoku generate 3000 --seed 1 --fields index,puzzle,solution,clues -o set.csv");
  }

  /// How far the orders that `ordering` gives to four records are from being equally likely.
  double chiSquared(Ordering ordering, int orders) const {
    write("four.csv", fmt::format("id,puzzle\na,{0}\nb,{0}\nc,{0}\nd,{0}\n", kPuzzle));
    constexpr int kEach = 30;
    std::map<std::string, int> counts;
    for (int seed = 0; seed < kEach * orders; ++seed) {
      ordering.seed = seed;
      Job job;
      runOnFiles(job,
                 {.inputs = {path("four.csv")}, .output = {path("out"), {}, {"id"}}, .ordering = ordering});
      ++counts[read("out")];
    }
    EXPECT_EQ(std::ssize(counts), orders);
    double sum = 0;
    for (const auto& [order, count] : counts) sum += (count - kEach) * (count - kEach) / double{kEach};
    return sum;
  }
};

TEST_F(Corpus, SortAgreesWithGnuSortAlsoThroughScratchFiles) {
  for (const char* memory : {"", "SUDOKU_SORT_BYTES=20000"}) {
    output(fmt::format(
        R"(export LC_ALL=C; same() {{ cmp <({0} sudoku sort set.csv --to csv $1) <(head -n 1 set.csv; tail -n +2 set.csv | sort -s -t, $2); }}
      same '--by clues' -k4,4n && same '--by in.clues --reverse' -k4,4nr && same '--by clues,in.solution' '-k4,4n -k3,3' && same '' -k2,2 &&
      same '--by index --reverse' -k1,1nr)",
        memory));
  }
  expectRefusal("TMPDIR=/nowhere SUDOKU_SORT_BYTES=20000 sudoku sort set.csv -o out", "/nowhere");
  expectRefusal("sudoku sort set.csv --by level", "'level' is not one of");
}

TEST_F(Corpus, NumbersComeBeforeTextsAndMissingValuesLast) {
  std::string table = "difficulty,puzzle\n";
  for (const char* value :
       {"", "b", "hard", "9007199254740993", "1e3", "-2.5", "easy", "9007199254740992", "a", "9.0+", "9"})
    table += fmt::format("{},{}\n", value, kPuzzle);
  write("in.csv", table);
  EXPECT_EQ(output("sudoku sort in.csv --by in.difficulty --fields in.difficulty | paste -sd' '"),
            "-2.5 easy 9 9.0+ hard 1e3 9007199254740992 9007199254740993 a b \n");
}

TEST_F(Corpus, ShuffleAndSampleKeepWholeRecordsInEveryFormat) {
  for (const char* file : {"f.csv.gz", "f.npy", "f.jsonl", "f --to block"}) {
    output(fmt::format(
        R"(set -e; sudoku convert set.csv -o a.csv; rm -f f*; SUDOKU_SORT_BYTES=50000 sudoku shuffle a.csv --seed 1 -j3 -o {0}
      sudoku check f* --to none; sudoku convert f* >mixed; sudoku convert a.csv >plain; cmp <(sort mixed) <(sort plain)
      sudoku shuffle plain --seed 1 -j1 | cmp - mixed; cmp -s plain mixed && exit 1
      sudoku sample 1000 a.csv --seed 1 -o {0}; sudoku convert f* >some; [ $(sort -u some | wc -l) = 1000 ]; grep -Fxf some plain | cmp - some)",
        file));
  }
  EXPECT_THAT(
      run("sudoku sample 5000 --seed 1 set.csv -o all.csv && cmp all.csv set.csv && echo same >&2").err,
      AllOf(HasSubstr("only 3,000 records"), HasSubstr("same")));
}

// The limits are those that chance passes once in a thousand times.
TEST_F(Corpus, ShuffleIsUniform) { EXPECT_LT(chiSquared({Ordering::Kind::Shuffle}, 24), 49.7); }
TEST_F(Corpus, SampleIsUniform) {
  EXPECT_LT(chiSquared({.kind = Ordering::Kind::Sample, .sampleSize = 2}, 6), 20.5);
}

TEST_F(Corpus, WhereAgreesWithAwk) {
  output(
      R"(cmp <(sudoku filter set.csv --where 'clues >= 24' --where 'index<1e3' --where in.clues!=25) <(awk -F, 'NR == 1 || $4 >= 24 && $1 < 1000 && $4 != 25' set.csv))");
  output(
      R"(cmp <(sudoku filter set.csv --where 'difficulty<=medium') <(sudoku filter set.csv --difficulty 1.0-2.4))");
  EXPECT_THAT(run("sudoku filter --max-rating 3 --where 'rating>5' " + kHardPuzzle).err,
              HasSubstr("cannot decide; raise --max-rating"));
  expectRefusal("sudoku filter set.csv --where clues", "such as");
  expectRefusal("sudoku filter set.csv --where clues=many -o out", "is a number");
}

TEST_F(Corpus, ASplitKeepsEquivalentPuzzlesTogether) {
  output(R"(sudoku augment set.csv --copies 3 --seed 1 -o more.csv
    sudoku filter more.csv --split 0-90 -o train.csv; sudoku filter more.csv --split 90-100 -o test.csv)");
  const int tested = std::stoi(output("sudoku convert test.csv | wc -l"));
  EXPECT_EQ(std::stoi(output("sudoku convert train.csv | wc -l")) + tested, 9000);
  EXPECT_NEAR(tested, 900, 200);
  EXPECT_EQ(output("sudoku dedupe test.csv --against train.csv --common --to line"), "");
  EXPECT_NE(output("sudoku filter more.csv --split 90-100 --seed 1"), read("test.csv"));
  // The parts of a corpus must not change with the version.
  EXPECT_EQ(
      output(fmt::format(
          "for i in $(seq 0 99); do sudoku filter {} --split $i-$((i + 1)) | sed s/.*/$i/; done", kPuzzle)),
      "90\n");
}

TEST_F(Corpus, TheRecipeForDedupeInPartsFindsEveryClassOnce) {
  const std::string docs = readFile(kSourceFolder / "docs/clusters.md");
  const auto recipe = [&](const std::string& start) {
    return docs.substr(docs.find(start), docs.find("```", docs.find(start)) - docs.find(start));
  };
  write("dedupe-part", recipe("#!/bin/bash\n# dedupe-part"));
  write("sbatch",
        "#!/bin/bash\nfor task in $(seq 0 ${1##*-}); do SLURM_ARRAY_TASK_ID=$task \"${@: -1}\"; done");
  output(
      "chmod +x dedupe-part sbatch; sudoku augment set.csv --copies 3 --seed 1 -o all.csv.zst; sudoku dedupe "
      "all.csv.zst --to line | sort >expected");
  for (const char* start : {"parallel --halt", "sbatch --array"})
    output(fmt::format(
        "set -e; PATH=.:$PATH; rm -f part-*; {}\nsudoku convert part-*.csv.zst | sort | cmp - expected",
        recipe(start)));
}

TEST_F(Corpus, DedupeCountsRepeatsAndMatchesApart) {
  output(
      R"(sudoku convert set.csv | head -n 10 >in; head -n 2 in | sudoku augment --seed 1 >a; sed -n 3p in >b; sed -n '1p; 9p' in >>in)");
  const Outcome outcome =
      run("sudoku dedupe in --against a --against b --fields index --stats stats | xargs");
  EXPECT_EQ(outcome.out, "4 5 6 7 8 9 10\n");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("1 repeat, 4 matches"), Not(HasSubstr("warning"))));
  EXPECT_THAT(read("stats"), HasSubstr(R"("repeats": 1, "matches": 4)"));
  EXPECT_EQ(output("sudoku dedupe in --against a --common --fields index | xargs"), "1 2 11\n");
  EXPECT_THAT(run("sudoku dedupe in --against a b").err, HasSubstr("warning: b is taken for an input"));
}

TEST_F(Corpus, ResultsKnowTheirInput) {
  write("a.txt", kPuzzle + "\noops\n");
  write("b.txt", kOtherPuzzle);
  EXPECT_EQ(run("sudoku augment --seed 1 a.txt b.txt --copies 2 --fields index,file,in.puzzle | uniq").out,
            fmt::format("1\ta.txt\t{}\n2\ta.txt\tmalformed\n3\tb.txt\t{}\n", kPuzzle, kOtherPuzzle));
  output("cmp <(sudoku convert set.csv set.csv set.csv --fields out.index -j 5) <(seq 9000)");
  expectRefusal("sudoku solve a.txt --shard 1/2 --fields index", "a shard cannot know");
}

TEST_F(Corpus, DifferentRequestsDrawUnrelatedGrids) {
  EXPECT_EQ(
      output(
          R"(for options in '' '--clues 28' '--clues 34' '--blanks 47 --unique' '--symmetry mirror' '--difficulty easy' '--difficulty hard' \
      '--rules thermo' '--rules kropki' '--rules killer' '--rules xv' '--shape 8x8' '--shape 8x8 --clues 30'; do
    sudoku generate 3 --seed 1 $options --fields solution --to line; done | sort -u | wc -l)"),
      "39\n");
}

TEST_F(Corpus, APictureIsNoOutput) {
  for (const char* command :
       {"convert set.csv -o a.svg", "convert set.csv --to line -o a.png", "print set.csv -o a.png"})
    expectRefusal(fmt::format("sudoku {}", command), "is not supported");
}

TEST_F(Corpus, AnOutputThatCannotBeReplacedIsRefusedFirst) {
  if (output("id -u") != "0\n") GTEST_SKIP() << "only root can be another user";
  const std::string asNobody =
      "chmod -R a+rwX ..; setpriv --reuid 65534 --regid 65534 --clear-groups \"$(command -v sudoku)\" ";
  if (run(asNobody + "--version").exitCode != 0) GTEST_SKIP() << "another user cannot run the program";
  output("mkdir sticky; echo old >sticky/out; echo old >out; chmod +t sticky");
  expectRefusal(asNobody + "generate 1e9 -o sticky/out", "belongs to another user");
  EXPECT_THAT(run(asNobody + "generate 1 -o out").err, HasSubstr("cannot keep its owner and group"));
}

}  // namespace
}  // namespace sudoku::test
