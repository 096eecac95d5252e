// A line of JSON, and after it the bytes of the continuation.

#include "pipeline/files/checkpoint.hpp"

#include <unistd.h>

#include "pipeline/files/bytes/input_file.hpp"
#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/support/json.hpp"

namespace sudoku {
namespace {

template <class Visit>
void forEachNumber(Checkpoint& checkpoint, Visit visit) {
  Tally& tally = checkpoint.bookmark.tally;
  Bookmark::Place& place = checkpoint.bookmark.place;
  visit("bytes", checkpoint.bytes);
  visit("records", tally.records);
  visit("failed", tally.failed);
  visit("written", tally.written);
  visit("guesses", tally.guesses);
  visit("loose", tally.loose);
  for (std::size_t i = 0; i < tally.statuses.size(); ++i)
    visit(std::string(kStatusNames[i]), tally.statuses[i]);
  for (std::size_t i = 0; i < tally.counts.size(); ++i) visit(fmt::format("count{}", i + 1), tally.counts[i]);
  visit("input", place.input);
  visit("offset", place.offset);
  visit("lines_before", place.lines);
  visit("records_before", place.records);
  visit("commented_before", place.commentedParts);
  visit("empty_before", place.emptyRows);
  visit("all_before", place.allRecords);
  visit("in_failure", checkpoint.bookmark.isInFailure);
  visit("misses_records", checkpoint.bookmark.missesRecords);
}

}  // namespace

std::optional<Checkpoint> loadCheckpoint(const std::string& results) {
  if (access(statePathOf(results).c_str(), R_OK) != 0) return std::nullopt;
  const InputFile file(statePathOf(results));
  std::string bytes(file.size().value_or(0), '\0');
  file.readAt(0, bytes);
  std::string_view rest = bytes;
  JsonParser parser;
  const Json* state = parser.parse(takeLine(rest));
  if (state == nullptr || state->find("command") == nullptr) return std::nullopt;

  const auto numberAt = [&](const std::string& key) {
    const Json* value = state->find(key);
    return value != nullptr ? parseNumber<std::uint64_t>(value->text) : std::nullopt;
  };
  Checkpoint checkpoint{std::string(state->find("command")->text), numberAt("seed")};
  forEachNumber(checkpoint, [&]<class Number>(const std::string& key, Number& number) {
    number = static_cast<Number>(numberAt(key).value_or(0));
  });
  if (!rest.empty()) checkpoint.bookmark.continuation = std::make_shared<const std::string>(rest);
  return numberAt("continuation") == rest.size() ? std::optional(checkpoint) : std::nullopt;
}

void saveCheckpoint(const std::string& results, Checkpoint checkpoint) {
  const std::string_view continuation =
      checkpoint.bookmark.continuation ? *checkpoint.bookmark.continuation : std::string_view();
  std::string line = fmt::format(R"({{"command": {}, "seed": {})", toJsonString(checkpoint.command),
                                 checkpoint.seed ? std::to_string(*checkpoint.seed) : "null");
  forEachNumber(checkpoint, [&](const std::string& key, std::uint64_t number) {
    line += fmt::format(R"(, "{}": {})", key, number);
  });
  OutputFile file(statePathOf(results));
  file.write(fmt::format("{}, \"continuation\": {}}}\n", line, continuation.size()));
  file.write(continuation);
  file.commit();
}

}  // namespace sudoku
