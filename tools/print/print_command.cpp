
#include <algorithm>

#include "pipeline/batch/facts.hpp"
#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/phrases.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/shared_files.hpp"
#include "tools/commands/commands.hpp"
#include "tools/print/book.hpp"

namespace sudoku {
namespace {

BookStyle bookStyleFrom(const Arguments& arguments) {
  constexpr std::size_t kLongestTitle = 200;
  constexpr auto kLayouts = std::to_array<std::string_view>({"1", "2", "4", "6"});
  constexpr auto kLabels = std::to_array<std::string_view>({"difficulty", "rating", "both", "none"});
  const auto lengthOf = [&](std::string_view option, double otherwise) {
    const std::optional<std::string> text = arguments.text(option);
    return text ? parseLength(option, *text) : otherwise;
  };
  const Point size = parsePageSize(arguments.text("--page").value_or("a4"));
  const std::string_view label = kLabels[arguments.choice("--label", kLabels).value_or(0)];
  BookStyle style{.page = {size, lengthOf("--margin", Page::defaultMargin(size)), lengthOf("--gutter", 0)},
                  .perPage = std::array{1, 2, 4, 6}[arguments.choice("--per-page", kLayouts).value_or(2)],
                  .withInstructions = arguments.has("--instructions"),
                  .withSolutions = arguments.has("--solutions"),
                  .title = arguments.text("--title").value_or(""),
                  .showsDifficulty = isOneOf(label, {"difficulty", "both"}),
                  .showsRating = isOneOf(label, {"rating", "both"})};
  if (style.title.size() > kLongestTitle)
    throw Error("--title is longer than the limit of {} bytes", kLongestTitle);
  return style;
}

/// Solves each record, and rates those that have one solution and a size that the techniques cover.
Rest solveAndRate(int highestShown, Batch& batch, JobContext& /*context*/) {
  requireSolution(batch, false);
  if (!HouseMap::covers(batch.shape())) return {};
  std::vector<Assessment> found(batch.size(), {.isMissing = true});
  batch.forEachSlowly([&](std::size_t index) {
    if (!batch.isLive(index) || batch.searches[index].count != 1) return;
    const std::shared_ptr<const HouseMap> map = batch.houseMapOf(index);
    // Only under marks can the techniques fail, which the book is to warn of.
    const int ceiling = map->deductions() != nullptr ? kHighestRating : highestShown;
    found[index] = assess(
        *map, batch.puzzle(index),
        {.ceiling = std::min(ceiling, batch.settings().maxRating), .stop = batch.settings().limits.stop});
  });
  batch.set<assessments>(std::move(found));
  return {};
}

void warnOfUnsolved(std::span<const Result> puzzles, int maxRating) {
  const auto isBeyond = [&](const Result& puzzle) {
    return puzzle.rating && puzzle.rating->isLowerBound && puzzle.rating->tenths > kDifficultyCeiling &&
           puzzle.rating->tenths != maxRating;
  };
  const auto count = std::ranges::count_if(puzzles, isBeyond);
  if (count == 0) return;
  printMessage(fmt::format(
      "sudoku: warning: puzzle {}{} more than the techniques of 'sudoku explain', so hardly anyone will "
      "solve {}; "
      "'sudoku generate --difficulty' makes puzzles for people",
      std::ranges::find_if(puzzles, isBeyond)->number,
      count > 1 ? fmt::format(" and {} more need", count - 1) : " needs", count > 1 ? "them" : "it"));
}

void writeBook(std::span<const Result> puzzles, const BookStyle& style, OutputFile& file) {
  // A PDF cannot have no pages.
  if (puzzles.empty())
    return printMessage("sudoku: warning: no PDF was written, because there is no puzzle to print");
  if (const auto loose = std::ranges::find(puzzles, 2U, &Result::count); loose != puzzles.end()) {
    printMessage(fmt::format(
        "sudoku: warning: puzzle {} has several solutions; 'sudoku filter --unique' drops such puzzles",
        loose->number));
  }
  const auto isUnrated = [](const Result& puzzle) { return puzzle.count == 1 && !puzzle.rating; };
  if (const auto unrated = std::ranges::find_if(puzzles, isUnrated);
      style.showsRating && unrated != puzzles.end()) {
    printMessage(
        fmt::format("sudoku: warning: puzzle {} has a size that cannot be rated; puzzles larger than 9x9 are "
                    "printed without a rating",
                    unrated->number));
  }
  const PrintedBook book = printBook(puzzles, style);
  if (book.smallestText < kSmallestText - 0.05) {
    printMessage(
        fmt::format("sudoku: warning: the smallest text is {:.1f} pt, and print services ask for {}; choose "
                    "a lower --per-page or a larger --page",
                    book.smallestText, kSmallestText));
  }
  file.write(book.pdf);
  file.commit();
}

ExitCode runPrint(const Arguments& arguments) {
  const std::string output = toLower(arguments.text("--output").value_or(""));
  for (const char* extension : {".svg", ".png", ".jpg", ".jpeg"}) {
    if (output.ends_with(extension))
      throw Error("print writes only PDF, and {} is not supported; name the output .pdf", extension);
  }
  constexpr std::size_t kMostPuzzles = 5000;
  BookStyle style = bookStyleFrom(arguments);
  refuseSharedFiles(arguments, {"--output"});
  OutputFile file(arguments.text("--output").value_or("-"));
  if (file.isTerminal()) throw Error("a terminal cannot show a PDF; use -o FILE");
  FileSource source(arguments.operands, readOptionsFrom(arguments));
  style.notation = source.firstInput().notation();
  Job job{.run = std::bind_front(solveAndRate, style.showsRating ? kHighestRating : kDifficultyCeiling)};
  MemorySink sink({{&kSolutionField}, {findField("count")}}, 0, kMostPuzzles + 1);
  Console console(showsProgress(arguments));
  RunOptions options = runOptionsFrom(arguments);
  options.observer = &console;
  const RunResult result = run(source, job, sink, options);
  if (sink.results().size() > kMostPuzzles)
    throw Error("a book holds at most {} puzzles; 'sudoku sample' draws fewer", kMostPuzzles);

  std::vector<Result> puzzles = sink.results();
  std::erase_if(puzzles, [](const Result& puzzle) { return isFailure(puzzle.status); });
  warnOfUnsolved(puzzles, options.maxRating);
  writeBook(puzzles, style, file);
  if (!arguments.has("--quiet")) printMessage("print: " + counted(puzzles.size(), "puzzle"));
  return result.allSucceeded ? ExitCode::Success : ExitCode::RecordsFailed;
}

}  // namespace

Command printCommand() {
  return {
      "print",
      "Lay the puzzles out as a PDF book",
      Options{{"-o,--output", "FILE", "write the PDF to FILE (default: standard output)"},
              {"--per-page", "N", "put N puzzles on a page: 1, 2, 4 (default) or 6"},
              {"--page", "SIZE", "the paper: a4 (default), a5, letter, or a size such as 6x9in or 148x210mm"},
              {"--margin", "LENGTH", "the blank edge of each page, such as 0.5in or 15mm"},
              {"--gutter", "LENGTH", "extra margin on the side that is bound"},
              {"--label", "WHAT",
               "what to print beside each puzzle's number: difficulty (default), rating, both or none"},
              {"--instructions", "", "start with a page that explains the rules in the book"},
              {"--solutions", "", "add the solutions at the back"},
              {"--title", "TEXT", "print TEXT at the top of each page of puzzles"},
              threadsOption(),
              maxGuessesOption(),
              maxRatingOption(),
              quietOption()} +
          inputOptions(),
      {"sudoku generate 60 --difficulty hard | sudoku print --solutions -o book.pdf",
       "sudoku print puzzles.txt --per-page 2 --page 6x9in --gutter 0.25in --title 'For Sunday' -o book.pdf"},
      nullptr,
      Command::Operands::Inputs,
      runPrint,
      "Print and play"};
}

}  // namespace sudoku
