#include "engine/generator/digger.hpp"

#include "engine/core/givens.hpp"
#include "engine/generator/dig_shortcuts.hpp"

namespace sudoku {
namespace {

/// Most givens that go are such singles, which show without working out any candidates.
bool isOnlyPlaceInBox(const HouseMap& map, const Grid& puzzle, Candidate candidate) {
  const CellSet givens = givensOf(puzzle);
  CellSet others = map.cellsOf(map.housesOf(candidate.cell)[0].house) - givens - CellSet{candidate.cell};
  const std::string_view digits(reinterpret_cast<const char*>(puzzle.digits.data()), kCellCount);
  const auto digit = static_cast<char>(candidate.digit);
  for (std::size_t at = digits.find(digit); at != std::string_view::npos && !others.empty();
       at = digits.find(digit, at + 1))
    others -= map.peers(Cell(static_cast<int>(at)));
  return others.empty();
}

/// Digs one puzzle, pausing whenever it needs a solver. A given can go if no solution has another digit in
/// its cell; an orbit can go if each of its givens can, one after the other.
class Digger {
 public:
  Digger(const DigPlan& plan, const Searcher& searcher)
      : plan_(&plan),
        stop_(searcher.limits.stop),
        isClassic_(searcher.shape.isClassic() && searcher.rules == nullptr),
        hasClassicHouses_(searcher.shape.isClassic() && searcher.solver().constraints().hasClassicHouses()) {}

  void start(DigTask& task) {
    task_ = &task;
    puzzle_ = task.grids.at(0);
    solution_ = task.solution().begin();
    spare_ = task.puzzle().clueCount() - task.fewestClues;
    guesses_ = 0;
    isHasty_ = task.isHasty;
    // As if an empty orbit had just been kept.
    removed_ = 0;
    isNeeded_ = true;
    if (hasClassicHouses_) shortcuts_.reset(task.puzzle().classic(), task.solution().classic());

    std::size_t count = 0;
    for (std::size_t orbit = 0; orbit < plan_->orbits.size(); ++orbit) {
      order_[count] = static_cast<std::uint8_t>(orbit);
      count += puzzle_[plan_->orbits[orbit][0]] != kBlank ? 1 : 0;
    }
    const auto isNeeded = [&](std::uint8_t orbit) {
      return task.needed.contains(Cell(plan_->orbits[orbit][0]));
    };
    if (!task.needed.empty())
      count = std::remove_if(order_.begin(), order_.begin() + count, isNeeded) - order_.begin();
    orbitCount_ = count;
    next_ = 0;
    const auto order = std::span(order_).first(count);
    task.random.shuffle(order);
    if (plan_->favoursDigits) moveSomeDigitsBack(order);
    if (plan_->classroom) bringTwoOfEachBoxForward(order);
  }

  bool ask(Query& query) {
    const bool hasQuery = hasClassicHouses_ ? advance<true>(query) : advance<false>(query);
    if (hasQuery) return true;
    task_->guesses += guesses_;
    return false;
  }

  /// A given that was not shown to be spare stays, so the solution is unique in any case.
  void answer(const SearchResult& found) {
    guesses_ += found.guesses;
    isNeeded_ = found.count != 0 || found.gaveUp;
    if (!found.gaveUp) return;
    task_->gaveUp = true;
    if (plan_->endsOnGivingUp) orbitCount_ = next_;
  }

 private:
  /// Goes on from the last answer to the next query. It keeps its place in local variables, which the
  /// compiler would otherwise read again after each digit that is written.
  template <bool kHasShortcuts>
  bool advance(Query& query) {
    constexpr std::size_t kFirstGivens = 32;
    const DigPlan plan = *plan_;
    Digit* const puzzle = puzzle_;
    const Digit* const solution = solution_;
    const auto toggle = [&](std::size_t cell) __attribute__((always_inline)) {
      const Digit digit = solution[cell];
      if constexpr (kHasShortcuts) shortcuts_.toggle(cell, digit);
      puzzle[cell] ^= digit;
    };

    const Orbit* orbit = orbit_;
    int removed = removed_;
    int spare = spare_;
    std::size_t next = next_;
    for (bool isNeeded = isNeeded_;;) {
      if (isNeeded || removed == orbit->size()) {
        if (isNeeded) {
          while (removed > 0) toggle((*orbit)[--removed]);
        }
        spare -= removed;
        removed = 0;
        do {
          if (next == orbitCount_ || spare <= 0) return false;
          orbit = &plan.orbits[order_[next++]];
        } while (orbit->size() > spare || (plan.classroom && wouldEmptyALine(*orbit)));
      }

      const std::size_t cell = (*orbit)[removed++];
      toggle(cell);
      isNeeded = false;
      if (plan.level) {
        isNeeded = !isPutBack(cell);
        continue;
      }
      // The first givens to go are nearly all naked singles, which are the quickest to see.
      if (kHasShortcuts && next < kFirstGivens && shortcuts_.isNakedSingle(cell)) continue;
      // Further rules leave a single a single, but may forbid a swap.
      if (!plan.unique || (kHasShortcuts && shortcuts_.isImplied(cell, solution[cell]))) continue;
      isNeeded = kHasShortcuts && isClassic_ && shortcuts_.isInRectangle(cell, solution);
      if (isNeeded) continue;

      orbit_ = orbit;
      removed_ = removed;
      spare_ = spare;
      next_ = next;
      askAbout<kHasShortcuts>(cell, query);
      return true;
    }
  }

