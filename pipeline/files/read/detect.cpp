#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/unsupported.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

std::unique_ptr<RecordReader> detectAs(Format format, const Head& head, const ReadOptions& options) {
  switch (format) {
    case Format::Npy: return detectNpy(head, options);
    case Format::Jsonl: return detectJson(head, options);
    case Format::Csv:
    case Format::Tsv: return detectTable(head, options);
    case Format::Block:
    case Format::Pretty: return detectBlocks(head, options);
    case Format::Line:
    case Format::None: break;
  }
  return detectLines(head, options);
}

bool holdsOnlyComments(std::string_view text) {
  std::string storage;
  while (!text.empty()) {
    const std::string_view line = trim(toPlainText(takeLine(text), storage));
    if (!line.empty() && !isComment(line) && line != "0") return false;
  }
  return true;
}

}  // namespace

std::unique_ptr<RecordReader> detectReader(const Head& head, const ReadOptions& options) {
  if (head.isWhole && holdsOnlyComments(head.wholeLines()))
    return detectLines(head, {.format = Format::Line});
  refuseBySignature(head.bytes.substr(head.start()));

  std::unique_ptr<RecordReader> reader;
  if (options.format) {
    reader = detectAs(*options.format, head, options);
  } else if (head.bytes.starts_with("\x93NUM")) {
    reader = detectNpy(head, options);
  } else if (looksLikeJson(head)) {
    reader = detectJson(head, options);
  } else {
    refuseByShape(head);
    for (const auto detect : {detectBlocks, detectTable, detectLines}) {
      if (!reader) reader = detect(head, options);
    }
  }
  if (reader && !options.column.empty() && reader->layout().puzzleColumn.empty()) {
    throw Error("--column was given, but this input has no columns");
  }
  if (reader || !head.isFinal) return reader;

  if (options.format) throw Error("not in the format {}", nameOf(*options.format));
  if (head.wholeLines().empty()) throw Error("the first line is longer than the limit of 1 MiB");
  if (contains(head.bytes, '\0')) throw Error("binary data, not a puzzle file");
  std::string_view text = trim(head.wholeLines());
  throw Error("no puzzle found{}; it starts with {}", head.isWhole ? "" : " in the first MiB",
              excerpt(trim(takeLine(text))));
}

}  // namespace sudoku
