#pragma once

#include "pipeline/files/bytes/decoded_input.hpp"
#include "pipeline/files/read/record_reader.hpp"

namespace sudoku {

/// Takes off the input's wrappings, and finds the reader for what is left. That depends on the bytes alone,
/// never on how they arrive. Throws `Error` for what is no puzzle file.
std::unique_ptr<RecordReader> detectReader(DecodedInput& input, ReadOptions options);

}  // namespace sudoku
