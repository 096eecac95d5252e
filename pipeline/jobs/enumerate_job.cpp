#include "engine/solver/enumeration.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/derived.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// A record that gives up is left out, so where that can happen its solutions wait until it has this many.
constexpr std::uint64_t kMostHeldBack = 10'000;

/// The enumeration of one record.
struct Listing {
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

using Listings = std::vector<std::shared_ptr<Listing>>;

void endListing(const Listing& listing, Derived& results) {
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

/// A later round, on all cores. Other workers write its solutions, since even copying them would hold up the
/// next.
Rest listNextRound(const std::shared_ptr<Listing>& listing, const Chunk& /*chunk*/, Records& records,
                   JobContext& context) {
  constexpr std::size_t kFewestStrands = 48;
  Derived results(listing->originals, records, IfFailed::Nothing);
  if (listing->isOver()) {
    endListing(*listing, results);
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
  rest.emplace_back(std::bind_front(listNextRound, listing));
  return rest;
}

/// Writes what the listings have found in a round, up to the first that goes on.
Rest writeListings(const Listings& listings, Derived& results) {
  for (auto listing = listings.begin(); listing != listings.end(); ++listing) {
    if (results.originals.isLive((*listing)->original)) (*listing)->add((*listing)->takeSolutions(), results);
    if ((*listing)->isOver()) {
      endListing(**listing, results);
      continue;
    }
    const auto writeOthers = [originals = (*listing)->originals,
                              others = Listings(listing + 1, listings.end())](
                                 const Chunk& /*chunk*/, Records& records, JobContext& /*context*/) {
      Derived more(originals, records, IfFailed::Nothing);
      return writeListings(others, more);
    };
    return {Chunk(std::bind_front(listNextRound, *listing)), Chunk(writeOthers)};
  }
  return {};
}

/// Most records end in their first round, in which they share the lanes.
Rest listFirstRound(std::uint64_t limit, const std::shared_ptr<const Batch>& originals, const Chunk& chunk,
                    Records& records, JobContext& /*context*/) {
  Derived results(originals, records, IfFailed::Nothing);
  Listings listings;
  for (std::size_t index = chunk.first, end = index + chunk.count; index < end;) {
    Searcher searcher = results.searcherFor(index);
    std::vector<Enumeration::Strand*> strands;
    for (const std::size_t stop = endOfSameRules(*originals, index, end); index < stop; ++index) {
      listings.push_back(
          std::make_shared<Listing>(Listing{originals, index, {originals->puzzle(index), limit}}));
      if (index == 0 && originals->continuation) {
        listings.back()->enumeration.restore(*originals->continuation);
        listings.back()->hasPassedOn = true;
      }
      if (originals->isLive(index)) listings.back()->addStrandsTo(strands);
    }
    Enumeration::advance(strands, searcher);
    records.guesses += searcher.guesses;
  }
  return writeListings(listings, results);
}

}  // namespace

Job enumerateJob(std::uint64_t limit) {
  Job job{{.results = {{&kSolutionField}}}};
  job.run = [limit](Batch& batch, JobContext& /*context*/) {
    requireSolution(batch, false);
    Chunk all(std::bind_front(listFirstRound, limit, std::make_shared<const Batch>(batch)), batch.size());
    all.mostAtOnce = batch.hasRules() ? 8 : 64;
    return Rest{all};
  };
  // Its only notes are those of records that were cut off.
  job.count = [](const Batch& batch, JobCounts& counts) {
    counts[0] += std::ranges::count(batch.remarks, Diagnostic::Kind::Note, &Remark::kind);
  };
  job.summary = [](const JobCounts& total) {
    const std::uint64_t cutOff = total[0];
    return JobSummary{cutOff > 0 ? withCommas(cutOff) + " cut off at the limit" : "", {{"cut_off", cutOff}}};
  };
  return job;
}

}  // namespace sudoku
