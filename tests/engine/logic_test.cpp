#include <algorithm>
#include <map>
#include <set>

#include "engine/generator/puzzle_generator.hpp"
#include "engine/logic/finders.hpp"
#include "engine/logic/ladder.hpp"
#include "engine/logic/wording.hpp"
#include "pipeline/support/text.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

const HouseMap& classicMap() {
  static const HouseMap kMap{Constraints(makeEngine({}))};
  return kMap;
}

/// Whether a link follows from its causes by the rules alone.
bool follows(const Position& position, const Chain& chain, const Link& link) {
  const auto [cell, digit] = link.candidate;
  if (!link.holds) {
    const Link& cause = chain.at(link.causes.at(0));
    return cause.holds &&
           (cause.candidate.digit == digit ? position.map().peers(cell).contains(cause.candidate.cell)
                                           : cause.candidate.cell == cell);
  }
  Position rest = position;
  for (const int cause : link.causes) {
    if (!chain.at(cause).holds) rest.eliminate({chain[cause].candidate.cell}, chain[cause].candidate.digit);
  }
  const Cell place = cell;
  const CellSet places = rest.places(digit);
  return rest[cell] == DigitSet::of(digit) ||
         std::ranges::any_of(rest.map().housesOf(cell), [&](HouseId house) {
           return (places & rest.map().cellsOf(house)) == CellSet{place};
         });
}

/// Every step must make progress, agree with the solution, and have only links that follow.
Assessment assessSoundly(const HouseMap& map, const Grid& puzzle, const Grid& solution) {
  return assess(map, puzzle, kHighestRating, [&](const Position& position, const Step& step) {
    bool sound = step.placement ? solution[step.placement->cell] == step.placement->digit : step.eliminates();
    for (const Cell cell : position.open()) sound &= !step.eliminations[solution[cell]].contains(cell);
    for (const Chain& chain : step.chains) {
      for (const Link& link : std::span(chain).subspan(1)) sound &= follows(position, chain, link);
    }
    EXPECT_TRUE(sound && !describeReason(position, step).empty())
        << puzzle << ' ' << describeStep(position, step).front();
  });
}

TEST(Ladder, EveryStepIsSound) {
  const GeneratedPuzzles made = PuzzleGenerator({.seed = 6}).generate(0, 700);
  Assessment all;
  for (std::size_t i = 0; i < made.puzzles.size(); ++i)
    all.techniques |= assessSoundly(classicMap(), made.puzzles[i], made.solutions[i]).techniques;
  EXPECT_GE(all.techniques.count(), kTechniqueNames.size() - 4);
}

TEST(Ladder, ItsSoundTechniquesServeOtherHouses) {
  for (const RuleSet& rules : {RuleSet{.names = {"diagonal"}}, RuleSet{.names = {"windoku"}}}) {
    const ValidationEngine engine = makeEngine(rules);
    const RuleSolver solver(engine);
    const GeneratedPuzzles made = PuzzleGenerator({.seed = 7, .rules = &solver}).generate(0, 15);
    for (std::size_t i = 0; i < made.puzzles.size(); ++i) {
      const Assessment assessment =
          assessSoundly(HouseMap(solver.constraints()), made.puzzles[i], made.solutions[i]);
      EXPECT_FALSE(assessment.techniques[static_cast<std::size_t>(Technique::UniqueRectangle)]);
    }
  }
}

TEST(Ladder, RatesOnlyWhatItCan) {
  // Arto Inkala's puzzle of 2012.
  const Grid hardest =
      gridOf("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..");
  EXPECT_THAT(rate(hardest)->toString(), ::testing::MatchesRegex("9\\.[0-9]\\+"));
  EXPECT_EQ(rate(gridOf(kPuzzle))->toString(), "1.2");
  EXPECT_EQ(rate(gridOf(kSolution))->technique, "none");
  EXPECT_FALSE(rate({}));
  EXPECT_THROW(rate({}, {.names = {"anti-king"}}), std::invalid_argument);
}

