#include "engine/generator/puzzle_generator.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/core/givens.hpp"
#include "engine/generator/pattern_search.hpp"
#include "engine/generator/retries.hpp"
#include "engine/generator/walk.hpp"

namespace sudoku {
namespace {

constexpr int kFewestClassroomClues = 9;
constexpr int kMostClassroomClues = kCellCount - 18;

std::vector<int> findClueTargets(const PuzzleRequest& request, std::span<const Orbit> orbits) {
  if (!request.clues) return {0};

  Range range = *request.clues;
  if (request.classroom) {
    if (range.least > kMostClassroomClues)
      throw std::invalid_argument("two blanks in every box make at least 18");
    if (range.most < kFewestClassroomClues)
      throw std::invalid_argument("a given in every row leaves at most 72 blanks");
    range = {std::max(range.least, kFewestClassroomClues), std::min(range.most, kMostClassroomClues)};
  }
  if (request.unique && request.rules == nullptr && !request.drawMarks) {
    if (range.most < kFewestClassicClues) {
      throw std::invalid_argument(
          "no puzzle with fewer than 17 clues (more than 64 blanks) has exactly one solution");
    }
    range.least = std::max(range.least, kFewestClassicClues);
  }

  return requireClueCounts(request.symmetry, orbits, range.least, range.most);
}

bool suitsClassroom(CellSet givens) {
  const auto hasGiven = [&](CellSet line) { return line.meets(givens); };
  return std::ranges::all_of(kBoxes, [&](CellSet box) { return (box - givens).hasSeveral(); }) &&
         std::ranges::all_of(kRows, hasGiven) && std::ranges::all_of(kColumns, hasGiven);
}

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

DigTask makeDigTask(const Grid& solution, Random random, std::span<const int> targets) {
  return {solution, solution, random.fork(0), targets[random.below(static_cast<int>(targets.size()))]};
}

}  // namespace

std::uint64_t PuzzleRequest::seedOfGrids() const {
  std::uint64_t mixed = seed;
  // Each aspect has a tag, so that the same numbers for another one give another seed.
  const auto mix = [&](char tag, int first, int second = 0) {
    mixed = Random(mixed).fork(tag).fork(first).fork(second).next();
  };
  if (clues) mix(classroom ? 'b' : 'c', clues->least, clues->most);
  if (spread || !unique) mix('u', spread ? 1 : 0, unique ? 1 : 0);
  for (const char letter : symmetry.isNone() ? "" : symmetry.name) mix('s', letter);
  if (goal.difficulty) mix('r', goal.difficulty->least, goal.difficulty->most);
  if (goal.difficulty && goal.difficulty->technique) mix('t', static_cast<int>(*goal.difficulty->technique));
  if (goal.depth) mix('d', goal.depth->least, goal.depth->most);
  for (const CellSet pattern : patterns) {
    for (const Cell cell : pattern) mix('x', cell.index());
  }
  for (const char letter : markNames) mix('m', letter);
  for (int cell = 0; rules != nullptr && cell < kCellCount; ++cell)
    mix('p', rules->constraints().peers(Cell(cell)).size());
  return mixed;
}

class PuzzleGenerator::Run {
 public:
  Run(const PuzzleGenerator& generator, const SearchLimits& limits)
      : generator_(generator), request_(generator.request_), searcher_{request_.rules, limits} {}

  GeneratedPuzzles make(std::uint64_t firstIndex, std::size_t count) && {
    firstIndex_ = firstIndex;
    result_.puzzles.resize(count);
    result_.solutions.resize(count);
    const std::size_t end = request_.drawMarks ? makeMarked(count) : makePlain(count);
    result_.puzzles.resize(end);
    result_.solutions.resize(end);
    result_.guesses = searcher_.guesses;
    return std::move(result_);
  }

  /// `judge` is for rules other than the request's.
  bool meetsRequest(GridView puzzle, GridView solution, const Lot& lot, Shortfall& reached,
                    const Judge* judge = nullptr) const {
    const int clues = puzzle.clueCount();
    reached.fewestClues = std::min(reached.fewestClues, clues);
    if (!lot.clues.contains(clues) || (request_.classroom && !suitsClassroom(givensOf(puzzle.classic()))))
      return false;
    if (!request_.goal.asksAnything()) return true;
    const Verdict verdict =
        (judge != nullptr ? *judge : generator_.judge_).judge(puzzle, solution, searcher_.limits.stop);
    reached.note(verdict);
    return verdict.isMet;
  }

 private:
  static constexpr std::uint32_t kStartsOfWalk = 16;

