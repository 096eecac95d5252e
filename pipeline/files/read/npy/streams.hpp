#pragma once

#include "pipeline/files/bytes/decoded_input.hpp"
#include "pipeline/files/bytes/zip.hpp"
#include "pipeline/files/read/npy/header.hpp"
#include "pipeline/files/read/record_reader.hpp"

// Arrays whose records do not lie one after the other become arrays in which they do.
namespace sudoku {

/// Transposes an array in Fortran order, and leaves any other as it is.
void putInRowOrder(DecodedInput& input);

/// The arrays of an .npz as the fields of one structured array.
std::unique_ptr<ByteStream> joinArrays(std::vector<ZipMember> members, const InputLabel& label,
                                       const ReadOptions& options);

}  // namespace sudoku
