#include "pipeline/batch/notation.hpp"

#include "engine/core/once.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// The last sixteen overlap those before them.
template <class Convert>
void convertSixteens(const void* from, void* to, std::size_t size, Convert convert) {
  for (std::size_t next = 0; next < size; next += sizeof(SixteenCells)) {
    const std::size_t first = std::min(next, size - sizeof(SixteenCells));
    SixteenCells cells;
    std::memcpy(&cells, static_cast<const char*>(from) + first, sizeof cells);
    cells = convert(cells);
    std::memcpy(static_cast<char*>(to) + first, &cells, sizeof cells);
  }
}

}  // namespace

Notation::Notation(Shape shape, std::string_view symbols) : shape_(shape), characters_{'.'} {
  meanings_.fill(kForeign);
  for (const unsigned char mark : kBlankMarks) meanings_[mark] = kRareBlank;
  meanings_['.'] = meanings_['0'] = kBlank;
  for (std::size_t digit = 1; digit <= side(); ++digit) {
    const char symbol = characters_[digit] = (symbols.empty() ? kStandardSymbols : symbols).at(digit - 1);
    for (const int c : {+symbol, isLetter(symbol) ? symbol ^ ('a' ^ 'A') : symbol})
      meanings_[static_cast<unsigned char>(c)] = static_cast<Digit>(digit);
  }
  const auto lengthOfRun = [](std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && text[length] == text[0] + static_cast<int>(length)) ++length;
    return length;
  };
  const std::size_t first = lengthOfRun(this->symbols());
  if (first + lengthOfRun(this->symbols().substr(first)) == side())
    firstRun_ = static_cast<std::uint8_t>(first);
}

const Notation& Notation::classic() {
  return makeOnce([] { return Notation(Shape()); });
}

std::string Notation::describe() const {
  return kStandardSymbols.starts_with(symbols())
             ? shape_.name()
             : fmt::format("{} in the symbols {}", shape_.name(), symbols());
}

bool Notation::decodeOther(const char* __restrict text, Digit* __restrict digits) const {
  const auto one = static_cast<std::uint8_t>(characters_[1]);
  const auto other = static_cast<std::uint8_t>(characters_[std::min<std::size_t>(firstRun_ + 1, side())]);
  const auto secondRun = static_cast<std::uint8_t>(side() - firstRun_);
  SixteenCells foreign{};
  convertSixteens(text, digits, cellCount(), [&](SixteenCells cells) {
    const auto isInFirst = std::bit_cast<SixteenCells>(cells - one < firstRun_);
    const auto isInSecond = std::bit_cast<SixteenCells>(cells - other < secondRun);
    foreign |= ~(isInFirst | isInSecond | std::bit_cast<SixteenCells>((cells == '.') | (cells == '0')));
    return (isInFirst & (cells - one + 1)) | (isInSecond & (cells - other + firstRun_ + 1));
  });
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(foreign);
  if (firstRun_ != 0 && (halves[0] | halves[1]) == 0) return true;

  Digit all = 0;
  for (const char c : std::string_view(text, cellCount())) all |= * digits++ = meaningOf(c);
  return all <= kDigitBits;
}

void Notation::encodeOther(GridView grid, char* __restrict text) const {
  if (firstRun_ == 0) {
    for (const Digit digit : grid) *text++ = characters_[digit];
    return;
  }
  const auto one = static_cast<std::uint8_t>(characters_[1] - 1);
  const auto other = static_cast<std::uint8_t>(characters_[side()] - side());
  convertSixteens(grid.begin(), text, cellCount(), [&](SixteenCells cells) {
    return cells == 0 ? cells + '.' : cells <= firstRun_ ? cells + one : cells + other;
  });
}

std::string Notation::textOf(GridView grid) const {
  std::string text(cellCount(), '.');
  encode(grid, text.data());
  return text;
}

bool Notation::isGrid(std::string_view text) const {
  ShapedGrid grid;
  return text.size() == cellCount() && decode(text.data(), grid.digits.data());
}

}  // namespace sudoku
