#include "engine/solver/learner.hpp"

#include <bit>
#include <utility>

#include "engine/core/grid_list.hpp"

namespace sudoku {
namespace {

constexpr int kPerCell = Shape::kMostSide;

constexpr std::uint16_t holds(int candidate) { return static_cast<std::uint16_t>(2 * candidate); }
constexpr std::uint16_t lacks(int candidate) { return static_cast<std::uint16_t>(2 * candidate + 1); }
constexpr std::uint16_t opposite(std::uint16_t literal) { return literal ^ 1; }
constexpr std::uint16_t candidateOf(std::uint16_t literal) { return literal / 2; }
constexpr bool isDenial(std::uint16_t literal) { return literal % 2 == 1; }

/// Gives each of some items a place of its own among those that it may have, by augmenting paths.
class Matching {
 public:
  /// Returns false if there are too few places for the items so far.
  bool add(unsigned places) {
    unsigned tried = 0;
    return augment(places, tried);
  }

 private:
  bool augment(unsigned places, unsigned& tried) {
    while ((places & ~tried) != 0) {
      const int place = std::countr_zero(places & ~tried);
      tried |= 1U << place;
      if (holders_[place] != 0 && !augment(holders_[place], tried)) continue;
      holders_[place] = places;
      return true;
    }
    return false;
  }

