#include <fmt/format.h>

#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

class Faults : public Sandbox {
 protected:
  void SetUp() override {
    output("mkdir out; sudoku grids 20000 --method template --seed 1 -o in.txt");
    write("out/old.txt", "precious");
  }

  void expectUntouched() const {
    EXPECT_EQ(read("out/old.txt").substr(0, 100), "precious");
    EXPECT_EQ(output("ls -A out"), "old.txt\n");
  }

  void expectSafeRefusal(const std::string& script, const std::string& message) const {
    expectRefusal(script + " -o out/old.txt", message);
    expectUntouched();
  }

  /// Signals an endless count once its temporary file is there, and returns its exit code.
  std::string interrupt(const std::string& signal) const {
    return run(fmt::format(R"sh(env --default-signal sudoku count --limit 0 {} -o out/old.txt & pid=$!
      until [ "$(ls -A out | wc -l)" = 2 ]; do sleep 0.01; done; kill -{} $pid; wait $pid; echo $?)sh",
                           kEmptyPuzzle, signal))
        .out;
  }
};

TEST_F(Faults, AFullDiskIsAnErrorAndLeavesTheOldFile) {
  expectSafeRefusal("ulimit -f 100; sudoku solve in.txt", "cannot write out/old.txt");
  expectRefusal("sudoku solve in.txt -o /dev/full", "No space left");
  expectRefusal("sudoku solve in.txt >/dev/full", "No space left");
}

TEST_F(Faults, AnInputThatFailsLeavesTheOldFile) {
  expectSafeRefusal("sudoku solve in.txt out", "Is a directory");
  expectSafeRefusal("gzip -c in.txt | head -c -9 >cut; sudoku solve cut", "gzip data is cut short");
  expectSafeRefusal("zstd -c in.txt | head -c -9 >cut; sudoku solve cut", "zstd data is cut short");
  expectSafeRefusal("gzip -c in.txt | head -c -8 >bad; echo checksum >>bad; sudoku solve bad",
                    "gzip data is damaged");
  expectSafeRefusal(R"((echo [; sed 's/.*/"&",/' in.txt) >cut; sudoku solve cut)",
                    "cut:20001: the JSON is cut short");
  expectSafeRefusal("sudoku convert in.txt -o a.npy; head -c -81 a.npy >cut; sudoku solve cut",
                    "19999 of its 20000");
}

TEST_F(Faults, ExactlyTheRecordsBeforeAFatalOneReachAPipe) {
  output("cp in.txt late; head -c 3000000 /dev/zero | tr '\\0' 1 >>late; echo >>late; cat in.txt >>late");
  for (const int threads : {1, 8}) {
    const Outcome outcome = run(fmt::format("sudoku convert late -j{}", threads));
    EXPECT_EQ(outcome.exitCode, 2);
    EXPECT_TRUE(outcome.out == read("in.txt")) << threads;
  }
}

TEST_F(Faults, ProgressMovesWhileNothingIsWritten) {
  EXPECT_THAT(
      run(fmt::format(
              R"(script -qfc 'echo $$ >pid; exec timeout 60 sudoku count --limit 0 {} -o out/old.txt' shown &
    while kill -0 $! && ! grep -qs ' done' shown; do sleep 0.01; done; kill $(cat pid); wait)",
              kEmptyPuzzle))
          .out,
      HasSubstr("  0 done"));
}

TEST_F(Faults, SignalsEndAnEndlessCountAndLeaveNothing) {
  EXPECT_EQ(interrupt("INT"), "130\n");
  expectUntouched();
  EXPECT_EQ(interrupt("TERM"), "143\n");
  expectUntouched();
  EXPECT_EQ(interrupt("KILL"), "137\n");
  EXPECT_EQ(read("out/old.txt"), "precious");
}

TEST_F(Faults, OutputMayReplaceItsInput) {
  const std::string before = read("in.txt");
  EXPECT_EQ(output("chmod 640 in.txt; sudoku convert in.txt --to block -o in.txt; stat -c '%a %s' in.txt"),
            "640 3259999\n");
  EXPECT_EQ(output("sudoku convert in.txt -o in.txt; sudoku convert in.txt >>in.txt; cat in.txt"),
            before + before);
}