  Lot& lotOf(std::size_t record) const { return generator_.lotOf(firstIndex_ + record); }

  // These two return the number of records before the first on which they have given up.
  std::size_t makePlain(std::size_t count) {
    std::vector<std::size_t> drawn;
    std::vector<std::size_t> steered;
    for (std::size_t record = 0; record < count; ++record)
      (generator_.isSteered(lotOf(record), searcher_.limits) ? steered : drawn).push_back(record);

    std::size_t end = draw(drawn).value_or(count);
    for (const std::size_t record : steered) {
      if (record < end && !steer(record)) end = record;
    }
    return end;
  }

  std::size_t makeMarked(std::size_t count) {
    for (std::size_t record = 0; record < count; ++record) {
      const double start = request_.clock();
      Shortfall reached;
      for (std::uint32_t number = 0; !tryMarked(record, number, reached); ++number) {
        if (number + 1 < RandomGrids::kMostAttempts && !mustGiveUp(record, start)) continue;
        giveUp(record, reached, start);
        return record;
      }
    }
    return count;
  }

  bool tryMarked(std::size_t record, std::uint32_t number, Shortfall& reached) {
    // Other marks are cheaper than a long proof that a given can go.
    constexpr std::uint64_t kMostGuesses = 4000;
    const Attempt attempt{firstIndex_ + record, number};
    DigTask task = startAttempts({&attempt, 1})[0];
    const std::optional<DifficultyGoal>& difficulty = request_.goal.difficulty;
    MarkedGrid marked = request_.drawMarks(task.solution().classic(), task.random.fork(1),
                                           difficulty ? difficulty->findLevel(true) : std::nullopt);
    searcher_.guesses += marked.guesses;
    task = {marked.needsGivens ? marked.solution : Grid(), marked.solution, task.random, task.fewestClues};
    if (marked.needsGivens || request_.goal.asksAnything()) {
      const ValidationEngine engine = makeEngine(marked.rules);
      const RuleSolver solver(engine);
      const Judge judge(request_.goal, &solver);
      Searcher searcher{&solver, {.guesses = kMostGuesses, .stop = searcher_.limits.stop}};
      DigPlan plan = generator_.plan();
      plan.endsOnGivingUp = true;
      plan.level = judge.level();
      dig(plan, {&task, 1}, searcher);
      searcher_.guesses += searcher.guesses;
      if (task.gaveUp || !meetsRequest(task.puzzle(), task.solution(), lotOf(record), reached, &judge))
        return false;
    }
    accept(record, task.puzzle().classic(), marked.solution);
    result_.rules.push_back(std::move(marked.rules));
    return true;
  }

  /// Returns the record on which it has given up, if any.
  std::optional<std::size_t> draw(std::span<const std::size_t> records) {
    Retries retries(records.size(), RandomGrids::kMostAttempts,
                    searcher_.usesLanes() && !generator_.judge_.level());
    std::vector<Shortfall> reached(records.size());
    double start = request_.clock();
    for (std::size_t first = 0; first < records.size();) {
      const std::span<const Attempt> round = retries.planRound();
      std::vector<Attempt> attempts(round.begin(), round.end());
      for (Attempt& attempt : attempts) attempt.index = firstIndex_ + records[attempt.index];
      const std::uint64_t guessesBefore = searcher_.guesses;
      std::vector<DigTask> tasks = startAttempts(attempts);
      dig(generator_.plan(), tasks, searcher_);
      searcher_.guesses = guessesBefore;
      for (std::size_t i = 0; i < round.size() && !searcher_.limits.stop.stop_requested(); ++i) {
        const std::size_t at = round[i].index;
        if (retries.isClosed(at)) continue;
        searcher_.guesses += tasks[i].guesses;
        if (!settle(tasks[i], lotOf(records[at]), reached[at])) continue;
        retries.close(at);
        accept(records[at], tasks[i].puzzle().classic(), tasks[i].solution().classic());
      }

      if (retries.isClosed(first)) {
        while (first < records.size() && retries.isClosed(first)) ++first;
        start = request_.clock();
      } else if (round.empty() || round[0].index != first || mustGiveUp(records[first], start)) {
        giveUp(records[first], reached[first], start);
        return records[first];
      }
    }
    return std::nullopt;
  }

  /// Whether a task that has been dug meets the request. Under some rules a grid takes far longer than
  /// digging within a level, which is therefore tried several times.
  bool settle(DigTask& task, const Lot& lot, Shortfall& reached) {
    constexpr int kDigsWithinLevel = 8;
    const DigPlan plan = generator_.plan();
    for (int digs = 1; !meetsRequest(task.puzzle(), task.solution(), lot, reached); ++digs) {
      if (!plan.level || digs == kDigsWithinLevel) return false;
      task = {task.solution(), task.solution(), task.random.fork(digs), task.fewestClues};
      dig(plan, {&task, 1}, searcher_);
    }
    return true;
  }

