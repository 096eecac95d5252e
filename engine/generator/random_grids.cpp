#include "engine/generator/random_grids.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/core/unroll.hpp"
#include "engine/solver/lanes/kernel.hpp"

namespace sudoku {
namespace {

/// The digits of the six triads beside a first box that reads 1 to 9: line by line, two each.
using TriadSets = std::array<std::array<Digit, 3>, 6>;

constexpr auto kTriadSets = [] {
  constexpr std::array kFirstBox = {DigitSet::between(1, 3), DigitSet::between(4, 6),
                                    DigitSet::between(7, 9)};
  std::array<TriadSets, 56> all{};
  int count = 0;
  for (unsigned topBits = 0; topBits < DigitSet::kCount; ++topBits) {
    const DigitSet top = DigitSet::fromBits(topBits);
    if (top.size() != 3 || top.meets(kFirstBox[0])) continue;
    for (unsigned middleBits = 0; middleBits < DigitSet::kCount; ++middleBits) {
      const DigitSet middle = DigitSet::fromBits(middleBits);
      const std::array secondBox = {top, middle, DigitSet::all() - top - middle};
      if (middle.size() != 3 || middle.meets(top | kFirstBox[1]) || secondBox[2].meets(kFirstBox[2]))
        continue;
      for (int triad = 0; triad < 6; ++triad) {
        const int line = triad / 2;
        const DigitSet digits =
            triad % 2 == 0 ? secondBox[line] : DigitSet::all() - kFirstBox[line] - secondBox[line];
        int i = 0;
        for (const Digit digit : digits) all[count][triad][i++] = digit;
      }
      ++count;
    }
  }
  return all;
}();

/// Fills the rest of the top band, or of the left stack, in the way that `number` names.
template <bool kStack>
void fillBesideFirstBox(std::uint64_t number, Grid& grid) {
  // What the first box reads column by column.
  constexpr PerDigit<Digit> kTransposed{{1, 4, 7, 2, 5, 8, 3, 6, 9}};
  const TriadSets& sets = kTriadSets[takeChoice(number, kTriadSets.size())];
  SUDOKU_UNROLL(6)
  for (int triad = 0; triad < 6; ++triad) {
    const auto& order = kOrdersOfThree[takeChoice(number, 6)];
    SUDOKU_UNROLL(3)
    for (int i = 0; i < 3; ++i) {
      const Digit digit = sets[triad][order[i]];
      const int along = 3 + triad % 2 * 3 + i;
      grid[kStack ? Cell(along, triad / 2) : Cell(triad / 2, along)] = kStack ? kTransposed[digit] : digit;
    }
  }
}

/// A digit from 1 to 9 for every cell, to steer the guesses.
Grid drawGuide(Random& random) {
  Grid guide;
  std::uint64_t fraction = 0;
  SUDOKU_UNROLL(81)
  for (int i = 0; i < kCellCount; ++i) {
    // The digits of a 60-bit fraction in base nine; the first fourteen are even to one part in 50,000.
    if (i % 14 == 0) fraction = random.next();
    fraction = (fraction & ((std::uint64_t{1} << 60) - 1)) * 9;
    guide.digits[i] = static_cast<Digit>(1 + (fraction >> 60));
  }
  return guide;
}

}  // namespace

/// The index fixes the top band and the labels. The left stack is drawn at random, and a lane searches for
/// the four boxes that remain.
class RandomGrids::Client final : public LaneClient {
 public:
  Client(const RandomGrids& source, std::span<const Attempt> attempts, std::span<Grid> grids)
      : source_(source), attempts_(attempts), grids_(grids) {}

  bool ask(int lane, Query& query) override {
    Task& task = tasks_[lane];
    if (!unfinished_.empty()) {
      task = unfinished_.back();
      unfinished_.pop_back();
    } else if (next_ < attempts_.size()) {
      start(task, next_++);
    } else {
      return false;
    }
    fillBesideFirstBox<true>(task.random.next() % kBandFillings, task.givens);
    task.guide = drawGuide(task.random);
    query = {.givens = &task.givens, .guide = &task.guide, .solution = &grids_[task.place]};
    return true;
  }

