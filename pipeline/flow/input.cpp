#include "pipeline/flow/input.hpp"

#include <unistd.h>

#include <algorithm>

#include "pipeline/formats/read/cell_text.hpp"
#include "pipeline/formats/read/head.hpp"
#include "pipeline/io/decoded_input.hpp"
#include "pipeline/io/error.hpp"

namespace sudoku {

bool isTypedPuzzle(const std::string& operand) {
  const auto cells = static_cast<std::size_t>(std::ranges::count_if(operand, isCellCharacter));
  return cells >= 40 && !contains(operand, '/') && 2 * cells >= operand.size() &&
         access(operand.c_str(), F_OK) != 0;
}

Input::Input(const std::string& operand, const ReadOptions& options, const std::stop_token& stop)
    : name_(operand == "-" ? "<stdin>" : operand) {
  if (isTypedPuzzle(operand)) {
    name_ = "<argument>";
    detect(prepend(operand), options);
    return;
  }
  file_ = std::make_unique<InputFile>(operand);
  detect(file_->stream(stop), options);
  if (wrapping_.empty()) end_ = file_->size();
}

Input::Input(std::string name, std::unique_ptr<Source> bytes, const ReadOptions& options)
    : name_(std::move(name)) {
  detect(std::move(bytes), options);
}

void Input::detect(std::unique_ptr<Source> bytes, const ReadOptions& options) {
  DecodedInput decoded(std::move(bytes), name_);
  for (std::size_t wanted = 4096; !reader_;) {
    const Head head{decoded.head(), decoded.isWhole(),
                    decoded.isWhole() || decoded.head().size() > kLongestRecord};
    try {
      reader_ = detectReader(head, options);
    } catch (const Error& error) {
      throw Error("{}: {}", name_, error.what());
    }
    if (decoded.head().size() >= wanted) wanted = std::min(4 * decoded.head().size(), kLongestRecord + 1);
    if (!reader_) decoded.lookAhead(wanted);
  }

  begin_ = next_ = layout().bodyOffset;
  firstLine_ = 1 + std::ranges::count(decoded.head().substr(0, next_), '\n');
  wrapping_ = decoded.wrapping();
  stream_ = decoded.release(next_);
}

void Input::restrictTo(std::uint64_t begin, std::uint64_t end) {
  const auto refuse = [&](std::string_view why) { return Error("{} cannot be sharded: {}", name_, why); };
  if (!wrapping_.empty())
    throw refuse(
        fmt::format("it is {}, so a shard cannot seek in it; convert it to plain lines first", wrapping_));
  if (reader_->seeking() == Seeking::Impossible)
    throw refuse(
        "only lines, blocks and tables with one line a record can be; convert it to one of those first");
  if (!end_) return;

  const auto boundaryNear = [&](std::uint64_t offset) {
    const std::optional<std::uint64_t> boundary = offset <= begin_ ? begin_ : findBoundary(offset - 1);
    if (!boundary)
      throw refuse(fmt::format(
          "no empty line, title or line end marks where a record starts within 1 MiB of byte {}", offset));
    return *boundary;
  };
  const std::uint64_t first = boundaryNear(begin);
  const std::uint64_t last = std::max(first, boundaryNear(end));
  begin_ = next_ = first;
  end_ = last;
  firstLine_.reset();
  stream_ = file_->range(first, last);
}

bool Input::skipsRecords() const {
  const std::uint64_t skipped = begin_ - layout().bodyOffset;
  if (skipped == 0) return false;
  // Titles and comments alone are no records. A stretch that is longer than any record surely holds one.
  if (skipped > kLongestRecord) return true;
  Chunk start;
  start.first = layout().bodyOffset;
  start.size = skipped;
  load(start);
  return start.batch.size() > 0;
}

std::optional<std::uint64_t> Input::findBoundary(std::uint64_t from) const {
  const std::uint64_t end = end_.value_or(0);
  std::string window;
  for (std::size_t size = 256; from < end; size *= 16) {
    window.resize(std::min<std::uint64_t>({size, kLongestRecord + 1, end - from}));
    file_->readAt(from, window);
    if (const auto boundary = reader_->firstBoundary(window)) return from + *boundary;
    if (window.size() == end - from) break;
    if (window.size() > kLongestRecord) return std::nullopt;
  }
  return end;
}

std::optional<std::uint64_t> Input::bytesLeft() const {
  return end_ ? std::optional(*end_ - next_) : std::nullopt;
}

std::optional<double> Input::progress() const {
  if (!end_) return std::nullopt;
  return next_ == *end_ ? 1 : static_cast<double>(next_ - begin_) / static_cast<double>(*end_ - begin_);
}

void Input::cut(Chunk& chunk, std::size_t size) {
  chunk.first = next_;
  chunk.bytes.clear();
  chunk.found.clear();
  if (end_ && reader_->seeking() == Seeking::AnyLine) {
    // Only the line end is looked for. The worker reads the bytes, which takes that off the serial stage.
    // Where there is none in reach, the worker is given enough of the line to refuse it.
    const std::uint64_t target = next_ + size - 1;
    chunk.size = findBoundary(target).value_or(target + kLongestRecord + 1) - next_;
    chunk.endsInput = next_ + chunk.size == *end_;
  } else {
    cutFromStream(chunk, size);
  }
  next_ += chunk.size;
}

void Input::cutFromStream(Chunk& chunk, std::size_t size) {
  Buffer& bytes = chunk.bytes;
  append(bytes, view(carried_));
  chunk.size = 0;
  chunk.endsInput = false;
  while (chunk.size == 0 && !chunk.endsInput) {
    if (bytes.size() > 2 * kLongestRecord) refuseLongRecord({});
    // The first read waits, since there is no whole record yet. Later ones take only what is at hand, so that
    // a slow pipe gets its answers at once.
    const std::size_t wanted = std::max(size, 2 * bytes.size());
    for (Wait wait = Wait::Forever; bytes.size() < wanted && !chunk.endsInput; wait = Wait::Briefly) {
      const std::size_t before = bytes.size();
      const std::size_t room = std::max(wanted - before, Source::kSmallestRead);
      const std::optional<std::size_t> added = stream_->read({extend(bytes, room), room}, wait);
      bytes.resize(before + added.value_or(0));
      if (!added) break;
      chunk.endsInput = added == 0U;
    }
    try {
      chunk.size = reader_->cut(view(bytes), chunk.endsInput, chunk.found);
    } catch (const Error& error) {
      throw Error("{}: {}", name_, error.what());
    }
  }
  carried_.clear();
  append(carried_, view(bytes).substr(chunk.size));
  bytes.resize(chunk.size);
}

void Input::load(Chunk& chunk) const {
  if (chunk.bytes.size() < chunk.size)
    file_->readAt(chunk.first, {extend(chunk.bytes, chunk.size), chunk.size});
  chunk.batch.text = view(chunk.bytes);
  reader_->parse(chunk.batch, chunk.found);
}

}  // namespace sudoku