  bool steer(std::size_t record) {
    const Lot& lot = lotOf(record);
    const Judge& judge = generator_.judge_;
    DigPlan plan = generator_.plan();
    plan.level.reset();
    const double start = request_.clock();
    Shortfall reached;
    std::optional<Walk::Place> best;
    const std::uint32_t startsEach = lot.pattern.empty() ? kStartsOfWalk : 1;
    for (std::uint32_t first = 0; first < RandomGrids::kMostAttempts && !mustGiveUp(record, start);
         first += startsEach) {
      std::vector<Attempt> attempts;
      for (std::uint32_t i = 0; i < startsEach; ++i) attempts.push_back({firstIndex_ + record, first + i});
      std::vector<DigTask> starts = startAttempts(attempts);
      std::vector<Orbit> pairs;
      if (!lot.pattern.empty()) {
        const std::optional<GeneratedPuzzle> fitted = fitPattern(
            *generator_.patternMap_, lot.pattern, request_.goal.difficulty.value_or(DifficultyGoal()).most,
            starts[0].solution().classic(), starts[0].random.fork(1), searcher_);
        if (!fitted) continue;
        starts[0] = {fitted->puzzle, fitted->solution, starts[0].random};
        plan.orbits = pairs = drawPairs(lot.pattern, starts[0].random.fork(2));
        plan.keepsPattern = true;
      }
      for (DigTask& task : starts) task.fewestClues = lot.clues.least;
      Walk walk(plan, lot.clues, judge, searcher_, starts[0].random.fork(0),
                static_cast<int>(first / startsEach));
      walk.offer(starts);
      for (std::optional<Walk::Place> place; !mustGiveUp(record, start) && (place = walk.takeBest());) {
        if (!best || *best < *place) best = place;
        if (place->promise >= judge.leastPromise() &&
            meetsRequest(place->puzzle, place->solution, lot, reached)) {
          accept(record, place->puzzle, place->solution);
          return true;
        }
        walk.offerNeighborsOf(place->puzzle);
      }
    }
    if (best) meetsRequest(best->puzzle, best->solution, lot, reached);
    giveUp(record, reached, start);
    return false;
  }

  std::vector<DigTask> startAttempts(std::span<const Attempt> attempts) {
    std::vector<Grid> grids(attempts.size());
    searcher_.guesses += generator_.grids_.fill(attempts, grids, searcher_.limits);
    std::vector<DigTask> tasks;
    tasks.reserve(attempts.size());
    const Random random(~generator_.seed_);
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const auto [index, number] = attempts[i];
      tasks.push_back(
          makeDigTask(grids[i], random.fork(index).fork(number), generator_.lotOf(index).targets));
    }
    return tasks;
  }

  void accept(std::size_t record, Grid puzzle, Grid solution) {
    // A walk may have changed the first digit. Its rules treat all digits alike.
    if (const Digit found = solution.digits[0]; request_.firstDigit.value_or(found) != found) {
      const Digit wanted = *request_.firstDigit;
      for (Grid* grid : {&puzzle, &solution}) {
        for (Digit& digit : grid->digits) digit ^= digit == found || digit == wanted ? found ^ wanted : 0;
      }
    }
    result_.puzzles[record] = puzzle;
    result_.solutions[record] = solution;
    if (Lot& lot = lotOf(record); !lot.isWithinReach) lot.isWithinReach = true;
  }

  bool mustGiveUp(std::size_t record, double start) const {
    return searcher_.limits.stop.stop_requested() ||
           request_.clock() - start > request_.secondsFor(lotOf(record).isWithinReach);
  }

  void giveUp(std::size_t record, Shortfall reached, double start) {
    reached.seconds = request_.clock() - start;
    reached.clues = lotOf(record).clues;
    result_.shortfall = reached;
  }

  const PuzzleGenerator& generator_;
  const PuzzleRequest& request_;
  Searcher searcher_;
  std::uint64_t firstIndex_ = 0;
  GeneratedPuzzles result_;
};

