#include "tools/python/native/calls.hpp"

#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/file_sink.hpp"
#include "pipeline/jobs/augment_job.hpp"
#include "pipeline/jobs/check_job.hpp"
#include "pipeline/jobs/count_job.hpp"
#include "pipeline/jobs/explain_job.hpp"
#include "pipeline/jobs/generate_job.hpp"
#include "pipeline/jobs/minimize_job.hpp"
#include "pipeline/jobs/rate_job.hpp"
#include "pipeline/jobs/solve_job.hpp"
#include "pipeline/support/error.hpp"
#include "tools/options/generation.hpp"
#include "tools/options/puzzle_options.hpp"
#include "tools/options/run_options.hpp"
#include "tools/python/native/arrays.hpp"

namespace sudoku::python {
namespace {

constexpr std::size_t kMostInQuickCall = 512;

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

/// For results that have no place for rules.
class BareGridJob final : public Job {
 public:
  void run(Batch& batch, Shift& /*shift*/) override {
    for (std::size_t index = 0; batch.hasRules() && index < batch.size(); ++index) {
      const RuleSet* rules = batch.rulesOf(index);
      if (rules != nullptr && *rules != RuleSet{.pencilMarks = rules->pencilMarks})
        batch.refuse(index, "its rules would be lost; give such a puzzle to solve or count as it is");
    }
  }
};

class Caller {
 public:
  Caller(const Call& call, Observer& observer, const std::stop_token& stop)
      : call_(call), arguments_(call.arguments) {
    const bool isQuick = call.isQuick();
    // Asking the system would take longer than a quick call.
    const unsigned threads = isQuick && !arguments_.has("--threads") ? 1 : threadsFrom(arguments_);
    options_ = {isQuick ? 1 : threads,
                rulesFrom(arguments_, arguments_.command == "generate"),
                maxGuessesFrom(arguments_),
                maxRatingFrom(arguments_),
                &observer,
                stop,
                isQuick ? kMostInQuickCall : 1};
    reply.shape = notationWishFrom(arguments_).shape.value_or(Shape());
  }

  Reply reply;

  void solve() {
    runOnArrays(SolveJob(arguments_.has("--unique")), {solutionArray(reply.shape), statusArray()});
  }
  void count() { runOnArrays(CountJob(limitFrom(arguments_, kDefaultCountLimit)), {countArray()}); }
  void check() { runOnArrays(CheckJob(CheckJob::Scoring::On), {statusArray(), correctArray()}); }
  void rate() {
    std::vector<ArraySink::Array> arrays = ratingArrays();
    arrays.push_back(statusArray());
    runOnArrays(RateJob(), std::move(arrays));
  }
  void explain() {
    runOnArrays(ExplainJob(true, {arguments_.has("--candidates"), false}), {reportArray(), statusArray()});
  }
  void canonical() {
    const FieldKind* field = *std::ranges::find(computedFields(), "canonical", &FieldKind::name);
    runOnArrays(Job({.results = {{field}}}), {canonicalArray()});
  }
  void minimize() {
    const std::size_t copies = copiesFrom(arguments_);
    runOnArrays(MinimizeJob(minimizeRequestFrom(arguments_), copies, useSeed()), {puzzleArray(reply.shape)},
                copies);
  }
  void augment() {
    const std::size_t copies = copiesFrom(arguments_);
    const bool keepsOriginal = arguments_.has("--keep-original");
    std::vector arrays = {puzzleArray(reply.shape)};
    if (call_.solutions) arrays.push_back(statedSolutionArray(reply.shape));
    runOnArrays(AugmentJob(copies, useSeed(), keepsOriginal), std::move(arrays),
                copies + (keepsOriginal ? 1 : 0));
  }
  void toStrings() { runOnArrays(BareGridJob(), {textArray()}); }
  void fromStrings() { runOnArrays(BareGridJob(), {puzzleArray(reply.shape)}); }
  void generate() { make(puzzlesFrom); }
  void grids() { make(gridsFrom); }

  void read() {
    ReadOptions read = readOptionsFrom(arguments_);
    read.wantsColumns = read.wantsStatedSolution = true;
    FileSource source(arguments_.operands, read);
    reply.shape = source.firstInput().notation().shape();
    collect(source, Job(),
            {puzzleArray(reply.shape), statedSolutionArray(reply.shape), statusArray(), rulesArray(),
             columnsArray()},
            0);
    Buffer& columns = *reply.arrays["columns"];
    const std::string joined = joinColumns(view(columns));
    columns.clear();
    append(columns, joined);
  }

