#pragma once

#include <atomic>
#include <string>

namespace sudoku {

/// An unused, hidden name beside a file. Whatever has it is deleted with this object, or by a fatal signal.
class TemporaryName {
 public:
  explicit TemporaryName(const std::string& beside);
  ~TemporaryName();
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::atomic<const char*>* slot_ = nullptr;
};

/// Makes SIGINT, SIGTERM and SIGHUP delete the temporary files and end the process at once, and turns a
/// closed pipe or a file size limit into an error from the write.
void installSignalHandlers();

}  // namespace sudoku