  /// The steps that solved the puzzle with this given then do so without it.
  [[gnu::noinline]] bool isPutBack(std::size_t cell) const {
    const HouseMap* map = plan_->level->map;
    const auto [row, column] = std::div(static_cast<int>(cell), map->shape().side());
    const Grid puzzle = map->embed(task_->puzzle());
    if (plan_->level->ceiling >= leastRatingOf(Technique::HiddenSingle) &&
        isOnlyPlaceInBox(*map, puzzle, {Cell(row, column), solution_[cell]}))
      return true;
    Position position(*map, puzzle);
    return fillWithin(position, plan_->level->ceiling, {Cell(row, column)}, stop_);
  }

  template <bool kHasShortcuts>
  void askAbout(std::size_t cell, Query& query) const {
    constexpr std::uint64_t kHastyGuesses = 4;
    const Digit digit = solution_[cell];
    query.givens = puzzle_;
    query.assumption = {static_cast<std::uint8_t>(cell), digit, Assumption::Place::Elsewhere};
    // Another solution is usually close to the known one.
    query.guide = solution_;
    if (isHasty_) query.mostGuesses = kHastyGuesses;
    if constexpr (kHasShortcuts) {
      query.position = &shortcuts_.position();
      query.assumption.place = shortcuts_.elsewhere(cell, digit);
    }
  }

  void moveSomeDigitsBack(std::span<std::uint8_t> order) const {
    constexpr std::size_t kPlacesEach = 10;
    std::array<Digit, 9> ranks = kDigits;
    task_->random.shuffle(ranks);
    // Sorts by counting: the places of one digit differ, so no more than nine orbits want the same one.
    std::array<std::array<std::uint8_t, 9>, kCellCount + 8 * kPlacesEach> wanting;
    std::array<std::uint8_t, kCellCount + 8 * kPlacesEach> counts{};
    for (std::size_t at = 0; at < order.size(); ++at) {
      const std::size_t place = at * kCellCount / order.size() +
                                kPlacesEach * (ranks[solution_[plan_->orbits[order[at]][0]] - 1] - 1);
      wanting[place][counts[place]++] = order[at];
    }
    auto next = order.begin();
    for (std::size_t place = 0; place < counts.size(); ++place) {
      for (std::size_t i = 0; i < counts[place]; ++i) *next++ = wanting[place][i];
    }
  }

  void bringTwoOfEachBoxForward(std::span<std::uint8_t> order) const {
    std::array<int, 9> blanks{};
    std::size_t front = 0;
    for (std::uint8_t& orbit : order) {
      if (blanks[Cell(plan_->orbits[orbit][0]).box()] >= 2) continue;
      for (const int cell : plan_->orbits[orbit]) ++blanks[Cell(cell).box()];
      std::swap(order[front++], orbit);
    }
  }

  bool wouldEmptyALine(const Orbit& orbit) const {
    const auto isEmptied = [&](int first, int step) {
      for (int cell = first; cell < first + 9 * step; cell += step) {
        if (puzzle_[cell] != kBlank && std::ranges::find(orbit, cell) == orbit.end()) return false;
      }
      return true;
    };
    return std::ranges::any_of(
        orbit, [&](int cell) { return isEmptied(cell - cell % 9, 1) || isEmptied(cell % 9, 9); });
  }

  const DigPlan* plan_;
  std::stop_token stop_;
  DigTask* task_ = nullptr;
  Digit* puzzle_ = nullptr;
  const Digit* solution_ = nullptr;
  /// The one that is being tested, and how many of its givens are out. The last of those is in question.
  const Orbit* orbit_ = nullptr;
  int removed_ = 0;
  /// How many more givens may go.
  int spare_ = 0;
  std::size_t orbitCount_ = 0;
  std::size_t next_ = 0;
  std::uint64_t guesses_ = 0;
  bool isNeeded_ = false;
  bool isHasty_ = false;
  bool isClassic_;
  bool hasClassicHouses_;
  DigShortcuts shortcuts_;
  std::array<std::uint8_t, Shape::kMostCells> order_{};
};

}  // namespace

void dig(const DigPlan& plan, std::span<DigTask> tasks, Searcher& searcher) {
  if (!tasks.empty() && !plan.keepsPattern) searcher.runTasks(tasks, Digger(plan, searcher));
}

}  // namespace sudoku
