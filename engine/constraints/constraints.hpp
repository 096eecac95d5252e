#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/core/geometry.hpp"
#include "engine/core/pencil_marks.hpp"
#include "engine/core/words.hpp"
#include "sudoku/validation_engine.hpp"

namespace sudoku {

class SearchState;

/// Nine cells that hold each digit once.
struct House {
  /// Such as "R1", "C5", "B9" or "D1".
  std::string name;
  CellSet cells;
};

/// The digits in `added`, less those in `subtracted`, make `total`.
struct Sum {
  /// The most cells in both sets.
  static constexpr int kMostTerms = 32;

  CellSet added;
  CellSet subtracted;
  int total = 0;

  bool operator==(const Sum&) const = default;
  CellSet cells() const { return added | subtracted; }
  Sum negated() const { return {subtracted, added, -total}; }
  bool isSameAs(const Sum& other) const { return *this == other || negated() == other; }
  /// "r1c1 and r1c2 add up to 12".
  std::string state(const CellNamer& name) const;
};

/// How an explanation speaks of the marks of one rule.
class MarkWording {
 public:
  virtual ~MarkWording() = default;
  /// "cage at r1c1".
  virtual std::string nameOf(const Mark& mark) const = 0;
  /// What the mark demands: "r1c1 and r1c2 differ by 1".
  virtual std::string state(const Mark& mark, const CellNamer& name) const = 0;
};

/// The mark from which a constraint comes.
struct MarkSource {
  const MarkWording* rule = nullptr;
  const Mark* mark = nullptr;
  /// False for a rule that holds all over the grid, and has no figure.
  bool isDrawn = false;

  std::string name() const { return rule->nameOf(*mark); }
};

template <class Constraint>
struct Sourced {
  Constraint constraint;
  MarkSource source;
};

/// For each digit in the first of two cells, those that the second may hold.
using PairTable = PerDigit<DigitSet>;

struct Relation {
  CellPair cells;
  PairTable table;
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
  using PrunerFactory = std::function<std::unique_ptr<Pruner>(const Constraints&)>;

  explicit Constraints(const ValidationEngine& engine);

  /// What is added from now on comes from this mark, which must outlive the constraints.
  void startMark(MarkSource source) { source_ = source; }
  void addHouse(House house);
  /// One that follows from the others. It helps the solvers, but a person is not expected to see it.
  void addImpliedHouse(CellSet cells);
  /// No digit appears twice in `cells`.
  void addExclusion(CellSet cells);
  void addRestriction(Cell cell, DigitSet allowed);
  void addRelation(const Relation& relation);
  void addSum(const Sum& sum);
  void addPruning(PrunerFactory factory);

  const std::vector<House>& houses() const { return houses_; }
  /// Those, and then the implied ones.
  std::vector<CellSet> listAllHouses() const;
  bool hasHouse(CellSet cells) const;
  /// Whether the rows, columns and boxes are among the houses.
  bool hasClassicHouses() const;
  /// The cells that must differ from `cell`.
  CellSet peers(Cell cell) const { return peers_[cell]; }
  /// The cells that must differ from all of `cells`.
  CellSet commonPeers(CellSet cells) const { return commonTo(peers_, cells); }
  /// What the restrictions leave.
  const PencilMarks& allowed() const { return allowed_; }
  bool hasRestrictions() const { return allowed_ != kAllPencilMarks; }

  Pruners makePruners() const;

  // Mark by mark, for the steps of a person.
  std::span<const Sourced<CellSet>> exclusions() const { return exclusions_; }
  std::span<const Sourced<Relation>> relations() const { return relations_; }
  std::span<const Sourced<Sum>> sums() const { return sums_; }
  std::span<const Sourced<PrunerFactory>> factories() const { return factories_; }

  /// Whether houses, exclusions and restrictions say all.
  bool needsNoPruning() const {
    return undeclared_.empty() && factories_.empty() && relations_.empty() && sums_.empty();
  }
  /// Whether renaming the digits of a grid never breaks a rule.
  bool treatsDigitsAlike() const { return needsNoPruning() && !hasRestrictions(); }

  /// The rules that only `findConflicts` expresses in full.
  const std::vector<const Validator*>& undeclared() const { return undeclared_; }

  /// The rules that say more than their houses and restrictions do.
  const std::vector<const Validator*>& beyondHouses() const { return beyondHouses_; }

 private:
  void separate(CellSet cells);

  PerCell<CellSet> peers_{};
  PencilMarks allowed_ = kAllPencilMarks;
  std::vector<House> houses_;
  std::vector<CellSet> impliedHouses_;
  std::vector<Sourced<CellSet>> exclusions_;
  std::vector<Sourced<Relation>> relations_;
  std::vector<Sourced<Sum>> sums_;
  std::vector<Sourced<PrunerFactory>> factories_;
  std::vector<const Validator*> undeclared_;
  std::vector<const Validator*> beyondHouses_;
  MarkSource source_;
};

/// A rule that can also state itself as constraints, which solve much faster.
class DeclaringValidator : public Validator {
 public:
  /// Returns whether what it has declared says all that `findConflicts` does.
  virtual bool declare(Constraints& constraints) const = 0;
};

}  // namespace sudoku
