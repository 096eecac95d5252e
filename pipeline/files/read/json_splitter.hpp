#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/batch/records.hpp"

namespace sudoku {

/// Finds the records in JSON documents of any size without parsing them, which the workers then do.
class JsonSplitter {
 public:
  /// Records are the items of arrays that lie `depth` containers deep, or whole documents if that is 0.
  /// `listKey` is the last key before the first of those arrays.
  JsonSplitter(std::size_t depth, std::string listKey) : recordDepth_(depth), listKey_(std::move(listKey)) {}

  /// As `RecordReader::cut`. Throws `RecordError` if the text around the records is not JSON, or ends early.
  std::size_t cut(std::string_view bytes, bool atEnd, std::vector<Place>& found);

 private:
  /// What the items of the innermost array are.
  enum class List { Records, Solutions, Unknown };

  void takeValue(std::string_view value, Place place, std::vector<Place>& found);
  void takePunctuation(char c, Place place);
  bool inList() const { return open_.size() == recordDepth_ && (open_.empty() || open_.back() == '['); }

  std::size_t recordDepth_;
  std::string listKey_;
  std::string open_;
  std::string lastString_;
  std::string key_;
  List list_ = List::Records;
  /// The document without its records, which is small enough to be checked as a whole.
  std::string outline_;
  /// The bytes of the current line that earlier calls have consumed.
  std::size_t columnsBefore_ = 0;
};

}  // namespace sudoku
