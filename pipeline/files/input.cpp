#include "pipeline/files/input.hpp"

#include <unistd.h>

#include <algorithm>

#include "pipeline/files/checkpoint.hpp"
#include "pipeline/files/detect.hpp"
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/f_puzzles_link.hpp"
#include "pipeline/files/read/unused.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

/// For loading chunks one after the other, outside a run.
class SerialContext final : public JobContext {
 public:
  const RunSettings& settings() const override { return settings_; }
  void inOrder(const std::function<void()>& step) override { step(); }
  void forkJoin(const std::function<void(TaskGroup&)>& /*start*/) override {
    throw std::logic_error("no run to fork in");
  }
  void computeFields() override {}

 private:
  RunSettings settings_;
};

}  // namespace

bool isTypedPuzzle(const std::string& operand) {
  const auto cells = static_cast<std::size_t>(std::ranges::count_if(operand, isCellCharacter));
  const bool isSmallGrid = cells == operand.size() && (cells == 16 || cells == 36);
  const bool isGrid = (cells >= 40 || isSmallGrid) && !contains(operand, '/') && 2 * cells >= operand.size();
  return (isGrid || scanLink(operand)) && access(operand.c_str(), F_OK) != 0;
}

Input::Input(const std::string& operand, ReadOptions options, const std::stop_token& stop, std::size_t number)
    : label_{isTypedPuzzle(operand) ? "<argument>"
             : operand == "-"       ? "<stdin>"
                                    : operand} {
  if (!isTypedPuzzle(operand)) file_ = std::make_unique<InputFile>(operand);
  if (const auto stopped = file_ && contains(operand, ".partial") ? loadCheckpoint(operand) : std::nullopt) {
    file_->limitTo(stopped->bytes);
    options.isUnfinished = true;
  }
  end_ = file_ ? file_->size().value_or(0) : 0;
  decoded_.emplace(file_ ? file_->whole(stop) : prepend(operand), label_, file_.get());
  detect(options);
  info_->operand = number;
  if (end_ > 0 && decoded_->wrapping().empty()) begin_ = layout().bodyOffset;
}

Input::Input(std::string name, std::unique_ptr<ByteStream> bytes, const ReadOptions& options)
    : label_{std::move(name)} {
  decoded_.emplace(std::move(bytes), label_);
  detect(options);
}

void Input::detect(const ReadOptions& options) {
  reader_ = detectReader(*decoded_, options);
  const std::string_view before = decoded_->head(layout().bodyOffset);
  Layout all = layout();
  // A header is no title.
  const std::size_t header = std::min(before.size(), all.passThroughHeader.value_or("").size());
  if (all.format != Format::Npy) readPreamble(before.substr(0, before.size() - header), notation(), all);
  *info_ = std::move(all.info);
  info_->name = name();
  info_->firstLine += std::ranges::count(before, '\n');
}

void Input::restrictTo(std::uint64_t begin, std::uint64_t end) {
  const auto refuse = [&](std::string_view why) { return Error("{} cannot be sharded: {}", name(), why); };
  if (!decoded_->wrapping().empty()) {
    throw refuse(
        fmt::format("it is {}, so it can only be read from its start; convert it to plain lines first",
                    decoded_->wrapping()));
  }
  if (!layout().canBeSharded)
    throw refuse(fmt::format(
        "it is {}; convert it to plain lines first",
        layout().format == Format::Npy ? "an npy array" : "a table with line ends inside its fields"));
  if (end_ == 0) return;

  const auto boundaryNear = [&](std::uint64_t offset) {
    const std::optional<std::uint64_t> boundary = offset <= begin_ ? begin_ : findBoundary(offset - 1);
    if (!boundary)
      throw refuse(fmt::format(
          "no empty line, title or line end marks where a record starts within 1 MiB of byte {}", offset));
    return *boundary;
  };
  const std::uint64_t first = boundaryNear(begin);
  end_ = std::max(first, boundaryNear(end));
  begin_ = first;
  info_->numbering = InputInfo::Numbering::Bytes;
  info_->promisedRecords.reset();
  if (begin > 0) info_->commentedParts = 0;
}

bool Input::skipsRecords() const {
  const std::uint64_t skipped = begin_ - layout().bodyOffset;
  if (end_ == 0 || skipped == 0) return false;
  // Titles and comments alone are no records. A stretch that is longer than any record surely holds one.
  if (skipped > kLongestRecord) return true;
  std::string text(skipped, '\0');
  file_->readAt(layout().bodyOffset, text);
  Records records;
  records.text = text;
  records.setNotation(notation());
  reader_->parse(records);
  return records.size() > 0;
}

