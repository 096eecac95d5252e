#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/core/tables.hpp"
#include "sudoku/validation_engine.hpp"

namespace sudoku {

class SearchState;

/// Nine cells that hold each digit once.
struct House {
  /// Such as "R1", "C5", "B9" or "D1".
  std::string name;
  CellSet cells;
};

/// A rule's own way to remove candidates. It runs whenever a cell in its scope has changed.
class Pruner {
 public:
  virtual ~Pruner() = default;
  virtual CellSet scope() const = 0;
  /// Returns false on a contradiction, which it must notice at the latest when its scope is filled.
  virtual bool prune(SearchState& state) const = 0;
};

/// What the rules of an engine declare about themselves, as tables. The engine must outlive it.
class Constraints {
 public:
  using Pruners = std::vector<std::unique_ptr<Pruner>>;
  /// Runs once every house and exclusion is known, so that it can build on those of other rules.
  using PrunerFactory = std::function<void(const Constraints&, Pruners&)>;

  explicit Constraints(const ValidationEngine& engine);

  void addHouse(House house);
  /// No digit appears twice in `cells`.
  void addExclusion(CellSet cells);
  void addPruning(PrunerFactory factory);

  const std::vector<House>& houses() const { return houses_; }
  bool hasHouse(CellSet cells) const;
  /// Whether the rows, columns and boxes are among the houses.
  bool hasClassicHouses() const;
  /// The houses that are no row, column or box.
  std::vector<CellSet> extraHouses() const;
  /// Whether the rules are the classic ones and some extra houses, and nothing else.
  bool onlyAddsHouses() const { return beyondHouses_.empty() && hasClassicHouses(); }
  /// The cells that must differ from `cell`.
  CellSet peers(Cell cell) const { return peers_[cell]; }
  /// The cells that must differ from all of `cells`.
  CellSet commonPeers(CellSet cells) const {
    CellSet common = CellSet::all();
    for (const Cell cell : cells) common &= peers_[cell];
    return common;
  }

  Pruners makePruners() const;

  /// Whether renaming the digits of a grid never breaks a rule.
  bool treatsDigitsAlike() const { return undeclared_.empty() && factories_.empty(); }

  /// The rules that only `findConflicts` expresses in full.
  const std::vector<const Validator*>& undeclared() const { return undeclared_; }

  /// The rules that say more than their houses do.
  const std::vector<const Validator*>& beyondHouses() const { return beyondHouses_; }

 private:
  void separate(CellSet cells);

  PerCell<CellSet> peers_{};
  std::vector<House> houses_;
  std::vector<PrunerFactory> factories_;
  std::vector<const Validator*> undeclared_;
  std::vector<const Validator*> beyondHouses_;
  /// Of the rule that is declaring itself.
  bool hasOnlyHouses_ = true;
};

/// A rule that can also state itself as houses, exclusions and pruning, which solve much faster.
class DeclaringValidator : public Validator {
 public:
  /// Returns whether what it has declared says all that `findConflicts` does.
  virtual bool declare(Constraints& constraints) const = 0;
};

}  // namespace sudoku
