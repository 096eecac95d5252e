#include <algorithm>
#include <map>
#include <set>

#include "engine/generator/puzzle_generator.hpp"
#include "engine/logic/chains/consequences.hpp"
#include "engine/logic/difficulty_goal.hpp"
#include "engine/logic/finders.hpp"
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

bool isProven(const Position& position, const Step& step);

/// Whether a link follows from its causes by the rules alone.
bool follows(const Position& position, const Chain& chain, const Link& link) {
  const auto [cell, digit] = link.candidate;
  if (std::ranges::any_of(link.causes, [&](int cause) { return &chain.at(cause) >= &link; })) return false;
  if (!link.holds && !link.step) {
    const Link& cause = chain.at(link.causes.at(0));
    return cause.holds &&
           (cause.candidate.digit == digit ? position.map().peers(cell).contains(cause.candidate.cell)
                                           : cause.candidate.cell == cell);
  }
  Position rest = position;
  for (const int cause : link.causes) {
    if (!chain.at(cause).holds) rest.eliminate({chain[cause].candidate.cell}, chain[cause].candidate.digit);
  }
  if (link.step) {
    const std::optional<Candidate> placed = link.step->placement;
    const bool isRuledOut = placed ? placed->cell == cell && placed->digit != digit
                                   : link.step->eliminations[digit].contains(cell);
    return !link.holds && isRuledOut && isProven(rest, *link.step);
  }
  const Cell place = cell;
  const CellSet places = rest.places(digit);
  return rest[cell] == DigitSet::of(digit) ||
         std::ranges::any_of(rest.map().housesOf(cell), [&](HouseMap::HousePlace where) {
           const HouseId house = where.house;
           return (places & rest.map().cellsOf(house)) == CellSet{place};
         });
}

/// Whether the ladder's own finder sees the same pattern, and eliminates no less.
bool isFound(const Position& position, const Step& step) {
  using enum Technique;
  const Finder find = step.technique == NakedPair    ? findNakedSubsets<2>
                      : step.technique == HiddenPair ? findHiddenSubsets<2>
                      : step.technique == XWing      ? findFish<2>
                                                     : findLockedCandidates;
  return find(position, {}, [&](const Step& found) {
    return found.technique == step.technique && found.pattern.houses == step.pattern.houses &&
           std::ranges::equal(found.eliminations, step.eliminations,
                              [](CellSet all, CellSet part) { return all.contains(part); });
  });
}

/// Whether one of the assumptions must be true.
bool coversAllCases(const Position& position, const Step& step) {
  Position rest = position;
  for (const Chain& chain : step.chains) {
    const Link& assumed = chain.front();
    if (!assumed.holds)
      return step.chains.size() == 2 && step.chains[0].front().holds &&
             step.chains[0].front().candidate == assumed.candidate;
    rest.eliminate({assumed.candidate.cell}, assumed.candidate.digit);
  }
  const auto [cell, digit] = step.chains[0].front().candidate;
  return step.pattern.houses.empty()
             ? rest[cell].empty()
             : !rest.places(digit).meets(position.map().cellsOf(step.pattern.houses[0]));
}

/// Replays a step link by link. Of a pattern at the top, only the solution is evidence.
bool isProven(const Position& position, const Step& step) {
  if (step.chains.empty()) return isFound(position, step);
  for (const Chain& chain : step.chains) {
    for (const Link& link : std::span(chain).subspan(1)) {
      if (!follows(position, chain, link)) return false;
    }
  }
  const auto concludes = [&](const Link& link, bool holds) {
    return holds ? step.placement == link.candidate
                 : step.eliminations[link.candidate.digit].contains(link.candidate.cell);
  };
  const Link& start = step.chains[0].front();
  const Link& end = step.chains[0].back();
  if (step.technique == Technique::Cycle) return start.candidate == end.candidate && start.holds == end.holds;
  if (!step.pattern.cells.empty()) {
    return coversAllCases(position, step) && std::ranges::all_of(step.chains, [&](const Chain& chain) {
             return concludes(chain.back(), chain.back().holds);
           });
  }
  const Link& other = step.chains.size() == 1 ? start : step.chains[1].back();
  return step.chains.back().front().candidate == start.candidate && other.candidate == end.candidate &&
         other.holds != end.holds && concludes(start, !start.holds);
}

/// Every step must make progress, agree with the solution, and have only links that follow.
Assessment assessSoundly(const HouseMap& map, const Grid& puzzle, const Grid& solution) {
  const auto check = [&](const Position& position, const Step& step) {
    bool sound = step.placement ? solution[step.placement->cell] == step.placement->digit : step.eliminates();
    for (const Cell cell : position.open()) sound &= !step.eliminations[solution[cell]].contains(cell);
    EXPECT_TRUE(sound && (step.chains.empty() || isProven(position, step)) &&
                !describeReason(position, step).empty())
        << puzzle << ' ' << describeHeadline(position, step);
  };
  return assess(map, puzzle, {.extent = Inquiry::Extent::AllSteps, .observe = check});
}

Assessment assessSoundly(const Grid& puzzle) {
  Grid solution;
  referenceCount(puzzle, 1, &solution);
  return assessSoundly(classicMap(), puzzle, solution);
}

std::string figuresOf(const Assessment& assessment) {
  return fmt::format("{}\t{}\t{}", assessment.rating.toString(), assessment.pearl.toString(),
                     assessment.diamond.toString());
}

