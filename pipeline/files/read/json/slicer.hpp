#pragma once

#include "pipeline/files/bytes/spool.hpp"
#include "pipeline/files/read/json/collection.hpp"

// Cuts JSON documents of any size into slices that the workers can read each by itself.
namespace sudoku {

struct JsonSlice {
  /// Valid JSON never holds it.
  static constexpr char kEnd = '\x1e';

  std::uint64_t line = 1;
  JsonSetting setting = {};
  /// It was put together from a table's columns.
  bool isRow = false;
  /// Its own key, and all those that lead to it.
  std::string_view key = {};
  std::string_view keys = {};
  std::string_view json = {};

  void appendTo(std::string& out) const;
  /// Takes the first from what `appendTo` has written.
  static JsonSlice take(std::string_view& slices);
};

/// The slices of the documents that start at `offset`, on `line`.
std::unique_ptr<ByteStream> sliceJson(std::shared_ptr<Spool> spool, std::uint64_t offset, std::uint64_t line,
                                      const ReadOptions& options);

}  // namespace sudoku
