// A run that is stopped again and again ends as one that never was.

#include <fmt/format.h>

#include <regex>

#include "engine/core/random.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

/// The counts of the last summary, without its times.
std::string countsIn(const std::string& messages) {
  std::smatch match;
  return std::regex_search(messages, match, std::regex(R"([\d,]+ records? \(.*\) in )")) ? match.str()
                                                                                         : "none";
}

class Resuming : public Sandbox {
 protected:
  void SetUp() override {
    output(R"(sudoku generate 3000 --seed 1 --fields puzzle,solution -o few.csv
      sed '100~700s/^[^,]*/oops/' few.csv >damaged.csv; sudoku convert few.csv -o few.csv.gz)");
  }

  /// Starts `command`, and sends it `signal` soon after it has kept more than the last time.
  static std::string stopped(const std::string& command, const std::string& output, const char* signal,
                             double delay = 0) {
    return fmt::format(R"sh(before=$(cat {1}.partial.state 2>/dev/null | cksum)
      SUDOKU_KEEP_AFTER=0.01 sudoku {0} -o {1} & run=$!
      while kill -0 $run 2>/dev/null && {{ [ "$(cat {1}.partial.state 2>/dev/null | cksum)" = "$before" ] ||
        head -n 1 {1}.partial.state | grep -q '"written": 0,'; }} 2>/dev/null; do sleep 0.005; done
      sleep {3}; kill -{2} $run 2>/dev/null; wait $run)sh",
                       command, output, signal, delay);
  }

  void expectUnbroken(const std::string& command, const std::string& name) const {
    SCOPED_TRACE(command);
    const std::string unpack = name.ends_with(".gz") || name.ends_with(".zst") ? "zstdcat" : "cat";
    const Outcome whole = run(fmt::format("sudoku {} -o whole-{}", command, name));
    const std::uint64_t blocks = std::filesystem::file_size(path("whole-" + name)) / 1024;
    write(name, "old");
    Random random(command.size());
    Outcome last;
    int resumed = 0;
    for (int stops = 0; read(name) == "old"; ++stops) {
      const std::string threaded = fmt::format("{} -j {}", command, random.between(1, 4));
      // A limit on the size of files stands for a full disk.
      last = run(stops == 6 ? fmt::format("sudoku {} -o {}", threaded, name)
                 : stops % 3 == 1
                     ? fmt::format("ulimit -f {}; SUDOKU_KEEP_AFTER=0.01 sudoku {} -o {}",
                                   blocks * stops / 7 + 4, threaded, name)
                     : stopped(threaded, name, stops % 3 == 0 ? "KILL" : "TERM", random.below(20) / 1000.0));
      resumed += last.err.find("going on from") != std::string::npos ? 1 : 0;
      ASSERT_LE(stops, 6) << last.err;
      if (!std::filesystem::exists(path(name + ".partial.state")) || name.starts_with("n")) continue;
      // What is kept can be read, and is how the whole begins.
      EXPECT_EQ(run(fmt::format(R"(sudoku convert {0}.partial --to line --fields puzzle >kept; [ $? != 2 ] &&
        sudoku convert whole-{0} --to line --fields puzzle >all; head -c $(wc -c <kept) all | cmp - kept)",
                                name))
                    .exitCode,
                0);
    }
    EXPECT_GT(resumed, 0);
    EXPECT_EQ(run(fmt::format("cmp <({0} whole-{1}) <({0} {1})", unpack, name)).exitCode, 0);
    // A signal may have come after the output was complete.
    if (last.exitCode > 2) return;
    EXPECT_EQ(last.exitCode, whole.exitCode) << last.err;
    EXPECT_EQ(countsIn(last.err), countsIn(whole.err));
    EXPECT_EQ(output("ls | grep -c partial || true"), "0\n");
  }
};

TEST_F(Resuming, Generate) {
  expectUnbroken("generate 60000 --seed 2 --fields puzzle,solution", "a.npy");
  expectUnbroken("generate 4000 --seed 2 --difficulty hard --shard 2/2 --to block", "b.gz");
}

TEST_F(Resuming, SolveRateAndFilter) {
  output("sudoku augment few.csv --copies 60 --seed 1 --to line -o many.txt");
  expectUnbroken("solve many.txt damaged.csv many.txt few.csv.gz --fields index,puzzle,solution,status",
                 "a.csv.zst");
  expectUnbroken("rate damaged.csv few.csv.gz", "b.jsonl");
  expectUnbroken("filter damaged.csv few.csv --where 'rating>4'", "c.csv");
}

TEST_F(Resuming, InTheMiddleOfARecord) {
  expectUnbroken(fmt::format("enumerate {0} {1} {0} --limit 1e6", kEmptyPuzzle, kPuzzle), "n.npy");
  expectUnbroken(fmt::format("minimize {} {} --copies 30000 --seed 1", kSolution, kOtherSolution), "b.txt");
}

TEST_F(Resuming, JobsThatRememberEarlierRecords) {
  output("sudoku solve few.csv -o answers.txt");
  expectUnbroken("dedupe few.csv damaged.csv few.csv.gz --fields puzzle,rating", "a.csv");
  expectUnbroken("check damaged.csv --answers answers.txt --fields puzzle,correct,rating", "b.csv");
}

TEST_F(Resuming, TheDrawnSeedIsKept) {
  const Outcome first = run(stopped("generate 1e5", "a.txt", "TERM"));
  EXPECT_THAT(first.err, HasSubstr("kept in a.txt.partial"));
  output(
      R"(sudoku generate 1e5 -o a.txt --stats stats; sudoku generate 1e5 --seed $(grep -oP '"seed": \K\d+' stats) | cmp - a.txt)");
}

TEST_F(Resuming, OnlyTheSameCommandGoesOn) {
  const std::string command = "rate few.csv few.csv few.csv";
  run(stopped(command, "a.txt", "KILL"));
  const std::string kept = read("a.txt.partial");
  const auto expectLeftAlone = [&](const std::string& script) {
    EXPECT_THAT(run(script).err, AllOf(HasSubstr("a.txt.partial holds the unfinished work of another run"),
                                       Not(HasSubstr("going on"))))
        << script;
    EXPECT_TRUE(read("a.txt.partial") == kept);
  };
  // It ends at the limit on the size of files, before it keeps any work of its own.
  const std::string briefly = "SUDOKU_KEEP_AFTER=100 prlimit --fsize=4096 sudoku " + command + " -o a.txt";
  expectLeftAlone(briefly + " --max-rating 3");
  expectLeftAlone("flock a.txt.partial env " + briefly);
  expectLeftAlone(R"(sed -i.old 's/"sudoku /"sudoku 0/' a.txt.partial.state; )" + briefly +
                  "; mv a.txt.partial.state{.old,}");
  expectLeftAlone("touch few.csv; " + briefly);
  EXPECT_EQ(output("sudoku convert few.csv -o a.txt --restart; ls a.txt*"), "a.txt\n");
}

}  // namespace
}  // namespace sudoku::test
