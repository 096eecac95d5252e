#include <algorithm>

#include "pipeline/jobs/solve_job.hpp"
#include "pipeline/support/error.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/cli/console.hpp"
#include "tools/commands/commands.hpp"
#include "tools/print/book.hpp"

namespace sudoku {
namespace {

ExitCode runPrint(const Arguments& arguments) {
  constexpr std::size_t kMostPuzzles = 5000;
  constexpr std::size_t kLongestTitle = 200;
  const std::size_t layout =
      arguments.choice("--per-page", std::to_array<std::string_view>({"1", "2", "4", "6"})).value_or(2);
  BookStyle style{parsePageSize(arguments.text("--page").value_or("a4")), std::array{1, 2, 4, 6}[layout],
                  arguments.has("--solutions"), arguments.text("--title").value_or("")};
  if (style.title.size() > kLongestTitle)
    throw Error("--title is longer than the limit of {} bytes", kLongestTitle);

  refuseSharedFiles(arguments, {"--output"});
  OutputFile file(arguments.text("--output").value_or("-"));
  if (file.isTerminal()) throw Error("a PDF is not for a terminal; use -o FILE");
  FileSource source(arguments.operands, readOptionsFrom(arguments));
  style.notation = source.firstInput().notation();
  SolveJob job(false);
  MemorySink sink({{&kSolutionField}, {&kCountField}}, 0, kMostPuzzles + 1);
  Console console(showsProgress(arguments));
  RunOptions options = runOptionsFrom(arguments);
  options.observer = &console;
  const RunResult result = run(source, job, sink, options);
  console.finish(result.tally);
  if (sink.results().size() > kMostPuzzles) throw Error("a book holds at most {} puzzles", kMostPuzzles);

  std::vector<Result> puzzles = sink.results();
  std::erase_if(puzzles, [](const Result& puzzle) { return isFailure(puzzle.status); });
  if (const auto loose = std::ranges::find(puzzles, 2U, &Result::count); loose != puzzles.end()) {
    printMessage(fmt::format(
        "sudoku: warning: puzzle {} has several solutions; 'sudoku filter --unique' drops all such",
        loose->number));
  }
  // A PDF cannot have no pages.
  if (puzzles.empty()) {
    printMessage("sudoku: warning: no PDF was written");
  } else {
    file.write(makeBook(puzzles, style));
    file.commit();
  }
  if (!arguments.has("--quiet"))
    printMessage(fmt::format("print: {} puzzle{}", puzzles.size(), puzzles.size() == 1 ? "" : "s"));
  return result.allSucceeded ? ExitCode::Success : ExitCode::RecordsFailed;
}

}  // namespace

Command printCommand() {
  return {"print",
          "Lay the puzzles out as a PDF book",
          Command::Operands::Inputs,
          Options{{"-o,--output", "FILE", "default: standard output"},
                  {"--per-page", "N", "1, 2, 4 (default) or 6"},
                  {"--page", "SIZE", "a4 (default), a5, letter, or a size such as 6x9in or 148x210mm"},
                  {"--solutions", "", "add the solutions at the back"},
                  {"--title", "TEXT", "at the top of each page of puzzles"},
                  threadsOption(),
                  maxGuessesOption(),
                  {"-q,--quiet", "", "no progress and no summary"}} +
              inputOptions(),
          {"sudoku generate 60 --difficulty hard | sudoku print --solutions -o book.pdf",
           "sudoku print puzzles.txt --per-page 2 --page 6x9in --title 'For Sunday' -o book.pdf"},
          runPrint};
}

}  // namespace sudoku
