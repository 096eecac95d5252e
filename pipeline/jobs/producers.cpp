#include "pipeline/jobs/producers.hpp"

#include <utility>

#include "engine/generator/cages.hpp"
#include "engine/generator/template_grids.hpp"
#include "pipeline/jobs/compiled_rules.hpp"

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

/// Gives each of the batch's puzzles a record, whose line is its index in the chunk.
void addRecords(Batch& batch) {
  batch.records.resize(batch.puzzles.size());
  for (std::uint32_t index = 0; index < batch.size(); ++index) batch.records[index].place.line = index;
}

/// For puzzles that are known to have exactly the solutions in `batch.solutions`.
void markSolved(Batch& batch) {
  batch.searchedTo = kNoLimit;
  batch.searches.assign(batch.size(), {.count = 1});
  for (Record& record : batch.records) record.hasSolution = true;
}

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
  return [grids = TemplateGrids(seed, firstDigit)](std::uint64_t first, std::size_t count, Batch& batch) {
    batch.puzzles.resize(count);
    grids.fill(first, batch.puzzles);
    addRecords(batch);
  };
}

Producer randomGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSet& rules,
                            const SearchLimits& limits) {
  const SharedRules shared(rules);
  return [shared, limits, grids = RandomGrids(seed, firstDigit, shared.solver)](
             std::uint64_t first, std::size_t count, Batch& batch) {
    std::vector<Attempt> attempts(count);
    for (std::size_t i = 0; i < count; ++i) attempts[i].index = first + i;
    batch.puzzles.resize(count);
    batch.guesses = grids.fill(attempts, batch.puzzles, limits);
    addRecords(batch);
  };
}

Producer puzzleProducer(PuzzleRequest request, const RuleSet& rules, const SearchLimits& limits,
                        std::optional<DifficultyGoal> goal) {
  const SharedRules shared(rules);
  request.rules = shared.solver;
  if (goal) request.accept = makeDifficultyTest(*goal, shared.compiled->solver().constraints());
  return [shared, limits, request, generator = PuzzleGenerator(request)](std::uint64_t first,
                                                                         std::size_t count, Batch& batch) {
    GeneratedPuzzles made = generator.generate(first, count, limits);
    batch.puzzles = std::move(made.puzzles);
    batch.solutions = std::move(made.solutions);
    batch.guesses = made.guesses;
    addRecords(batch);
    if (request.unique) markSolved(batch);
    if (!made.shortfall) return;

    const Place place{.line = static_cast<std::uint32_t>(batch.size())};
    batch.addFailure({place, describeShortfall(*made.shortfall, request)}, Status::GaveUp);
    batch.records.back().dropped = true;
    batch.searches.resize(batch.size());
    batch.endsRun = true;
  };
}

Producer killerProducer(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSet& rules,
                        const SearchLimits& limits) {
  return [seed, rules, produceGrids = randomGridProducer(seed, firstDigit, rules, limits)](
             std::uint64_t first, std::size_t count, Batch& batch) {
    produceGrids(first, count, batch);
    batch.solutions = std::exchange(batch.puzzles, std::vector<Grid>(count));
    markSolved(batch);
    for (std::size_t i = 0; i < count; ++i) {
      RuleSet caged = rules;
      caged.cages = makeCages(batch.solutions[i], rules, Random(~seed).fork(first + i), batch.guesses);
      batch.editDetails(i).rules = std::make_shared<const RuleSet>(std::move(caged));
    }
  };
}

}  // namespace sudoku
