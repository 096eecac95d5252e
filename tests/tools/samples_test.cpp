#include <fmt/format.h>

#include <set>

#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

/// Writes a file a line at a time.
constexpr std::string_view kSlowly = "sed -u ''";

class Samples : public Sandbox {
 protected:
  static std::string solutionsFor(const std::filesystem::path& file) {
    return file.stem().string().ends_with("_1") ? kSolution + '\n' : readFile(kSamples / "solutions.txt");
  }
};

TEST_F(Samples, OrdinaryFilesAreSolvedFromAPathAndFromAPipe) {
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(kSamples / "ordinary")) {
    EXPECT_EQ(
        output(fmt::format("sudoku solve '{0}'; {1} '{0}' | sudoku solve", entry.path().string(), kSlowly)),
        solutionsFor(entry) + solutionsFor(entry))
        << entry.path();
    ++files;
  }
  EXPECT_EQ(files, 87);
}

TEST_F(Samples, ForeignFilesAreSolvedOrRefusedByName) {
  const std::map<std::string, std::string> refusals = {
      {"block_ascii_frame_space_blank", "spaces for blanks"},
      {"block_packed_frame_space_blank", "spaces for blanks"},
      {"json_letter_digits", "letters stand for the digits"},
      {"block_pencilmark_grid", "pencil marks"},
      {"collection_v1", "XML"},
      {"collection_v2", "XML"},
      {"csv_9x9_excel_empty_cells_crlf", "empty cells"},
      {"line_sgt_solo_game_ids", "Solo"},
      {"single_1", "pencil marks"}};
  for (const auto& entry : std::filesystem::directory_iterator(kSamples / "foreign")) {
    const std::string command = fmt::format("sudoku solve '{}'", entry.path().string());
    if (const auto refusal = refusals.find(entry.path().stem()); refusal != refusals.end()) {
      expectRefusal(command, refusal->second);
    } else {
      EXPECT_EQ(output(command), solutionsFor(entry)) << entry.path();
    }
  }
}

struct DamagedSample {
  const char* file;
  int exitCode;
  /// One letter a record: s for a solution, or the first of its status.
  const char* results;
  std::vector<std::string> messages;
  const char* command = "solve";
};

const std::vector<DamagedSample> kDamagedSamples = {
    {"excel_scientific.csv",
     1,
     "mmm",
     {":2: a spreadsheet turned the puzzle into a number", ":4: a spreadsheet"}},
    {"excel_scientific_decimal_comma.csv", 1, "mmm", {":2: a spreadsheet turned the puzzle into a number"}},
    {"excel_15_digits_then_zeros.csv", 1, "msm", {":2: 79 cells", ":4: 75 cells"}},
    {"leading_zeros_stripped.csv", 1, "msm", {":2: 79 cells", ":4: 75 cells", "leading zeros"}},
    {"json_puzzles_as_numbers.json", 1, "msm", {"record 3: 75 cells", "stored as a number", "leading zeros"}},
    {"line_80_cells.txt", 1, "sms", {"line_80_cells.txt:2: 80 cells, expected 81\n"}},
    {"line_two_puzzles_glued.txt", 1, "ms", {":1: 162 cells"}},
    {"line_truncated_download.txt", 1, "ssm", {":3: 37 cells"}},
    {"line_word_ellipsis.txt", 0, "sss", {}},
    {"line_word_ellipsis_cp1252.txt", 1, "mmm", {":1: the byte 0x85"}},
    {"line_letter_O_for_zero.txt", 1, "sms", {":2: 'O' in column 2"}},
    {"line_utf16le_no_bom.txt", 0, "sss", {}},
    {"count_header_too_large.txt", 1, "sss", {"promised 5"}},
    {"csv_header_only.csv", 0, "", {"no puzzles"}},
    {"csv_missing_fields.csv", 1, "sms", {":3: no puzzle"}},
    {"csv_unclosed_quote.csv", 1, "sms", {":3: a quote"}},
    {"block_8_rows.txt", 1, "sms", {":11: this grid has 8 rows"}},
    {"block_short_row_and_long_row.txt", 1, "sms", {":11: 8 cells"}},
    {"block_value_10.txt", 1, "sms", {":11: '10'"}},
    {"sixteen_by_sixteen.txt", 0, "1", {}},
    {"four_by_four.txt", 0, "3", {"read as 4x4"}},
    {"empty.txt", 0, "", {"no puzzles"}},
    {"only_comments.txt", 0, "", {"no puzzles"}},
    {"git_lfs_pointer.csv", 2, "", {"Git LFS pointer"}},
    {"html_error_page.csv", 2, "", {"HTML"}},
    {"zip_named_csv.csv", 0, "sss", {}},
    {"xml_without_declaration.xml", 2, "", {"XML"}},
    {"json_truncated.json", 2, "ss", {":1: the JSON is cut short after column 730"}},
    {"mixed_outcomes.txt", 1, "scssucs", {":2: conflict", ":5: unsolvable", ":6: conflict"}},
    {"excel_15_digits_then_zeros.csv", 1, "mcm", {":3: conflict", "solution"}, "check"},
    {"csv_solution_of_other_row.csv",
     1,
     "occ",
     {":3: conflict: solution changes the givens", ":4: conflict: solution changes"},
     "check"},
    {"csv_solution_two_cells_swapped.csv",
     1,
     "coo",
     {":2: conflict: solution breaks column r1c1 r1c2"},
     "check"},
    {"killer_sums_total_406.txt", 1, "u", {"unsolvable"}, "solve --max-guesses 1"},
    {"fpuzzles_unsupported_rule.json", 2, "", {"zipperline"}},
};