TEST_F(Corpora, TheLadderIsSoundAndAgreesWithSudokuExplainer) {
  const std::vector<std::string> lines = linesOf(readFile(corpus("rated.tsv")));
  ASSERT_EQ(lines.size(), 10'001U);
  for (const std::string& line : std::span(lines).subspan(1)) {
    const Grid puzzle = gridOf(line.substr(0, 81));
    Grid solution;
    referenceCount(puzzle, 1, &solution);
    EXPECT_EQ(assessSoundly(classicMap(), puzzle, solution).rating.toString(), line.substr(82)) << line;
  }
}

TEST_F(Corpora, TheLadderIsSoundOnTheSeventeenClueList) {
  const std::vector<Grid> puzzles = gridsOf(readFile(corpus("17-clue.txt")));
  const std::vector<Grid> solutions = gridsOf(output("sudoku solve " + corpus("17-clue.txt")));
  for (std::size_t i = 0; i < puzzles.size(); ++i)
    EXPECT_FALSE(assessSoundly(classicMap(), puzzles[i], solutions.at(i)).rating.isLowerBound);
}

/// One line of HoDoKu's regression library, where "436" is the digit 4 in r3c6.
class LibraryCase {
 public:
  explicit LibraryCase(const std::string& line) : fields_(split(line, ':')) {}

  std::string_view technique() const { return fields_[1].substr(0, 4); }

  Position position() const {
    std::string cells(fields_[3]);
    std::erase(cells, '+');
    Position position(classicMap(), gridOf(cells));
    for (const std::string& gone : listAt(4))
      position.eliminate({Cell(gone[1] - '1', gone[2] - '1')}, static_cast<Digit>(gone[0] - '0'));
    return position;
  }

  std::set<std::string> expected() const { return listAt(fields_[6].empty() ? 5 : 6); }

  /// What each pattern of the finder does. A naked subset may act in two houses, which here is two steps.
  std::vector<std::set<std::string>> resultsOf(Finder find) const {
    std::map<std::string, std::set<std::string>> byPattern;
    find(position(), [&](const Step& step) {
      std::string key = std::to_string(step.pattern.digits.bits()) + std::to_string(step.pattern.type);
      for (const Cell cell : step.pattern.cells) key += cell.name();
      for (const Digit digit : kDigits) {
        const CellSet cells = step.placement && step.placement->digit == digit ? CellSet{step.placement->cell}
                                                                               : step.eliminations[digit];
        for (const Cell cell : cells)
          byPattern[key].insert(fmt::format("{}{}{}", digit, cell.row() + 1, cell.column() + 1));
      }
      return false;
    });
    std::vector<std::set<std::string>> results;
    results.reserve(byPattern.size());
    for (const auto& [key, result] : byPattern) results.push_back(result);
    return results;
  }

 private:
  std::set<std::string> listAt(std::size_t field) const {
    std::set<std::string> items;
    for (const std::string_view item : split(fields_[field], ' ')) {
      if (!item.empty()) items.emplace(item);
    }
    return items;
  }

  std::vector<std::string_view> fields_;
};

TEST_F(Corpora, FindersPassHoDoKusCases) {
  const std::map<std::string_view, Finder> finders = {
      {"0000", findFullHouses},       {"0002", findHiddenSingles},    {"0003", findNakedSingles},
      {"0100", findLockedCandidates}, {"0101", findLockedCandidates}, {"0110", findNakedSubsets<2>},
      {"0111", findNakedSubsets<3>},  {"0200", findNakedSubsets<2>},  {"0201", findNakedSubsets<3>},
      {"0202", findNakedSubsets<4>},  {"0210", findHiddenSubsets<2>}, {"0211", findHiddenSubsets<3>},
      {"0212", findHiddenSubsets<4>}, {"0300", findFish<2>},          {"0301", findFish<3>},
      {"0302", findFish<4>},          {"0800", findXyWings},          {"0801", findXyzWings}};
  int cases = 0;
  std::map<std::string, std::pair<int, int>> uniqueness;
  for (const std::string& line : linesOf(readFile(corpus("techniques-reglib-1.3.txt")))) {
    if (!line.starts_with(':')) continue;
    const LibraryCase entry(line);
    if (const auto finder = finders.find(entry.technique()); finder != finders.end()) {
      EXPECT_THAT(entry.resultsOf(finder->second), ::testing::Contains(entry.expected())) << line;
      ++cases;
    } else if (entry.technique().starts_with("06")) {
      const auto results = entry.resultsOf(entry.technique() == "0610" ? findBugs : findUniqueLoops);
      auto& [same, all] = uniqueness[std::string(split(line, ':')[1])];
      same += static_cast<int>(std::ranges::count(results, entry.expected()) > 0);
      ++all;
    }
  }
  EXPECT_EQ(cases, 407);
  // Where the two programs define a technique alike; docs/techniques.md lists the rest.
  for (const char* alike : {"0600-1", "0601-1", "0603-1", "0604-1", "0610"})
    EXPECT_EQ(uniqueness.at(alike).first, uniqueness.at(alike).second) << alike;
  EXPECT_EQ(uniqueness.at("0602-1"), std::pair(11, 12));
}

}  // namespace
}  // namespace sudoku::test
