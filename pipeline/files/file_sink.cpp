#include "pipeline/files/file_sink.hpp"

#include <utility>

#include "pipeline/support/error.hpp"

namespace sudoku {

FileSink::FileSink(OutputPlan plan, ShardPlace place, std::stop_token stop, KeptWork* kept)
    : plan_(std::move(plan)),
      writer_(makeWriter(plan_.write)),
      file_(plan_.write.format == Format::None ? "/dev/null" : plan_.path, std::move(stop)),
      separator_(writer_->separator().empty() ? "" : packed(writer_->separator())),
      hasRecords_(place.followsRecords),
      kept_(kept) {
  if (isNpy() && !file_.canRewrite())
    throw Error("npy needs a regular file, because its header is completed at the end; use -o");
  for (const Field& field : fields()) writtenColumns_.insert(field.column);
  if (const Checkpoint* stopped = kept_ != nullptr ? kept_->takenOver() : nullptr) {
    size_ = stopped->bytes;
    hasRecords_ |= stopped->bookmark.tally.written > 0;
  } else {
    if (const std::string header = place.isFirst || isNpy() ? writer_->header(0) : ""; !header.empty())
      put(packed(header));
    mark({});
  }
  if (kept_ != nullptr)
    kept_->start(file_, isNpy() ? std::bind_front(&RecordWriter::header, writer_.get())
                                : std::function<std::string(std::uint64_t)>());
}

FileSink::~FileSink() {
  if (kept_ != nullptr) kept_->stop();
}

void FileSink::put(std::string_view bytes) {
  file_.write(bytes);
  size_ += bytes.size();
}

void FileSink::mark(const Bookmark& bookmark) {
  if (kept_ != nullptr) kept_->mark(bookmark, size_);
}

std::size_t FileSink::encode(Batch& batch, Buffer& out) {
  checkLosses(batch);
  writer_->write(batch, out);
  const std::size_t size = out.size();
  if (size > 0) pack(out);
  return size;
}

bool FileSink::write(std::string_view bytes) {
  if (std::exchange(hasRecords_, true)) put(separator_);
  put(bytes);
  return true;
}

void FileSink::commit(const Tally& total) {
  if (kept_ != nullptr) kept_->stop();
  if (plan_.isGenerated && total.failed > 0 && total.failed == total.records && file_.replacesFile()) {
    if (kept_ != nullptr) kept_->drop();
    return;
  }
  if (isNpy()) file_.rewriteStart(writer_->header(total.written));
  // A compressed file needs at least one member, and BGZF ends with an empty one.
  file_.write(packed(""));
  file_.commit();
  if (kept_ != nullptr) kept_->forget();
}

std::string FileSink::packed(std::string_view text) const {
  Buffer bytes;
  append(bytes, text);
  compress(plan_.codec, bytes);
  return std::string(view(bytes));
}

void FileSink::checkLosses(Batch& batch) const {
  const WritePlan& write = plan_.write;
  for (std::size_t index = 0; plan_.replacesInput && index < batch.size(); ++index)
    checkLostText(batch, index);
  if (write.passThroughHeader || write.format == Format::Jsonl || write.format == Format::FPuzzles ||
      write.format == Format::None || !(batch.records().hasDetails() || batch.hasRules()))
    return;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch.outcomes[index].dropped) continue;
    if (write.keepsOtherColumns) checkLostColumns(batch, index);
    if (plan_.needsRules && batch.rulesOf(index) != nullptr) checkLostRules(batch, index);
  }
}

void FileSink::checkLostText(Batch& batch, std::size_t index) const {
  const Outcome outcome = batch.outcomes[index];
  if (!isFailure(outcome.status)) return;
  const Format format = plan_.write.format;
  bool isKept = !outcome.dropped && hasField(fields(), kPuzzleField);
  if (!batch.hasPuzzle(index)) {
    const std::optional<std::string_view> text = batch.detailsOf(index)->damagedText;
    const bool holdsText =
        format == Format::Jsonl || (namesFields(format) && hasField(fields(), kStatusField));
    isKept = text && ((failureNamed(*text) && !outcome.dropped) || (isKept && holdsText));
  }
  if (isKept) return;
  batch.refuse(
      index, fmt::format("{}. This record would be lost, so the input is not replaced; write to another file",
                         batch.problemOf(index)));
}

void FileSink::checkLostRules(Batch& batch, std::size_t index) const {
  const RuleSet& rules = *batch.rulesOf(index);
  const std::string_view format = nameOf(plan_.write.format);
  const bool holdsOnlyGrids = plan_.write.format != Format::Line && !namesFields(plan_.write.format);
  const std::string lost = rules.regions                         ? "regions"
                           : !rules.cages.empty()                ? "cages"
                           : !rules.marks.empty()                ? "rule " + rules.marks[0].rule
                           : rules.pencilMarks && holdsOnlyGrids ? "pencil marks"
                                                                 : "";
  if (!lost.empty()) {
    return batch.refuse(index, formatMessage("the format {} cannot hold this puzzle's {}; use --to jsonl, or "
                                             "leave the puzzle out with --fields",
                                             format, lost));
  }
  for (const std::string& name : rules.names) {
    batch.warnAt(
        index, formatMessage("the format {} cannot hold the rule {}; read the output with --rules {}", format,
                             name, name));
  }
}

void FileSink::checkLostColumns(Batch& batch, std::size_t index) const {
  for (const Column& column : batch.columnsOf(index)) {
    if (writtenColumns_.contains(column.name) || (isNpy() && !batch.notation().isGrid(column.text))) continue;
    batch.warnAt(index,
                 formatMessage("the column {} is left out{}; --to jsonl would keep it", excerpt(column.name),
                               isNpy() ? "" : ", because the first record does not have it"));
  }
  if (isNpy() && fields().size() > 1 && batch.isLive(index) && !batch.statedSolutionOf(index)) {
    batch.warnAt(
        index,
        "some solutions are missing or unreadable, and zeros stand in their place; 'sudoku check' names "
        "them");
  }
}

}  // namespace sudoku
