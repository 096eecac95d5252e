#include "pipeline/files/frequency_sink.hpp"

#include <cmath>

#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

constexpr std::size_t kSizeBytes = 4;

bool isChartFormat(Format format) { return format == Format::Block || format == Format::Pretty; }

/// The table's rows are records whose columns hold all that is written.
OutputPlan planTable(const OutputPlan& plan) {
  const Format format = plan.write.format;
  if (format == Format::Npy)
    throw Error("npy holds only grids, not a table of counts; use --to csv, tsv or jsonl");
  if (plan.replacesInput)
    throw Error("the table would overwrite the input {}; write to another file", plan.path);
  OutputPlan table{plan.path,
                   plan.codec,
                   {isChartFormat(format)    ? Format::Line
                    : format == Format::Line ? Format::Tsv
                                             : format}};
  std::vector<Field>& fields = table.write.fields;
  const auto add = [&](std::string name) {
    if (std::ranges::count(fields, name, &Field::name) != 0) name = "out." + name;
    fields.push_back({&kInputField, name, name, fields.size()});
  };
  for (const Field& field : plan.write.fields) add(field.name);
  add("records");
  add("share");
  return table;
}

void appendKey(std::string& key, const Value& value, const Notation& notation) {
  using Kind = Value::Kind;
  Buffer own;
  if (value.kind == Kind::Grid || value.kind == Kind::Marked || value.kind == Kind::Integer)
    appendPlain(own, value, notation);
  const std::string_view text = own.size() > 0 ? view(own) : value.text;
  const bool isJson =
      value.kind == Kind::Integer || value.kind == Kind::Json || value.kind == Kind::CarriedJson;
  key.push_back(static_cast<char>(isJson ? Column::Kind::Json : Column::Kind::Text));
  for (std::size_t i = 0; i < kSizeBytes; ++i) key.push_back(static_cast<char>(text.size() >> 8 * i));
  key.append(text);
}

/// Numbers come first, by their value; then the difficulties in their order; then any other text.
auto rankOf(const Column& value) {
  const std::optional<double> number =
      parseNumber<double>(value.text.substr(0, value.text.find_last_not_of('+') + 1));
  const bool isNumber = number && std::isfinite(*number);
  const auto level = std::ranges::find(kDifficulties, value.text, &Difficulty::name) - kDifficulties.begin();
  return std::tuple(!isNumber, isNumber ? *number : static_cast<double>(level), value.text, value.kind);
}

double shareOf(std::uint64_t part, std::uint64_t total) {
  return static_cast<double>(part) / static_cast<double>(total);
}

}  // namespace

FrequencySink::FrequencySink(const OutputPlan& plan)
    : fields_(plan.write.fields), isChart_(isChartFormat(plan.write.format)), table_(planTable(plan)) {}

std::size_t FrequencySink::encode(Batch& batch, Buffer& /*out*/) {
  std::unordered_map<std::string, std::uint64_t> counts;
  std::string key;
  for (std::size_t index = 0; index < batch.size(); ++index, key.clear()) {
    for (const Field& field : fields_) appendKey(key, valueOf(field, batch, index), batch.notation());
    ++counts[key];
  }
  const std::scoped_lock lock(mutex_);
  counts_.merge(counts);
  for (const auto& [known, count] : counts) counts_[known] += count;
  if (counts_.size() > kMostRows)
    throw Error("the table would have more than {} rows; give --fields that have fewer values",
                withCommas(kMostRows));
  return 0;
}

void FrequencySink::commit(const Tally& total) {
  const std::vector<Row> rows = sortRows();
  isChart_ ? writeChart(rows, total.records) : writeTable(rows, total.records);
  table_.commit({});
}

std::vector<FrequencySink::Row> FrequencySink::sortRows() const {
  std::vector<Row> rows;
  for (const auto& [key, count] : counts_) {
    Row& row = rows.emplace_back(Row{{}, count});
    for (std::string_view rest = key; !rest.empty();) {
      const std::size_t size = littleEndian(rest.substr(1, kSizeBytes));
      row.values.push_back({table_.fields()[row.values.size()].name, rest.substr(1 + kSizeBytes, size),
                            static_cast<Column::Kind>(rest[0])});
      rest.remove_prefix(1 + kSizeBytes + size);
    }
  }
  std::ranges::sort(rows, [](const Row& one, const Row& other) {
    return std::ranges::lexicographical_compare(one.values, other.values, {}, rankOf, rankOf);
  });
  return rows;
}

void FrequencySink::writeTable(std::span<const Row> rows, std::uint64_t total) {
  const std::span<const Field> figures = table_.fields().last(2);
  Batch batch;
  while (!rows.empty()) {
    const auto shared = std::make_shared<Records>();
    Records& records = *shared;
    for (; !rows.empty() && !records.isFull(); rows = rows.subspan(1)) {
      records.add({}, Grid());
      for (const Column& value : rows[0].values) records.addColumn(value);
      records.addColumn({figures[0].name, records.keep(std::to_string(rows[0].records)), Column::Kind::Json});
      records.addColumn({figures[1].name,
                         records.keep(fmt::format("{:.6f}", shareOf(rows[0].records, total))),
                         Column::Kind::Json});
    }
    batch.view(shared, 0, records.size());
    Buffer bytes;
    table_.encode(batch, bytes);
    table_.write(view(bytes));
  }
}

void FrequencySink::writeChart(std::span<const Row> rows, std::uint64_t total) {
  constexpr double kLongestBar = 40;
  std::vector<std::vector<std::string>> lines(1);
  for (const Field& field : table_.fields()) lines[0].push_back(printable(field.name));
  std::uint64_t most = 0;
  for (const Row& row : rows) {
    std::vector<std::string>& cells = lines.emplace_back();
    for (const Column& value : row.values) cells.push_back(printable(value.text));
    cells.push_back(withCommas(row.records));
    cells.push_back(fmt::format("{:.1f}%", 100 * shareOf(row.records, total)));
    most = std::max(most, row.records);
  }
  // One very long value must not push all the others off the screen.
  constexpr std::size_t kWidest = kCellCount;
  std::vector<std::size_t> widths(lines[0].size());
  for (const std::vector<std::string>& cells : lines) {
    for (std::size_t i = 0; i < cells.size(); ++i)
      widths[i] = std::clamp(cells[i].size(), widths[i], kWidest);
  }
  std::string text;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      text += fmt::format("{}{:>{}}", i == 0 ? "" : "  ", lines[line][i], widths[i]);
    if (line > 0)
      text += fmt::format("  {:#<{}}", "",
                          static_cast<int>(std::ceil(kLongestBar * shareOf(rows[line - 1].records, most))));
    text += '\n';
  }
  table_.write(table_.packed(text));
}

}  // namespace sudoku
