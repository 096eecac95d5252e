#include "engine/generator/puzzle_generator.hpp"

#include <algorithm>
#include <bitset>
#include <stdexcept>

#include "engine/generator/digger.hpp"

namespace sudoku {
namespace {

constexpr int kFewestClassroomClues = 9;
constexpr int kMostClassroomClues = kCellCount - 18;

std::vector<int> findClueTargets(const PuzzleRequest& request, std::span<const CellSet> orbits) {
  if (!request.clues) return {0};

  Range range = *request.clues;
  if (request.classroom) {
    if (range.least > kMostClassroomClues)
      throw std::invalid_argument("two blanks in every box make at least 18");
    if (range.most < kFewestClassroomClues)
      throw std::invalid_argument("a given in every row leaves at most 72 blanks");
    range = {std::max(range.least, kFewestClassroomClues), std::min(range.most, kMostClassroomClues)};
  }
  if (request.unique && request.rules == nullptr) {
    if (range.most < kFewestClassicClues) {
      throw std::invalid_argument(
          "no puzzle with fewer than 17 clues (more than 64 blanks) has exactly one solution");
    }
    range.least = std::max(range.least, kFewestClassicClues);
  }

  std::bitset<kCellCount + 1> possible(1);
  for (const CellSet orbit : orbits) possible |= possible << orbit.size();
  std::vector<int> targets;
  for (int clues = range.least; clues <= range.most; ++clues) {
    if (possible[clues]) targets.push_back(clues);
  }
  if (targets.empty()) {
    throw std::invalid_argument("the symmetry " + std::string(request.symmetry.name) +
                                " allows no number of clues in that range");
  }
  return targets;
}

bool hasTwoBlanksInEachBox(const Grid& puzzle) {
  std::array<int, 9> blanks{};
  for (const Cell cell : kCells) blanks[cell.box()] += puzzle[cell] == kBlank ? 1 : 0;
  return std::ranges::min(blanks) >= 2;
}

}  // namespace

/// Works in rounds of many attempts, so that the lanes stay full while single records try again and again.
class PuzzleGenerator::Run {
 public:
  Run(const PuzzleGenerator& generator, std::uint64_t firstIndex, std::size_t count,
      const SearchLimits& limits)
      : generator_(generator),
        request_(generator.request_),
        limits_(limits),
        firstIndex_(firstIndex),
        progress_(count) {
    result_.puzzles.resize(count);
    result_.solutions.resize(count);
  }

  GeneratedPuzzles finish() && {
    std::size_t done = 0;
    while (done < progress_.size()) {
      if (progress_[done].accepted) {
        ++done;
      } else if (progress_[done].reached.attempts >= mostAttempts() || limits_.stop.stop_requested()) {
        result_.shortfall = progress_[done].reached;
        break;
      } else {
        planRound(done);
        runRound();
      }
    }
    result_.puzzles.resize(done);
    result_.solutions.resize(done);
    return std::move(result_);
  }

 private:
  struct Progress {
    Shortfall reached;
    bool accepted = false;
  };

  static constexpr std::size_t kRoundSize = 1024;

  /// Seconds' worth, or a few minutes' where each attempt is rated to the top of the scale.
  std::uint32_t mostAttempts() const { return request_.rules == nullptr ? 200'000 : 10'000; }

  /// A record that has failed often gets more attempts at once, and the earliest are served first. So few
  /// attempts are wasted, and a hopeless request is found out on its first record.
  void planRound(std::size_t firstOpen) {
    attempts_.clear();
    for (std::size_t record = firstOpen; record < progress_.size() && attempts_.size() < kRoundSize;
         ++record) {
      if (progress_[record].accepted) continue;
      const std::uint32_t made = progress_[record].reached.attempts;
      const std::uint32_t end = std::min(made + 1 + made / 8, mostAttempts());
      for (std::uint32_t number = made; number < end && attempts_.size() < kRoundSize; ++number) {
        attempts_.push_back({firstIndex_ + record, number});
      }
    }
  }

  void runRound() {
    grids_.resize(attempts_.size());
    result_.guesses += generator_.grids_.fill(attempts_, grids_, limits_);

    tasks_.clear();
    const Random random(~request_.seed);
    const std::vector<int>& targets = generator_.clueTargets_;
    for (std::size_t i = 0; i < attempts_.size(); ++i) {
      Random own = random.fork(attempts_[i].index).fork(attempts_[i].number);
      tasks_.push_back({grids_[i], own.fork(0), targets[own.below(static_cast<int>(targets.size()))], {}});
    }
    result_.guesses +=
        dig({generator_.orbits_, request_.unique, request_.classroom, request_.rules}, tasks_, limits_);

    for (std::size_t i = 0; i < attempts_.size() && !limits_.stop.stop_requested(); ++i) {
      judge(attempts_[i].index - firstIndex_, tasks_[i]);
    }
  }

  void judge(std::size_t record, const DigTask& task) {
    Progress& progress = progress_[record];
    if (progress.accepted) return;
    const int clues = task.puzzle.clueCount();
    ++progress.reached.attempts;
    progress.reached.fewestClues = std::min(progress.reached.fewestClues, clues);
    if (request_.clues && !request_.clues->contains(clues)) return;
    if (request_.classroom && !hasTwoBlanksInEachBox(task.puzzle)) return;
    if (request_.accept && !request_.accept(task.puzzle)) {
      ++progress.reached.rejected;
      return;
    }
    progress.accepted = true;
    result_.puzzles[record] = task.puzzle;
    result_.solutions[record] = task.solution;
  }

  const PuzzleGenerator& generator_;
  const PuzzleRequest& request_;
  const SearchLimits& limits_;
  std::uint64_t firstIndex_;
  std::vector<Progress> progress_;
  std::vector<Attempt> attempts_;
  std::vector<Grid> grids_;
  std::vector<DigTask> tasks_;
  GeneratedPuzzles result_;
};

PuzzleGenerator::PuzzleGenerator(PuzzleRequest request)
    : request_(std::move(request)),
      grids_(request_.seed, request_.firstDigit, request_.rules),
      orbits_(orbitsOf(request_.symmetry)),
      clueTargets_(findClueTargets(request_, orbits_)) {}

GeneratedPuzzles PuzzleGenerator::generate(std::uint64_t firstIndex, std::size_t count,
                                           const SearchLimits& limits) const {
  return Run(*this, firstIndex, count, limits).finish();
}

}  // namespace sudoku
