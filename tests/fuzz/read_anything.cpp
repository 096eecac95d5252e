#include "tests/fuzz/read_anything.hpp"

#include "pipeline/files/input.hpp"
#include "pipeline/files/write/record_writer.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/json.hpp"

namespace sudoku::test {
namespace {

/// A pipe that falls silent after every few bytes.
class Trickle final : public ByteStream {
 public:
  Trickle(std::string_view bytes, std::size_t piece) : rest_(bytes), piece_(piece) {}

  std::optional<std::size_t> read(std::span<char> into, Wait wait) override {
    if (wait == Wait::Briefly && piece_ < rest_.size()) return std::nullopt;
    const std::size_t size = rest_.copy(into.data(), std::min(into.size(), piece_));
    rest_.remove_prefix(size);
    return size;
  }

 private:
  std::string_view rest_;
  std::size_t piece_;
};

/// Returns false if the input is refused.
template <class Use>
bool forEachChunk(std::string_view bytes, std::size_t chunkSize, Use use) {
  try {
    InputReader reader(
        std::make_shared<Input>("input", std::make_unique<Trickle>(bytes, chunkSize),
                                ReadOptions{.wantsColumns = true, .wantsStatedSolution = true}),
        chunkSize);
    Records records;
    for (std::uint64_t lines = 0; reader.read(records); lines += records.origin.lineCount)
      use(records, records.origin.input->firstLine + lines);
    return true;
  } catch (const Error&) {
    return false;
  } catch (const RecordError&) {
    return false;
  }
}

const std::vector<std::string> kRefused = {"refused"};

template <class Use>
std::vector<std::string> describeRecords(std::string_view bytes, std::size_t chunkSize, Use use) {
  std::vector<std::string> found;
  const bool accepted = forEachChunk(bytes, chunkSize, [&](const Records& records, std::uint64_t line) {
    use(records);
    for (std::size_t i = 0; i < records.size(); ++i) {
      const Record& record = records.records()[i];
      found.push_back(isFailure(record.status)
                          ? fmt::format("{} at {}", nameOf(record.status), line + record.place.line)
                          : records.notation().textOf(records.puzzles()[i]));
    }
  });
  return accepted ? found : kRefused;
}

}  // namespace

std::vector<std::string> readRecords(std::string_view bytes, std::size_t chunkSize) {
  return describeRecords(bytes, chunkSize, [](const Records& /*records*/) {});
}

bool readsConsistently(std::string_view bytes) {
  static const auto kWriter = makeWriter({Format::Jsonl, {{&kPuzzleField}}, true});
  Buffer json;
  Batch batch;
  const std::vector<std::string> whole =
      describeRecords(bytes, 2 * bytes.size() + 64, [&](const Records& records) {
        batch.view({std::shared_ptr<void>(), &records}, 0, records.size());
        kWriter->write(batch, json);
      });
  JsonParser parser;
  std::size_t lines = 0;
  for (std::string_view rest = view(json); !rest.empty(); ++lines) {
    if (parser.parse(takeLine(rest)) == nullptr && !contains(parser.problem(), "deeper")) return false;
  }
  return (lines == whole.size() || whole == kRefused) &&
         readRecords(bytes, 1 + bytes.size() / (2 + bytes.size() % 5)) == whole;
}

}  // namespace sudoku::test
