#include "pipeline/files/read/record_reader.hpp"

#include "pipeline/support/text.hpp"

namespace sudoku {

void refuseLongRecord(Place place) {
  throw RecordError(place, "a line or record is longer than the limit of 1 MiB");
}

std::size_t RecordReader::cut(std::string_view bytes, bool atEnd) const {
  return atEnd ? bytes.size() : bytes.rfind('\n') + 1;
}

std::optional<std::size_t> RecordReader::firstBoundary(std::string_view bytes) const {
  const std::size_t end = bytes.find('\n');
  return end == std::string_view::npos ? std::nullopt : std::optional(end + 1);
}

LineCursor::Line LineCursor::takeLine() {
  Place place = here(0);
  const std::string_view text = sudoku::takeLine(rest_);
  if (text.size() > kLongestRecord) refuseLongRecord(place);
  place.size = static_cast<std::uint32_t>(text.size());
  ++records_.origin.lineCount;
  return {text, place};
}

}  // namespace sudoku
