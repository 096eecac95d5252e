#include <fmt/format.h>

#include "tests/support/random_files.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

using CorpusTools = Sandbox;
using Shards = Sandbox;

TEST_F(CorpusTools, DedupeKeepsTheFirstOfEachClassAsItWas) {
  output(
      "sudoku generate 3000 --seed 1 --blanks 40 | sed 's/$/ # mine/' >a.txt; sudoku augment --seed 1 a.txt "
      "--copies 2 >b.txt");
  const Outcome outcome = run("sudoku dedupe -j4 a.txt b.txt");
  EXPECT_EQ(outcome.out, read("a.txt"));
  EXPECT_THAT(outcome.err, HasSubstr("3,000 kept, 6,000 dropped"));
  EXPECT_EQ(output("sudoku dedupe --exact a.txt b.txt a.txt"), read("a.txt") + read("b.txt"));
  EXPECT_EQ(output("head -n 5998 b.txt | sudoku dedupe a.txt --against -"), output("tail -n 1 a.txt"));
  expectRefusal("sudoku dedupe a.txt --shard 1/2", "cannot be sharded");
}

TEST_F(CorpusTools, AugmentTransformsTheSolutionAlikeAndKeepsTheRest) {
  write("in.csv", fmt::format("id,quizzes,solutions\n1,{},{}\n2,oops,\n3,{},{}\n4,{},123\n", kPuzzle,
                              kSolution, kOtherPuzzle, kOtherSolution, kPuzzle));
  EXPECT_EQ(run("sudoku augment in.csv --copies 3 --seed 1 -o out.csv").exitCode, 1);
  EXPECT_EQ(run("sudoku check out.csv --fields id,status | uniq -c | tr -d ' \\t\\n'").out,
            "31ok32malformed33ok34malformed");
  EXPECT_EQ(output("cut -d, -f2 out.csv | sort -u | wc -l"), "9\n");
  EXPECT_EQ(output("sudoku generate 5 --seed 1 --fields puzzle,solution -o a.npy; sudoku augment --seed 1 "
                   "a.npy --copies 2 -o b.npy; sudoku check b.npy | uniq; stat -c %s b.npy"),
            "ok\n1748\n");
  EXPECT_EQ(output("sudoku augment --seed 1 a.npy --copies 7 --fields puzzle,solution | sudoku check | uniq"),
            "ok\n");
}

TEST_F(CorpusTools, FilterPassesRowsOnAsTheyWere) {
  const std::string minimal =
      linesOf(output("sudoku generate 1 --difficulty hard --clues 17-24 --seed 1")).at(0);
  const std::array rows = {fmt::format("\"a;\";{}\r\n", kPuzzle), fmt::format("b;{}\r\n", kEmptyPuzzle),
                           fmt::format("c;{}\r\n", minimal)};
  const std::string header = "Name;Puzzle\r\n";
  write("in.csv", header + rows[0] + rows[1] + rows[2]);
  EXPECT_EQ(output("sudoku filter in.csv --unique"), header + rows[0] + rows[2]);
  EXPECT_EQ(output("sudoku filter in.csv --clues 0-10"), header + rows[1]);
  EXPECT_EQ(output("sudoku filter in.csv --difficulty easy --requires full-house"), header + rows[0]);
  EXPECT_EQ(output("sudoku filter in.csv --difficulty 2.5-11.9 --to line"), minimal + '\n');
  EXPECT_EQ(output("sudoku generate 20 --seed 1 | sudoku filter --minimal - " + kPuzzle),
            output("sudoku generate 20 --seed 1"));
  EXPECT_EQ(output("sudoku generate 2 --seed 1 --rules diagonal | sudoku filter --minimal | wc -l"), "2\n");
}

TEST_F(Shards, JoinedEqualTheWholeRunForRandomFilesAndCounts) {
  const std::vector<Grid> pool = mixedPuzzles(15, 30);
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const std::vector<Grid> puzzles(pool.begin() + 1,
                                    pool.begin() + random.between(2, seed % 2 == 0 ? 5 : 30));
    write("in", writeRandomFile(puzzles, random, Shardable::Yes));
    const std::string command =
        std::array{"count in --to csv", "convert in in --to block", "augment in --copies 2 --seed 3",
                   "filter in --unique"}[random.below(4)];
    const int count = random.between(1, 9);
    EXPECT_EQ(output(fmt::format("for i in $(seq {0}); do sudoku {1} --shard $i/{0}; done", count, command)),
              output("sudoku " + command))
        << seed;
  }
}

TEST_F(Shards, GiveByteOffsetsAndRefuseWhatCannotBeEntered) {
  write("in.txt", kPuzzle + '\n' + kPuzzle + "\noops\n");
  EXPECT_THAT(run("sudoku solve in.txt --shard 2/2").err, HasSubstr("in.txt: byte 164: "));
  expectRefusal("gzip -k in.txt; sudoku solve in.txt.gz --shard 1/2", "compressed");
  expectRefusal("cat in.txt | sudoku solve --shard 1/2", "regular file");
  expectRefusal("sudoku solve $SAMPLES/ordinary/json_array_of_strings.json --shard 1/2", "cannot be sharded");
  expectRefusal("sudoku solve $SAMPLES/ordinary/csv_quoted_comma_and_newline.csv --shard 2/2",
                "line ends inside its fields");
}

