#include "engine/logic/wording.hpp"

#include <algorithm>

#include "engine/logic/marks/mark_wording.hpp"

namespace sudoku {
namespace {

using std::string;

string claimOf(const Link& link) {
  return link.candidate.cell.name() + (link.holds ? "=" : "<>") + digitName(link.candidate.digit);
}

string labelOf(std::size_t innerStep) { return '[' + std::to_string(innerStep + 1) + ']'; }

/// Adds the steps inside it to `inner`, and refers to them by their number there.
string describeChain(const Chain& chain, std::vector<const Step*>& inner) {
  string text = claimOf(chain.front());
  for (std::size_t i = 1; i < chain.size(); ++i) {
    const std::vector<int>& causes = chain[i].causes;
    if (!causes.empty() && (causes.size() != 1 || causes[0] + 1 != static_cast<int>(i)))
      text += "; " + listInWords(causes, [&](int cause) { return claimOf(chain[cause]); });
    text += " -> " + claimOf(chain[i]);
    if (!chain[i].step) continue;
    const std::size_t number = std::ranges::find(inner, chain[i].step.get()) - inner.begin();
    if (number == inner.size()) inner.push_back(chain[i].step.get());
    text += ' ' + labelOf(number);
  }
  return text;
}

/// "r1c1,r1c2<>1,2,6; r1c3<>9", for steps that rule out much at once.
string describeGrouped(const Step& step) {
  const auto digitsOf = [&](Cell cell) {
    DigitSet digits;
    for (const Digit digit : kDigits) {
      if (step.eliminations[digit].contains(cell)) digits |= DigitSet::of(digit);
    }
    return digits;
  };
  string text;
  for (CellSet rest = step.eliminatedCells(); !rest.empty();) {
    const DigitSet digits = digitsOf(rest.first());
    CellSet alike;
    for (const Cell cell : rest) {
      if (digitsOf(cell) == digits) alike.insert(cell);
    }
    text += (text.empty() ? "" : "; ") + joinNames(alike, cellName, ",") + "<>" +
            joinNames(digits, digitName, ",");
    rest -= alike;
  }
  return text;
}

class Wording {
 public:
  Wording(const Position& position, const Step& step)
      : position_(position), step_(step), pattern_(step.pattern) {}

  string reason() const {
    using enum Technique;
    if (step_.reason) return *step_.reason;
    if (step_.fails && step_.deduction == nullptr)
      return pattern_.houses.empty() ? "no digit is left for " + cells()
                                     : "no place is left for " + digits() + " in " + houses();
    switch (step_.technique) {
      case FullHouse: return "the last empty cell in " + houses();
      case HiddenSingle: return "the only place for " + digits() + " in " + houses();
      case MarkedSingle:
      case NakedSingle: return "the only digit left for " + cells();
      case DirectPointing:
      case DirectClaiming:
        return lock() + ", which leaves one place for it in " + houseName(pattern_.coverHouses[1]);
      case Pointing:
      case Claiming: return lock() + ", and so nowhere else in " + houseName(pattern_.coverHouses[0]);
      case DirectHiddenPair:
      case DirectHiddenTriple:
        return hidden() + ", which leaves one place there for " + digitName(step_.placement->digit);
      case HiddenPair:
      case HiddenTriple:
      case HiddenQuad: return hidden() + ", which leaves no room there for other digits";
      case NakedPair:
      case NakedTriple:
      case NakedQuad:
        return marked(pattern_.cells, pattern_.digits) + " take " + digits() +
               " between them, so no other cell in " + houses() + " can";
      case XWing:
      case Swordfish:
      case Jellyfish:
        return "in " + houses() + ", " + digits() + " fits only in " + cells() + ", and so nowhere else in " +
               houses(pattern_.coverHouses);
      case XyWing:
      case XyzWing: return wing();
      case UniqueRectangle:
      case UniqueLoop:
        return "if " + cells() + " held only " + digits() + ", those could be swapped for a second solution" +
               escape();
      case Bug:
        return "without " + allOf(pattern_.keyDigits) + " in " + allOf(pattern_.keyCells) +
               ", every cell would have two candidates, each twice in every house, and no solution could be "
               "the only one" +
               escape();
      case AlignedPairExclusion:
      case AlignedTripleExclusion:
        return "every way to fill " + marked(pattern_.cells) +
               " that uses a digit ruled out here repeats a digit in a house, or leaves nothing for " +
               marked(pattern_.helperCells, DigitSet::all(), " or ");
      case Cycle:
        return "either every claim in this loop is true or every one is false, and both ways each digit "
               "ruled out here is placed in a cell that sees it";
      case ForcingChain: return "assuming " + claimOf(step_.chains[0].front()) + " leads to its opposite";
      case SeenDigit:
      case UnfitPair:
      case LinkedPairs:
      case LineBounds:
      case CageCombination:
      case SumBounds:
      case MarkCombination:
      case HouseSum:
      case MarkPointing:
      case SeenPlaces: return describeMarkReason(position_, step_);
      case Trial: return "assuming " + cells() + '=' + digits() + " leads to a contradiction";
      case Guess:
        return "no single is left, and " + marked(pattern_.cells) +
               " is the first cell with the fewest candidates";
      case Backtrack:
        return "that guess leads to a dead end, so " + cells() +
               (pattern_.cells.hasSeveral() ? " are" : " is") + " emptied again";
      case Nishio:
      case CellChain:
      case RegionChain:
      case DynamicChain:
      case DynamicChainPlus:
      case NestedChain: break;
    }
    return cases();
  }

