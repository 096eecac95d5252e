#pragma once

#include <string>
#include <vector>

#include "engine/solver/searcher.hpp"

namespace sudoku {

/// Lists a puzzle's solutions in rounds. In each, many strands of the search go on by a fixed number of
/// solutions, and then idle strands take over branches of the others. The order is that of the rounds and the
/// strands, so it does not depend on who has worked on which.
class Enumeration {
 public:
  struct Strand {
    /// The smallest last.
    std::vector<Branch> branches;
    std::uint32_t quota;
    GridList solutions;
    bool gaveUp = false;
  };

  Enumeration(GridView puzzle, std::uint64_t limit);

  /// Those of this round; none when the enumeration is over.
  std::span<Strand> strands() { return strands_; }
  /// Does their part of a round. They may belong to several enumerations, and threads may each take some.
  static void advance(std::span<Strand*> strands, Searcher& searcher);
  /// Returns the round's solutions, strand by strand, and plans the next.
  std::vector<GridList> endRound();
  /// All rounds, on this thread.
  SearchResult visitAll(Searcher& searcher, const std::function<void(GridView)>& visit);

  /// Between two rounds: all its state as bytes, for `restore` in the same version of the program.
  std::string save() const;
  void restore(std::string_view saved);

  std::uint64_t count() const { return count_; }
  /// The puzzle has more solutions than the limit.
  bool wasCutOff() const { return wasCutOff_; }
  bool gaveUp() const { return gaveUp_; }

 private:
  void shareOut();

  std::vector<Strand> strands_;
  Shape shape_;
  std::uint64_t limit_;
  std::uint64_t count_ = 0;
  bool wasCutOff_ = false;
  bool gaveUp_ = false;
};

}  // namespace sudoku
