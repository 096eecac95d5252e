#include "pipeline/batch/facts.hpp"

#include <numeric>

#include "engine/equivalence/canonical.hpp"
#include "engine/rules/registry.hpp"
#include "engine/solver/batch_solver.hpp"
#include "pipeline/batch/lane_groups.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

/// This holds also for a failed record, whose other fields may still be written.
bool hasWantedPuzzle(const Batch& batch, std::size_t index) {
  return batch.hasPuzzle(index) && !batch.outcomes[index].dropped;
}

/// Searches those of `puzzles` that have extra rules, and returns the rest. The batch may shrink.
std::vector<std::uint32_t> searchRuled(Batch& batch, SolveBuffers buffers, GridList& solutions,
                                       std::span<const std::uint32_t> puzzles, const SearchLimits& limits) {
  LaneGroups groups(batch, puzzles);
  buffers.pencilMarks = groups.pencilMarks;
  std::vector<bool> isLeft(batch.size());
  for (const std::uint32_t index : groups.others) isLeft[index] = true;
  for (const LaneGroups::Group& group : groups.ruled) {
    for (const std::uint32_t index : tryOnLanes(buffers, group.puzzles, {&group.rules->solver(), limits}))
      isLeft[index] = true;
  }
  batch.forEachSlowly([&](std::size_t index) {
    if (!isLeft[index]) return;
    addToSearch(buffers.results[index],
                batch.compiledRulesOf(index)->solver().search(
                    Candidates::of(batch.puzzles()[index]), limits,
                    solutions.empty() ? nullptr : &solutions.classic()[index]),
                limits.solutions);
  });
  std::erase_if(groups.classic, [&](std::uint32_t index) { return index >= batch.size(); });
  return groups.classic;
}

/// `solutions` may be empty. `results` is passed only so that its memory is used again.
std::vector<SearchResult> searchWanted(Batch& batch, const SearchLimits& limits, GridList& solutions,
                                       std::vector<SearchResult> results = {}) {
  results.assign(batch.size(), {});
  std::vector<std::uint32_t> wanted(batch.size());
  std::iota(wanted.begin(), wanted.end(), 0U);
  if (batch.records().hasDetails() || std::ranges::count(batch.outcomes, true, &Outcome::dropped) != 0)
    std::erase_if(wanted, [&](std::uint32_t index) { return !hasWantedPuzzle(batch, index); });
  const SolveBuffers buffers{batch.puzzleDigits(), results, solutions.digits()};
  if (batch.hasRules()) wanted = searchRuled(batch, buffers, solutions, wanted, limits);
  solveEach(buffers, wanted, {nullptr, limits, batch.shape()});
  return results;
}

}  // namespace

void search(Batch& batch) {
  if (!batch.searches.empty() || batch.size() == 0) return;
  const RunSettings& settings = batch.settings();
  batch.solutions.reset(batch.shape(), settings.needs.solution ? batch.size() : 0);
  batch.searches = searchWanted(batch, settings.limits, batch.solutions, std::move(batch.searches));
  takeSearches(batch);
}

void takeSearches(Batch& batch) {
  const RunSettings& settings = batch.settings();
  const std::span<const SearchResult> results = batch.searches;
  const std::span<Outcome> outcomes = batch.outcomes;
  for (std::size_t index = 0, keeps = settings.needs.solution ? kNoLimit : 0; index < outcomes.size();
       ++index) {
    outcomes[index].hasSolution = (results[index].count & keeps) != 0;
    if (!results[index].gaveUp) continue;
    outcomes[index].hasSolution = false;
    if (!batch.isLive(index)) continue;
    batch.fail(index, Status::GaveUp,
               formatMessage("gave up after {} guesses without a new solution; raise --max-guesses",
                             settings.limits.guesses));
  }
}

void requireSolution(Batch& batch, bool unique) {
  search(batch);
  for (std::size_t index = 0, size = batch.size(); index < size; ++index) {
    const std::uint64_t count = batch.searches[index].count;
    if (count == 1 || !batch.isLive(index)) continue;
    if (count == 0) {
      const std::string conflicts = batch.describeConflicts(index);
      if (conflicts.empty()) {
        batch.fail(index, Status::Unsolvable, "unsolvable: it has no solution");
      } else {
        batch.fail(index, Status::Conflict, "conflict: " + conflicts);
      }
    } else if (unique) {
      batch.outcomes[index].hasSolution = false;
      batch.fail(index, Status::Multiple, "multiple: it has more than one solution");
    }
  }
}

void requireRatable(Batch& batch) {
  if (batch.size() > 0 && !HouseMap::covers(batch.shape()))
    batch.refuse(0,
                 "rating and explaining are only for sizes up to 9x9, and this is " + batch.shape().name());
  requireSolution(batch, true);
}

std::vector<Assessment> assessEach(Batch& batch, Inquiry inquiry, const Assessor& assessOne) {
  requireRatable(batch);
  inquiry.stop = batch.settings().limits.stop;
  inquiry.isInHurry = batch.size() > 1 && batch.mayHandBack;
  std::vector<Assessment> found(batch.size());
  batch.forEachSlowly([&](std::size_t index) {
    if (!batch.isLive(index)) return;
    const std::shared_ptr<const HouseMap> map = batch.houseMapOf(index);
    found[index] = assessOne ? assessOne(*map, index, inquiry) : assess(*map, batch.puzzle(index), inquiry);
    if (found[index].isMissing) batch.handBack(index);
  });
  return found;
}