 private:
  string houseName(HouseId house) const { return position_.map().houses()[house].house.name; }
  string houses(const std::vector<HouseId>& ids) const {
    return listInWords(ids, [&](HouseId id) { return houseName(id); });
  }
  string houses() const { return houses(pattern_.houses); }
  string digits() const { return allOf(pattern_.digits); }
  string cells() const { return allOf(pattern_.cells); }

  /// Cells with their candidates: "r1c2 {3,7}". Only those in `left`, since inside a chain some are gone.
  string marked(CellSet cells, DigitSet left = DigitSet::all(), const char* last = " and ") const {
    const auto name = [&](Cell cell) {
      return cell.name() + " {" + joinNames(position_[cell] & left, digitName, ",") + '}';
    };
    return listInWords(cells, name, last);
  }

  string lock() const {
    return "in " + houses() + ", " + digits() + " fits only in " + anyOf(pattern_.cells);
  }
  string hidden() const { return "in " + houses() + ", " + digits() + " fit only in " + cells(); }

  string wing() const {
    return "whatever " + marked(pattern_.keyCells) + " holds, with " +
           marked(pattern_.cells - pattern_.keyCells) + " it puts " + allOf(pattern_.keyDigits) + " in " +
           anyOf(pattern_.cells & position_.places(pattern_.keyDigits.lowest())) +
           ", so no cell that sees all of those can hold it";
  }

  /// How a deadly pattern is avoided.
  string escape() const {
    string text = "; so " + anyOf(pattern_.keyCells) + " is " + anyOf(pattern_.keyDigits);
    if (pattern_.type == 4)
      return text + ", and the other is " + allOf(pattern_.helperDigits) + ", which has no other place in " +
             houses();
    if (pattern_.type != 3) return text;
    if (pattern_.helperDigits.contains(pattern_.keyDigits)) {
      return text + ", and with " + marked(pattern_.helperCells) + " uses up " +
             allOf(pattern_.helperDigits) + " in " + houses();
    }
    return text + ", and in " + houses() + " the other and " + allOf(pattern_.helperCells) +
           " are needed for " + allOf(pattern_.helperDigits);
  }

  string cases() const {
    const Chain& first = step_.chains.front();
    if (pattern_.cells.empty())
      return "assuming " + claimOf(first.front()) + " leads to both " + claimOf(first.back()) + " and " +
             claimOf(step_.chains.back().back());
    if (!pattern_.houses.empty()) return "it follows from each place for " + digits() + " in " + houses();
    if (pattern_.digits.hasSeveral())
      return "it follows from each digit of " + marked(pattern_.cells, pattern_.digits);
    return "it follows whether " + cells() + " is " + digits() + " or not";
  }

  const Position& position_;
  const Step& step_;
  const Pattern& pattern_;
};

}  // namespace

string titleOf(Technique technique) {
  switch (technique) {
    case Technique::XWing: return "X-Wing";
    case Technique::XyWing: return "XY-Wing";
    case Technique::XyzWing: return "XYZ-Wing";
    case Technique::Bug: return "BUG";
    case Technique::Swordfish: return "Swordfish";
    case Technique::Jellyfish: return "Jellyfish";
    case Technique::Nishio: return "Nishio";
    default: break;
  }
  string title(nameOf(technique));
  std::ranges::replace(title, '-', ' ');
  return title;
}

string describeResult(const Step& step) {
  if (step.placement) return claimOf({*step.placement, true});
  if (needsMarks(step.technique)) return describeGrouped(step);
  string text;
  for (const Digit digit : kDigits) {
    for (const Cell cell : step.eliminations[digit])
      text += (text.empty() ? "" : ", ") + claimOf({{cell, digit}, false});
  }
  return text;
}

string describeReason(const Position& position, const Step& step) { return Wording(position, step).reason(); }

string describeHeadline(const Position& position, const Step& step) {
  if (step.fails) return "contradiction: " + describeReason(position, step);
  const string type = step.pattern.type == 0 ? "" : ", type " + std::to_string(step.pattern.type);
  return describeResult(step) + "  " + titleOf(step.technique) + type + ": " + describeReason(position, step);
}

std::vector<string> describeStep(const Position& position, const Step& step) {
  std::vector<string> lines = {describeHeadline(position, step)};
  if (step.technique == Technique::Trial) {
    for (const Link& link : std::span(step.chains[0]).subspan(1))
      lines.push_back(describeHeadline(position, *link.step));
    return lines;
  }
  std::vector<const Step*> inner;
  for (const Chain& chain : step.chains) lines.push_back(describeChain(chain, inner));
  for (std::size_t i = 0; i < inner.size(); ++i) {
    string indent = labelOf(i) + ' ';
    for (const string& line : describeStep(position, *inner[i])) {
      lines.push_back(indent + line);
      indent = "    ";
    }
  }
  return lines;
}

}  // namespace sudoku
