#include "pipeline/files/detect.hpp"

#include <algorithm>
#include <utility>
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/f_puzzles_link.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/json/document.hpp"
#include "pipeline/files/read/notation_choice.hpp"
#include "pipeline/files/read/npy/streams.hpp"
#include "pipeline/files/read/text/unsupported.hpp"
#include "pipeline/files/read/unused.hpp"
#include "pipeline/support/error.hpp"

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

/// Null if the head shows no format, or a JSON document, which needs more than a reader.
Reader detectText(const Head& head, const ReadOptions& options) {
  if (options.holdsAnswers) return detectAnswers(head, options);
  if (head.isWhole && holdsOnlyComments(head.wholeLines()))
    return detectLines(head, {.format = Format::Line, .notation = options.notation});
  refuseBySignature(head.bytes.substr(head.start()));
  if (findJson(head, options)) return detectJsonLines(head, options);
  if (!options.format && options.notation.isClassic()) refuseByShape(head);

  const auto allows = [&](Format one, Format other) {
    return !options.format || options.format == one || options.format == other;
  };
  Reader reader;
  if (allows(Format::Block, Format::Pretty)) reader = detectBlocks(head, options);
  if (!reader && allows(Format::Csv, Format::Tsv)) reader = detectTable(head, options);
  // The sample may end inside the first row of a table.
  const bool mayBeInQuotes =
      !head.isFinal && !options.format && std::ranges::count(head.wholeLines(), '"') % 2 == 1;
  if (!reader && !mayBeInQuotes && allows(Format::Line, Format::None)) reader = detectLines(head, options);
  return reader;
}

