#pragma once

#include "pipeline/memory/array_sink.hpp"

// The arrays that the module's functions return. Where a record has failed, a grid is all zeros.
namespace sudoku::python {

/// It refuses pencil marks, which it cannot hold.
ArraySink::Array puzzleArray(Shape shape);
ArraySink::Array canonicalArray();
ArraySink::Array solutionArray(Shape shape);
ArraySink::Array statedSolutionArray(Shape shape);

/// A byte each, by `kStatusNames`.
ArraySink::Array statusArray();
/// 64 bits each; -1 for a failed record.
ArraySink::Array countArray();
/// 16 bits each.
ArraySink::Array correctArray();
/// `rating` in tenths, with 16 bits and -1 for a failed record, and `is_lower_bound`; `difficulty` and
/// `technique`, padded with zeros to `kWordSize`.
std::vector<ArraySink::Array> ratingArrays();
inline constexpr std::size_t kWordSize = 32;

// Each entry of these ends in a line feed.
ArraySink::Array textArray();
ArraySink::Array reportArray();
/// JSON: an object, or null for a classic record.
ArraySink::Array rulesArray();
ArraySink::Array columnsArray();

/// The entries of `columnsArray` as one JSON object, with a list for each name.
std::string joinColumns(std::string_view entries);

}  // namespace sudoku::python
