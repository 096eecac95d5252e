#include "engine/generator/puzzle_generator.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/generator/pattern_search.hpp"
#include "engine/generator/walk.hpp"

namespace sudoku {
namespace {

/// In a fixed pattern one given can seldom change alone, so a walk changes two at a time.
std::vector<Orbit> drawPairs(CellSet pattern, Random random) {
  constexpr std::size_t kMostPairs = 100;
  std::vector<Orbit> pairs;
  for (CellSet rest = pattern; rest.hasSeveral(); rest = rest.withoutFirst()) {
    for (const Cell second : rest.withoutFirst()) {
      pairs.emplace_back().add(rest.first().index());
      pairs.back().add(second.index());
    }
  }
  random.shuffle(pairs);
  pairs.resize(std::min(pairs.size(), kMostPairs));
  return pairs;
}

DigTask makeDigTask(const Grid& solution, Random random, std::span<const int> counts) {
  return {solution, solution, random.fork(0), counts[random.below(static_cast<int>(counts.size()))]};
}

/// Where marks are drawn, each attempt has a judge of its own. A sample shows at once whether such marks can
/// meet the goal.
Judge makeJudge(const PuzzleRequest& request, const RandomGrids& grids) {
  if (!request.drawMarks) return {request.goal, request.rules};
  if (request.goal.asksAnything()) {
    Grid sample;
    grids.fill(0, {&sample, 1}, {});
    const ValidationEngine engine = makeEngine(request.drawMarks(sample, Random(0), std::nullopt).rules);
    const RuleSolver solver(engine);
    const Judge check(request.goal, &solver);
  }
  return {{}, request.rules};
}

}  // namespace

/// A record is made in one of three ways: by drawing marks, by digging grids, or by a walk.
class PuzzleGenerator::Run : private GeneratorRun {
 public:
  Run(const PuzzleGenerator& generator, std::uint64_t firstIndex, const SearchLimits& limits)
      : GeneratorRun(generator.request_, generator.targets_, {}, limits),
        generator_(generator),
        firstIndex_(firstIndex) {}

  GeneratedPuzzles make(std::size_t count) && {
    result_.puzzles.resize(count);
    result_.solutions.resize(count);
    const std::uint64_t end =
        request_.drawMarks ? makeMarked(firstIndex_ + count) : makePlain(firstIndex_ + count);
    result_.puzzles.resize(end - firstIndex_);
    result_.solutions.resize(end - firstIndex_);
    result_.guesses = searcher.guesses;
    result_.shortfall = shortfall;
    return std::move(result_);
  }

 private:
  static constexpr std::uint32_t kStartsOfWalk = 16;

  // These two return the first record on which they have given up, or else `end`.
  std::uint64_t makePlain(std::uint64_t end) {
    std::vector<std::uint64_t> dug;
    std::vector<std::uint64_t> walked;
    for (std::uint64_t index = firstIndex_; index < end; ++index)
      (generator_.needsWalk(targetOf(index), searcher.limits) ? walked : dug).push_back(index);

    const DigPlan plan = generator_.plan();
    const auto start = [&](std::span<const Attempt> attempts) { return startAttempts(attempts); };
    const auto finish = [&](std::uint64_t index, DigTask& task, Shortfall& reached) {
      return finishAttempt(plan, index, task, reached);
    };
    end = digUntilTaken(dug, plan, start, finish).value_or(end);
    for (const std::uint64_t index : walked) {
      if (index < end && !walkTo(index)) end = index;
    }
    return end;
  }

  std::uint64_t makeMarked(std::uint64_t end) {
    for (std::uint64_t index = firstIndex_; index < end; ++index) {
      const double start = request_.clock();
      Shortfall reached;
      for (std::uint32_t number = 0; !tryMarked(index, number, reached); ++number) {
        if (number + 1 < RandomGrids::kMostAttempts && !mustGiveUp(index, start)) continue;
        giveUp(index, reached, start);
        return index;
      }
    }
    return end;
  }

