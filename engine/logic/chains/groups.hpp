#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "engine/logic/position/position.hpp"

namespace sudoku {

/// Candidates of which exactly one is true: the digits of a cell, or the places of a digit in a house.
class Group {
 public:
  static constexpr std::size_t kMost = kCellCount + 9 * HouseMap::kMostHouses;

  Group() = default;
  constexpr explicit Group(std::size_t index) : index_(static_cast<std::uint16_t>(index)) {}
  constexpr explicit Group(Cell cell) : Group(static_cast<std::size_t>(cell.index())) {}
  constexpr Group(HouseId house, Digit digit)
      : Group(std::size_t{kCellCount} + std::size_t{9} * house + digit - 1) {}

  constexpr std::size_t index() const { return index_; }
  constexpr bool isCell() const { return index_ < kCellCount; }
  constexpr Cell cell() const { return Cell(index_); }
  constexpr HouseId house() const { return static_cast<HouseId>((index_ - kCellCount) / 9); }
  constexpr Digit digit() const { return static_cast<Digit>(index_ % 9 + 1); }
  constexpr bool operator==(const Group&) const = default;

  /// `place` counts from 1: a digit in a cell, or a cell in a house.
  Candidate member(const HouseMap& map, Digit place) const {
    return isCell() ? Candidate{cell(), place} : Candidate{map.houses()[house()].cells[place - 1], digit()};
  }

 private:
  std::uint16_t index_;
};

/// Calls `visit(group, place)` for the groups of a candidate: its cell, box, row, column and other houses.
template <class Visit>
[[gnu::always_inline]] inline void forEachGroup(const HouseMap& map, Candidate candidate, Visit visit) {
  visit(Group(candidate.cell), DigitSet::of(candidate.digit));
  for (const HouseMap::HousePlace where : map.housesOf(candidate.cell))
    visit(Group(where.house, candidate.digit), where.place);
}

/// A position as the chains see them: for each group, the places that are left. A filled cell keeps its one
/// candidate.
class GroupState {
 public:
  explicit GroupState(const Position& position) : map_(&position.map()), open_(position.open()) {
    std::fill_n(left_.begin(), groupCount(), DigitSet());
    for (const Cell cell : kCells) {
      for (const Digit digit : position.possibleIn(cell))
        forEachGroup(*map_, {cell, digit}, [&](Group group, DigitSet place) { (*this)[group] |= place; });
    }
  }
  // Most of the array is never used.
  GroupState(const GroupState& other) { *this = other; }
  GroupState& operator=(const GroupState& other) {
    if (this == &other) return *this;
    map_ = other.map_;
    open_ = other.open_;
    std::memcpy(left_.data(), other.left_.data(), groupCount() * sizeof(DigitSet));
    return *this;
  }
  ~GroupState() = default;

  const HouseMap& map() const { return *map_; }
  /// The cells that are empty in the position.
  CellSet open() const { return open_; }
  void takeOpenFrom(const GroupState& other) { open_ = other.open_; }
  std::size_t groupCount() const { return kCellCount + std::size_t{9} * map_->size(); }

  DigitSet operator[](Group group) const { return left_[group.index()]; }
  DigitSet& operator[](Group group) { return left_[group.index()]; }
  DigitSet operator[](Cell cell) const { return left_[cell.index()]; }
  bool has(Candidate candidate) const { return (*this)[candidate.cell].contains(candidate.digit); }

  /// Calls `visit(candidate)` for each that `other` lacks.
  template <class Visit>
  void forEachNotIn(const GroupState& other, Visit visit) const {
    // Four cells at a time.
    for (int first = 0; first < kCellCount; first += 4) {
      std::uint64_t mine = 0;
      std::uint64_t theirs = 0;
      std::memcpy(&mine, &left_[first], first + 4 < kCellCount ? sizeof mine : sizeof(DigitSet));
      std::memcpy(&theirs, &other.left_[first], sizeof theirs);
      for (std::uint64_t rest = mine & ~theirs; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        visit(Candidate{Cell(first + bit / 16), static_cast<Digit>(bit % 16 + 1)});
      }
    }
  }

 private:
  const HouseMap* map_;
  CellSet open_;
  union {
    std::array<DigitSet, Group::kMost> left_;
  };
};

}  // namespace sudoku
