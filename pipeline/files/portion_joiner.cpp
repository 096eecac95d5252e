#include "pipeline/files/portion_joiner.hpp"

#include <cstring>

namespace sudoku {

JoinedText PortionJoiner::join(Portion portion, JobContext& context) {
  JoinedText joined{.bytes = portion.bytes, .endsInput = portion.isLast, .error = portion.error};
  std::optional<Guess> guess;
  try {
    constexpr std::size_t kWindow = std::size_t{32} << 10;
    const std::string_view bytes = portion.bytes ? view(*portion.bytes).substr(Portion::kHeadroom) : "";
    if (const auto start = portion.isLast ? std::nullopt : reader_.firstBoundary(bytes.substr(0, kWindow)))
      guess = {*start, *start + reader_.cut(bytes.substr(*start), false)};
  } catch (...) {
    // `joinInOrder` will meet the same error, and report it in its place.
    guess.reset();
  }
  context.inOrder([&] {
    try {
      if (!isBroken_ && portion.bytes) joinInOrder(portion, guess, joined);
    } catch (...) {
      joined.error = std::current_exception();
    }
    isBroken_ |= joined.error != nullptr;
    joined.endsInput &= !isBroken_;
  });
  return joined;
}

void PortionJoiner::joinInOrder(Portion& portion, std::optional<Guess> guess, JoinedText& joined) {
  Buffer& bytes = *portion.bytes;
  const std::size_t skipped = std::min<std::uint64_t>(toSkip_, bytes.size() - Portion::kHeadroom);
  toSkip_ -= skipped;
  std::size_t start = Portion::kHeadroom + skipped;
  if (carried_.size() > start) {
    const std::size_t size = bytes.size() - start;
    bytes.resize(carried_.size() + size);
    std::memmove(bytes.data() + carried_.size(), bytes.data() + start, size);
    start = carried_.size();
  }
  start -= carried_.size();
  carried_.copy(bytes.data() + start, carried_.size());
  const std::string_view text = view(bytes).substr(start);

  joined.offset = offset_;
  const bool wasRight =
      guess && skipped == 0 && reader_.endsRecord(text.substr(0, carried_.size() + guess->start));
  const std::size_t whole = wasRight ? carried_.size() + guess->end : reader_.cut(text, portion.isLast);
  joined.text = text.substr(0, whole);
  carried_ = text.substr(whole);
  offset_ += whole;
  joined.overflows = carried_.size() > 2 * kLongestRecord;
  isBroken_ = joined.overflows;
}

}  // namespace sudoku
