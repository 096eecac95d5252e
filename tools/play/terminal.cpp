// The one file that knows curses, whose macros have everyday names.

#include "tools/play/terminal.hpp"

#include <langinfo.h>
#include <poll.h>
#include <unistd.h>

#include <clocale>
#include <csignal>

#include "pipeline/support/error.hpp"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>

#include "tools/options/arguments.hpp"

namespace sudoku {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void noteInterrupt(int /*signal*/) { interrupted = 1; }

constexpr int kInks = static_cast<int>(Ink::Orange) + 1;
constexpr int kPapers = static_cast<int>(Paper::Cursor) + 1;
constexpr short kDefaultColour = -1;

short pairOf(Ink ink, Paper paper) {
  return static_cast<short>(1 + static_cast<int>(paper) * kInks + static_cast<int>(ink));
}

/// Only the terminal's own eight colours, on its own background, so that light and dark themes both work.
void defineColours() {
  start_color();
  use_default_colors();
  constexpr std::array<short, kInks> kColours = {kDefaultColour, kDefaultColour, kDefaultColour, COLOR_CYAN,
                                                 COLOR_YELLOW,   COLOR_WHITE,    COLOR_GREEN,    COLOR_GREEN,
                                                 COLOR_MAGENTA,  COLOR_BLUE,     COLOR_YELLOW};
  for (int index = 0; index < kInks * kPapers; ++index) {
    const auto ink = static_cast<Ink>(index % kInks);
    const auto paper = static_cast<Paper>(index / kInks);
    const short colour = kColours[index % kInks];
    if (ink == Ink::Conflict) {
      init_pair(pairOf(ink, paper), COLOR_WHITE, COLOR_RED);
    } else if (paper == Paper::Shaded) {
      init_pair(pairOf(ink, paper), colour == kDefaultColour ? short{COLOR_WHITE} : colour,
                COLORS >= 256 ? 238 : COLOR_BLUE);
    } else {
      init_pair(pairOf(ink, paper), paper == Paper::Hinted ? short{COLOR_BLACK} : colour,
                paper == Paper::Hinted ? short{COLOR_GREEN} : kDefaultColour);
    }
  }
}

attr_t attributesOf(Glyph glyph, bool hasColour) {
  attr_t attributes = A_NORMAL;
  if (glyph.ink == Ink::Strong || glyph.ink == Ink::Success || (glyph.ink == Ink::Conflict && hasColour))
    attributes |= A_BOLD;
  if (glyph.ink == Ink::Faint && glyph.paper == Paper::Plain) attributes |= A_DIM;
  // Reversed, a red cell would no longer be red.
  if (glyph.paper == Paper::Cursor && !(glyph.ink == Ink::Conflict && hasColour)) attributes |= A_REVERSE;
  if (glyph.paper == Paper::Hinted && !hasColour) attributes |= A_UNDERLINE;
  return attributes;
}

wchar_t toAscii(char32_t character) {
  constexpr std::u32string_view kDrawn = U"─━╍│┃╏╲╱·║═╳●○□•∧∨↖↑↗←→↙↓↘";
  constexpr std::string_view kPlain = R"(-=~|#:\/.H=X@oO*^v\^/<>/v\)";
  const std::size_t at = kDrawn.find(character);
  return character < 0x80                  ? static_cast<wchar_t>(character)
         : at != std::u32string_view::npos ? kPlain[at]
                                           : '+';
}

bool fits() { return LINES >= Screen::kHeight && COLS >= Screen::kWidth; }

}  // namespace

void Terminal::require() {
  if (isatty(STDOUT_FILENO) == 0) throw Error("play needs a terminal");
}

Terminal::Terminal() {
  // The puzzle may have come down a pipe.
  if (isatty(STDIN_FILENO) == 0) keyboard_ = std::fopen("/dev/tty", "re");
  if (keyboard_ == nullptr) throw Error("play needs a terminal");
  std::setlocale(LC_CTYPE, "");
  hasUnicode_ = std::string_view(nl_langinfo(CODESET)) == "UTF-8";

  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    formerHandlers_[signal] = std::signal(signal, noteInterrupt);
    // Without its terminal, a game could not go on anyway.
    if (formerHandlers_[signal] == SIG_IGN && signal != SIGHUP) std::signal(signal, SIG_IGN);
  }
  screen_ = newterm(nullptr, stdout, keyboard_);
  if (screen_ == nullptr || tigetstr("cup") == nullptr) {
    if (screen_ != nullptr) endwin();
    throw Error("play needs a terminal that can move its cursor; check TERM");
  }
  cbreak();
  noecho();
  keypad(stdscr, true);
  set_escdelay(50);
  wtimeout(stdscr, 200);
  curs_set(0);
  hasColour_ = has_colors() && wantsColour();
  if (hasColour_) defineColours();
}

Terminal::~Terminal() {
  endwin();
  delscreen(static_cast<SCREEN*>(screen_));
  if (keyboard_ != stdin) std::fclose(keyboard_);
  for (const auto& [signal, handler] : formerHandlers_) std::signal(signal, handler);
}

void Terminal::show(const Screen& screen) const {
  werase(stdscr);
  if (!fits())
    mvwaddstr(stdscr, 0, 0,
              fmt::format("The window is too small: {}x{}, and the board needs 80x24. q quits.", COLS, LINES)
                  .c_str());
  for (int row = 0; row < Screen::kHeight && fits(); ++row) {
    for (int column = 0; column < Screen::kWidth; ++column) {
      const Glyph glyph = screen.at(row, column);
      const std::array<wchar_t, 2> text = {
          hasUnicode_ ? static_cast<wchar_t>(glyph.character) : toAscii(glyph.character), 0};
      cchar_t drawn{};
      setcchar(&drawn, text.data(), attributesOf(glyph, hasColour_),
               hasColour_ ? pairOf(glyph.ink, glyph.paper) : short{0}, nullptr);
      mvwadd_wch(stdscr, row + (LINES - Screen::kHeight) / 2, column + (COLS - Screen::kWidth) / 2, &drawn);
    }
  }
  wrefresh(stdscr);
}

int Terminal::readKey() const {
  const int key = interrupted != 0 ? ERR : wgetch(stdscr);
  pollfd watched{fileno(keyboard_), 0, 0};
  if (interrupted != 0 || (key == ERR && poll(&watched, 1, 0) > 0)) return kInterrupt;
  if (!fits() && key != 'q') return kNoKey;
  switch (key) {
    case KEY_UP: return kUp;
    case KEY_DOWN: return kDown;
    case KEY_LEFT: return kLeft;
    case KEY_RIGHT: return kRight;
    case KEY_DC:
    case KEY_BACKSPACE:
    case '\b':
    case 0x7f: return kErase;
    case KEY_ENTER: return '\n';
    default: return key < KEY_MIN ? key : kNoKey;
  }
}

}  // namespace sudoku