[[noreturn]] void refuseText(const Head& head, const ReadOptions& options) {
  if (options.format)
    throw Error("not in the format {}; if no format is named, it is detected", nameOf(*options.format));
  if (head.wholeLines().empty()) throw Error("the first line is longer than the limit of 1 MiB");
  if (contains(head.bytes, '\0')) throw Error("binary data, not a puzzle file");
  std::string_view text = trim(head.wholeLines());
  const std::string_view line = trim(takeLine(text));
  if (hasLettersForDigits(line) || isLink(line))
    throw Error("{}", scanForGrid(line, Notation::classic()).problem);
  const bool mayBeOtherSize = !options.wish.shape && consistsOf(line, "0123456789.,;| \t");
  throw Error("no {}puzzle found{}; it starts with {}{}",
              options.notation.isClassic() ? "" : options.notation.describe() + ' ',
              head.isWhole ? "" : " in the first MiB", excerpt(line),
              mayBeOtherSize ? markOptions("; if its grids are not 9x9, name their size with --shape") : "");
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
      const bool maySettle =
          line.empty() ? written >= options.notation.shape().side() : !isComment(line) && ++written <= 3;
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

/// Returns the first result of `detect` that is true, for a sample or else for a larger one. It must decide
/// on a final head.
template <class Detect>
std::invoke_result_t<Detect, Head> detectFromSample(DecodedInput& input, Detect detect) {
  for (const std::size_t size : {kSampleSize, kLongestRecord + kSampleSize}) {
    const std::string_view ahead = input.head(size + 1);
    const bool isWhole = ahead.size() <= size && input.endsAfter(ahead);
    const Head head{ahead.substr(0, size), isWhole, ahead.size() <= size || size > kSampleSize};
    try {
      if (auto found = detect(head)) return found;
    } catch (Error& error) {
      // If damage has cut the sample short, that is the real fault.
      if (ahead.size() <= size) input.throwDamage();
      error.addPlace(input.name());
      throw;
    }
  }
  return {};
}

Reader openText(DecodedInput& input, const ReadOptions& options) {
  Reader reader;
  std::optional<Layout> document;
  detectFromSample(input, [&](const Head& head) {
    reader = detectText(head, options);
    if (reader) return true;
    document = findJson(head, options);
    if (!document && head.isFinal) refuseText(head, options);
    // A first line that has not ended yet may be one record.
    return document && (head.isFinal || contains(head.bytes.substr(document->bodyOffset), '\n'));
  });
  if (reader) return reader;

  const std::string_view before = input.head(document->bodyOffset);
  const auto line = static_cast<std::uint64_t>(1 + std::ranges::count(before, '\n'));
  readPreamble(before, options.notation, *document);
  input.replaceStream(walkJson(input.spool(), std::exchange(document->bodyOffset, 0), line, options),
                      "a JSON document");
  return detectFromSample(input,
                          [&](const Head& head) { return detectJsonDocument(head, options, *document); });
}

Reader openArray(DecodedInput& input, const ReadOptions& options) {
  return detectFromSample(input, [&](const Head& head) { return detectNpy(head, options); });
}

using Open = Reader (*)(DecodedInput&, const ReadOptions&);

/// Reads `bytes` as if they were the whole input.
Trial tryReading(std::string_view bytes, Open open, const ReadOptions& options) {
  Records records;
  records.setNotation(options.notation);
  try {
    DecodedInput copy(prepend(std::string(bytes)), {});
    const Reader reader = open(copy, options);
    const std::string_view all = copy.head(2 * bytes.size() + kSampleSize);
    const std::string_view body = all.substr(std::min(reader->layout().bodyOffset, all.size()));
    records.text = body.substr(0, reader->cut(body, true));
    reader->parse(records);
  } catch (const std::runtime_error&) {
    // What has been read so far is all that this notation can show.
  }
  return Trial(records);
}

NotationChoice detectNotation(DecodedInput& input, Open open, const ReadOptions& options) {
  ReadOptions trial{.format = options.format, .column = options.column, .wantsStatedSolution = true};
  const auto sampleOf = [&](std::size_t size) {
    const std::string_view bytes = input.head(size);
    const std::size_t lineEnd = bytes.rfind('\n');
    return open == openText && bytes.size() == size && lineEnd + 1 > size / 2 ? bytes.substr(0, lineEnd + 1)
                                                                              : bytes;
  };
  const auto read = [&](std::string_view bytes, const Notation& notation) {
    trial.notation = notation;
    return tryReading(bytes, open, trial);
  };
  // Nearly every input shows a 9x9 puzzle at once.
  if (!options.wish.shape && !read(sampleOf(2048), {}).puzzles.empty()) return {};
  try {
    const bool isJson = open == openText && findJson({input.head(kSampleSize)}, options);
    return chooseNotation(options.wish, sampleOf(isJson ? 4 * kSampleSize : kSampleSize / 2), read);
  } catch (Error& error) {
    error.addPlace(input.name());
    throw;
  }
}

void unwrapArchive(DecodedInput& input, const ReadOptions& options) {
  std::vector<ZipMember> members = openZip(input.spool());
  if (members.size() > 1)
    return input.replaceStream(joinArrays(std::move(members), input.label(), options), "an npz archive");
  input.replaceStream(std::move(members.front().content), "a zip archive");
  input.unpack();
}

}  // namespace

std::unique_ptr<RecordReader> detectReader(DecodedInput& input, ReadOptions options) {
  // Links are lines.
  if (options.format == Format::FPuzzles) options.format = Format::Line;
  input.unpack();
  // Twice, for an npz that was delivered in a zip.
  for (int layer = 0; layer < 2 && isZip(input.head(4)); ++layer) unwrapArchive(input, options);

  const bool isArray = isNpy(input.head(4)) && options.format.value_or(Format::Npy) == Format::Npy;
  isArray ? putInRowOrder(input) : input.decodeText();
  const std::optional<Notation> known = settledNotation(options.wish);
  options.notation = known.value_or(Notation());
  if (options.holdsAnswers) {
    options.notation = options.notation.forAnswers();
    return isArray ? openArray(input, options) : openText(input, options);
  }
  Reader reader = !isArray && (known || !options.wish.shape) ? detectFromFirstLines(input, options) : nullptr;
  if (!reader) {
    const Open open = isArray ? openArray : openText;
    const NotationChoice choice = known ? NotationChoice{*known} : detectNotation(input, open, options);
    options.notation = choice.notation;
    reader = open(input, options);
    if (!choice.note.empty()) reader->addNote(choice.note);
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
