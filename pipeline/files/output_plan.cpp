#include "pipeline/files/output_plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

std::optional<Format> formatOfExtension(const OutputRequest& request, const std::string& extension) {
  // With --to the user has said what the content is, but the name of an archive or a picture would still
  // mislead.
  if (isOneOf(extension, {".xz", ".bz2", ".lz4", ".zip", ".7z", ".tar", ".tgz", ".npz", ".svg", ".png",
                          ".jpg", ".jpeg"}) ||
      (!request.format &&
       isOneOf(extension, {".json", ".parquet", ".xlsx", ".xls", ".h5", ".arrow", ".feather", ".pdf"}))) {
    throw Error(
        "cannot write {}: {} is not supported; use .txt, .csv, .tsv, .jsonl or .npy, and .gz or .zst to "
        "compress{}",
        request.path, extension,
        isOneOf(extension, {".pdf", ".svg", ".png"}) ? ", or pipe the puzzles into 'sudoku print' for a PDF"
                                                     : "");
  }
  if (request.path == "-" || (request.path.starts_with("/dev/") && extension.empty())) return std::nullopt;
  for (const Format format : {Format::Csv, Format::Tsv, Format::Jsonl, Format::Npy}) {
    if (extension == fmt::format(".{}", nameOf(format))) return format;
  }
  return extension == ".ndjson" ? Format::Jsonl : Format::Line;
}

constexpr std::string_view kInputPrefix = "in.";
constexpr std::string_view kOutputPrefix = "out.";

/// A prefix is written only where the bare name is taken.
Field fieldNamed(const std::string& name, const std::vector<std::string>& allNames, const JobTraits& job) {
  if (std::ranges::count(allNames, name) > 1) throw Error("--fields names {} twice", excerpt(name));
  const auto isAsked = [&](const std::string& other) { return std::ranges::count(allNames, other) > 0; };
  if (std::optional<Field> field = findComputed(name, job)) {
    // Any other name meant a column of the input before it was a field's, and still does where there is one.
    if (!isOneOf(name, {"puzzle", "solution", "status", "count", "clues", "rating", "difficulty", "technique",
                        "canonical", "verdict", "steps"}))
      field->column = name;
    return *field;
  }
  const std::string computed = name.starts_with(kOutputPrefix) ? name.substr(kOutputPrefix.size()) : "";
  if (std::optional<Field> field = findComputed(computed, job)) {
    if (isAsked(computed) || isAsked(std::string(kInputPrefix) + computed)) field->name = name;
    return *field;
  }
  const std::string column = name.starts_with(kInputPrefix) ? name.substr(kInputPrefix.size()) : name;
  return {column == "puzzle" && job.changesPuzzles ? &kOriginalField : &kInputField,
          isAsked(column) ? name : column, column};
}

/// Finds the input's column for a field, in any case.
void bindColumn(Field& field, const Layout& layout, const Input* input, std::string_view option) {
  if (field.column.empty()) return;
  auto column = std::ranges::find(layout.columns, field.column);
  if (column == layout.columns.end())
    column = std::ranges::find(layout.columns, toLower(field.column), toLower);
  if (column != layout.columns.end()) {
    field = {&kInputField, field.name, *column, static_cast<std::size_t>(column - layout.columns.begin())};
  } else if (!field.is(kInputField)) {
    field.column.clear();
  } else if (isOneOf(toLower(field.column), {"puzzle", toLower(layout.puzzleColumn)})) {
    field = {&kPuzzleField, field.name};
  } else if (!layout.isEmpty && findField(field.column) != nullptr) {
    throw Error("{}the input has no column {}; out.{} is the computed one", markOptions(option),
                excerpt(field.column), field.column);
  } else if (!layout.isEmpty) {
    throw Error(
        "{}{} is not one of {}{}", markOptions(option), excerpt(field.column), listComputedFields(),
        layout.columns.empty() || input == nullptr
            ? ""
            : fmt::format(", nor a column of {} ({})", input->name(), fmt::join(layout.columns, ", ")));
  }
}

void chooseDefaultFields(WritePlan& plan, const JobTraits& job, const Layout& layout) {
  std::vector<Field>& fields = plan.fields;
  if (!namesFields(plan.format)) {
    fields = job.results;
    if (fields.empty()) fields.push_back({&kPuzzleField});
    // Of the input's columns, an array can hold the solution.
    plan.keepsOtherColumns = job.keepsColumns && plan.format == Format::Npy;
    if (!plan.keepsOtherColumns || layout.solutionColumn.empty()) return;
    fields.insert(layout.format == Format::Npy && layout.puzzlePosition > 0 ? fields.begin() : fields.end(),
                  {&kInputField, layout.solutionColumn, layout.solutionColumn});
    return;
  }
  if (job.keepsColumns) {
    plan.keepsOtherColumns = true;
    for (const std::string& column : layout.columns)
      fields.push_back({column == "status" ? &kStatusField : &kInputField,
                        column == "puzzle" ? "in.puzzle" : column, column, fields.size()});
  }
  fields.insert(fields.begin() + static_cast<std::ptrdiff_t>(std::min(layout.puzzlePosition, fields.size())),
                {&kPuzzleField});
  fields.insert(fields.end(), job.results.begin(), job.results.end());
  if (std::ranges::count(fields, "status", &Field::name) == 0) fields.push_back({&kStatusField});
}