  void answer(int lane, const Answer& answer) override {
    const Task& task = tasks_[lane];
    guesses_ += answer.guesses;
    if (answer.count == 0) return unfinished_.push_back(task);
    const PerDigit<Digit> labels = task.labels;
    SUDOKU_UNROLL(81)
    for (Digit& digit : grids_[task.place].digits) digit = labels[digit];
  }

  std::uint64_t guesses() const { return guesses_; }

 private:
  struct Task {
    Random random{0};
    std::size_t place = 0;
    Grid givens;
    Grid guide;
    PerDigit<Digit> labels{};
  };

  void start(Task& task, std::size_t place) const {
    const Attempt attempt = attempts_[place];
    task.place = place;
    task.random = source_.streamOf(attempt);
    std::uint64_t number = source_.order_(attempt.index);
    const auto drawn = static_cast<Digit>(source_.random_.fork(attempt.index).between(1, 9));
    task.labels = takeLabels(number, source_.firstDigit_.value_or(drawn));
    for (int i = 0; i < 9; ++i) task.givens[Cell(i / 3, i % 3)] = kDigits[i];
    fillBesideFirstBox<false>(number, task.givens);
  }

  const RandomGrids& source_;
  std::span<const Attempt> attempts_;
  std::span<Grid> grids_;
  std::array<Task, kMaxLanes> tasks_;
  /// Tasks whose stack left no completion. Every band has one under some other stack.
  std::vector<Task> unfinished_;
  std::size_t next_ = 0;
  std::uint64_t guesses_ = 0;
};

std::uint64_t RandomGrids::fill(std::span<const Attempt> attempts, std::span<Grid> grids,
                                const SearchLimits& limits) const {
  if (rules_ == nullptr) {
    Client client(*this, attempts, grids);
    activeKernel().search(client);
    return client.guesses();
  }
  std::uint64_t guesses = 0;
  for (std::size_t i = 0; i < attempts.size(); ++i) guesses += fillUnderRules(attempts[i], grids[i], limits);
  return guesses;
}

std::uint64_t RandomGrids::fillUnderRules(Attempt attempt, Grid& grid, SearchLimits limits) const {
  constexpr std::uint64_t kMostGuesses = 2'000'000;
  limits.solutions = 1;
  limits.guesses = std::min(limits.guesses, kMostGuesses);

  Random random = streamOf(attempt);
  const Grid guide = drawGuide(random);
  Grid givens;
  // The search favours some labellings, which would make repeats far more likely where grids are few.
  if (rules_->constraints().treatsDigitsAlike() && rules_->constraints().hasHouse(kRows[0])) {
    const auto row = std::span(givens.digits).first(9);
    std::ranges::copy(kDigits, row.begin());
    random.shuffle(row);
    std::swap(row[0], *std::ranges::find(row, firstDigit_.value_or(row[0])));
  } else {
    givens[Cell(0)] = firstDigit_.value_or(kBlank);
  }
  const SearchResult result = rules_->search(Candidates::of(givens), limits, &grid, &guide);
  if (result.gaveUp) {
    throw std::runtime_error("no grid that obeys all these rules was found in " +
                             std::to_string(limits.guesses) + " guesses; " +
                             (limits.guesses < kMostGuesses ? "allow more" : "leave a rule out"));
  }
  if (result.count == 0) throw std::runtime_error("no grid obeys all these rules; leave a rule out");
  return result.guesses;
}

std::uint64_t RandomGrids::fill(std::uint64_t firstIndex, std::span<Grid> grids,
                                const SearchLimits& limits) const {
  std::vector<Attempt> attempts(grids.size());
  for (Attempt& attempt : attempts) attempt.index = firstIndex++;
  return fill(attempts, grids, limits);
}

}  // namespace sudoku
