#include <fmt/format.h>

#include "pipeline/files/bytes/compression.hpp"
#include "tests/fuzz/read_anything.hpp"
#include "tests/support/random_files.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

std::vector<std::string> recordsIn(const std::string& bytes) {
  EXPECT_TRUE(readsConsistently(bytes)) << bytes;
  return readRecords(bytes, 4096);
}

std::string packedRows(const std::string& cells, std::size_t rows = 9) {
  std::string text;
  for (std::size_t row = 0; row < rows; ++row) text += cells.substr(9 * row, 9) + '\n';
  return text;
}

TEST(Readers, RandomFilesReadBackTheSameAtEveryChunkSize) {
  const std::vector<Grid> pool = mixedPuzzles(4, 60);
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    std::vector<Grid> puzzles(random.between(1, 40));
    for (Grid& puzzle : puzzles) puzzle = pool[random.below(60)];
    for (Grid& puzzle : puzzles) puzzle.digits[random.below(81)] = kBlank;
    const std::string text = writeRandomFile(puzzles, random, Shardable::No);
    const std::string bytes = wrapRandomly(text, random);
    for (const std::size_t chunkSize : {1, 100, 1000, 1 << 19}) {
      ASSERT_EQ(readRecords(bytes, chunkSize), linesOf(textOf(puzzles)))
          << "seed " << seed << ", chunks of " << chunkSize << ":\n"
          << text;
    }
  }
}

TEST(Readers, SamplesAndTheFuzzersFindingsReadTheSameAtEveryChunkSize) {
  int files = 0;
  for (const auto& folder : {kSamples, kSourceFolder / "tests/fuzz"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (!entry.is_regular_file()) continue;
      EXPECT_TRUE(readsConsistently(readFile(entry.path()))) << entry.path();
      ++files;
    }
  }
  EXPECT_GT(files, 100);
}

TEST(Readers, AGzipHeaderMayArriveAByteAtATime) {
  Buffer packed;
  append(packed, kPuzzle);
  compress(&kGzip, packed);
  std::unique_ptr<ByteStream> trickle;
  for (std::size_t i = packed.size(); i-- > 0;) trickle = prepend({packed[i]}, std::move(trickle));
  std::string text;
  EXPECT_FALSE(readUpTo(*kGzip.unpack(std::move(trickle), {"in"}, 0), text, 100));
  EXPECT_EQ(text, kPuzzle);
}

TEST(Readers, ADamagedFirstLineIsARecordAndNotATitle) {
  EXPECT_THAT(recordsIn(kPuzzle.substr(1) + '\n' + kPuzzle), ElementsAre("malformed at 1", kPuzzle));
  EXPECT_THAT(recordsIn("My puzzles\n..3.2.6\n" + kPuzzle), ElementsAre("malformed at 2", kPuzzle));
  EXPECT_THAT(recordsIn("unsolvable\n" + kPuzzle), ElementsAre("unsolvable at 1", kPuzzle));
}

TEST(Readers, NeverBorrowACellOrPassOverAPuzzle) {
  for (const std::string& line :
       {kPuzzle.substr(1) + " 7", "7 " + kPuzzle.substr(1), kPuzzle + ' ' + kOtherPuzzle,
        kPuzzle.substr(2) + ' ' + kSolution, kPuzzle + "7", std::string("hello"), std::string("3x3: 0:k:")}) {
    EXPECT_THAT(recordsIn(fmt::format("{0}\n{1}\n{0}\n", kPuzzle, line)),
                ElementsAre(kPuzzle, "malformed at 2", kPuzzle));
  }
  EXPECT_THAT(recordsIn(kPuzzle + ' ' + kSolution + '\n' + kOtherSolution),
              ElementsAre(kPuzzle, "malformed at 2"));
  EXPECT_THAT(recordsIn(kPuzzle + '\n' + std::string(81, '-') + '\n' + kPuzzle),
              ElementsAre(kPuzzle, kPuzzle));
}

