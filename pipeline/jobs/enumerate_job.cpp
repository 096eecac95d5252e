#include "pipeline/jobs/enumerate_job.hpp"

#include "engine/solver/enumeration.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/derived.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

/// The enumeration of one record.
struct EnumerateJob::Listing {
  std::shared_ptr<const Batch> originals;
  std::size_t original;
  Enumeration enumeration;
  /// Found, and not yet passed on.
  std::vector<GridList> lists = {};
  bool hasPassedOn = false;
  /// When its state was last saved, by this clock.
  Stopwatch clock = {};
  double savedAt = 0;

  bool isOver() { return !originals->isLive(original) || enumeration.strands().empty(); }

  /// Ends a round, and returns the solutions that can be written now.
  std::vector<GridList> takeSolutions() {
    std::ranges::move(enumeration.endRound(), std::back_inserter(lists));
    const bool mayGiveUp = !originals->shape().isClassic() || originals->rulesOf(original) != nullptr;
    const bool isHeld = isOver() ? enumeration.gaveUp() : mayGiveUp && enumeration.count() < kMostHeldBack;
    if (isHeld && !hasPassedOn) return {};
    hasPassedOn = true;
    return std::exchange(lists, {});
  }

  void add(std::span<const GridList> some, Derived& results) const {
    const GridView puzzle = originals->puzzle(original);
    for (const GridList& list : some) {
      for (std::size_t i = 0; i < list.size(); ++i) puzzle.copyTo(results.add(original, list[i]));
    }
  }

  void addStrandsTo(std::vector<Enumeration::Strand*>& strands) {
    for (Enumeration::Strand& strand : enumeration.strands()) strands.push_back(&strand);
  }
};

Rest EnumerateJob::run(Batch& batch, JobContext& /*context*/) {
  requireSolution(batch, false);
  Chunk all(std::bind_front(&EnumerateJob::start, this, std::make_shared<const Batch>(batch)), batch.size());
  all.mostAtOnce = batch.hasRules() ? 8 : 64;
  return {all};
}

/// Most records end in their first round, in which they share the lanes.
Rest EnumerateJob::start(const std::shared_ptr<const Batch>& originals, const Chunk& chunk, Records& records,
                         JobContext& /*context*/) {
  Derived results(originals, records, IfFailed::Nothing);
  Listings listings;
  for (std::size_t index = chunk.first, end = index + chunk.count; index < end;) {
    Searcher searcher = results.searcherFor(index);
    std::vector<Enumeration::Strand*> strands;
    for (const std::size_t stop = endOfSameRules(*originals, index, end); index < stop; ++index) {
      listings.push_back(
          std::make_shared<Listing>(Listing{originals, index, {originals->puzzle(index), limit_}}));
      if (index == 0 && originals->continuation) {
        listings.back()->enumeration.restore(*originals->continuation);
        listings.back()->hasPassedOn = true;
      }
      if (originals->isLive(index)) listings.back()->addStrandsTo(strands);
    }
    Enumeration::advance(strands, searcher);
    records.guesses += searcher.guesses;
  }
  return report(listings, results);
}

/// Writes what the listings have found in a round, up to the first that goes on.
Rest EnumerateJob::report(const Listings& listings, Derived& results) {
  for (auto listing = listings.begin(); listing != listings.end(); ++listing) {
    if (results.originals.isLive((*listing)->original)) (*listing)->add((*listing)->takeSolutions(), results);
    if ((*listing)->isOver()) {
      end(**listing, results);
      continue;
    }
    const auto reportOthers = [this, originals = (*listing)->originals,
                               others = Listings(listing + 1, listings.end())](
                                  const Chunk& /*chunk*/, Records& records, JobContext& /*context*/) {
      Derived more(originals, records, IfFailed::Nothing);
      return report(others, more);
    };
    return {Chunk(std::bind_front(&EnumerateJob::goOn, this, *listing)), Chunk(reportOthers)};
  }
  return {};
}

/// A later round, on all cores. Other workers write its solutions, since even copying them would hold up the
/// next.
Rest EnumerateJob::goOn(const std::shared_ptr<Listing>& listing, const Chunk& /*chunk*/, Records& records,
                        JobContext& context) {
  constexpr std::size_t kFewestStrands = 48;
  Derived results(listing->originals, records, IfFailed::Nothing);
  if (listing->isOver()) {
    end(*listing, results);
    return {};
  }
  std::vector<Enumeration::Strand*> strands;
  listing->addStrandsTo(strands);
  records.guesses = searchTogether(context, std::span(strands), kFewestStrands,
                                   results.searcherFor(listing->original), Enumeration::advance);

  std::vector<GridList> lists = listing->takeSolutions();
  const std::size_t count = lists.size();
  Chunk::Load write = [listing, lists = std::move(lists)](const Chunk& some, Records& own,
                                                          JobContext& /*context*/) {
    Derived solutions(listing->originals, own, IfFailed::Nothing);
    listing->add(std::span(lists).subspan(some.first, some.count), solutions);
    return Rest();
  };
  Rest rest = {Chunk(std::move(write), count)};
  // The state is large, so it is saved ever less often, down to once a second.
  const double now = listing->clock.seconds();
  if (context.settings().keepsBookmarks && listing->hasPassedOn && !listing->isOver() &&
      now - listing->savedAt > std::clamp(now / 4, 0.05, 1.0)) {
    listing->savedAt = now;
    rest.emplace_back([saved = std::make_shared<const std::string>(listing->enumeration.save())](
                          const Chunk& /*chunk*/, Records& none, JobContext& /*context*/) {
      none.continuation = saved;
      return Rest();
    });
  }
  rest.emplace_back(std::bind_front(&EnumerateJob::goOn, this, listing));
  return rest;
}

void EnumerateJob::end(const Listing& listing, Derived& results) {
  const std::string count = withCommas(listing.enumeration.count());
  if (!results.originals.isLive(listing.original)) {
    results.repeatFailure(listing.original);
  } else if (listing.enumeration.gaveUp()) {
    results.fail(listing.original, Status::GaveUp,
                 formatMessage("gave up after {} solutions{}; raise --max-guesses", count,
                               listing.hasPassedOn ? ", which have been written" : ""));
  } else if (listing.enumeration.wasCutOff()) {
    results.note(listing.original,
                 formatMessage("it has more solutions than the {} written; raise --limit", count));
  }
  results.end(listing.original);
}

/// Its only notes are those of records that were cut off.
void EnumerateJob::count(const Batch& batch, JobCounts& counts) const {
  counts[0] += std::ranges::count(batch.remarks, Diagnostic::Kind::Note, &Remark::kind);
}

JobSummary EnumerateJob::summary(const Tally& total) const {
  const std::uint64_t cutOff = total.counts[0];
  return {cutOff > 0 ? fmt::format("{} cut off at the limit", withCommas(cutOff)) : "",
          {{"cut_off", cutOff}}};
}

}  // namespace sudoku
