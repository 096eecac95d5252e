#pragma once

#include <cstdio>
#include <map>

#include "tools/play/screen.hpp"

namespace sudoku {

/// A character, or one of these.
enum Key : int {
  /// Time has passed, or the window has changed.
  kNoKey = -1,
  /// Ctrl-C, another signal to end, or the terminal going away.
  kInterrupt = -2,
  kUp = -3,
  kDown = -4,
  kLeft = -5,
  kRight = -6,
  kErase = -7,
};

/// The terminal in full-screen mode, for as long as this object lives.
class Terminal {
 public:
  /// Throws `Error` if there is none.
  static void require();

  Terminal();
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  bool hasColour() const { return hasColour_; }

  /// In the middle of the window; or a notice, if that is too small.
  void show(const Screen& screen) const;
  /// Waits for a fraction of a second. Keys other than `q` are ignored while the window is too small.
  int readKey() const;

 private:
  std::map<int, void (*)(int)> formerHandlers_;
  std::FILE* keyboard_ = stdin;
  void* screen_ = nullptr;
  bool hasColour_ = false;
  bool hasUnicode_ = false;
};

}  // namespace sudoku