const std::vector<DamagedSample> kMisreadSamples = {
    {"count_then_killers.jsonl", 0, "sss", {}, "solve --unique"},
    {"line_then_killers.txt", 0, "sss", {}, "solve --unique"},
    {"json_thermo_as_a_key.jsonl", 0, "s", {"'thermo' looks like a rule"}},
    {"json_null_in_second_list.json", 1, "smsmms", {"record 5: no puzzle"}},
    {"json_sample_beside_list.json", 0, "ssss", {}},
    {"json_columns_wrong_solutions.json", 1, "cco", {}, "check"},
    {"json_pairs_first_wrong.json", 1, "coo", {}, "check"},
    {"csv_pandas_missing_puzzle.csv", 1, "sms", {":3: the row is empty"}},
    {"csv_first_solution_missing.csv", 1, "mcc", {"it is missing"}, "check"},
    {"csv_first_puzzle_missing.csv", 1, "mss", {":2: no puzzle"}, "convert"},
    {"csv_wrong_predictions.csv", 0, "ooo", {"'prediction' holds grids too"}, "check"},
    {"csv_wrong_predictions.csv", 1, "oco", {"66.66% of the answers"}, "check --answers prediction"},
    {"csv_rows_that_start_with_hash.csv", 0, "s", {"2 puzzles in comments were left out"}},
};

const std::vector<DamagedSample> kFaultSamples = {
    {"answers_and_truth.json",
     1,
     "occm",
     {"'generations' for its solution", "'ground_truth' holds"},
     "check"},
    {"answers_first_unreadable.txt", 1, "moo", {}, "check $SAMPLES/ordinary/line_blank_dot.txt --answers"},
    {"bgzf_without_end.txt.gz", 1, "sss", {"may be cut short"}},
    {"cage_equations.txt", 2, "", {"no puzzle found"}},
    {"cage_pairs.json", 1, "m", {"is not a cell from r1c1"}},
    {"chat_ideal.jsonl", 0, "ooo", {}, "check"},
    {"chat_messages.jsonl", 0, "ooo", {}, "check"},
    {"csv_row_inside_quotes.csv", 0, "ss", {"lines that look like rows"}},
    {"csv_spreadsheet_empty_rows.csv", 0, "sss", {"3 empty rows"}},
    {"empty_4x4_text.json", 0, "112", {}, "count"},
    {"fp_cage_on_thermo.json", 2, "", {"the drawing 'cage'"}},
    {"fp_clue_without_value.json", 0, "s", {}},
    {"fp_disjoint_jigsaw.json", 2, "", {"disjointgroups"}},
    {"fp_line_in_cage.json", 2, "", {"the drawing 'line'"}},
    {"fp_values_without_given.json", 0, "s", {"taken for the givens"}, "solve --unique"},
    {"fpuzzles_link.txt", 0, "ss", {}},
    {"fpuzzles_shaded.json", 0, "s", {"has shading", "have several solutions"}},
    {"jigsaw_areas.jsonl", 1, "cs", {"'areas' holds a map", "see the warning that 'areas'"}},
    {"js_constant.js", 2, "", {"js_constant.js: this is JavaScript"}},
    {"json_duplicate_key.json", 0, "s", {}},
    {"npy_aligned.npy", 0, "sssss", {}},
    {"npy_python2_long.npy", 0, "sssss", {}},
    {"npy_two_fortran_arrays.npy", 2, "sssss", {"data after the 5 records"}},
    {"order_line.txt", 0, "s", {}},
    {"rules_as_text.json", 0, "sss", {"'rules' holds text about the rules"}},
    {"size_header_string.json", 0, "oo", {}, "check"},
    {"small_killer.json", 1, "m", {"cages are only for 9x9"}},
    {"timestamp_4x4.json", 0, "ooo", {}, "check"},
    {"unknown_rule_key.json", 0, "s", {"'even_cells' holds a list", "have several solutions"}},
    {"zip64_forced.zip", 0, "ssssssssssssssssssss", {}},
};

