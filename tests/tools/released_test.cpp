// What earlier releases wrote and did still holds.

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "tests/support/sandbox.hpp"
#include "tools/play/saved_game.hpp"

namespace sudoku::test {
namespace {

class Released : public Sandbox, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    std::filesystem::copy(folder / "files", path(""), std::filesystem::copy_options::recursive);
  }

  const std::filesystem::path folder = kSourceFolder / "tests/released" / GetParam();
};

INSTANTIATE_TEST_SUITE_P(Each, Released, ::testing::Values("1.0.0", "1.1.0"), [](const auto& release) {
  std::string name = release.param;
  std::ranges::replace(name, '.', '_');
  return name;
});

TEST_P(Released, CommandsGiveTheSameOutputAndExitCode) {
  std::string transcript = readFile(folder / "transcript.txt");
  // What a release could only refuse, a later one may do.
  const std::string refused = "$ sudoku rate rules.jsonl >/dev/null\n[exit ";
  if (const std::size_t at = transcript.find(refused + "2]"); at != std::string::npos)
    transcript[at + refused.size()] = '0';
  std::string replayed;
  for (const std::string& line : linesOf(transcript)) {
    if (!line.starts_with("$ ")) continue;
    const Outcome outcome =
        run(fmt::format("PATH='{}/tools/cluster':$PATH\n{}", kSourceFolder.string(), line.substr(2)));
    replayed += fmt::format("{}\n{}[exit {}]\n", line, outcome.out, outcome.exitCode);
  }
  EXPECT_EQ(replayed, transcript);
}

TEST_P(Released, EveryOptionIsStillOffered) {
  for (const std::string& line : linesOf(readFile(folder / "options.txt"))) {
    std::istringstream words(line);
    std::string command;
    words >> command;
    const std::vector<std::string> offered =
        linesOf(output(fmt::format("sudoku {} --help | grep -oE '^ +-[^ ]+( +--[^ ]+)?' | tr ', ' '\\n\\n'",
                                   command == "-" ? "" : command)));
    for (std::string option; words >> option;) EXPECT_THAT(offered, ::testing::Contains(option)) << command;
  }
}

TEST_P(Released, FilesOfEveryFormatOpenAndAreWrittenAlike) {
  for (const char* format : {"line", "block", "pretty", "csv", "tsv", "jsonl"}) {
    const std::string text = read(fmt::format("set.{}", format));
    for (const char* packing : {"", ".gz", ".zst"}) {
      EXPECT_EQ(output(fmt::format("sudoku convert set.{}{}", format, packing)), read("puzzles.txt"));
      EXPECT_EQ(output(fmt::format("sudoku convert puzzles.txt --to {0} -o new{1}; zstdcat -f new{1}", format,
                                   packing)),
                text);
    }
  }
  EXPECT_EQ(output("sudoku convert set.npy -o new.npy; cmp set.npy new.npy; sudoku convert set.npy"),
            read("puzzles.txt"));
  EXPECT_EQ(output("sudoku convert pairs.npy --fields in.solution"), read("solutions.txt"));
}

TEST_P(Released, StatisticsKeepTheirKeysAndTypes) {
  write("compare.py", R"(import json, sys
def within(old, new):
    if isinstance(old, dict):
        # The commit is null in a build from an archive.
        return all(key in new and (key == 'commit' or within(value, new[key])) for key, value in old.items())
    if isinstance(old, list) and not isinstance(old[0], dict):
        return isinstance(new, list) and within(old[0], new[0])
    if isinstance(old, list):
        names = lambda row: [row[key] for key in ('workload', 'task', 'scope', 'threads')]
        return all(any(names(a) == names(b) and within(a, b) for b in new) for a in old)
    return type(old) is type(new)
print(within(*(json.load(open(name)) for name in sys.argv[1:]))))");
  EXPECT_EQ(output("sudoku solve puzzles.txt -o /dev/null --stats new; $PYTHON compare.py stats.json new"),
            "True\n");
  EXPECT_EQ(output("sudoku bench --size 20 --repeat 1 -j 1 --stats new >/dev/null; "
                   "$PYTHON compare.py bench.json new"),
            "True\n");
}

TEST_P(Released, AFolderOfShardsIsJoinedAndSummed) {
  const std::string shards = fmt::format("'{}/tools/cluster/sudoku-shards'", kSourceFolder.string());
  EXPECT_EQ(output(fmt::format("{0} missing shards; {0} join shards all.gz; gzip -dc all.gz", shards)),
            output("sudoku solve puzzles.txt --to csv"));
  EXPECT_THAT(output(shards + " stats shards"),
              AllOf(HasSubstr(R"("records": 5,)"), HasSubstr(R"("solved": 5,)")));
  EXPECT_EQ(output("rm shards/part-000002.*; " + shards + " missing shards"), "2\n");
}

TEST_P(Released, ASavedGameOpensAndLosesNothing) {
  const std::string text = readFile(folder / "game.json");
  EXPECT_EQ(serialise(deserialise(text)), text);
}

}  // namespace
}  // namespace sudoku::test