  void write() {
    const RecordArrays arrays = recordArrays();
    Job job;
    OutputWish wish(fileRunFrom(arguments_).output, job.traits());
    wish.fields = {{&kPuzzleField}};
    OutputPlan plan = planOutput(wish, job.traits(), {reply.shape, !arrays.rules.empty()});
    if (arrays.solutions) plan.write.fields.push_back({&kInputField, "solution", "solution"});
    IndexSource source = arraySource(arrays);
    FileSink sink(std::move(plan));
    run(source, job, sink, options_);
  }

 private:
  std::uint64_t useSeed() { return reply.seed = seedFrom(arguments_); }

  RecordArrays recordArrays() const {
    RecordArrays arrays{notationToMake(arguments_, {}), call_.puzzles.value(), call_.solutions,
                        arguments_.command == "write", parseRules(call_.rules)};
    const std::size_t size = sizeOf(arrays.puzzles);
    if (arrays.solutions && sizeOf(*arrays.solutions) != size)
      throw Error("there are {} puzzles, but {} grids beside them", size, sizeOf(*arrays.solutions));
    if (arrays.rules.size() > 1 && arrays.rules.size() != size)
      throw Error("there are {} puzzles, but rules for {}", size, arrays.rules.size());
    return arrays;
  }

  template <class AnyJob>
  void runOnArrays(AnyJob&& job, std::vector<ArraySink::Array> results, std::size_t each = 1) {
    const RecordArrays arrays = recordArrays();
    IndexSource source = arraySource(arrays);
    collect(source, job, std::move(results), sizeOf(arrays.puzzles) * each);
  }

  template <class AnyJob>
  void collect(Source& source, AnyJob&& job, std::vector<ArraySink::Array> results, std::size_t expected) {
    ArraySink sink(job.traits().results, std::move(results), expected);
    run(source, job, sink, options_);
    for (const ArraySink::Array& array : sink.arrays()) reply.arrays[array.name] = array.bytes;
  }

  void make(decltype(puzzlesFrom)* plan) {
    const std::uint64_t first = arguments_.count("--first", 0, longestSeries(arguments_)).value_or(0);
    const std::uint64_t count =
        parseCount("n", arguments_.operands.at(0), 0, longestSeries(arguments_) - first);
    Generation generation = plan(arguments_, options_.rules, useSeed(), first + count);
    std::vector arrays = {puzzleArray(reply.shape)};
    if (!generation.traits.makesGrids) {
      generation.traits.results = {{&kSolutionField}};
      arrays.push_back(solutionArray(reply.shape));
      if (arguments_.has("--rules")) arrays.push_back(rulesArray());
    }
    IndexSource source(first, first + count, generation.produce);
    collect(source, GenerateJob(generation.traits), std::move(arrays), count);
  }

  const Call& call_;
  const Arguments& arguments_;
  RunOptions options_;
};

}  // namespace

bool Call::isQuick() const {
  const auto* numbers = puzzles ? std::get_if<NumberArray>(&*puzzles) : nullptr;
  const auto* texts = puzzles ? std::get_if<std::vector<std::string_view>>(&*puzzles) : nullptr;
  // Longer texts may be pencil marks or killers.
  const auto isShort = [](std::string_view text) {
    return text.size() <= kCellCount && !contains(text, '<');
  };
  return (numbers != nullptr || texts != nullptr) && sizeOf(*puzzles) <= kMostInQuickCall &&
         (texts == nullptr || std::ranges::all_of(*texts, isShort)) && rules.empty() &&
         isOneOf(arguments.command,
                 {"solve", "count", "check", "augment", "canonical", "to_strings", "from_strings"}) &&
         limitFrom(arguments, kDefaultCountLimit) <= 2 && copiesFrom(arguments) <= 16 &&
         notationWishFrom(arguments).shape.value_or(Shape()).side() <= 9;
}

Reply answer(const Call& call, Observer& observer, const std::stop_token& stop) {
  static const std::map<std::string, void (Caller::*)()> kFunctions = {{"solve", &Caller::solve},
                                                                       {"count", &Caller::count},
                                                                       {"check", &Caller::check},
                                                                       {"rate", &Caller::rate},
                                                                       {"explain", &Caller::explain},
                                                                       {"canonical", &Caller::canonical},
                                                                       {"minimize", &Caller::minimize},
                                                                       {"augment", &Caller::augment},
                                                                       {"to_strings", &Caller::toStrings},
                                                                       {"from_strings", &Caller::fromStrings},
                                                                       {"generate", &Caller::generate},
                                                                       {"grids", &Caller::grids},
                                                                       {"read", &Caller::read},
                                                                       {"write", &Caller::write}};
  Caller caller(call, observer, stop);
  (caller.*kFunctions.at(call.arguments.command))();
  return std::move(caller.reply);
}

}  // namespace sudoku::python
