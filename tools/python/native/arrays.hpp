#pragma once

#include "pipeline/memory/array_sink.hpp"

namespace sudoku::python {

/// The arrays that are no plain field. None for any other name.
///   status            a byte each, by `kStatusNames`
///   puzzle            refuses pencil marks, which it cannot hold
///   stated_solution   what the input says
///   text              the puzzle as a line
///   trace             the cells, the digits and the techniques of the fact `placements`, each padded with -1
///   rules, columns    a line of JSON each
///   no_rules          is empty, and refuses a record with rules, for results that have no place for them
std::optional<ArraySink::Array> specialArray(const std::string& name, Shape shape);

/// The entries of `columns` as one JSON object, with a list for each name. Where those would be mostly null
/// and far larger than the input, a rare column is an object instead, whose keys are the indexes of its
/// records.
std::string joinColumns(std::string_view entries);

}  // namespace sudoku::python
