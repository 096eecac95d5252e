#include "pipeline/jobs/enumerate_job.hpp"

#include "engine/solver/enumeration.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/offspring.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

/// One record's enumeration. The parts of a round go to any workers, and the last to finish hands over its
/// solutions and starts the next.
class EnumerateJob::Search : public std::enable_shared_from_this<Search> {
 public:
  using Strand = Enumeration::Strand;

  Search(EnumerateJob& job, const Offspring& offspring, std::size_t index)
      : job_(job),
        empty_(offspring.emptyCopy()),
        index_(index),
        enumeration_(offspring.originals().puzzle(index), job.limit_) {}

  static void breed(EnumerateJob& job, Offspring& offspring, Batch& own, std::size_t first,
                    std::size_t count) {
    const Originals& originals = offspring.originals();
    std::vector<std::shared_ptr<Search>> searches;
    std::vector<Strand*> strands;
    std::vector<std::size_t> owners;
    for (std::size_t index = first; index < first + count; ++index) {
      if (!originals.isLive(index)) continue;
      strands.push_back(
          &searches.emplace_back(std::make_shared<Search>(job, offspring, index))->firstStrand());
      owners.push_back(index);
    }
    searchUnderOwnRules(own, originals, owners, strands, Enumeration::advance);

    auto search = searches.begin();
    for (std::size_t index = first; index < first + count; ++index) {
      if (originals.isLive(index)) {
        (*search++)->endRound(offspring, own);
      } else {
        offspring.repeatFailure(index, false);
        offspring.end(index);
      }
    }
  }

 private:
  static constexpr std::size_t kStrandsInPart = 480;
  static constexpr std::size_t kListsInPiece = 32;

  using Lists = std::vector<GridList>;

  Strand& firstStrand() { return enumeration_.strands().front(); }

  void endRound(Offspring& offspring, Batch& batch) {
    Lists lists = enumeration_.endRound();
    lists.size() == 1 ? add(offspring, lists) : shareOut(std::move(lists), batch);
    const std::size_t strands = enumeration_.strands().size();
    if (strands == 0) return end(offspring);

    offspring.handOver(batch);
    partsLeft_ = (strands + kStrandsInPart - 1) / kStrandsInPart;
    for (std::size_t first = 0; first < strands; first += kStrandsInPart) {
      batch.replaceBy({1, [self = this->shared_from_this(), first](Batch& own, std::size_t /*item*/,
                                                                   std::size_t /*count*/) {
                         self->advancePart(own, first);
                       }});
    }
  }

  void add(Offspring& offspring, std::span<const GridList> lists) const {
    for (const GridList& list : lists) {
      for (std::size_t i = 0; i < list.size(); ++i) offspring.add(index_, list[i]);
    }
  }

  /// Even copying them would hold up the next round.
  void shareOut(Lists lists, Batch& batch) {
    const auto all = std::make_shared<const Lists>(std::move(lists));
    for (std::size_t first = 0; first < all->size(); first += kListsInPiece) {
      const auto piece = std::span(*all).subspan(first, std::min(kListsInPiece, all->size() - first));
      batch.replaceBy({1, [self = this->shared_from_this(), all, piece](Batch& own, std::size_t /*item*/,
                                                                        std::size_t /*count*/) {
                         Offspring offspring = self->empty_;
                         self->add(offspring, piece);
                         offspring.handOver(own);
                       }});
    }
  }

  void advancePart(Batch& batch, std::size_t first) {
    std::vector<Strand*> part;
    const std::span<Strand> all = enumeration_.strands();
    for (std::size_t i = first; i < std::min(first + kStrandsInPart, all.size()); ++i)
      part.push_back(&all[i]);
    searchUnderOwnRules(batch, empty_.originals(), std::vector(part.size(), index_), part,
                        Enumeration::advance);
    if (--partsLeft_ > 0) return;
    Offspring offspring = empty_;
    endRound(offspring, batch);
    offspring.handOver(batch);
  }

  void end(Offspring& offspring) {
    const std::string count = withCommas(enumeration_.count());
    if (enumeration_.wasCutOff()) {
      ++job_.cutOff_;
      offspring.note(index_, fmt::format("it has more solutions than the {} written; raise --limit", count));
    }
    if (enumeration_.gaveUp())
      offspring.fail(index_, Status::GaveUp,
                     fmt::format("gave up after {} solutions; raise --max-guesses", count), false);
    offspring.end(index_);
  }

  EnumerateJob& job_;
  Offspring empty_;
  std::size_t index_;
  Enumeration enumeration_;
  std::atomic<std::size_t> partsLeft_ = 0;
};

void EnumerateJob::run(Batch& batch, Shift& shift) {
  requireSolution(batch, false);
  const auto breed = std::bind_front(Search::breed, std::ref(*this));
  const std::size_t mostAtOnce = batch.hasRules() ? 8 : 64;
  breedInPlace(batch, {std::make_shared<const Originals>(batch, shift), Offspring::Kind::Solutions},
               batch.size(), mostAtOnce, breed);
}

JobSummary EnumerateJob::summary() const {
  return {cutOff_ > 0 ? fmt::format("{} cut off at the limit", withCommas(cutOff_)) : "",
          {{"cut_off", cutOff_}}};
}

}  // namespace sudoku
