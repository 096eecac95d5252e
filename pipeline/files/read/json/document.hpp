#pragma once

#include "pipeline/files/bytes/spool.hpp"
#include "pipeline/files/read/record_reader.hpp"

// Walks once through JSON documents of any size, and yields their rows as text for the workers to parse.
namespace sudoku {

struct DocumentRow {
  /// Ends each row. Valid JSON never holds it.
  static constexpr char kEnd = '\x1e';

  /// If set, `text` is no row but a message of this kind.
  std::optional<Diagnostic::Kind> remark = {};
  std::uint64_t line = 1;
  /// The keys that lead to it, such as "hard/week1".
  std::string_view keys = {};
  std::string_view text = {};

  void appendTo(std::string& out) const;
  /// Takes the first from what `appendTo` has written.
  static DocumentRow take(std::string_view& rows);
};

/// The rows of the documents that start at `offset`, on `line`.
std::unique_ptr<ByteStream> walkJson(std::shared_ptr<Spool> spool, std::uint64_t offset, std::uint64_t line,
                                     const ReadOptions& options);

}  // namespace sudoku