TEST(Readers, ABlockWithARowTooManyOrTooFewIsNeverRead) {
  const std::string good = packedRows(kPuzzle);
  EXPECT_THAT(recordsIn(good + '\n' + good + "1........\n\n" + good),
              ElementsAre(kPuzzle, "malformed at 11", kPuzzle));
  EXPECT_THAT(recordsIn(packedRows(kPuzzle, 8) + good), ElementsAre("malformed at 1", "malformed at 10"));
  EXPECT_THAT(recordsIn(good + "\nconflict\n\n" + good + kOtherPuzzle),
              ElementsAre(kPuzzle, "conflict at 11", kPuzzle, kOtherPuzzle));
}

TEST(Readers, AStrayQuoteSpoilsOnlyItsRow) {
  EXPECT_THAT(recordsIn(fmt::format("puzzle,note\n{0},\"a\n{1},b\n{0},\"c\"\n", kPuzzle, kOtherPuzzle)),
              ElementsAre("malformed at 2", kOtherPuzzle, kPuzzle));
}

TEST(Readers, AStrayLineInsideABlockMakesOneFailure) {
  const std::string good = packedRows(kPuzzle);
  for (const char* stray : {"\n", "12\n", "see below\n"}) {
    for (const std::size_t replaced : {0, 10}) {
      const std::string text =
          fmt::format("{0}\n{1}\n{0}", good, std::string(good).replace(40, replaced, stray));
      EXPECT_THAT(recordsIn(text), ElementsAre(kPuzzle, "malformed at 11", kPuzzle));
      for (std::size_t chunkSize = 1; chunkSize < 300; chunkSize += 7)
        EXPECT_EQ(readRecords(text, chunkSize), recordsIn(text));
    }
  }
  EXPECT_THAT(recordsIn(good + "\n1 2 3 4 5 6 7 8\n" + good), ElementsAre(kPuzzle, "malformed at 11"));
}

TEST(Readers, ADamagedFirstRowIsARecordAndNotAHeader) {
  for (const char* first : {"1,", "1,NULL", "1,..3.2.6..9"}) {
    EXPECT_THAT(recordsIn(fmt::format("{}\n2,{}\n3,{}\n", first, kPuzzle, kOtherPuzzle)),
                ElementsAre("malformed at 1", kPuzzle, kOtherPuzzle));
  }
  EXPECT_THAT(recordsIn(fmt::format("0,1\n7,{}\n", kPuzzle)), ElementsAre(kPuzzle));
}

TEST(Readers, ALostFieldDoesNotMakeTheSolutionThePuzzle) {
  EXPECT_THAT(
      recordsIn(fmt::format("id,puzzle,solution\n1,{0},{1}\n2,{1}\n{0},{1}\n4,{0}\n", kPuzzle, kSolution)),
      ElementsAre(kPuzzle, "malformed at 3", "malformed at 4", kPuzzle));
}

TEST(Readers, RulesAroundAListAreRefused) {
  for (const char* pattern :
       {R"({{"rules": ["diagonal"], "puzzles": ["{0}"]}})", R"({{"puzzles": ["{0}"], "cages": [{{}}]}})"})
    EXPECT_THAT(recordsIn(fmt::format(fmt::runtime(pattern), kPuzzle)), ElementsAre("refused")) << pattern;
}

TEST(Readers, JsonListsOfSolutionsOrTagsAreNoRecords) {
  EXPECT_THAT(
      recordsIn(fmt::format(R"({{"tags": ["a"], "easy": ["{}", 5], "solutions": ["{}"], "hard": ["{}"]}})",
                            kPuzzle, kSolution, kOtherPuzzle)),
      ElementsAre(kPuzzle, "malformed at 1", kOtherPuzzle));
  EXPECT_THAT(recordsIn(fmt::format(R"([["{}", "{}"], ["{}", "{}"]])", kPuzzle, kSolution, kOtherPuzzle,
                                    kOtherSolution)),
              ElementsAre(kPuzzle, kOtherPuzzle));
}

TEST(Readers, BrokenJsonAroundTheRecordsIsRefused) {
  for (const char* pattern : {R"(["{0}" "{0}"])", R"(["{0}",])", R"(["{0}",,"{0}"])", R"(["{0}"}})",
                              R"(["{0}", "{0}"] x)", R"({{"p": ["{0}"], "q"}})"}) {
    EXPECT_THAT(recordsIn(fmt::format(fmt::runtime(pattern), kPuzzle)), ElementsAre("refused")) << pattern;
  }
}

}  // namespace
}  // namespace sudoku::test