TEST_F(Faults, LinksPipesAndDevicesAreWrittenThrough) {
  EXPECT_EQ(output(fmt::format(R"(ln -s out/old.txt link; ln -s out/new.txt dangling; mkfifo fifo
    for to in link dangling /dev/null; do sudoku solve {0} -o $to; done
    sudoku solve {0} -o fifo & cat fifo out/old.txt out/new.txt; wait
    stat -c %F link dangling fifo /dev/null; sudoku solve {0} -o /dev/stdout)",
                               kPuzzle)),
            fmt::format("{0}\n{0}\n{0}\nsymbolic link\nsymbolic link\nfifo\ncharacter special file\n{0}\n",
                        kSolution));
}

TEST_F(Faults, NoSignalThatCanBeCaughtLeavesATemporaryFile) {
  for (const char* signal : {"QUIT", "USR1", "ALRM", "XCPU", "RTMIN"}) {
    EXPECT_GT(std::stoi(interrupt(signal)), 128) << signal;
    expectUntouched();
  }
}

TEST_F(Faults, AnIgnoredInterruptStaysIgnored) {
  EXPECT_EQ(output(R"sh(mkfifo slow; (trap '' INT; exec sudoku solve slow -o out/new.txt) & pid=$!
    exec 3>slow; head -n 1 in.txt >&3; until [ "$(ls -A out | wc -l)" = 2 ]; do sleep 0.01; done
    kill -INT $pid; exec 3>&-; wait $pid && wc -l <out/new.txt)sh"),
            "1\n");
}

TEST_F(Faults, ARunGoesOnWithTheThreadsThatCanStart) {
  // No further thread can have a stack of that size.
  const std::string limits = "ulimit -v 1000000; ulimit -s 2000000; ";
  if (run(limits + "sudoku --version >/dev/null 2>&1").exitCode != 0) GTEST_SKIP() << "under a sanitizer";
  EXPECT_EQ(output(limits + "sudoku solve in.txt -j 4 --stats stats.json"), read("in.txt"));
  EXPECT_THAT(read("stats.json"),
              ::testing::ContainsRegex(R"("thread_seconds": \[[0-9.]+(, 0.000000){3}\])"));
}

TEST_F(Faults, AnAllocationThatFailsIsAnErrorAndLeavesTheOldFile) {
  output("head -n 300 in.txt | sudoku minimize --seed 1 >few.txt; sudoku convert in.txt -o in.csv.zst");
  for (const std::string& command :
       {std::string("dedupe --exact in.csv.zst in.csv.zst"), std::string("solve in.txt few.txt"),
        std::string("minimize few.txt --seed 1"), std::string("generate 300 --seed 1"),
        "count --limit 30000 " + kEmptyPuzzle, "enumerate --limit 3000 " + kEmptyPuzzle}) {
    const std::string program = "sudoku_without_memory " + command + " -q -j 4 -o out/old.txt";
    const std::string notes = output("sudoku " + command + " -q -o expected.txt 2>&1");
    const std::string expected = read("expected.txt");
    const auto countAllocations = [&] { return std::stoi(output("FAILING_ALLOCATION=0 " + program)); };
    int allocations = countAllocations();
    int failures = 0;
    for (int step = 1; step <= 25; ++step) {
      write("out/old.txt", "precious");
      // Densest towards the end, since the program's start makes many of them.
      const int which = allocations - allocations * (step - 1) * (step - 1) / 700 - 2;
      const Outcome outcome = run(fmt::format("FAILING_ALLOCATION={} timeout 60 {}", which, program));
      if (outcome.exitCode == 0) {
        EXPECT_TRUE(read("out/old.txt") == expected) << command << ", allocation " << which;
        // Their number depends on how the work was shared, and the first count may have been a high one.
        allocations = std::min(allocations, countAllocations());
        continue;
      }
      ++failures;
      EXPECT_EQ(outcome.exitCode, 2) << command << ", allocation " << which;
      // One of the last allocations comes after the run's own notes.
      EXPECT_THAT(outcome.err, ::testing::AnyOf("sudoku: out of memory\n", notes + "sudoku: out of memory\n"))
          << command << ", allocation " << which;
      expectUntouched();
    }
    EXPECT_GT(failures, 5) << command;
  }
}