PuzzleGenerator::PuzzleGenerator(const PuzzleRequest& request)
    : request_(request),
      seed_(request.seedOfGrids()),
      grids_(seed_, request.firstDigit, request.rules),
      judge_(request.drawMarks ? PuzzleGoal() : request.goal, request.rules),
      orbits_(orbitsOf(request.symmetry, {})) {
  if (request.goal.difficulty) grids_.makeHasty();
  if (request.drawMarks && request.goal.asksAnything()) {
    // Shows now whether such marks can meet the goal.
    Grid sample;
    grids_.fill(0, {&sample, 1}, {});
    const ValidationEngine engine = makeEngine(request.drawMarks(sample, Random(0), std::nullopt).rules);
    const RuleSolver solver(engine);
    const Judge check(request.goal, &solver);
  }
  const std::vector<int> targets = findClueTargets(request_, orbits_);
  if (!request.patterns.empty()) patternMap_.emplace(Searcher{request.rules}.solver().constraints());
  for (const CellSet pattern : request.patterns)
    lots_.emplace_back(std::vector{pattern.size()}, Range{pattern.size(), pattern.size()}).pattern = pattern;
  if (!request.patterns.empty() && (!canSteer() || patternMap_->deductions() != nullptr))
    throw std::invalid_argument(
        "a pattern is only for classic puzzles, and for rules that are made of houses, such as diagonal");
  if (!request.spread && request.patterns.empty())
    lots_.emplace_back(targets, Range{targets.front(), request.clues ? targets.back() : kCellCount});
  for (std::size_t i = 0; request.spread && i < targets.size(); ++i)
    lots_.emplace_back(std::vector{targets[i]}, Range{targets[i], targets[i]});
}

GeneratedPuzzles PuzzleGenerator::generate(std::uint64_t firstIndex, std::size_t count,
                                           const SearchLimits& limits) const {
  return Run(*this, limits).make(firstIndex, count);
}

bool PuzzleGenerator::wantsEasyClassic() const {
  const std::optional<DifficultyGoal>& goal = request_.goal.difficulty;
  return goal && Range{leastRatingOf(Technique::HiddenSingle), kDifficulties[0].most}.contains(goal->most) &&
         request_.rules == nullptr && !request_.drawMarks;
}

PuzzleGenerator::Lot& PuzzleGenerator::lotOf(std::uint64_t index) const {
  if (!request_.patterns.empty()) return lots_[index % lots_.size()];
  return lots_[drawLot(request_.seed, lots_.size(), index)];
}

bool PuzzleGenerator::canSteer() const {
  const Searcher searcher{request_.rules};
  return request_.unique && !request_.drawMarks && !judge_.hasMarks() && searcher.usesLanes() &&
         searcher.solver().constraints().treatsDigitsAlike();
}

/// A sample decides, which is the same for every seed.
bool PuzzleGenerator::isSteered(Lot& lot, const SearchLimits& limits) const {
  constexpr std::size_t kSampleSize = 512;
  constexpr std::size_t kAtOnce = 32;
  constexpr int kEnough = 3;
  const bool isChoosy = request_.clues || request_.goal.asksAnything();
  if (!lot.pattern.empty()) return true;
  if (!isChoosy || !canSteer()) return false;
  std::call_once(lot.hasChosenWay, [&] {
    const Run run(*this, limits);
    Shortfall ignored;
    int met = 0;
    for (std::size_t first = 0; first < kSampleSize && met < kEnough; first += kAtOnce) {
      for (const DigTask& task : digSample(first, kAtOnce, lot.targets, limits))
        met += met < kEnough && run.meetsRequest(task.puzzle(), task.solution(), lot, ignored) ? 1 : 0;
    }
    lot.isSteered = met < kEnough;
  });
  return lot.isSteered;
}

std::optional<int> PuzzleGenerator::findFewestCommonClues() const {
  const Lot& lot = lots_.front();
  if (lot.targets.size() == 1 || !canSteer()) return std::nullopt;
  int fewest = lot.clues.most;
  for (const DigTask& task : digSample(0, 64, std::span(lot.targets).first(1), {}))
    fewest = std::min(fewest, task.puzzle().clueCount());
  return fewest > lot.clues.least ? std::optional(fewest) : std::nullopt;
}

std::vector<DigTask> PuzzleGenerator::digSample(std::uint64_t first, std::size_t count,
                                                std::span<const int> targets,
                                                const SearchLimits& limits) const {
  std::vector<Grid> grids(count);
  RandomGrids(0, std::nullopt, request_.rules).fill(first, grids, limits);
  std::vector<DigTask> tasks;
  tasks.reserve(count);
  for (const Grid& grid : grids) tasks.push_back(makeDigTask(grid, Random(first + tasks.size()), targets));
  Searcher searcher{request_.rules, limits};
  dig(plan(), tasks, searcher);
  return tasks;
}

}  // namespace sudoku
