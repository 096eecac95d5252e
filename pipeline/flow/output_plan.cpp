#include "pipeline/flow/output_plan.hpp"

#include <algorithm>
#include <filesystem>

#include "engine/rules/registry.hpp"
#include "pipeline/io/error.hpp"

namespace sudoku {
namespace {

constexpr std::string_view kInputPrefix = "in.";

bool isGridField(const Field& field, const Layout& layout) {
  return field.kind == Field::Kind::Puzzle || field.kind == Field::Kind::Solution ||
         field.kind == Field::Kind::Canonical ||
         (field.kind == Field::Kind::Input && field.column == layout.solutionColumn);
}

}  // namespace

OutputPlan::OutputPlan(OutputRequest request, JobTraits job)
    : request_(std::move(request)), job_(std::move(job)) {
  std::filesystem::path name(toLower(request_.path));
  if (name.extension() == ".gz" || name.extension() == ".zst") {
    compression_ = name.extension() == ".gz" ? Compression::Gzip : Compression::Zstd;
    name.replace_extension();
  }
  const std::string extension = name.extension();
  // With --to the user has said what the content is, but a packing that is not done would still mislead.
  if (isOneOf(extension, {".xz", ".bz2", ".lz4", ".zip", ".7z", ".tar", ".tgz", ".npz"}) ||
      (!request_.format &&
       isOneOf(extension, {".json", ".parquet", ".xlsx", ".xls", ".h5", ".arrow", ".feather", ".pdf"}))) {
    throw Error(
        "cannot write {}: {} is not supported; use .txt, .csv, .tsv, .jsonl or .npy, and .gz or .zst to "
        "compress{}",
        request_.path, extension, extension == ".pdf" ? ", or pipe the puzzles into 'sudoku print'" : "");
  }
  const bool isStream = request_.path == "-" || (request_.path.starts_with("/dev/") && extension.empty());
  if (!request_.format && !isStream) {
    request_.format = extension == ".ndjson" ? Format::Jsonl : Format::Line;
    for (const Format format : {Format::Csv, Format::Tsv, Format::Jsonl, Format::Npy}) {
      if (extension == fmt::format(".{}", nameOf(format))) request_.format = format;
    }
  }
  if (request_.format == Format::Npy && compression_ != Compression::None) {
    throw Error("npy cannot be compressed, because its header is completed at the end");
  }
  chooseNamedFields();
}

void OutputPlan::chooseNamedFields() {
  for (const std::string& name : request_.fields) {
    const auto* computed = std::ranges::find(kComputedFields, name);
    if (std::ranges::count(request_.fields, name) > 1) throw Error("--fields names {} twice", excerpt(name));
    if (computed != kComputedFields.end()) {
      write_.fields.push_back(computedField(static_cast<Field::Kind>(computed - kComputedFields.begin())));
    } else if (const auto result = std::ranges::find(job_.results, name, &Field::name);
               result != job_.results.end()) {
      write_.fields.push_back(*result);
    } else {
      // "in." is written only where the bare name is taken.
      const std::string column = name.starts_with(kInputPrefix) ? name.substr(kInputPrefix.size()) : name;
      write_.fields.push_back(
          {Field::Kind::Input, std::ranges::count(request_.fields, column) > 0 ? name : column, column});
    }
  }
}

bool OutputPlan::needsColumns() const {
  // Without a format, the output is JSON Lines if the input turns out to have rules.
  const bool byDefault =
      job_.keepsColumns && request_.fields.empty() &&
      (!request_.format || namesFields(*request_.format) || request_.format == Format::Npy);
  return byDefault || hasField(write_.fields, Field::Kind::Input);
}

bool OutputPlan::canPassThrough(const Layout& layout, bool hasRules) const {
  // Lines with several fields are a table of tabs without a header.
  const bool areLines =
      request_.format == Format::Line && layout.format == Format::Tsv && layout.passThroughHeader == "";
  return job_.selects && request_.fields.empty() && !hasRules &&
         (areLines || request_.format.value_or(layout.format) == layout.format);
}

void OutputPlan::settle(const Input* input, bool hasRules) {
  if (input != nullptr) first_ = input->layout();
  const bool writesPuzzles =
      !job_.makesGrids &&
      (request_.fields.empty() ? job_.results.empty() : hasField(write_.fields, Field::Kind::Puzzle));
  write_.format =
      request_.format.value_or(writesPuzzles && (hasRules || first_.hasRules) ? Format::Jsonl : Format::Line);
  if (canPassThrough(first_, hasRules)) write_.passThroughHeader = first_.passThroughHeader;

  bindColumns(input);
  if (request_.fields.empty()) chooseDefaultFields(first_);
  if (write_.format == Format::None && request_.fields.empty()) write_.fields.clear();
  for (const Field& field : write_.fields) {
    if (write_.format != Format::Npy || isGridField(field, first_)) continue;
    throw Error("npy holds only grids, and the field {} is none", excerpt(field.name));
  }
}

void OutputPlan::bindColumns(const Input* input) {
  for (Field& field : write_.fields) {
    if (field.kind != Field::Kind::Input) continue;
    const auto column = std::ranges::find_if(
        first_.columns, [&](const std::string& name) { return toLower(name) == toLower(field.column); });
    if (first_.isEmpty || std::ranges::count(first_.columns, field.column) > 0) continue;
    if (column != first_.columns.end()) {
      field.column = *column;
    } else if (!first_.puzzleColumn.empty() && toLower(field.column) == toLower(first_.puzzleColumn)) {
      field = {Field::Kind::Puzzle, field.name};
    } else {
      throw Error(
          "--fields: {} is not one of {}{}", excerpt(field.column), fmt::join(kComputedFields, ", "),
          first_.columns.empty() || input == nullptr
              ? ""
              : fmt::format(", nor a column of {} ({})", input->name(), fmt::join(first_.columns, ", ")));
    }
  }
}

void OutputPlan::chooseDefaultFields(const Layout& layout) {
  std::vector<Field>& fields = write_.fields;
  if (!namesFields(write_.format)) {
    fields = job_.results.empty() ? std::vector{computedField(Field::Kind::Puzzle)} : job_.results;
    // Of the input's columns, an array can hold the solution.
    write_.keepsOtherColumns = job_.keepsColumns && write_.format == Format::Npy;
    if (!write_.keepsOtherColumns || layout.solutionColumn.empty()) return;
    fields.insert(layout.format == Format::Npy && layout.puzzlePosition > 0 ? fields.begin() : fields.end(),
                  {Field::Kind::Input, layout.solutionColumn, layout.solutionColumn});
    return;
  }
  if (job_.keepsColumns) {
    write_.keepsOtherColumns = true;
    for (const std::string& column : layout.columns)
      fields.push_back({column == "status" ? Field::Kind::Status : Field::Kind::Input,
                        column == "puzzle" ? "in.puzzle" : column, column});
  }
  fields.insert(fields.begin() + static_cast<std::ptrdiff_t>(std::min(layout.puzzlePosition, fields.size())),
                computedField(Field::Kind::Puzzle));
  fields.insert(fields.end(), job_.results.begin(), job_.results.end());
  if (std::ranges::count(fields, "status", &Field::name) == 0)
    fields.push_back(computedField(Field::Kind::Status));
}

void OutputPlan::checkLaterInput(const Input& input) const {
  const Layout& layout = input.layout();
  if (layout.isEmpty) return;
  const auto headerOf = [](const Layout& of) { return toLower(trim(of.passThroughHeader.value_or("?"))); };
  if (write_.passThroughHeader && (layout.format != first_.format || headerOf(layout) != headerOf(first_) ||
                                   (!layout.hasOpenColumns && layout.columns != first_.columns))) {
    throw Error(
        "{} is not laid out like the first input, so their records cannot be passed on as they are; choose "
        "the output with --fields",
        input.name());
  }
  for (const Field& field : write_.fields) {
    // Other formats can leave a default field empty.
    const bool isNeeded = !request_.fields.empty() || write_.format == Format::Npy;
    if (field.kind != Field::Kind::Input || !isNeeded || std::ranges::count(layout.columns, field.column) > 0)
      continue;
    throw Error("{} has no column {}; choose the output with --fields", input.name(), excerpt(field.column));
  }
}

void OutputPlan::checkLosses(Batch& batch) const {
  if (write_.passThroughHeader || write_.format == Format::Jsonl || write_.format == Format::None ||
      !batch.hasDetails())
    return;
  const bool writesPuzzles = hasField(write_.fields, Field::Kind::Puzzle) && !job_.makesGrids;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch.records[index].dropped) continue;
    if (const RuleSet* rules = writesPuzzles ? batch.rulesOf(index) : nullptr) {
      if (!rules->cages.empty() || rules->regions) {
        throw RecordError(batch.records[index].place,
                          fmt::format("the format {} cannot hold this puzzle's {}; write jsonl, or leave the "
                                      "puzzle out with --fields",
                                      nameOf(write_.format), rules->regions ? "regions" : "cages"));
      }
      for (const std::string& name : rules->names) {
        batch.warn(fmt::format("the format {} cannot hold the rule {}; read the output with --rules {}",
                               nameOf(write_.format), name, name));
      }
    }
    if (write_.keepsOtherColumns) warnOfLostColumns(batch, index);
  }
}

void OutputPlan::warnOfLostColumns(Batch& batch, std::size_t index) const {
  const bool isArray = write_.format == Format::Npy;
  for (const Column& column : batch.columnsOf(index)) {
    if (std::ranges::count(write_.fields, column.name, &Field::column) > 0 ||
        (isArray && !column.holdsGrid()))
      continue;
    batch.warn(fmt::format("the column {} is left out{}; jsonl would keep it", excerpt(column.name),
                           isArray ? "" : ", because the first record does not have it"));
  }
  const Details* details = batch.detailsOf(index);
  if (isArray && write_.fields.size() > 1 && batch.records[index].isLive() &&
      (details == nullptr || !details->statedSolution))
    batch.warn(
        "some solutions are missing or unreadable, and zeros stand in their place; 'sudoku check' names "
        "them");
}

}  // namespace sudoku