bool writesPuzzles(const OutputWish& wish, const JobTraits& job) {
  return !job.makesGrids && (wish.fields.empty() ? job.results.empty() : hasField(wish.fields, kPuzzleField));
}

bool canPassThrough(const OutputWish& wish, const Layout& layout) {
  // Lines with several fields are a table of tabs without a header.
  const bool areLines =
      wish.format == Format::Line && layout.format == Format::Tsv && layout.passThroughHeader == "";
  return wish.fields.empty() && (areLines || wish.format.value_or(layout.format) == layout.format);
}

}  // namespace

std::optional<Field> findComputed(std::string_view name, const JobTraits& job) {
  if (const FieldKind* kind = findField(name)) return Field{kind};
  for (const std::vector<Field>* own : {&job.results, &job.extras}) {
    if (const auto field = std::ranges::find(*own, name, &Field::name); field != own->end()) return *field;
  }
  return std::nullopt;
}

OutputWish::OutputWish(const OutputRequest& request, const JobTraits& job) : path(request.path) {
  std::filesystem::path name(toLower(path));
  codec = codecOfExtension(name.extension().string());
  if (codec != nullptr) name.replace_extension();
  format = formatOfExtension(request, name.extension());
  if (request.format) format = request.format;
  if (format == Format::Npy && codec != nullptr)
    throw Error(
        "npy cannot be compressed, because its header is completed at the end; write a plain .npy file");
  for (const std::string& field : request.fields) fields.push_back(fieldNamed(field, request.fields, job));
  for (const std::string& key : job.keyNames) keys.push_back(fieldNamed(key, {}, job));
}

ReadOptions OutputWish::addReadingNeeds(ReadOptions options, const JobTraits& job) const {
  const auto namesColumn = [](const Field& field) { return !field.column.empty(); };
  // Without a format, the output is JSON Lines if the input turns out to have rules.
  const bool byDefault =
      job.keepsColumns && fields.empty() && (!format || namesFields(*format) || format == Format::Npy);
  options.wantsColumns =
      byDefault || std::ranges::any_of(fields, namesColumn) || std::ranges::any_of(keys, namesColumn);
  options.wantsStatedSolution =
      job.needsStatedSolution || (options.wantsColumns && format && !namesFields(*format));
  options.judgesStatedSolution = job.needsStatedSolution;
  const auto isKey = [](const Field& field) { return field.column == "key"; };
  options.wantsKey = std::ranges::any_of(fields, isKey) || std::ranges::any_of(keys, isKey);
  options.asksAboutRules = !format && writesPuzzles(*this, job);
  return options;
}

OutputPlan planOutput(const OutputWish& wish, const JobTraits& job, const Expected& records) {
  const Layout layout = records.first != nullptr ? records.first->layout() : Layout();
  OutputPlan plan{wish.path, wish.codec, {.fields = wish.fields, .shape = records.shape}};
  WritePlan& write = plan.write;
  write.format = wish.format.value_or(
      writesPuzzles(wish, job) && (records.hasRules || job.makesRules || layout.hasRules) ? Format::Jsonl
                                                                                          : Format::Line);
  if (job.selects && !records.hasRules && canPassThrough(wish, layout))
    write.passThroughHeader = layout.passThroughHeader;

  for (Field& field : write.fields) bindColumn(field, layout, records.first, "--fields: ");
  plan.keys = wish.keys;
  for (Field& key : plan.keys) {
    bindColumn(key, layout, records.first, "");
    if (key.is(kInputField)) plan.requirements.columns.push_back(key.column);
  }
  if (wish.fields.empty() && write.format != Format::None) chooseDefaultFields(write, job, layout);
  if (write.format == Format::FPuzzles) {
    if (!records.shape.isClassic())
      throw Error("f-puzzles links are written only for 9x9; choose another format with --to");
    if (write.fields.size() != 1 || !write.fields[0].is(kPuzzleField))
      throw Error("an f-puzzles link holds only the puzzle; use convert, or --fields puzzle");
  }
  plan.isGenerated = records.isGenerated;
  plan.replacesInput = records.isReplacedByOutput && write.format != Format::None;
  plan.needsRules = !job.makesGrids && hasField(write.fields, kPuzzleField);
  plan.requirements.sameLayout = write.passThroughHeader.has_value();
  for (const Field& field : write.fields) {
    const bool isColumn = field.is(kInputField);
    if (write.format == Format::Npy && field.kind->type != FieldKind::Type::Grid &&
        !(isColumn && field.column == layout.solutionColumn))
      throw Error(
          "npy holds only grids, not the field {}; choose another format with --to, or grids with --fields",
          excerpt(field.name));
    // Other formats can leave a default field empty.
    if (isColumn && (!wish.fields.empty() || write.format == Format::Npy))
      plan.requirements.columns.push_back(field.column);
  }
  return plan;
}

}  // namespace sudoku
