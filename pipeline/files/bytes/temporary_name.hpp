#pragma once

#include <atomic>
#include <string>

namespace sudoku {

/// An unused, hidden name beside a file. The file of that name is deleted with this object.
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

/// For a process that is about to end. A signal handler may call it.
void removeTemporaryFiles();

}  // namespace sudoku
