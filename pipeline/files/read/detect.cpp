#include <algorithm>
#include <utility>

#include "pipeline/files/bytes/zip.hpp"
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/columns.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/json/slicer.hpp"
#include "pipeline/files/read/npy/streams.hpp"
#include "pipeline/files/read/rule_hints.hpp"
#include "pipeline/files/read/unsupported.hpp"

namespace sudoku {
namespace {

using Reader = std::unique_ptr<RecordReader>;

constexpr std::size_t kSampleSize = std::size_t{64} << 10;

bool holdsOnlyComments(std::string_view text) {
  std::string storage;
  while (!text.empty()) {
    const std::string_view line = trim(toPlainText(takeLine(text), storage));
    if (!line.empty() && !isComment(line) && line != "0") return false;
  }
  return true;
}

/// Null for a JSON document, too.
Reader detectText(const Head& head, const ReadOptions& options) {
  if (head.isWhole && holdsOnlyComments(head.wholeLines()))
    return detectLines(head, {.format = Format::Line});
  refuseBySignature(head.bytes.substr(head.start()));
  if (findJson(head, options)) return detectJsonLines(head, options);
  if (!options.format) refuseByShape(head);

  const auto allows = [&](Format one, Format other) {
    return !options.format || options.format == one || options.format == other;
  };
  Reader reader;
  if (allows(Format::Block, Format::Pretty)) reader = detectBlocks(head, options);
  if (!reader && allows(Format::Csv, Format::Tsv)) reader = detectTable(head, options);
  if (!reader && allows(Format::Line, Format::None)) reader = detectLines(head, options);
  return reader;
}

[[noreturn]] void refuseText(const Head& head, const ReadOptions& options) {
  if (options.format) throw Error("not in the format {}", nameOf(*options.format));
  if (head.wholeLines().empty()) throw Error("the first line is longer than the limit of 1 MiB");
  if (contains(head.bytes, '\0')) throw Error("binary data, not a puzzle file");
  std::string_view text = trim(head.wholeLines());
  const std::string_view line = trim(takeLine(text));
  if (hasLettersForDigits(line)) throw Error("{}", scanForGrid(line).problem);
  throw Error("no puzzle found{}; it starts with {}", head.isWhole ? "" : " in the first MiB", excerpt(line));
}

/// Lets a slow pipe have its answers at once, where its first lines settle how it is read.
Reader detectFromFirstLines(DecodedInput& input, const ReadOptions& options) {
  constexpr std::size_t kMostLines = 24;
  std::size_t seen = 0;
  int written = 0;
  try {
    for (std::size_t lines = 1; lines <= kMostLines; ++lines) {
      const std::string_view bytes = input.headLines(lines, kSampleSize);
      const std::string_view line = trim(bytes.substr(std::exchange(seen, bytes.size())));
      // A count, a header and a record; or a block, which ends in an empty line.
      const bool maySettle = line.empty() ? written >= 9 : !isComment(line) && ++written <= 3;
      if (Reader reader = maySettle ? detectText({bytes}, options) : nullptr;
          reader && reader->layout().isSettled)
        return reader;
      if (!bytes.ends_with('\n') || input.endsAfter(bytes)) break;
    }
  } catch (const Error&) {
    // The sample will tell.
  }
  return nullptr;
}

/// Tries a sample, and then a larger one. `detect` must decide on a final head.
template <class Detect>
Reader detectFromSample(DecodedInput& input, Detect detect) {
  for (const std::size_t size : {kSampleSize, kLongestRecord + kSampleSize}) {
    const std::string_view ahead = input.head(size + 1);
    const bool isWhole = ahead.size() <= size && input.endsAfter(ahead);
    const Head head{ahead.substr(0, size), isWhole, ahead.size() <= size || size > kSampleSize};
    try {
      if (std::optional<Reader> reader = detect(head)) return std::move(*reader);
    } catch (Error& error) {
      // Then the fault is not in what could be read.
      if (ahead.size() <= size) input.throwDamage();
      error.addPlace(input.name());
      throw;
    }
  }
  return nullptr;
}

std::optional<Reader> ifFound(Reader reader) {
  return reader ? std::optional(std::move(reader)) : std::nullopt;
}

Reader openText(DecodedInput& input, const ReadOptions& options) {
  input.decodeText();
  if (Reader reader = detectFromFirstLines(input, options)) return reader;

  Layout document;
  Reader reader = detectFromSample(input, [&](const Head& head) -> std::optional<Reader> {
    if (Reader found = detectText(head, options)) return found;
    const std::optional<Layout> json = findJson(head, options);
    if (!json && head.isFinal) refuseText(head, options);
    // A first line that has not ended yet may be one record.
    if (!json || (!head.isFinal && !contains(head.bytes.substr(json->bodyOffset), '\n'))) return std::nullopt;
    document = *json;
    return nullptr;
  });
  if (reader) return reader;

  const std::string_view before = input.head(document.bodyOffset);
  const auto line = static_cast<std::uint64_t>(1 + std::ranges::count(before, '\n'));
  readPreamble(before, document);
  input.replaceStream(sliceJson(input.spool(), std::exchange(document.bodyOffset, 0), line, options),
                      "a JSON document");
  return detectFromSample(
      input, [&](const Head& head) { return ifFound(detectJsonSlices(head, options, document)); });
}

void unwrapArchive(DecodedInput& input, const ReadOptions& options) {
  std::vector<ZipMember> members = openZip(input.spool());
  if (members.size() > 1)
    return input.replaceStream(joinArrays(std::move(members), input.label(), options), "an npz archive");
  input.replaceStream(std::move(members.front().content), "a zip archive");
  input.unpack();
}

}  // namespace

void readPreamble(std::string_view text, Layout& layout) {
  std::string storage;
  std::string_view rule;
  for (text = toPlainText(text, storage); !text.empty();) {
    const std::string_view line = trim(takeLine(text));
    if (isComment(line)) layout.commentedCells += countCommentedCells(line);
    if (rule.empty()) rule = findRuleHint(line);
  }
  if (!rule.empty() && !layout.hasRules) layout.notes.push_back(describeUnreadRule(rule, "a title"));
}

std::unique_ptr<RecordReader> detectReader(DecodedInput& input, const ReadOptions& options) {
  input.unpack();
  // Twice, for an npz that was delivered in a zip.
  for (int layer = 0; layer < 2 && isZip(input.head(4)); ++layer) unwrapArchive(input, options);

  Reader reader;
  if (isNpy(input.head(4)) && options.format.value_or(Format::Npy) == Format::Npy) {
    putInRowOrder(input);
    reader = detectFromSample(input, [&](const Head& head) { return ifFound(detectNpy(head, options)); });
  } else {
    reader = openText(input, options);
  }
  const Layout& layout = reader->layout();
  if (!options.column.empty() && layout.puzzleColumn.empty() && !layout.isEmpty)
    throw Error("{}: --column was given, but this input has no columns", input.name());
  if (!options.answerColumn.empty() && layout.solutionColumn.empty() && !layout.isEmpty)
    throw Error("--answers: {} is neither a file nor a column of {}", excerpt(options.answerColumn),
                input.name());
  return reader;
}

}  // namespace sudoku