  bool tryMarked(std::uint64_t index, std::uint32_t number, Shortfall& reached) {
    // Other marks are cheaper than a long proof that a given can go.
    constexpr std::uint64_t kMostGuesses = 4000;
    const Attempt attempt{index, number};
    DigTask task = startAttempts({&attempt, 1})[0];
    const std::optional<DifficultyGoal>& difficulty = request_.goal.difficulty;
    MarkedGrid marked = request_.drawMarks(task.solution().classic(), task.random.fork(1),
                                           difficulty ? difficulty->findLevel(true) : std::nullopt);
    searcher.guesses += marked.guesses;
    task = {marked.needsGivens ? marked.solution : Grid(), marked.solution, task.random, task.fewestClues};
    if (marked.needsGivens || request_.goal.asksAnything()) {
      const ValidationEngine engine = makeEngine(marked.rules);
      const RuleSolver solver(engine);
      const Judge judge(request_.goal, &solver);
      Searcher underMarks{&solver, {.guesses = kMostGuesses, .stop = searcher.limits.stop}};
      DigPlan plan = generator_.plan();
      plan.endsOnGivingUp = true;
      plan.level = judge.level();
      dig(plan, {&task, 1}, underMarks);
      searcher.guesses += underMarks.guesses;
      if (task.gaveUp || !meetsRequest(task.puzzle(), task.solution(), targetOf(index), judge, reached))
        return false;
    }
    accept(index, task.puzzle().classic(), marked.solution);
    result_.rules.push_back(std::move(marked.rules));
    return true;
  }

  /// Under some rules a grid takes far longer than digging within a level, which is therefore tried several
  /// times.
  bool finishAttempt(const DigPlan& plan, std::uint64_t index, DigTask& task, Shortfall& reached) {
    constexpr int kDigsWithinLevel = 8;
    const ClueTarget& target = targetOf(index);
    for (int digs = 1; !meetsRequest(task.puzzle(), task.solution(), target, generator_.judge_, reached);
         ++digs) {
      if (!plan.level || digs == kDigsWithinLevel) return false;
      task = {task.solution(), task.solution(), task.random.fork(digs), task.fewestClues};
      dig(plan, {&task, 1}, searcher);
    }
    accept(index, task.puzzle().classic(), task.solution().classic());
    return true;
  }

  bool walkTo(std::uint64_t index) {
    const ClueTarget& target = targetOf(index);
    const Judge& judge = generator_.judge_;
    DigPlan plan = generator_.plan();
    plan.level.reset();
    const double start = request_.clock();
    Shortfall reached;
    std::optional<Walk::Scored> best;
    const std::uint32_t startsEach = target.pattern.empty() ? kStartsOfWalk : 1;
    for (std::uint32_t first = 0; first < RandomGrids::kMostAttempts && !mustGiveUp(index, start);
         first += startsEach) {
      std::vector<Attempt> attempts;
      for (std::uint32_t i = 0; i < startsEach; ++i) attempts.push_back({index, first + i});
      std::vector<DigTask> starts = startAttempts(attempts);
      std::vector<Orbit> pairs;
      if (!target.pattern.empty()) {
        const std::optional<GeneratedPuzzle> fitted = fitPattern(
            *generator_.patternMap_, target.pattern, request_.goal.difficulty.value_or(DifficultyGoal()).most,
            starts[0].solution().classic(), starts[0].random.fork(1), searcher);
        if (!fitted) continue;
        starts[0] = {fitted->puzzle, fitted->solution, starts[0].random};
        plan.orbits = pairs = drawPairs(target.pattern, starts[0].random.fork(2));
        plan.keepsPattern = true;
      }
      for (DigTask& task : starts) task.fewestClues = target.clues.least;
      Walk walk(plan, target.clues, judge, searcher, starts[0].random.fork(0),
                static_cast<int>(first / startsEach));
      walk.offer(starts);
      for (std::optional<Walk::Scored> scored; !mustGiveUp(index, start) && (scored = walk.takeBest());) {
        if (!best || *best < *scored) best = scored;
        if (scored->score >= judge.leastScore() &&
            meetsRequest(scored->puzzle, scored->solution, target, judge, reached)) {
          accept(index, scored->puzzle, scored->solution);
          return true;
        }
        walk.offerNeighborsOf(scored->puzzle);
      }
    }
    if (best) meetsRequest(best->puzzle, best->solution, target, judge, reached);
    giveUp(index, reached, start);
    return false;
  }

  std::vector<DigTask> startAttempts(std::span<const Attempt> attempts) {
    std::vector<Grid> grids(attempts.size());
    searcher.guesses += generator_.grids_.fill(attempts, grids, searcher.limits);
    std::vector<DigTask> tasks;
    tasks.reserve(attempts.size());
    const Random random(~generator_.seed_);
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const auto [index, number] = attempts[i];
      tasks.push_back(makeDigTask(grids[i], random.fork(index).fork(number), targetOf(index).counts));
    }
    return tasks;
  }