  /// Of each place: all those that its item may have.
  std::array<unsigned, Shape::kMostSide> holders_{};
};

}  // namespace

Learner::Learner(Shape shape, const ShapedCandidates& start, const Digit* guide)
    : shape_(shape), start_(start), groups_(std::size_t{4} * shape.cellCount()) {
  const int side = shape.side();
  const std::size_t candidates = std::size_t{kPerCell} * shape.cellCount();
  memberships_.resize(candidates);
  reasons_.resize(candidates);
  levels_.resize(candidates);
  activities_.resize(candidates);
  isMarked_.resize(candidates);
  truth_.resize(2 * candidates);
  watches_.resize(2 * candidates);

  const auto join = [&](int candidate, int kind, int index, int place) {
    const Membership membership{static_cast<std::uint16_t>(kind * shape.cellCount() + index),
                                static_cast<std::uint16_t>(1 << place)};
    memberships_[candidate][kind] = membership;
    Group& group = groups_[membership.group];
    group.members[place] = static_cast<Candidate>(candidate);
    group.open = group.initial |= membership.bit;
  };
  for (int kind = 0; kind < 4; ++kind) {
    for (int i = 0; i < shape.cellCount(); ++i) {
      const int cell = kind == 0 ? i : cellInHouse(shape, kind - 1, i / side, i % side);
      for (unsigned rest = start.bits[cell]; rest != 0; rest &= rest - 1) {
        const int digit = std::countr_zero(rest);
        join(cell * kPerCell + digit, kind, kind == 0 ? cell : i - i % side + digit,
             kind == 0 ? digit : i % side);
      }
    }
  }
  for (int cell = 0; guide != nullptr && cell < shape.cellCount(); ++cell)
    activities_[cell * kPerCell + guide[cell] - 1] = bump_ / 1024;

  for (const Group& group : groups_) {
    isHopeless_ |= group.open == 0;
    if (std::has_single_bit(group.open)) imply(holds(group.members[std::countr_zero(group.open)]), {});
  }
  isHopeless_ = isHopeless_ || !propagate() || !hasRoomForAll();
  for (Group& group : groups_) group.initial = group.open;
}

/// Whether each house has a cell for every digit, and each digit a column for every row. Clauses would take
/// ages to show that nine digits do not fit into eight cells.
bool Learner::hasRoomForAll() const {
  const int side = shape_.side();
  for (int house = 0; house < 3 * side; ++house) {
    Matching cells;
    Matching columns;
    for (int i = 0; i < side; ++i) {
      if (!cells.add(groups_[(side + house) * side + i].open)) return false;
      if (house < side && !columns.add(groups_[(side + i) * side + house].open)) return false;
    }
  }
  return true;
}

inline void Learner::assign(Literal literal, Reason reason) {
  const Candidate candidate = candidateOf(literal);
  truth_[literal] = 1;
  reasons_[candidate] = reason;
  levels_[candidate] = level();
  trail_.push_back(literal);
  if (!isDenial(literal)) return;
  for (const auto [group, bit] : memberships_[candidate]) groups_[group].open ^= bit;
}

inline bool Learner::imply(Literal literal, Reason reason) {
  if (isFalse(literal)) {
    deadEnd_ = {literal, reason};
    return false;
  }
  if (!isTrue(literal)) assign(literal, reason);
  return true;
}

void Learner::guess(Literal literal) {
  levelStarts_.push_back(trail_.size());
  imply(literal, {});
}

void Learner::undoTo(int target) {
  if (target >= level()) return;
  for (const Literal literal : std::span(trail_).subspan(levelStarts_[target])) {
    truth_[literal] = 0;
    if (!isDenial(literal)) continue;
    for (const auto [group, bit] : memberships_[candidateOf(literal)]) groups_[group].open ^= bit;
  }
  trail_.resize(propagated_ = levelStarts_[target]);
  levelStarts_.resize(target);
}

bool Learner::propagate() {
  while (propagated_ < trail_.size()) {
    const Literal literal = trail_[propagated_++];
    if (!propagateInGroups(literal) || !propagateInClauses(opposite(literal))) return false;
  }
  return true;
}

inline bool Learner::propagateInGroups(Literal literal) {
  const Candidate candidate = candidateOf(literal);
  for (const auto [index, bit] : memberships_[candidate]) {
    const Group& group = groups_[index];
    const unsigned others = group.open & ~bit;
    if (!isDenial(literal)) {
      for (unsigned rest = others; rest != 0; rest &= rest - 1) {
        if (!imply(lacks(group.members[std::countr_zero(rest)]), {Reason::Kind::TrueRival, candidate}))
          return false;
      }
    } else if ((others & (others - 1)) == 0) {
      const Candidate last = others == 0 ? candidate : group.members[std::countr_zero(others)];
      if (!imply(holds(last), {Reason::Kind::LastOfGroup, index})) return false;
    }
  }
  return true;
}

inline bool Learner::propagateInClauses(Literal falsified) {
  std::vector<Watch>& watches = watches_[falsified];
  for (std::size_t i = 0; i < watches.size(); ++i) {
    if (isTrue(watches[i].blocker)) continue;
    const std::uint32_t clause = watches[i].clause;
    std::vector<Literal>& literals = clauses_[clause].literals;
    if (literals[0] == falsified) std::swap(literals[0], literals[1]);
    watches[i].blocker = literals[0];
    if (isTrue(literals[0])) continue;

    const auto other =
        std::find_if(literals.begin() + 2, literals.end(), [&](Literal each) { return !isFalse(each); });
    if (other == literals.end()) {
      if (!imply(literals[0], {Reason::Kind::Clause, clause})) return false;
    } else {
      std::swap(literals[1], *other);
      watches_[literals[1]].push_back(watches[i]);
      watches[i--] = watches.back();
      watches.pop_back();
    }
  }
  return true;
}

template <class Visit>
void Learner::forEachCause(Candidate candidate, Reason reason, Visit visit) const {
  if (reason.kind == Reason::Kind::TrueRival) visit(static_cast<Candidate>(reason.index));
  if (reason.kind == Reason::Kind::LastOfGroup) {
    const Group& group = groups_[reason.index];
    for (unsigned rest = group.initial; rest != 0; rest &= rest - 1) {
      if (const Candidate member = group.members[std::countr_zero(rest)]; member != candidate) visit(member);
    }
  }
  if (reason.kind != Reason::Kind::Clause) return;
  for (const Literal literal : std::span(clauses_[reason.index].literals).subspan(1))
    visit(candidateOf(literal));
}

/// Traces the dead end back to the last literal through which all of it passes since the last guess. The
/// clause denies that literal, which comes first, or one of the earlier causes.
std::vector<Learner::Literal> Learner::analyse() {
  std::vector<Literal> clause(1);
  int recent = 0;
  const auto mark = [&](Candidate cause) {
    if (isMarked_[cause] != 0 || levels_[cause] == 0) return;
    isMarked_[cause] = 1;
    marked_.push_back(cause);
    activities_[cause] += bump_;
    if (levels_[cause] == level()) {
      ++recent;
    } else {
      clause.push_back(isTrue(holds(cause)) ? lacks(cause) : holds(cause));
    }
  };
  mark(candidateOf(deadEnd_.literal));
  forEachCause(candidateOf(deadEnd_.literal), deadEnd_.reason, mark);
  for (auto literal = trail_.rbegin(); recent > 0; ++literal) {
    const Candidate candidate = candidateOf(*literal);
    if (isMarked_[candidate] == 0) continue;
    clause[0] = opposite(*literal);
    if (--recent > 0) forEachCause(candidate, reasons_[candidate], mark);
  }

  clause.erase(std::remove_if(clause.begin() + 1, clause.end(),
                              [&](Literal literal) { return followsFromMarked(candidateOf(literal), 2); }),
               clause.end());
  for (const Candidate candidate : marked_) isMarked_[candidate] = 0;
  marked_.clear();
  return clause;
}

bool Learner::followsFromMarked(Candidate candidate, int depth) {
  bool follows = depth >= 0 && reasons_[candidate].kind != Reason::Kind::Guess;
  if (!follows) return false;
  forEachCause(candidate, reasons_[candidate], [&](Candidate cause) {
    follows =
        follows && (isMarked_[cause] != 0 || levels_[cause] == 0 || followsFromMarked(cause, depth - 1));
  });
  return follows;
}

void Learner::learn() {
  constexpr float kGrowth = 1.03F;
  constexpr float kMostBump = 0x1p64F;
  std::vector<Literal> literals = analyse();
  bump_ *= kGrowth;
  if (bump_ > kMostBump) {
    // By a power of two, and to no number so small that it is slow.
    for (float& activity : activities_) activity = activity < 1 ? 0 : activity / kMostBump;
    bump_ /= kMostBump;
  }

  const auto levelOf = [&](Literal literal) { return levels_[candidateOf(literal)]; };
  const Literal implied = literals[0];
  if (literals.size() == 1) {
    undoTo(0);
    return assign(implied, {});
  }
  std::swap(literals[1], *std::ranges::max_element(literals.begin() + 1, literals.end(), {}, levelOf));
  std::uint64_t joined = 0;
  for (const Literal literal : literals) joined |= std::uint64_t{1} << levelOf(literal) % 64;
  undoTo(levelOf(literals[1]));
  const auto index = static_cast<std::uint32_t>(clauses_.size());
  clauses_.push_back({std::move(literals), std::popcount(joined)});
  watch(index);
  assign(implied, {Reason::Kind::Clause, index});
}

void Learner::watch(std::uint32_t clause) {
  const std::vector<Literal>& literals = clauses_[clause].literals;
  watches_[literals[0]].push_back({clause, literals[1]});
  watches_[literals[1]].push_back({clause, literals[0]});
}

/// Also forgets the worse half of the clauses if there are many. Nobody asks for the reasons that are left.
void Learner::restart() {
  undoTo(0);
  if (clauses_.size() < mostClauses_) return;
  std::ranges::reverse(clauses_);
  std::ranges::stable_sort(clauses_, {}, &Clause::glue);
  clauses_.resize(clauses_.size() / 2);
  mostClauses_ += 200;
  for (std::vector<Watch>& watches : watches_) watches.clear();
  for (std::uint32_t clause = 0; clause < clauses_.size(); ++clause) watch(clause);
}

/// The candidate that has had most to do with recent dead ends.
std::optional<Learner::Literal> Learner::choose() const {
  std::optional<Literal> best;
  float most = -1;
  for (int cell = 0; cell < shape_.cellCount(); ++cell) {
    const unsigned open = groups_[cell].open;
    for (unsigned rest = (open & (open - 1)) != 0 ? open : 0; rest != 0; rest &= rest - 1) {
      const int candidate = cell * kPerCell + std::countr_zero(rest);
      if (activities_[candidate] <= most) continue;
      most = activities_[candidate];
      best = holds(candidate);
    }
  }
  return best;
}

bool Learner::reverseLastFork() {
  while (!forks_.empty() && forks_.back().isReversed) forks_.pop_back();
  if (forks_.empty()) return false;
  forks_.back() = {opposite(forks_.back().literal), true};
  undoTo(static_cast<int>(forks_.size()) - 1);
  return true;
}

Learner::Found Learner::next(const SearchLimits& limits) {
  constexpr std::uint64_t kDeadEndsToRestart = 128;
  if (std::exchange(isAtSolution_, false)) isHopeless_ = !reverseLastFork();
  for (const std::uint64_t before = guesses_; !isHopeless_;) {
    if (!propagate()) {
      isHopeless_ = level() == 0;
      if (!isHopeless_) learn();
      if (++deadEnds_ % kDeadEndsToRestart != 0) continue;
      restart();
      isHopeless_ = isHopeless_ || !hasRoomForAll();
    } else if (level() < std::ssize(forks_) && isFalse(forks_[level()].literal)) {
      forks_.resize(level() + 1);
      isHopeless_ = !reverseLastFork();
    } else if (level() < std::ssize(forks_)) {
      guess(forks_[level()].literal);
    } else if (const std::optional<Literal> literal = choose()) {
      if (guesses_ - before == limits.guesses || limits.stop.stop_requested()) return Found::NoEnd;
      ++guesses_;
      guess(*literal);
    } else {
      while (std::ssize(forks_) < level()) forks_.push_back({trail_[levelStarts_[forks_.size()]], false});
      isAtSolution_ = true;
      return Found::Solution;
    }
  }
  return Found::Nothing;
}

void Learner::writeSolution(Digit* digits) const {
  for (int cell = 0; cell < shape_.cellCount(); ++cell)
    digits[cell] = static_cast<Digit>(std::bit_width(groups_[cell].open));
}

std::vector<ShapedCandidates> Learner::listOpenBranches() const {
  const auto apply = [](Literal literal, ShapedCandidates& candidates) {
    const int bit = 1 << candidateOf(literal) % kPerCell;
    candidates.bits[candidateOf(literal) / kPerCell] &=
        static_cast<std::uint16_t>(isDenial(literal) ? ~bit : bit);
  };
  std::vector<ShapedCandidates> branches;
  ShapedCandidates above = start_;
  for (const Fork& fork : forks_) {
    if (!fork.isReversed) apply(opposite(fork.literal), branches.emplace_back(above));
    apply(fork.literal, above);
  }
  return branches;
}

}  // namespace sudoku
