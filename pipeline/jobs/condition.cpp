
#include "pipeline/batch/sort_key.hpp"
#include "pipeline/jobs/filter_job.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

Condition Condition::parse(std::string_view text) {
  const std::size_t start = std::min(text.find_first_of("=!<>"), text.size());
  const std::string_view sign = text.substr(start, text.substr(start).find_first_not_of("=!<>"));
  if (trim(text.substr(0, start)).empty() || !isOneOf(sign, {"=", "==", "!=", "<", "<=", ">", ">="}))
    throw Error(
        "--where must be a field, one of = != < <= > >=, and a value, not {}. Put it in quotes, such as "
        "'clues<=25'",
        excerpt(text));
  std::string_view value = trim(text.substr(start + sign.size()));
  if (value.size() > 1 && contains("'\"", value.front()) && value.back() == value.front())
    value = value.substr(1, value.size() - 2);
  const bool isUnequal = sign == "!=";
  return {std::string(trim(text.substr(0, start))), std::string(value), isUnequal || sign[0] == '<',
          !isUnequal && sign.ends_with('='), isUnequal || sign[0] == '>'};
}

void Condition::apply(const Field& bound, Batch& batch) const {
  if (bound.kind->compute != nullptr) bound.kind->compute(batch);
  Buffer wanted;
  appendSortKey(wanted, {Value::Kind::CarriedText, value}, bound);
  if (bound.kind->type == FieldKind::Type::Integer && wanted[0] != static_cast<char>(KeyType::Number))
    throw Error("--where: {} is a number, and cannot be compared with {}", field, excerpt(value));
  Buffer key;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.isLive(index)) continue;
    const Value own = valueOf(bound, batch, index);
    key.clear();
    appendSortKey(key, own, bound);
    const int order = view(key).compare(view(wanted));
    // A number, a text and a missing value are only unequal.
    const bool isMet = key[0] != wanted[0] ? acceptsLess && acceptsGreater
                       : order < 0         ? acceptsLess
                       : order == 0        ? acceptsEqual
                                           : acceptsGreater;
    if (key[0] == wanted[0] && order < 0 && !bound.is(kInputField) && own.text.ends_with('+')) {
      batch.fail(index, Status::GaveUp,
                 formatMessage("its {} is only known to be {}, so --where cannot decide; raise --max-rating",
                               field, own.text));
    } else {
      batch.outcomes[index].dropped = !isMet;
    }
  }
}

}  // namespace sudoku
