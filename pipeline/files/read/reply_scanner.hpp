#pragma once

#include "pipeline/files/read/scanned_text.hpp"

namespace sudoku {

/// The grid that an answer means, which may be a model's whole reply: the last one inside the last
/// `<answer>...</answer>`, or without such a tag the last one outside `<think>...</think>`.
ScannedText scanReply(std::string_view reply, const Notation& notation);

}  // namespace sudoku
