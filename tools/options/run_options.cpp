#include "tools/options/run_options.hpp"

#include <fmt/ranges.h>

#include <random>

#include "engine/rules/registry.hpp"
#include "pipeline/support/error.hpp"
#include "tools/options/puzzle_options.hpp"

namespace sudoku {
namespace {

std::optional<Format> formatFrom(const Arguments& arguments, std::string_view option,
                                 std::span<const std::string_view> names) {
  const std::optional<std::size_t> index = arguments.choice(option, names);
  return index ? std::optional(static_cast<Format>(*index)) : std::nullopt;
}

std::optional<Shard> shardFrom(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--shard");
  if (!text) return std::nullopt;
  const std::vector<std::string_view> parts = split(*text, '/');
  if (parts.size() != 2) throw Error("--shard must be I/N, such as 3/8, not {}", excerpt(*text));
  const std::uint64_t count = parseCount("N in --shard I/N", parts[1], 1, 1'000'000'000);
  return Shard{parseCount("I in --shard I/N", parts[0], 1, count) - 1, count};
}

}  // namespace

Options shapeOptions() {
  return {{"--shape", "SIZE",
           "4x4, 6x6, 8x8, 10x10, 12x12, 14x14, 15x15 or 16x16; 6x6:3x2 has boxes 3 high and 2 wide "
           "(default: 9x9, or what the input shows)"},
          {"--symbols", "TEXT", "the digits of another size in order, such as 0123456789ABCDEF"}};
}

Options inputOptions() {
  return Options{{"--from", "F", "the input's format (default: detected from its content)"},
                 {"--column", "NAME|N", "the column that holds the puzzle, where detection cannot tell"},
                 rulesOption()} +
         shapeOptions();
}

Options batchOptions() {
  return {
      {"-o,--output", "FILE",
       "default: standard output; .csv, .tsv, .jsonl, .npy, .gz and .zst pick format and compression"},
      {"--to", "F", fmt::format("the output's format: {}", fmt::join(kFormatNames, ", "))},
      {"--fields", "A,B",
       fmt::format("what to write: {}, or a column of the input (in.NAME)", listComputedFields())},
      threadsOption(),
      {"--shard", "I/N", "do part I of N, counted from 1"},
      {"--seed", "S", "for whatever is random (default: drawn from the system, and shown in the summary)"},
      maxGuessesOption(),
      maxRatingOption(),
      {"--restart", "", "drop what a stopped run has kept beside the output, and start afresh"},
      {"--stats", "FILE", "write the summary as JSON"},
      quietOption(),
  };
}

Option maxGuessesOption() {
  return {"--max-guesses", "N", "give up on a puzzle after N guesses without a new solution (default: 1e8)"};
}
Option maxRatingOption() {
  return {"--max-rating", "R", "stop rating at R, and write R+ for what is harder"};
}
Option quietOption() { return {"-q,--quiet", "", "no progress and no summary"}; }
Option threadsOption() { return {"-j,--threads", "N", "threads (default: the cores available)"}; }
Option firstDigitOption() { return {"--first-digit", "D", "the top-left digit of every complete grid"}; }
Option rulesOption(bool drawsMarks) {
  return {"--rules", "A,B",
          fmt::format("extra rules for every record: {}{}", listNamedRules(),
                      drawsMarks ? fmt::format("; and with marks of their own: {}",
                                               fmt::join(generatedRuleNames(), ", "))
                                 : "")};
}

std::uint64_t limitFrom(const Arguments& arguments, std::uint64_t otherwise) {
  const std::uint64_t limit = arguments.count("--limit", 0, kNoLimit).value_or(otherwise);
  return limit == 0 ? kNoLimit : limit;
}

NotationWish notationWishFrom(const Arguments& arguments) {
  NotationWish wish{.symbols = arguments.text("--symbols").value_or("")};
  if (const std::optional<std::string> text = arguments.text("--shape")) {
    wish.shape = Shape::parse(toLower(*text));
    if (!wish.shape)
      throw Error(
          "--shape must be a size from 4x4 to 16x16 whose boxes are at least 2 by 2, such as 6x6 or 6x6:3x2, "
          "not {}",
          excerpt(*text));
  }
  if (!arguments.has("--symbols")) return wish;
  const std::string lower = toLower(wish.symbols);
  const auto isSymbol = [&](char c) {
    return (isDigit(c) || isLetter(c)) && std::ranges::count(lower, c) == 1;
  };
  const int side = static_cast<int>(lower.size());
  if (!std::ranges::all_of(lower, isSymbol) || shapesWithSide(side).empty() ||
      (wish.shape && wish.shape->side() != side))
    throw Error("--symbols must be one letter or digit for each digit of the shape, all different, not {}",
                excerpt(wish.symbols));
  if (side == 9) throw Error("--symbols is only for other sizes than 9x9");
  return wish;
}

Notation notationToMake(const Arguments& arguments, std::initializer_list<std::string_view> onlyClassic) {
  const NotationWish wish = notationWishFrom(arguments);
  if (!wish.shape && !wish.symbols.empty()) throw Error("--symbols needs --shape");
  const Notation notation(wish.shape.value_or(Shape()), wish.symbols);
  for (const std::string_view option : onlyClassic) {
    if (arguments.has(option) && !notation.isClassic())
      throw Error("{} is only for 9x9", markOptions(option));
  }
  return notation;
}

ReadOptions readOptionsFrom(const Arguments& arguments) {
  return {.format = formatFrom(arguments, "--from", std::span(kFormatNames).first(kFormatNames.size() - 1)),
          .wish = notationWishFrom(arguments),
          .column = arguments.text("--column").value_or("")};
}

std::optional<Digit> firstDigitFrom(const Arguments& arguments, Shape shape) {
  const std::optional<std::uint64_t> digit = arguments.count("--first-digit", 1, shape.side());
  return digit ? std::optional(static_cast<Digit>(*digit)) : std::nullopt;
}

RuleSet rulesFrom(const Arguments& arguments) {
  const bool drawsMarks = arguments.command == "generate";
  RuleSet rules;
  const std::vector<std::string> names = arguments.list("--rules");
  if (names.empty()) return rules;
  const std::vector<std::string_view> drawn = generatedRuleNames();
  for (const std::string& name : names) {
    const Rule* rule = findRule(name);
    const bool isDrawn = std::ranges::count(drawn, name) != 0;
    if (rule != nullptr && rule->form().isOnlyName()) {
      addRuleName(rules, name);
    } else if (isDrawn && !drawsMarks) {
      throw Error("--rules {} is only for generate; its cells come with each puzzle, as JSON", name);
    } else if (!isDrawn) {
      throw Error("--rules: the rule {} {}; there are {}{}", excerpt(name),
                  rule == nullptr ? "is not supported" : "needs cells, which come with each puzzle as JSON",
                  listNamedRules(), drawsMarks ? fmt::format(", {}", fmt::join(drawn, ", ")) : "");
    }
  }
  return rules;
}

std::uint64_t seedFrom(const Arguments& arguments) {
  if (const auto seed = arguments.count("--seed", 0, kNoLimit)) return *seed;
  if (arguments.has("--shard")) throw Error("--shard needs --seed, so that all shards belong to one run");
  // 53 bits, which any program that reads the statistics keeps exactly.
  std::random_device device;
  return (std::uint64_t{device()} << 32 | device()) >> 11;
}

RunOptions runOptionsFrom(const Arguments& arguments) {
  const std::optional<std::uint64_t> threads = arguments.count("--threads", 1, kMostThreads);
  return {threads ? static_cast<unsigned>(*threads) : availableCores(), rulesFrom(arguments),
          arguments.count("--max-guesses", 1, kNoLimit).value_or(SearchLimits().guesses),
          maxRatingFrom(arguments)};
}

FileRun fileRunFrom(const Arguments& arguments) {
  return {.inputs = arguments.operands,
          .read = readOptionsFrom(arguments),
          .output = {arguments.text("--output").value_or("-"), formatFrom(arguments, "--to", kFormatNames),
                     arguments.list("--fields")},
          .shard = shardFrom(arguments),
          .options = runOptionsFrom(arguments)};
}

}  // namespace sudoku