class TroubledSamples : public Samples {
 protected:
  void expectOutcomes(const std::string& folder, const std::vector<DamagedSample>& samples) const {
    std::set<std::string> covered;
    for (const DamagedSample& sample : samples) {
      SCOPED_TRACE(sample.file);
      covered.insert(sample.file);
      const std::string file = fmt::format("$SAMPLES/{}/{}", folder, sample.file);
      const Outcome outcome = run(fmt::format("sudoku {} {}", sample.command, file));
      std::string results;
      for (const std::string& line : linesOf(outcome.out)) results += Grid::parse(line) ? 's' : line.front();
      EXPECT_EQ(outcome.exitCode, sample.exitCode);
      EXPECT_EQ(results, sample.results);
      for (const std::string& message : sample.messages) EXPECT_THAT(outcome.err, HasSubstr(message));
      const Outcome piped = run(fmt::format("{} {} | sudoku {} /dev/stdin", kSlowly, file, sample.command));
      EXPECT_EQ(std::tie(piped.exitCode, piped.out), std::tie(outcome.exitCode, outcome.out));
    }
    EXPECT_EQ(std::ssize(covered), std::distance(std::filesystem::directory_iterator(kSamples / folder), {}));
  }
};

TEST_F(TroubledSamples, NothingIsMisread) {
  expectOutcomes("misread", kMisreadSamples);
  EXPECT_EQ(output("cd $SAMPLES/misread; sudoku solve count_then_killers.jsonl line_then_killers.txt"),
            solutionsFor("") + solutionsFor(""));
  EXPECT_EQ(output("sudoku check $SAMPLES/ordinary/json_solutions_list_of_one.json"), "ok\nok\nok\n");
  EXPECT_EQ(run("sudoku convert $SAMPLES/misread/csv_first_puzzle_missing.csv | sed -n 2p").out,
            kOtherPuzzle + '\n');
  expectRefusal(R"(item=$(sed 's/^.//; s/.$//' $SAMPLES/foreign/json_letter_digits.json)
    { printf '['; for i in $(seq 5000); do printf '%s, ' "$item"; done; echo "$item]"; } >big.json; sudoku solve big.json)",
                "letters stand for the digits");
}

TEST_F(TroubledSamples, FilesThatWereOnceMisreadGiveTheirSolutions) {
  expectOutcomes("faults", kFaultSamples);
  EXPECT_EQ(
      output(
          R"sh(cd $SAMPLES/faults; grep -E '^(chat|fpuzzles_link|order|rules_as|size|timestamp)' ../fault_solutions.tsv |
    while read -r file solutions; do [ "$(sudoku solve $file | xargs)" = "$(echo $solutions)" ] && echo same; done | uniq -c | xargs)sh"),
      "7 same\n");
  EXPECT_EQ(output(fmt::format(R"(echo '{{"puzzle": "{}", "puzzle": "{}"}}' | sudoku solve)", kOtherPuzzle,
                               kPuzzle)),
            kSolution + '\n');
}

TEST_F(TroubledSamples, DamagedFilesFailInTheirPlaceAndSayWhy) {
  expectOutcomes("damaged", kDamagedSamples);
  EXPECT_EQ(output("cd $SAMPLES/damaged; sudoku solve line_word_ellipsis.txt line_utf16le_no_bom.txt"),
            solutionsFor("") + solutionsFor(""));
}

TEST_F(Samples, VariantsAreSolved) {
  const std::string diagonal =
      "123456789456789123789123456935241867617538294842697531298314675371865942564972318\n";
  EXPECT_EQ(output("sudoku solve --unique $SAMPLES/variants/killer_perfect_sudoku_ps.txt"), solutionsFor(""));
  EXPECT_EQ(output("sudoku solve --unique $SAMPLES/variants/killer_compact_arrows.txt"), solutionsFor(""));
  EXPECT_EQ(output("sudoku solve --unique $SAMPLES/variants/killer_fpuzzles_1.json"), kSolution + '\n');
  for (const char* input :
       {"diagonal_fpuzzles.json", "diagonal_killer_ps.txt", "diagonal_line.txt --rules diagonal"}) {
    EXPECT_EQ(output(fmt::format("sudoku solve $SAMPLES/variants/{}", input)), diagonal);
  }
}

}  // namespace
}  // namespace sudoku::test
