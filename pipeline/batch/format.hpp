#pragma once

#include <array>
#include <string_view>

namespace sudoku {

enum class Format { Line, Block, Pretty, Csv, Tsv, Jsonl, Npy, FPuzzles, None };

inline constexpr std::array<std::string_view, 9> kFormatNames = {"line",  "block", "pretty",    "csv", "tsv",
                                                                 "jsonl", "npy",   "f-puzzles", "none"};

constexpr std::string_view nameOf(Format format) { return kFormatNames[static_cast<std::size_t>(format)]; }

/// Whether its fields have names.
constexpr bool namesFields(Format format) {
  return format == Format::Csv || format == Format::Tsv || format == Format::Jsonl;
}

}  // namespace sudoku