std::vector<Assessment> assessments(Batch& batch) {
  const RunSettings& settings = batch.settings();
  return assessEach(batch, {.extent = settings.needs.steps.value_or(Inquiry::Extent::Rating),
                            .ceiling = settings.maxRating});
}

std::vector<Assessment> difficulties(Batch& batch) {
  if (batch.settings().needs.steps >= Inquiry::Extent::Rating) return batch.get<assessments>();
  return assessEach(batch, {.ceiling = std::min(batch.settings().maxRating, kDifficultyCeiling)});
}

std::vector<std::vector<Placement>> placements(Batch& batch) {
  std::vector<std::vector<Placement>> found(batch.size());
  const auto follow = [&](const HouseMap& map, std::size_t index, const Inquiry& inquiry) {
    std::vector<Placement>& placed = found[index];
    placed.reserve(map.shape().cellCount());
    return assess(map, batch.puzzle(index),
                  inquiry.withObserver([&](const Position& /*position*/, const Step& step) {
                    if (step.placement)
                      placed.push_back({static_cast<std::uint8_t>(map.numberOf(step.placement->cell)),
                                        step.placement->digit, step.technique});
                  }));
  };
  assessEach(
      batch,
      {.extent = Inquiry::Extent::AllSteps, .ceiling = batch.settings().maxRating, .wantsProofs = false},
      follow);
  return found;
}

std::vector<int> findDepths(Batch& batch, int ceiling) {
  requireRatable(batch);
  std::vector<int> found(batch.size());
  batch.forEachSlowly([&](std::size_t index) {
    if (!batch.isLive(index)) return;
    const std::shared_ptr<const HouseMap> map = batch.houseMapOf(index);
    try {
      requireOnlyHouses(*map);
      found[index] = findDepth(*map, batch.puzzle(index), batch.solutions[index], ceiling);
    } catch (const std::invalid_argument& error) {
      batch.refuse(index, error.what());
    }
  });
  return found;
}

/// By a search of its own, since the job's may have had another limit, or none may have been needed.
std::vector<std::uint64_t> proofGuesses(Batch& batch) {
  requireSolution(batch, true);
  SearchLimits limits = batch.settings().limits;
  limits.solutions = 2;
  GridList none;
  std::vector<std::uint64_t> guesses;
  for (const SearchResult& result : searchWanted(batch, limits, none)) guesses.push_back(result.guesses);
  return guesses;
}

GridList canonicalForms(Batch& batch) {
  if (!hasCanonicalForm(batch.shape())) {
    batch.refuse(0,
                 formatMessage("equivalent puzzles are found by their canonical form, which is only for 4x4, "
                               "6x6 and 9x9, and this is {}; dedupe --exact drops exact repeats of any size",
                               batch.shape().name()));
  }
  refuseExtraRules(batch, "the canonical form, by which equivalent puzzles are found,",
                   "; dedupe --exact drops exact repeats under any rules");
  GridList forms(batch.shape(), batch.size());
  Canonicaliser canonicalFormOf;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!hasWantedPuzzle(batch, index)) continue;
    if (batch.shape().isClassic()) {
      forms.set(index, canonicalFormOf(batch.puzzles()[index]));
    } else {
      forms.set(index, findSmallCanonicalForm(batch.puzzle(index)));
    }
  }
  return forms;
}

void refuseOtherShapes(Batch& batch, std::string_view subject) {
  if (batch.size() > 0 && !batch.shape().isClassic())
    batch.refuse(0, fmt::format("{} only for 9x9, and this is {}", subject, batch.shape().name()));
}

void refuseRulesOnOtherShapes(Batch& batch) {
  for (std::size_t index = 0; batch.hasRules() && !batch.shape().isClassic() && index < batch.size();
       ++index) {
    if (batch.rulesOf(index) != nullptr)
      batch.refuse(index, "extra rules are only for 9x9, and this is " + batch.shape().name());
  }
}

void refuseMoreCluesThanCells(Batch& batch, std::optional<Range> clues) {
  if (batch.size() == 0 || !clues || clues->most <= batch.shape().cellCount()) return;
  batch.refuse(0, formatMessage("--clues must lie within 0 to {} for {}, but goes up to {}",
                                batch.shape().cellCount(), batch.shape().name(), clues->most));
}

void refuseExtraRules(Batch& batch, std::string_view what, std::string_view advice) {
  for (std::size_t index = 0; batch.hasRules() && index < batch.size(); ++index) {
    const RuleSet* rules = batch.rulesOf(index);
    if (rules == nullptr || !hasWantedPuzzle(batch, index)) continue;
    batch.refuse(index, fmt::format("{} is only for classic puzzles, and this one has the rule {}{}", what,
                                    describeExtraRules(*rules), advice));
  }
}

}  // namespace sudoku
