#include "pipeline/files/read/reply_scanner.hpp"

#include <strings.h>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/grid_scanner.hpp"
#include "pipeline/files/read/last_grid.hpp"

namespace sudoku {
namespace {

/// The parts of a reply in which its answer may stand.
struct AnswerParts {
  std::vector<std::string_view> texts;
  /// For a message: where they lie, unless they are all of it.
  std::string_view place;
};

AnswerParts findAnswerParts(std::string_view reply) {
  constexpr std::size_t kNone = std::string_view::npos;
  AnswerParts outside;
  std::optional<std::string_view> answer;
  std::size_t answerStart = kNone;
  std::size_t outsideStart = 0;
  for (std::size_t at = reply.find('<'); at != kNone; at = reply.find('<', at + 1)) {
    const auto is = [&](std::string_view tag) {
      return reply.size() - at >= tag.size() && strncasecmp(reply.data() + at, tag.data(), tag.size()) == 0;
    };
    if (is("<answer>")) {
      answerStart = at + 8;
    } else if (is("</answer>") && answerStart != kNone) {
      answer = reply.substr(answerStart, at - answerStart);
      answerStart = kNone;
    } else if (is("<think>") && outsideStart != kNone) {
      outside.texts.push_back(reply.substr(outsideStart, at - outsideStart));
      outsideStart = kNone;
      outside.place = "outside <think>";
    } else if (is("</think>")) {
      // A prompt may have opened it.
      if (outsideStart != kNone) outside.texts.clear();
      outsideStart = at + 8;
      outside.place = "outside <think>";
    }
  }
  if (answer) return {{*answer}, "in the last <answer>"};
  if (outsideStart != kNone) outside.texts.push_back(reply.substr(outsideStart));
  return outside;
}

}  // namespace

ScannedText scanReply(std::string_view reply, const Notation& notation) {
  const auto [texts, place] = findAnswerParts(reply);
  for (std::size_t later = texts.size(); later > 0; --later) {
    if (std::optional<ScannedText> grid = findLastGrid(texts[later - 1], notation)) return std::move(*grid);
  }
  // A short text may be a grid in another notation, or a damaged one whose fault can be named.
  if (!texts.empty() && texts.back().size() < 4 * notation.cellCount()) {
    ScannedText scanned = scanPlainText(texts.back(), notation);
    if (scanned.solution) scanned.puzzle = *std::exchange(scanned.solution, std::nullopt);
    if (!scanned.rules && (scanned.isRecord() || (place.empty() && isAllCells(trim(texts.back()), notation))))
      return scanned;
  }
  return {.problem =
              fmt::format("no {} grid {}", notation.shape().name(), place.empty() ? "in the reply" : place)};
}

}  // namespace sudoku