TEST_F(Faults, NothingMeantForAClosedStreamLandsInAFile) {
  EXPECT_EQ(run("echo x >>in.txt; sudoku solve in.txt -o out/new.txt 2>&-; tail -n 1 out/new.txt; wc -l "
                "<out/new.txt")
                .out,
            "malformed\n20001\n");
  EXPECT_EQ(run("sudoku solve in.txt --stats out/old.txt >&-").exitCode, 2);
  EXPECT_EQ(read("out/old.txt"), "precious");
}

TEST_F(Faults, ReplacingAnInputCostsNoFailedRecordItsText) {
  const std::string text = fmt::format("{}\n{}\n", kPuzzle, kOtherPuzzle.substr(1));
  write("own.txt", text);
  for (const char* command :
       {"solve own.txt", "convert own.txt", "dedupe own.txt", "filter --unique <own.txt"}) {
    expectRefusal(fmt::format("sudoku {} -o own.txt", command),
                  ":2: 80 cells, expected 81. This record would be lost");
    EXPECT_EQ(read("own.txt"), text);
  }
  expectRefusal("sudoku print own.txt -o own.txt", "would overwrite own.txt");
  expectRefusal("sudoku dedupe in.txt --against own.txt -o own.txt", "would overwrite own.txt");
  expectRefusal("sudoku check in.txt --answers own.txt -o own.txt", "would overwrite own.txt");
  EXPECT_EQ(run("sudoku convert own.txt --to jsonl -o own.txt").exitCode, 1);
  EXPECT_THAT(read("own.txt"), HasSubstr(kOtherPuzzle.substr(1)));
}

TEST_F(Faults, AGeneratorThatMadeNothingLeavesTheOldFile) {
  EXPECT_EQ(
      run("sudoku generate 1 --seed 1 --blanks 72 --symmetry mirror --max-seconds 1 -o out/old.txt").exitCode,
      1);
  expectUntouched();
}

TEST_F(Faults, ReplacingAFileKeepsItsAccessList) {
  if (run("chmod 600 out/old.txt; setfacl -m u:1:rw out/old.txt").exitCode != 0)
    GTEST_SKIP() << "no ACLs here";
  const std::string before = output("getfacl -n out/old.txt");
  EXPECT_EQ(output("sudoku solve in.txt -o out/old.txt; getfacl -n out/old.txt"), before);
}

TEST_F(Faults, ControlCharactersInATableBecomeEscapes) {
  write("odd.csv", fmt::format("puzzle,note\n{},a\x7f\xc2\x9b\xc2\xa0\x1b\n", kPuzzle));
  EXPECT_EQ(output("sudoku convert odd.csv --fields note --to csv"), "note\n\"a\\x7f\\x9b\xc2\xa0\\x1b\"\n");
}

TEST_F(Faults, AClosedPipeEndsTheRunQuietly) {
  const Outcome outcome = run("sudoku grids 1e10 --seed 1 | head -n 1");
  EXPECT_EQ(outcome.exitCode, 0);
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Faults, InputsPastTheLimitsAreRefusedInBoundedMemory) {
  // A sanitizer reserves terabytes of addresses.
  const std::string cap =
      run("ulimit -v 524288; sudoku --version >/dev/null 2>&1").exitCode == 0 ? "ulimit -v 524288; " : "";
  expectSafeRefusal("truncate -s 2G huge; " + cap + "sudoku solve -j2 huge", "longer than the limit");
  expectSafeRefusal("cp in.txt late; truncate -s 2G late; " + cap + "sudoku solve -j2 late",
                    "late:20001: a line or record is longer");
  expectSafeRefusal(cap + "(cat in.txt; tr '\\0' 1 </dev/zero) | sudoku solve -j2",
                    ":20001: a line or record is longer");
  expectSafeRefusal(cap + "tr '\\0' [ </dev/zero | sudoku solve -j2", "nested deeper");
}

}  // namespace
}  // namespace sudoku::test