TEST_F(Shards, GnuParallelRerunsOnlyWhatIsMissing) {
  const std::string setUp =
      fmt::format("PATH='{}/tools/cluster':$PATH; export PARALLEL_HOME=$PWD PARALLEL=--will-cite\n",
                  kSourceFolder.string());
  output(setUp + R"(sudoku generate 500 --seed 1 -o 'my puzzles.txt'
    sudoku-shards plan 'the job' 5 csv.gz solve 'my puzzles.txt'
    sudoku-parallel 'the job' --jobs 2
    rm 'the job/part-000002.csv.gz' 'the job/stats-000004.json')");
  expectRefusal(setUp + "sudoku-shards join 'the job' all.gz", "not done: 2,4");
  expectRefusal(setUp + "sudoku-shards plan 'the job' 6 csv.gz solve 'my puzzles.txt'", "another run");
  EXPECT_EQ(output(setUp + "sudoku-parallel 'the job' 2>&1 | wc -l; sudoku-parallel 'the job' 2>&1"), "2\n");
  EXPECT_EQ(output(setUp + "sudoku-shards join 'the job' all.gz; gzip -dc all.gz"),
            output("sudoku solve 'my puzzles.txt' --to csv"));
  EXPECT_THAT(output(setUp + "sudoku-shards stats 'the job'"),
              AllOf(HasSubstr("\"records\": 500,"), HasSubstr("\"solved\": 500,")));
}

class Plans : public Sandbox {
 protected:
  void SetUp() override { output("sudoku generate 40 --seed 1 -o in.txt; echo oops >>in.txt"); }

  static std::string onPath(const std::string& script) {
    return fmt::format(
        "PATH=$PWD:'{}/tools/cluster':$PATH; export PARALLEL_HOME=$PWD PARALLEL=--will-cite\n{}",
        kSourceFolder.string(), script);
  }
};

TEST_F(Plans, FailedRecordsAreNoFailedTaskAndJoinKeepsTheMode) {
  EXPECT_EQ(output(onPath(R"(set -e; sudoku-shards plan job 3 txt solve in.txt; sudoku-parallel job
    touch all.txt; chmod 640 all.txt; sudoku-shards join job all.txt; stat -c %a all.txt; wc -l <all.txt)")),
            "640\n41\n");
}

TEST_F(Plans, RefuseAnInputThatHasChanged) {
  output(
      onPath("sudoku-shards plan job 2 txt solve in.txt; sudoku-shards run job 1; head -n 1 in.txt >one; cat "
             "one >>in.txt"));
  for (const char* command : {"sudoku-shards run job 2", "sudoku-parallel job",
                              "sudoku-shards join job all.txt", "sudoku-shards plan job 2 txt solve in.txt"})
    expectRefusal(onPath(command), "in.txt has changed");
}

TEST_F(Plans, AShardThatGaveUpIsNamedAndCanBeGivenMoreTime) {
  output(onPath(R"(sudoku-shards plan job 2 txt generate 4 --seed 1 --max-seconds 50; sudoku-parallel job
    sed -i 's/"gave-up": 0/"gave-up": 1/' job/stats-000002.json)"));
  EXPECT_EQ(output(onPath("sudoku-shards missing job")), "2\n");
  expectRefusal(onPath("sudoku-shards join job all.txt"), "gave up in shard 2");
  output(
      onPath(R"(set -e; sudoku-shards plan job 2 txt generate 4 --seed 1 --max-seconds 99; sudoku-parallel job
    sudoku-shards join job all.txt; sudoku generate 4 --seed 1 | cmp - all.txt)"));
  expectRefusal(
      onPath(R"(sed -i 's/"version": "/&0/' job/stats-000001.json; sudoku-shards join job all.txt)"),
      "shard 1 was not written by");
}

TEST_F(Plans, ArraysAreNotJoined) {
  expectRefusal(onPath("sudoku-shards plan job 2 dat grids 4 --seed 1 --to npy; sudoku-parallel job; "
                       "sudoku-shards join job all.dat"),
                "numpy.concatenate");
}

TEST_F(Plans, SlurmGetsAShortArrayAndItsCpus) {
  // Stands in for sbatch, and runs the tasks unless there are many.
  write("sbatch", R"(#!/usr/bin/env bash
    echo "$1 $2"; tasks=${1##*-}; shift 2
    [ "$tasks" -gt 9 ] || for task in $(seq "$tasks"); do env -i SLURM_CPUS_PER_TASK=3 SLURM_ARRAY_TASK_ID=$task "$@" || exit; done)");
  EXPECT_EQ(output(onPath(
                R"(set -e; chmod +x sbatch; sudoku-shards plan big 5000 txt solve in.txt; sudoku-slurm big -c3
    sudoku-shards plan job 5 txt solve in.txt; SUDOKU_TASKS=2 sudoku-slurm job -c3; sudoku-slurm job -c3
    cat job/part-* | wc -l; cat job/stats-* | grep -c '"threads": 3')")),
            "--array=1-1000 -c3\n--array=1-2 -c3\n41\n5\n");
}

TEST_F(Corpora, CanonicalFormsMatchThePublishedOnes) {
  EXPECT_EQ(output("sudoku convert --fields canonical " + corpus("minlex.tsv")),
            output("tail -n +2 " + corpus("minlex.tsv") + " | cut -f2"));
  EXPECT_EQ(
      output("sudoku augment --seed 1 --copies 3 " + corpus("17-clue.txt") + " | sudoku dedupe | wc -l"),
      "49158\n");
}

}  // namespace
}  // namespace sudoku::test
