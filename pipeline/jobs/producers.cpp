#include "pipeline/jobs/producers.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/compiled_rules.hpp"
#include "engine/generator/grids/template_grids.hpp"
#include "engine/generator/shaped_generator.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/phrases.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// Rules that all threads share.
struct SharedRules {
  std::shared_ptr<CompiledRules> compiled;
  /// Null for classic Sudoku.
  const RuleSolver* solver = nullptr;

  explicit SharedRules(const RuleSet& rules) : compiled(std::make_shared<CompiledRules>(rules)) {
    if (!rules.isClassic()) solver = &compiled->solver();
  }
};

/// Such as "--difficulty or --depth".
std::string nameOptionsOf(const PuzzleGoal& goal) {
  const DifficultyGoal any;
  const DifficultyGoal difficulty = goal.difficulty.value_or(any);
  std::vector<std::string_view> names;
  if (difficulty.least != any.least || difficulty.most != any.most) names.emplace_back("--difficulty");
  if (difficulty.technique) names.emplace_back("--requires");
  if (goal.depth) names.emplace_back("--depth");
  return names.empty() ? "the options" : fmt::format("{}", fmt::join(names, " or "));
}

std::string describeShortfall(const Shortfall& shortfall, const PuzzleRequest& request) {
  // Roughly what the last steps in the table of docs/generation.md cost.
  constexpr double kGrowthForClue = 15;
  constexpr double kGrowthForTenth = 1.5;
  const std::optional<DifficultyGoal>& difficulty = request.goal.difficulty;
  std::string reached = "none of the puzzles tried had the difficulty, technique or depth that was asked for";
  std::string advice = "loosen " + nameOptionsOf(request.goal);
  double growth = 1;
  if (!shortfall.hasJudged && !request.patterns.empty()) {
    reached = "every puzzle tried with that pattern had several solutions";
    advice = "add givens to --pattern";
  } else if (!shortfall.hasJudged) {
    reached = request.classroom
                  ? fmt::format("the most blanks reached were {}", kCellCount - shortfall.fewestClues)
                  : fmt::format("the fewest clues reached were {}", shortfall.fewestClues);
    advice = request.classroom ? "widen --blanks" : "widen --clues";
    if (difficulty && difficulty->most < kHighestRating) advice += ", allow a higher --difficulty";
    growth = std::pow(kGrowthForClue, shortfall.fewestClues - shortfall.clues.most);
  } else if (request.goal.depth && shortfall.greatestDepth < request.goal.depth->least) {
    reached = fmt::format("the greatest depth reached was {}", shortfall.greatestDepth);
  } else if (difficulty && shortfall.highestRating < difficulty->least) {
    reached = fmt::format("the highest rating reached was {}", Rating{shortfall.highestRating}.toString());
    growth = std::pow(kGrowthForTenth, difficulty->least - shortfall.highestRating);
  }
  if (shortfall.hasJudged && request.clues)
    advice += request.classroom ? ", widen --blanks" : ", widen --clues";
  if (!request.symmetry.isNone()) advice += ", drop --symmetry";
  const std::string estimate =
      growth > 1
          ? fmt::format(
                " Finding one such puzzle, if there is any, is projected to take about {} on one core.",
                describeDuration(growth * shortfall.seconds))
          : "";
  return formatMessage("gave up after {}: {}.{} You can {}, or raise --max-seconds",
                       describeDuration(shortfall.seconds), reached, estimate, markOptions(advice));
}

/// `solutions` are those of all the records, or none. After a `shortfall`, the next record fails unwritten
/// and ends the source.
void endGenerated(Records& records, GridList solutions, const std::optional<Shortfall>& shortfall,
                  const PuzzleRequest& request) {
  Findings& known = records.known;
  known.outcomes.assign(records.size(), {.hasSolution = !solutions.empty()});
  known.solutions = std::move(solutions);
  if (shortfall) {
    records.addFailure({}, describeShortfall(*shortfall, request), Status::GaveUp);
    known.outcomes.push_back({.dropped = true});
    if (!known.solutions.empty()) known.solutions.add(ShapedGrid{known.solutions.shape()});
    records.endsSource = true;
  }
  known.searches.assign(known.solutions.size(), {.count = 1});
}

