#include "tools/python/native/calls.hpp"

#include "pipeline/batch/facts.hpp"
#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/file_sink.hpp"
#include "pipeline/support/error.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/puzzle_options.hpp"
#include "tools/python/native/arrays.hpp"

namespace sudoku::python {
namespace {

constexpr std::size_t kMostInQuickCall = 512;
/// Has the run work out what the array `trace` reads.
constexpr FieldKind kTraceField{"trace",
                                FieldKind::Type::Text,
                                nullptr,
                                [](Batch& batch) { batch.get<placements>(); },
                                {.uniqueness = true}};

std::vector<std::shared_ptr<const RuleSet>> parseRules(const std::string& text) {
  std::vector<std::shared_ptr<const RuleSet>> all;
  if (text.empty()) return all;
  JsonParser parser;
  const Json* list = parser.parse(text);
  if (list == nullptr) throw Error("rules: {}", parser.problem());
  for (const Json& record : list->items) {
    requireKnownKeys(record, {"rules", "regions", "cages"}, "rules");
    RuleSet rules = readRules(record);
    all.push_back(rules.isClassic() ? nullptr : std::make_shared<const RuleSet>(std::move(rules)));
  }
  return all;
}

/// Made when the module is loaded, so that no fork can come in the middle of it.
const std::vector<Command> kCommands = batchCommands();

/// Few short puzzles. Longer texts may be pencil marks or killers.
bool isSmall(const Call& call) {
  if (!call.puzzles || std::holds_alternative<PackedTexts>(*call.puzzles) || !call.rules.empty() ||
      call.wanted.empty())
    return false;
  const auto* texts = std::get_if<std::vector<std::string_view>>(&*call.puzzles);
  const auto isShort = [](std::string_view text) {
    return text.size() <= kCellCount && !contains(text, '<');
  };
  return sizeOf(*call.puzzles) <= kMostInQuickCall &&
         (texts == nullptr || std::ranges::all_of(*texts, isShort));
}

Arguments argumentsOf(const Call& call, const Command& command) {
  Arguments arguments{call.command, call.operands, {}, true};
  for (const auto& [keyword, value] : call.options) {
    std::string name = "--" + keyword;
    std::ranges::replace(name, '_', '-');
    const auto isIt = [&](const Option& option) { return option.names.ends_with(name); };
    if (name != "--first" && std::ranges::none_of(command.options, isIt))
      throw Error("{} takes no {}", command.name, markOptions(name));
    arguments.options[name] = value;
  }
  // Counting the cores would take longer than a quick call, so `PlannedCall` does it only for the other
  // calls.
  arguments.options.emplace("--threads", "1");
  return arguments;
}

}  // namespace

std::vector<std::string> listFlags() {
  std::vector<std::string> keywords;
  for (const Command& command : kCommands) {
    for (const Option& option : command.options) {
      if (option.value.empty())
        std::ranges::replace(keywords.emplace_back(option.longName().substr(2)), '-', '_');
    }
  }
  return keywords;
}

PlannedCall::PlannedCall(const Call& call)
    : call_(call),
      command_(*std::ranges::find(kCommands, call.command, &Command::name)),
      arguments_(argumentsOf(call, command_)),
      plan_(arguments_) {
  // Planning what to generate can take long, and so waits until it can be interrupted.
  if (command_.operands != Command::Operands::Count) command_.plan(arguments_, plan_);
  const auto isCheap = [](const std::string& name) {
    return findField(name) == nullptr ? name != "trace" : !findField(name)->needs.uniqueness;
  };
  isQuick_ = plan_.job.traits.isQuick && isSmall(call) &&
             plan_.run.read.wish.shape.value_or(Shape()).side() <= 9 &&
             std::ranges::all_of(call.wanted, isCheap);
  RunOptions& options = plan_.run.options;
  options.threads = isQuick_ ? 1 : call.options.contains("threads") ? options.threads : availableCores();
  options.firstBatch = isQuick_ ? kMostInQuickCall : 1;
}

Reply PlannedCall::perform(Observer& observer, const std::stop_token& stop) {
  plan_.run.options.observer = &observer;
  plan_.run.options.stop = stop;
  if (command_.operands == Command::Operands::Count) {
    command_.plan(arguments_, plan_);
    IndexSource source(plan_.first, plan_.end, plan_.produce);
    return collect(source, plan_.shape, plan_.end - plan_.first);
  }
  if (!call_.puzzles) {
    ReadOptions read = plan_.run.read;
    read.wantsColumns = read.wantsStatedSolution = true;
    FileSource source(plan_.run.inputs, read, std::nullopt, stop);
    return collect(source, source.firstInput().notation().shape(), 0);
  }
  if (call_.wanted.empty()) {
    write();
    return {};
  }
  const RecordArrays arrays = recordArrays();
  plan_.job.keys =
      planOutput({{.format = Format::None}, plan_.job.traits}, plan_.job.traits, {arrays.notation.shape()})
          .keys;
  if (plan_.jobBefore && call_.solutions) {
    // Rules that all puzzles share hold for these too.
    const RecordArrays known{arrays.notation,
                             *call_.solutions,
                             {},
                             false,
                             arrays.rules.size() == 1 ? arrays.rules : decltype(arrays.rules)()};
    IndexSource before = arraySource(known);
    ArraySink nowhere({}, {}, 0);
    run(before, *plan_.jobBefore, nowhere, plan_.run.options);
  }
  IndexSource source = arraySource(arrays);
  const std::size_t each = copiesFrom(arguments_) + (arguments_.has("--keep-original") ? 1 : 0);
  return collect(source, arrays.notation.shape(), sizeOf(arrays.puzzles) * each);
}

RecordArrays PlannedCall::recordArrays() const {
  RecordArrays arrays{notationToMake(arguments_, {}),
                      call_.puzzles.value(),
                      plan_.jobBefore ? std::nullopt : call_.solutions,
                      call_.wanted.empty(),
                      parseRules(call_.rules),
                      arguments_.has("--answers")};
  const std::size_t size = sizeOf(arrays.puzzles);
  if (arrays.solutions && sizeOf(*arrays.solutions) != size)
    throw Error("there are {} puzzles, but {} solutions or answers", size, sizeOf(*arrays.solutions));
  if (arrays.rules.size() > 1 && arrays.rules.size() != size)
    throw Error("there are {} puzzles, but rules for {}", size, arrays.rules.size());
  return arrays;
}

void PlannedCall::write() {
  const RecordArrays arrays = recordArrays();
  OutputWish wish(plan_.run.output, plan_.job.traits);
  wish.fields = {{&kPuzzleField}};
  OutputPlan output = planOutput(wish, plan_.job.traits, {arrays.notation.shape(), !arrays.rules.empty()});
  if (arrays.solutions) output.write.fields.push_back({&kInputField, "solution", "solution"});
  IndexSource source = arraySource(arrays);
  FileSink sink(std::move(output), {}, plan_.run.options.stop);
  run(source, plan_.job, sink, plan_.run.options);
}

Reply PlannedCall::collect(Source& source, Shape shape, std::size_t expected) {
  std::vector<Field> fields;
  std::vector<ArraySink::Array> arrays;
  for (const std::string& name : call_.wanted) {
    if (std::optional<ArraySink::Array> special = specialArray(name, shape)) {
      if (name == "trace") fields.push_back({&kTraceField});
      arrays.push_back(std::move(*special));
    } else if (const std::optional<Field> field = findComputed(name, plan_.job.traits)) {
      arrays.push_back(ArraySink::arrayOf(fields.emplace_back(*field), shape));
    } else {
      throw Error("{} is not one of {}", excerpt(name), listComputedFields());
    }
  }
  ArraySink sink(std::move(fields), std::move(arrays), expected);
  const RunResult result = run(source, plan_.job, sink, plan_.run.options);
  Reply reply{{}, shape, plan_.seed.value_or(0), result.tally.records};
  for (const ArraySink::Array& array : sink.arrays()) {
    reply.arrays[array.name] = array.bytes;
    if (array.name != "columns") continue;
    const std::string joined = joinColumns(view(*array.bytes));
    array.bytes->clear();
    append(*array.bytes, joined);
  }
  return reply;
}

}  // namespace sudoku::python
