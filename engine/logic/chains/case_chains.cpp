// Chains that argue by cases. An assumption that leads to a contradiction is wrong; and what follows in every
// case, of a cell's digits, a digit's places, or a candidate being true or false, is right.

#include <algorithm>

#include "engine/logic/chains/consequences.hpp"
#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

class CaseSearch {
 public:
  CaseSearch(const Position& position, Consequences::Reach reach, int baseRating)
      : graph_(position), consequences_(graph_, reach), reach_(reach), baseRating_(baseRating) {}

  std::optional<Step> run() {
    for (LinkGraph::Node node = 0; node < graph_.size(); ++node) {
      assume({node, true});
      if (reach_.isDynamic) assume({node, false});
    }
    if (!reach_.usesCells) return std::move(best_);

    std::vector<Claim> cases;
    for (LinkGraph::Node node = 0; node < graph_.size(); ++node) {
      const bool hasManyDigits = graph_.members(graph_.groupsOf(node)[0]).size() > 2;
      // On this scale, static cases never start from a cell with two candidates.
      if (!reach_.isDynamic && !hasManyDigits) continue;
      if (reach_.isDynamic && hasManyDigits)
        tryCases(std::array{Claim(node, true), Claim(node, false)}, Argument::BothWays, {});
      for (const LinkGraph::Group group : graph_.groupsOf(node)) {
        const std::span<const LinkGraph::Node> members = graph_.members(group);
        const std::optional<HouseId> house = graph_.houseOf(group);
        if (node != (house ? members.front() : members.back())) continue;
        cases.clear();
        for (const LinkGraph::Node member : members) cases.emplace_back(member, true);
        tryCases(cases, house ? Argument::Places : Argument::Digits, house);
      }
    }
    return std::move(best_);
  }

 private:
  /// In the order in which equally long chains are preferred.
  enum class Argument { BothWays, Digits, Places, Contradiction };

  ChainCost costOf(int links, Argument argument) const {
    return ChainCost::of(baseRating_, links, static_cast<int>(argument));
  }

  void assume(Claim assumption) {
    const std::optional<LinkGraph::Node> clash = consequences_.follow(assumption);
    if (!clash || !reach_.isDynamic) return;
    const std::array ends = {Claim(*clash, true), Claim(*clash, false)};
    const ChainCost cost =
        costOf(consequences_.countLinks(assumption, ends[0]) + consequences_.countLinks(assumption, ends[1]),
               Argument::Contradiction);
    if (!(cost < bestCost_)) return;
    Step& step = startBest(cost, reach_.usesCells ? Technique::DynamicChain : Technique::Nishio,
                           assumption.opposite());
    for (const Claim end : ends) step.chains.push_back(consequences_.chainTo(assumption, end));
  }

  void tryCases(std::span<const Claim> cases, Argument argument, std::optional<HouseId> house) {
    for (const Claim conclusion : consequences_.implied(cases.front())) {
      // No proof is shorter than it is deep, which spares most of the counting.
      int links = 0;
      const bool followsAlways = std::ranges::all_of(cases, [&](Claim assumption) {
        links += consequences_.depth(assumption, conclusion);
        return consequences_.depth(assumption, conclusion) != 0;
      });
      if (!followsAlways || !(costOf(links, argument) < bestCost_)) continue;
      links = 0;
      for (const Claim assumption : cases) links += consequences_.countLinks(assumption, conclusion);
      if (!(costOf(links, argument) < bestCost_)) continue;

      const Technique technique = reach_.isDynamic ? Technique::DynamicChain
                                  : house          ? Technique::RegionChain
                                                   : Technique::CellChain;
      Step& step = startBest(costOf(links, argument), technique, conclusion);
      if (house) step.pattern.houses = {*house};
      for (const Claim assumption : cases) {
        const Candidate candidate = graph_.candidate(assumption.node());
        step.pattern.cells.insert(candidate.cell);
        step.pattern.digits |= DigitSet::of(candidate.digit);
        step.chains.push_back(consequences_.chainTo(assumption, conclusion));
      }
    }
  }

  Step& startBest(ChainCost cost, Technique technique, Claim conclusion) {
    bestCost_ = cost;
    Step& step = best_.emplace(Step{technique, cost.rating});
    conclude(step, {graph_.candidate(conclusion.node()), conclusion.holds()});
    return step;
  }

  LinkGraph graph_;
  Consequences consequences_;
  Consequences::Reach reach_;
  int baseRating_;
  std::optional<Step> best_;
  ChainCost bestCost_;
};

bool showEasiest(const Position& position, const StepSink& sink, Consequences::Reach reach, int baseRating) {
  std::optional<Step> step = CaseSearch(position, reach, baseRating).run();
  return step && sink(*step);
}

}  // namespace

bool findNishio(const Position& position, const StepSink& sink) {
  return showEasiest(position, sink, {.usesCells = false, .isDynamic = true}, 75);
}
bool findMultipleChain(const Position& position, const StepSink& sink) {
  return showEasiest(position, sink, {.usesCells = true, .isDynamic = false}, 80);
}
bool findDynamicChain(const Position& position, const StepSink& sink) {
  return showEasiest(position, sink, {.usesCells = true, .isDynamic = true}, 85);
}

}  // namespace sudoku
