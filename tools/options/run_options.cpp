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
           "the size of the grids: 4x4, 6x6, 8x8, 10x10, 12x12, 14x14, 15x15 or 16x16; 6x6:3x2 has boxes 3 "
           "high and 2 wide (default: 9x9, or what the input shows)"},
          {"--symbols", "TEXT",
           "for other sizes than 9x9: the characters that stand for the digits, such as 0123456789ABCDEF"}};
}

Options inputOptions() {
  return Options{{"--from", "F",
                  "read the input in this format, such as line, block or csv (default: detected from its "
                  "content)"},
                 {"--column", "NAME|N",
                  "read the puzzle from the column with this name or number (default: detected)"},
                 rulesOption()} +
         shapeOptions();
}

Options batchOptions() {
  return {
      {"-o,--output", "FILE",
       "write to FILE (default: standard output). The ending .csv, .tsv, .jsonl or .npy picks the format, "
       "and .gz or .zst compresses"},
      {"--to", "F", fmt::format("write this format: {}", fmt::join(kFormatNames, ", "))},
      {"--fields", "A,B",
       fmt::format("what to write for each record: {}, or in.NAME for the input's column NAME",
                   listComputedFields())},
      threadsOption(),
      {"--shard", "I/N", "divide the work into N parts, and do only part I, from 1 to N"},
      seedOption(),
      maxGuessesOption(),
      maxRatingOption(),
      restartOption(),
      statsOption(),
      quietOption(),
  };
}

Option maxGuessesOption() {
  return {"--max-guesses", "N", "give up on a puzzle after N guesses without a new solution (default: 1e8)"};
}
Option maxRatingOption() {
  return {"--max-rating", "R", "rate only up to R, which is faster: with 9, a harder puzzle is rated 9.0+"};
}
Option seedOption() {
  return {"--seed", "S",
          "the same seed gives the same random choices (default: a new seed, shown in the summary)"};
}
Option restartOption() {
  return {"--restart", "",
          "start from the beginning, even if a stopped run has left its results in FILE.partial"};
}
Option statsOption() { return {"--stats", "FILE", "write the summary to FILE, as JSON"}; }
Option quietOption() { return {"-q,--quiet", "", "show no progress and no summary"}; }
Option threadsOption() { return {"-j,--threads", "N", "use N threads (default: one for each core)"}; }
Option firstDigitOption() {
  return {"--first-digit", "D", "put the digit D into the top-left cell of every solution"};
}
Option rulesOption(bool drawsMarks) {
  return {"--rules", "A,B",
          fmt::format("add these rules to every puzzle: {}{}", listNamedRules(),
                      drawsMarks
                          ? fmt::format(". These draw new cages, regions, lines or signs for each puzzle: {}",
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
    throw Error(
        "--symbols must have a different letter or digit for each digit of the grid, such as ABCD for 4x4, "
        "not {}",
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
      throw Error(
          "--rules {} is only for generate. Other commands need the cells of that rule, and read them with "
          "each puzzle from JSON, as generate writes it",
          name);
    } else if (!isDrawn) {
      throw Error("--rules: the rule {} {}; choose from {}{}", excerpt(name),
                  rule == nullptr ? "is not supported" : "needs cells, so give it with each puzzle in JSON",
                  listNamedRules(), drawsMarks ? fmt::format(", {}", fmt::join(drawn, ", ")) : "");
    }
  }
  return rules;
}

std::uint64_t seedFrom(const Arguments& arguments) {
  if (const auto seed = arguments.count("--seed", 0, kNoLimit)) return *seed;
  if (arguments.has("--shard")) throw Error("--shard needs --seed; give every shard the same one");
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