TEST(Ladder, EveryStepIsSound) {
  const GeneratedPuzzles made = PuzzleGenerator({.seed = 6}).generate(0, 700);
  Assessment all;
  for (std::size_t i = 0; i < made.puzzles.size(); ++i)
    all.techniques |= assessSoundly(classicMap(), made.puzzles[i], made.solutions[i]).techniques;
  EXPECT_GE(all.techniques.count(), static_cast<int>(Technique::NestedChain) - 5);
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

TEST(Ladder, NestedProofsHoldLinkByLink) {
  // Arto Inkala's AI Escargot, and the Easter Monster of JPF, with their published figures.
  EXPECT_EQ(figuresOf(assessSoundly(
                gridOf("1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."))),
            "10.5\t1.2\t1.2");
  EXPECT_THAT(figuresOf(assessSoundly(gridOf(
                  "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"))),
              StartsWith("11.6\t11.6"));
}

TEST(Ladder, ShortcutsChangeNoRating) {
  for (const Grid& puzzle : PuzzleGenerator({.seed = 8}).generate(0, 400).puzzles) {
    const Assessment whole = assess(classicMap(), puzzle, {.extent = Inquiry::Extent::AllSteps});
    EXPECT_EQ(figuresOf(assess(classicMap(), puzzle)), figuresOf(whole));
    for (const DifficultyGoal goal : {DifficultyGoal{15, 24}, {26, 66}, {71, kHighestRating}})
      EXPECT_EQ(goal.isMetBy(assess(classicMap(), puzzle, goal.inquiry())), goal.isMetBy(whole)) << puzzle;
  }
}

TEST(Ladder, CanBeStopped) {
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_TRUE(assess(classicMap(), gridOf(kHardPuzzle), {.stop = stop.get_token()}).isMissing);
}

TEST(Trials, TheLanesFindWhatEachTrialAloneDoes) {
  std::vector<Grid> puzzles = PuzzleGenerator({.seed = 9}).generate(0, 20).puzzles;
  // More candidates than fit into the lanes at once.
  puzzles.push_back(gridOf(kHardPuzzle.substr(0, 54) + std::string(27, '.')));
  for (const Grid& puzzle : puzzles) {
    Position position(classicMap(), puzzle);
    position.fillSingles();
    const auto graph = std::make_unique<LinkGraph>(GroupState(position));
    Consequences consequences;
    tryAllCandidates(*graph, consequences);
    for (LinkGraph::Node node = 0; node < graph->size(); ++node) {
      Position trial = position;
      trial.place(graph->candidate(node));
      const bool fails = !trial.fillSingles();
      ASSERT_EQ(consequences.refuted().contains(node), fails) << puzzle;
      for (LinkGraph::Node other = 0; other < graph->size() && !fails; ++other) {
        const auto [cell, digit] = graph->candidate(other);
        ASSERT_EQ(consequences.excludedBy(node).contains(other),
                  !trial[cell].contains(digit) && trial.grid()[cell] != digit);
      }
    }
  }
}

TEST(Ladder, RatesOnlyWhatItCan) {
  EXPECT_EQ(rate(gridOf(kPuzzle))->toString(), "1.2");
  EXPECT_EQ(rate(gridOf(kSolution))->technique, "none");
  EXPECT_FALSE(rate({}));
  EXPECT_FALSE(rate({}, {.names = {"anti-king"}}));
}

TEST_F(Corpora, TheLadderIsSoundAndAgreesWithSudokuExplainer) {
  const std::vector<std::string> lines = linesOf(readFile(corpus("rated.tsv")));
  ASSERT_EQ(lines.size(), 10'001U);
  for (const std::string& line : std::span(lines).subspan(1)) {
    const Grid puzzle = gridOf(line.substr(0, 81));
    EXPECT_EQ(assessSoundly(puzzle).rating.toString(), line.substr(82)) << line;
    EXPECT_EQ(assess(classicMap(), puzzle).rating.toString(), line.substr(82)) << line;
  }
}

class HardCorpus : public Corpora, public ::testing::WithParamInterface<std::size_t> {};

// In two halves, which run side by side.
TEST_P(HardCorpus, IsSolvedSoundlyAndRatedAsPublished) {
  const std::vector<std::string> lines = linesOf(readFile(corpus("rated-hard.tsv")));
  ASSERT_EQ(lines.size(), 381U);
  std::size_t differing = 0;
  for (std::size_t i = GetParam(); i < lines.size(); i += 2) {
    const std::string figures = figuresOf(assessSoundly(gridOf(lines[i].substr(0, 81))));
    EXPECT_NEAR(std::stod(figures), std::stod(lines[i].substr(82)), 0.11) << lines[i];
    differing += figures != lines[i].substr(82) ? 1 : 0;
  }
  EXPECT_EQ(differing, (std::array<std::size_t, 2>{5, 0}[GetParam()]));
}
INSTANTIATE_TEST_SUITE_P(Halves, HardCorpus, ::testing::Values(0, 1));

TEST_F(Corpora, DepthsAreThePublishedOnes) {
  EXPECT_EQ(output("sudoku convert --fields out.depth " + corpus("trial-depth.tsv")),
            output("cut -f2 " + corpus("trial-depth.tsv")));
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
    find(position(), {}, [&](const Step& step) {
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
