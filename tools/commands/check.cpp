#include <filesystem>

#include "pipeline/files/answer_file.hpp"
#include "pipeline/files/bytes/same_file.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/support/error.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

void planCheck(const Arguments& arguments, Plan& plan) {
  const std::optional<std::string> answers = arguments.text("--answers");
  std::unique_ptr<AnswerList> list;
  if (answers == "") throw Error("--answers needs a column or a file");
  if (std::error_code ignored; answers && !arguments.isFromPython &&
                               (answers == "-" || (std::filesystem::exists(*answers, ignored) &&
                                                   !std::filesystem::is_directory(*answers, ignored)))) {
    if (arguments.has("--shard"))
      throw Error(
          "--shard cannot divide a file of answers; put them in a column of the input, and give its name to "
          "--answers");
    if (answers == "-" && readsStandardInput(arguments.operands))
      throw Error("standard input cannot be both the input and --answers");
    list = std::make_unique<AnswerFile>(*answers);
  } else if (answers) {
    plan.run.read.answerColumn = answers->substr(answers->starts_with("in.") ? 3 : 0);
  }
  plan.job = checkJob(answers.has_value(), std::move(list));
}

}  // namespace

Command checkCommand() {
  return {"check",
          "Check that each puzzle, and its solution if the input has one, obeys the rules",
          {{"--answers", "COLUMN|FILE",
            "score the answers in this column or file instead. An answer is a grid, or a model's whole "
            "reply. The fields correct, wrong and unfilled count its cells"}},
          {"sudoku check set.csv --to none", "sudoku check set.csv --fields puzzle,verdict -o report.csv",
           "sudoku check set.csv --answers solution --fields verdict,correct"},
          planCheck};
}

}  // namespace sudoku
