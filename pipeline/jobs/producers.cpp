#include "pipeline/jobs/producers.hpp"

#include <algorithm>

#include "engine/compiled_rules.hpp"
#include "engine/generator/cages.hpp"
#include "engine/generator/template_grids.hpp"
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

std::string describeShortfall(const Shortfall& shortfall, const PuzzleRequest& request) {
  const std::string start = fmt::format("gave up after {} attempts", withCommas(shortfall.attempts));
  const bool symmetric = request.symmetry.name != kClueSymmetries.front().name;
  if (shortfall.rejected > 0) {
    return fmt::format(
        "{}: {} of them made a puzzle, but none of that difficulty; loosen --difficulty or --requires{}{}",
        start, withCommas(shortfall.rejected), request.clues ? ", or allow fewer clues" : "",
        symmetric ? ", or drop --symmetry" : "");
  }
  if (request.classroom) {
    return fmt::format("{}: the most blanks reached were {}; widen --blanks{}{}", start,
                       kCellCount - shortfall.fewestClues, request.unique ? ", or drop --unique" : "",
                       symmetric ? ", or drop --symmetry" : "");
  }
  return fmt::format("{}: the fewest clues reached were {}; widen --clues{}", start, shortfall.fewestClues,
                     symmetric ? ", or drop --symmetry" : "");
}

}  // namespace

Producer templateGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit) {
  return [grids = TemplateGrids(seed, firstDigit)](std::uint64_t first, std::size_t count,
                                                   const SearchLimits& /*limits*/, Records& records) {
    grids.fill(first, records.addMany(count));
  };
}

Producer randomGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSet& rules) {
  const SharedRules shared(rules);
  return [shared, grids = RandomGrids(seed, firstDigit, shared.solver)](
             std::uint64_t first, std::size_t count, const SearchLimits& limits, Records& records) {
    // They are added only once they are whole, since what is added before an error is written.
    std::vector<Grid> made(count);
    records.guesses = grids.fill(first, made, limits);
    std::ranges::copy(made, records.addMany(count).begin());
  };
}

Producer puzzleProducer(PuzzleRequest request, const RuleSet& rules, std::optional<DifficultyGoal> goal) {
  const SharedRules shared(rules);
  request.rules = shared.solver;
  if (goal) request.accept = makeDifficultyTest(*goal, shared.compiled->solver().constraints());
  return [shared, request, generator = PuzzleGenerator(request)](
             std::uint64_t first, std::size_t count, const SearchLimits& limits, Records& records) {
    GeneratedPuzzles made = generator.generate(first, count, limits);
    std::ranges::copy(made.puzzles, records.addMany(made.puzzles.size()).begin());
    records.guesses = made.guesses;
    if (request.unique) records.solutions = std::move(made.solutions);
    if (!made.shortfall) return;

    records.addFailure({}, describeShortfall(*made.shortfall, request), Status::GaveUp);
    if (request.unique) records.solutions.emplace_back();
    throw EndOfSource();
  };
}

Producer killerProducer(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSet& rules) {
  const SharedRules shared(rules);
  return [seed, shared, grids = RandomGrids(seed, firstDigit, shared.solver)](
             std::uint64_t first, std::size_t count, const SearchLimits& limits, Records& records) {
    records.solutions.resize(count);
    records.guesses = grids.fill(first, records.solutions, limits);
    for (std::size_t i = 0; i < count; ++i) {
      RuleSet caged = shared.compiled->rules();
      caged.cages = makeCages(records.solutions[i], caged, Random(~seed).fork(first + i), records.guesses);
      records.add({}) = {};
      records.setRules(std::make_shared<const RuleSet>(std::move(caged)));
    }
  };
}

}  // namespace sudoku