  void accept(std::uint64_t index, Grid puzzle, Grid solution) {
    // A walk may have changed the first digit. Its rules treat all digits alike.
    if (const Digit found = solution.digits[0]; request_.firstDigit.value_or(found) != found) {
      const Digit wanted = *request_.firstDigit;
      for (Grid* grid : {&puzzle, &solution}) {
        for (Digit& digit : grid->digits) digit ^= digit == found || digit == wanted ? found ^ wanted : 0;
      }
    }
    result_.puzzles[index - firstIndex_] = puzzle;
    result_.solutions[index - firstIndex_] = solution;
    noteMade(index);
  }

  const PuzzleGenerator& generator_;
  std::uint64_t firstIndex_;
  GeneratedPuzzles result_;
};

PuzzleGenerator::PuzzleGenerator(const PuzzleRequest& request)
    : request_(request),
      seed_(request.seedOfGrids()),
      grids_(seed_, request.firstDigit, request.rules, request.goal.difficulty.has_value()),
      judge_(makeJudge(request, grids_)),
      orbits_(orbitsOf(request.symmetry, {})),
      targets_(listClueTargets(request, {}, orbits_)) {
  if (request.patterns.empty()) return;
  patternMap_.emplace(Searcher{request.rules}.solver().constraints());
  if (!canWalk() || patternMap_->deductions() != nullptr)
    throw std::invalid_argument(
        "a pattern is only for classic puzzles, and for rules that are made of houses, such as diagonal");
}

GeneratedPuzzles PuzzleGenerator::generate(std::uint64_t firstIndex, std::size_t count,
                                           const SearchLimits& limits) const {
  return Run(*this, firstIndex, limits).make(count);
}

bool PuzzleGenerator::wantsEasyClassic() const {
  const std::optional<DifficultyGoal>& goal = request_.goal.difficulty;
  return goal && Range{leastRatingOf(Technique::HiddenSingle), kDifficulties[0].most}.contains(goal->most) &&
         request_.rules == nullptr && !request_.drawMarks;
}

bool PuzzleGenerator::canWalk() const {
  const Searcher searcher{request_.rules};
  return request_.unique && !request_.drawMarks && !judge_.hasMarks() && searcher.usesLanes() &&
         searcher.solver().constraints().treatsDigitsAlike();
}

/// Whether digging alone meets the target too seldom. A sample decides, which is the same for every seed.
bool PuzzleGenerator::needsWalk(const ClueTarget& target, const SearchLimits& limits) const {
  constexpr std::size_t kSampleSize = 512;
  constexpr std::size_t kAtOnce = 32;
  constexpr int kEnough = 3;
  const bool isChoosy = request_.clues || request_.goal.asksAnything();
  if (!target.pattern.empty()) return true;
  if (!isChoosy || !canWalk()) return false;
  std::call_once(target.hasBeenSampled, [&] {
    const GeneratorRun run(request_, targets_, {}, limits);
    Shortfall ignored;
    int met = 0;
    for (std::size_t first = 0; first < kSampleSize && met < kEnough; first += kAtOnce) {
      for (const DigTask& task : digSample(first, kAtOnce, target.counts, limits))
        met += met < kEnough && run.meetsRequest(task.puzzle(), task.solution(), target, judge_, ignored) ? 1
                                                                                                          : 0;
    }
    target.needsWalk = met < kEnough;
  });
  return target.needsWalk;
}

std::optional<int> PuzzleGenerator::findFewestCommonClues() const {
  const ClueTarget& target = targets_.front();
  if (target.counts.size() == 1 || !canWalk()) return std::nullopt;
  int fewest = target.clues.most;
  for (const DigTask& task : digSample(0, 64, std::span(target.counts).first(1), {}))
    fewest = std::min(fewest, task.puzzle().clueCount());
  return fewest > target.clues.least ? std::optional(fewest) : std::nullopt;
}

std::vector<DigTask> PuzzleGenerator::digSample(std::uint64_t first, std::size_t count,
                                                std::span<const int> counts,
                                                const SearchLimits& limits) const {
  std::vector<Grid> grids(count);
  RandomGrids(0, std::nullopt, request_.rules).fill(first, grids, limits);
  std::vector<DigTask> tasks;
  tasks.reserve(count);
  for (const Grid& grid : grids) tasks.push_back(makeDigTask(grid, Random(first + tasks.size()), counts));
  Searcher searcher{request_.rules, limits};
  dig(plan(), tasks, searcher);
  return tasks;
}

}  // namespace sudoku
