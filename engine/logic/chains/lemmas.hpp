#pragma once

#include <span>
#include <vector>

#include "engine/logic/chains/groups.hpp"

namespace sudoku {

/// That these places of a group are gone.
struct Premise {
  Group group;
  DigitSet places = DigitSet::all();
};

/// Steps for use inside a chain, in the order in which they are applied.
class Lemmas {
 public:
  struct Lemma {
    /// What it adds to the length of a chain that uses it: nothing for a pattern.
    int links = 0;
    /// The same for the same chains, which count only once.
    std::uint64_t identity = 0;
    /// Null unless proofs are wanted.
    std::shared_ptr<const Step> step = {};
    std::uint32_t premisesEnd = 0;
    std::uint32_t eliminationsEnd = 0;
  };

  bool wantsProofs = false;
  // Those of the next lemma go at the end.
  std::vector<Premise> premises;
  std::vector<Candidate> eliminations;

  void close(int links = 0, std::uint64_t identity = 0, std::shared_ptr<const Step> step = {}) {
    lemmas_.push_back({links, identity, std::move(step), static_cast<std::uint32_t>(premises.size()),
                       static_cast<std::uint32_t>(eliminations.size())});
  }
  void clear() {
    premises.clear();
    eliminations.clear();
    lemmas_.clear();
  }

  std::size_t size() const { return lemmas_.size(); }
  const Lemma& operator[](std::size_t index) const { return lemmas_[index]; }
  std::span<const Premise> premisesOf(std::size_t index) const {
    return partOf(premises, index, &Lemma::premisesEnd);
  }
  std::span<const Candidate> eliminationsOf(std::size_t index) const {
    return partOf(eliminations, index, &Lemma::eliminationsEnd);
  }

 private:
  template <class Item>
  std::span<const Item> partOf(const std::vector<Item>& items, std::size_t index,
                               std::uint32_t Lemma::*end) const {
    return {items.data() + (index == 0 ? 0 : lemmas_[index - 1].*end), items.data() + lemmas_[index].*end};
  }

  std::vector<Lemma> lemmas_;
};

}  // namespace sudoku