Producer shapedGridProducer(const Notation& notation, std::uint64_t seed, std::optional<Digit> firstDigit,
                            std::uint64_t end) {
  const ShapedGrids grids(notation.shape(), seed, firstDigit);
  if (end > grids.count()) {
    throw Error("{} {} {} grids{}", notation.side() <= 6 ? "there are only" : "one seed gives at most",
                withCommas(grids.count()), notation.shape().name(),
                firstDigit ? " with that first digit" : "");
  }
  return {[grids, notation](std::uint64_t first, std::size_t count, const SearchLimits& limits,
                            Records& records) {
    std::vector<std::uint64_t> indexes(count);
    std::iota(indexes.begin(), indexes.end(), first);
    Searcher searcher{nullptr, limits, notation.shape()};
    GridList made = grids.make(indexes, searcher);
    records.setNotation(notation);
    records.guesses = searcher.guesses;
    std::ranges::copy(made.digits(), records.addMany(count).begin());
  }};
}

Producer shapedPuzzleProducer(const Notation& notation, const PuzzleRequest& request, std::uint64_t end) {
  const auto generator = std::make_shared<const ShapedGenerator>(notation.shape(), request);
  generator->requireLength(end);
  const auto add = [generator, notation, request](std::uint64_t first, std::size_t count,
                                                  const SearchLimits& limits, Records& records) {
    ShapedPuzzles made = generator->generate(first, count, limits);
    records.setNotation(notation);
    std::ranges::copy(made.puzzles.digits(), records.addMany(made.puzzles.size()).begin());
    records.guesses = made.guesses;
    endGenerated(records, std::move(made.solutions), made.shortfall, request);
  };
  return {add, generator->bestAtOnce()};
}

}  // namespace

Producer templateGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit) {
  return {[grids = TemplateGrids(seed, firstDigit)](std::uint64_t first, std::size_t count,
                                                    const SearchLimits& /*limits*/, Records& records) {
    grids.fill(first, records.addManyClassic(count));
  }};
}

Producer randomGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSet& rules,
                            const Notation& notation, std::uint64_t end) {
  if (!notation.isClassic()) return shapedGridProducer(notation, seed, firstDigit, end);
  const SharedRules shared(rules);
  return {[shared, grids = RandomGrids(seed, firstDigit, shared.solver)](
              std::uint64_t first, std::size_t count, const SearchLimits& limits, Records& records) {
    // They are added only once they are whole, since what is added before an error is written.
    std::vector<Grid> made(count);
    records.guesses = grids.fill(first, made, limits);
    std::ranges::copy(made, records.addManyClassic(count).begin());
  }};
}

Producer puzzleProducer(PuzzleRequest request, const DrawnRules& rules, const Notation& notation,
                        std::uint64_t end) {
  if (!notation.isClassic()) return shapedPuzzleProducer(notation, request, end);
  const SharedRules shared(rules.ofGrids());
  request.rules = shared.solver;
  if (rules.drawsMarks()) {
    request.drawMarks = rules;
    request.markNames = rules.names();
  }
  const auto generator = std::make_shared<const PuzzleGenerator>(request);
  const std::optional<int> common = generator->findFewestCommonClues();
  const auto add = [shared, request, generator, common](std::uint64_t first, std::size_t count,
                                                        const SearchLimits& limits, Records& records) {
    if (common) {
      records.warn(formatMessage(
          "hardly any puzzle will have {}; --spread makes every number in the range equally common",
          request.classroom ? fmt::format("more than {} blanks", kCellCount - *common)
                            : fmt::format("fewer than {} clues", *common)));
    }
    GeneratedPuzzles made = generator->generate(first, count, limits);
    if (made.rules.empty())
      std::ranges::copy(made.puzzles, records.addManyClassic(made.puzzles.size()).begin());
    for (std::size_t i = 0; i < made.rules.size(); ++i) {
      records.add({}, made.puzzles[i]);
      records.setRules(std::make_shared<const RuleSet>(std::move(made.rules[i])));
    }
    records.guesses = made.guesses;
    GridList solutions({}, request.unique ? made.solutions.size() : 0);
    if (request.unique) std::ranges::copy(made.solutions, solutions.classic().begin());
    endGenerated(records, std::move(solutions), made.shortfall, request);
  };
  return {add, generator->bestAtOnce()};
}

}  // namespace sudoku