std::optional<std::uint64_t> Input::findBoundary(std::uint64_t from) const {
  std::string window;
  for (std::size_t size = 256; from < end_; size *= 16) {
    window.resize(std::min<std::uint64_t>({size, kLongestRecord + 1, end_ - from}));
    file_->readAt(from, window);
    if (const auto boundary = reader_->firstBoundary(window)) return from + *boundary;
    if (window.size() == end_ - from) break;
    if (window.size() > kLongestRecord) return std::nullopt;
  }
  return end_;
}

double Input::resumeAt(std::uint64_t offset) {
  resumedAt_ = offset;
  return decoded_->wrapping().empty() && offset > begin_
             ? static_cast<double>(offset - begin_) / static_cast<double>(end_ - begin_)
             : 0;
}

void Input::startReading() {
  const std::uint64_t body = layout().bodyOffset;
  const bool hasSize = file_ && file_->size();
  if (hasSize && decoded_->wrapping().empty()) {
    const std::uint64_t first = std::max(begin_, resumedAt_);
    portions_.emplace(*file_, label_, nullptr, first, end_);
    joiner_.emplace(*reader_, first, first);
  } else if (hasSize && decoded_->onlyCodec() != nullptr) {
    portions_.emplace(*file_, label_, decoded_->onlyCodec(), 0, end_);
    joiner_.emplace(*reader_, 0, std::max(body, resumedAt_));
  } else {
    portions_.emplace(decoded_->release(body), file_.get());
    joiner_.emplace(*reader_, body, std::max(body, resumedAt_));
  }
  decoded_.reset();
}

std::optional<Chunk> Input::claim(std::size_t size, Recycler<Buffer>& buffers) {
  if (hasEnded_) return std::nullopt;
  if (!portions_) startReading();
  const Portion portion = portions_->next(size, buffers);
  hasEnded_ = portion.isLast || portion.error;

  Chunk chunk([self = shared_from_this(), portion, &buffers](const Chunk& own, Records& records,
                                                             JobContext& context) {
    records.origin = {self->info_};
    Portion fetched = portion;
    self->portions_->fetch(fetched, buffers);
    return self->parse(self->joiner_->join(std::move(fetched), context), own, records);
  });
  chunk.recordsEach = portion.size / layout().bytesPerRecord;
  // A large member needs as much again while it is unpacked.
  chunk.bytes = portion.bytes ? portion.size : portion.size > 2 * size ? 2 * portion.size : 0;
  if (end_ > begin_)
    chunk.share = static_cast<double>(portion.end - portion.begin) / static_cast<double>(end_ - begin_);
  return chunk;
}

Rest Input::parse(const JoinedText& joined, const Chunk& chunk, Records& records) {
  records.origin = {info_, joined.offset};
  records.text = joined.text;
  records.setNotation(notation());
  // The names of the columns are the reader's.
  records.owners = {joined.bytes, reader_};
  const std::size_t parsed = reader_->parse(records);
  // The run gives the other kinds their place.
  for (Remark& remark : records.known.remarks) {
    if (remark.kind == Diagnostic::Kind::Warning) remark.message.insert(0, name() + ": ");
  }
  if (parsed < joined.text.size()) {
    JoinedText unparsed = joined;
    unparsed.text.remove_prefix(parsed);
    unparsed.offset += parsed;
    Chunk rest(
        [self = shared_from_this(), unparsed](const Chunk& own, Records& more, JobContext& /*context*/) {
          return self->parse(unparsed, own, more);
        });
    rest.recordsEach = records.size() * unparsed.text.size() / std::max<std::size_t>(parsed, 1);
    rest.bytes = joined.bytes->size();
    rest.share =
        chunk.share * static_cast<double>(unparsed.text.size()) / static_cast<double>(joined.text.size());
    return {rest};
  }

  const Place end{records.origin.lineCount, static_cast<std::uint32_t>(parsed)};
  if (joined.overflows) refuseLongRecord(end);
  if (joined.error) std::rethrow_exception(joined.error);
  if (joined.endsInput) reader_->checkEnd(joined.offset + parsed, end);
  if (joined.endsInput && !reader_->options().isUnfinished) {
    if (!label_.ending->warning.empty()) records.warn(label_.ending->warning);
    records.origin.mayBeCutShort = label_.ending->mayBeCutShort;
  }
  records.origin.endsInput = joined.endsInput;
  return {};
}

bool InputReader::read(Records& records) {
  const std::optional<Chunk> chunk = unread_.empty() ? input_->claim(chunkSize_, buffers_) : unread_.front();
  if (!chunk) return false;
  SerialContext context;
  records.clear();
  unread_ = (*chunk->load)(*chunk, records, context);
  return true;
}

}  // namespace sudoku
