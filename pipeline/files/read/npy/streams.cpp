#include "pipeline/files/read/npy/streams.hpp"

#include <cstring>
#include <functional>
#include <utility>

#include "pipeline/files/read/columns.hpp"

namespace sudoku {
namespace {

/// A header, and then records that are made some at a time.
class RecordStream final : public ByteStream {
 public:
  using Fill = std::function<void(std::uint64_t first, std::size_t count, char* into)>;

  /// `hasMore` says, after the last record, whether its source holds further bytes.
  RecordStream(const NpyHeader& header, Fill fill, std::function<bool()> hasMore)
      : fill_(std::move(fill)),
        hasMore_(std::move(hasMore)),
        records_(header.records),
        recordSize_(header.recordSize()),
        bytes_(header.toBytes()) {
    if (recordSize_ == 0 || recordSize_ > kLongestRecord) records_ = 0;
  }

  std::optional<std::size_t> read(std::span<char> into, Wait /*wait*/) override {
    if (taken_ == bytes_.size() && next_ < records_) {
      const std::size_t count = std::min<std::uint64_t>(records_ - next_, kLongestRecord / recordSize_);
      bytes_.resize(count * recordSize_);
      taken_ = bytes_.size();
      fill_(next_, count, bytes_.data());
      next_ += count;
      taken_ = 0;
    }
    // The reader reports what follows the records.
    if (taken_ == bytes_.size() && hasMore_ && std::exchange(hasMore_, nullptr)()) bytes_ += '\0';
    const std::size_t size = bytes_.copy(into.data(), into.size(), taken_);
    taken_ += size;
    return size;
  }

 private:
  Fill fill_;
  std::function<bool()> hasMore_;
  std::uint64_t records_;
  std::uint64_t recordSize_;
  std::uint64_t next_ = 0;
  std::string bytes_;
  std::size_t taken_ = 0;
};

std::size_t headerSize(DecodedInput& input) {
  return std::min(NpyHeader::sizeOf(input.head(12)), kLongestRecord);
}

NpyHeader readHeader(DecodedInput& input) {
  try {
    return NpyHeader::parse(input.head(headerSize(input)));
  } catch (Error& error) {
    input.throwDamage();
    error.addPlace(input.name());
    throw;
  }
}

/// Where element `index` of a record stands among the others, if the first index runs fastest.
std::uint64_t fortranPlace(std::uint64_t index, const std::vector<std::uint64_t>& shape) {
  std::uint64_t place = 0;
  for (std::size_t axis = shape.size(); axis-- > 0; index /= shape[axis])
    place = place * shape[axis] + index % shape[axis];
  return place;
}

struct NamedArray {
  NpyHeader header;
  std::unique_ptr<ByteStream> data;

  const NpyField& field() const { return header.fields.front(); }
  bool couldHoldGrids(std::size_t cells) const {
    return field().count() % cells == 0 || (field().type.isText() && field().type.size >= cells);
  }
};

/// 81 if any array could hold 9x9 grids, and otherwise the cells of the largest shape that one could hold.
std::size_t guessCellCount(std::span<const NamedArray> arrays) {
  for (const std::size_t side : {9, 16, 15, 14, 12, 10, 8, 6, 4}) {
    const auto fits = [&](const NamedArray& array) { return array.couldHoldGrids(side * side); };
    if (std::ranges::any_of(arrays, fits)) return side * side;
  }
  return kCellCount;
}

}  // namespace

void putInRowOrder(DecodedInput& input) {
  const NpyHeader header = readHeader(input);
  if (!header.isFortranOrder || header.fields.size() > 1) return;
  const std::size_t body = headerSize(input);
  const std::shared_ptr<Spool> spool = input.spool();
  const auto hasMore = [=] { return spool->size() > body + header.records * header.recordSize(); };
  const auto fill = [header, body, spool](std::uint64_t first, std::size_t count, char* into) {
    const NpyField& field = header.fields.front();
    const std::size_t size = field.type.size;
    const std::size_t recordSize = field.size();
    std::string run(count * size, '\0');
    for (std::uint64_t index = 0; index < field.count(); ++index) {
      const std::uint64_t offset = body + (fortranPlace(index, field.shape) * header.records + first) * size;
      if (offset > spool->size() || spool->read(offset, run) < run.size())
        throw Error("{}: the array is cut short", spool->name());
      for (std::size_t i = 0; i < count; ++i)
        std::memcpy(into + i * recordSize + index * size, &run[i * size], size);
    }
  };
  input.replaceStream(std::make_unique<RecordStream>(header, fill, hasMore), "an array in Fortran order");
}

std::unique_ptr<ByteStream> joinArrays(std::vector<ZipMember> members, const InputLabel& label,
                                       const ReadOptions& options) {
  const std::string& name = label.name;
  const auto arrays = std::make_shared<std::vector<NamedArray>>();
  for (ZipMember& member : members) {
    DecodedInput input(std::move(member.content), {fmt::format("{}: {}", name, member.name)});
    putInRowOrder(input);
    NpyHeader header = readHeader(input);
    if (header.fields.size() > 1)
      throw Error("{}: a structured array is supported only in a file of its own", input.name());
    header.fields.front().name = member.name.substr(0, member.name.size() - 4);
    std::ranges::replace(header.fields.front().name, '\'', '_');
    arrays->push_back({std::move(header), input.release(headerSize(input))});
  }

  const std::size_t cells = options.wish.shape ? options.wish.shape->cellCount() : guessCellCount(*arrays);
  const auto isAsked = [&](const NamedArray& array) {
    return toLower(array.field().name) == toLower(options.column);
  };
  auto main = std::ranges::find_if(*arrays, isAsked);
  const bool wasAsked = main != arrays->end();
  // With 81 records, a list of ids looks like one grid.
  if (!wasAsked)
    main = std::ranges::max_element(*arrays, {}, [&](const NamedArray& array) {
      return array.couldHoldGrids(cells) ? array.header.records : 0;
    });
  NpyHeader joined{main->header.records};
  std::vector<std::string> leftOut;
  for (NamedArray& array : *arrays) {
    if (joined.records == kCellCount && array.header.records == 1 && array.field().shape.size() == 1 &&
        array.field().isGrid())
      array.header = {kCellCount, {{array.field().name, array.field().type, {}}}};
    if (array.header.records == joined.records) {
      joined.fields.push_back(array.field());
    } else if (array.couldHoldGrids(cells) && !wasAsked) {
      throw AmbiguousColumns(fmt::format("{}: the arrays {} and {} hold different numbers of grids", name,
                                         excerpt(main->field().name), excerpt(array.field().name)));
    } else if (array.header.records * array.field().count() > 1) {
      leftOut.push_back(array.field().name);
    }
  }
  if (!leftOut.empty())
    label.ending->warning = fmt::format("{}: arrays without one entry for each record were left out: {}",
                                        name, excerpts(leftOut));
  std::erase_if(*arrays, [&](const NamedArray& array) { return array.header.records != joined.records; });

  const auto hasMore = [arrays] {
    std::array<char, ByteStream::kSmallestRead> more{};
    return std::ranges::any_of(*arrays,
                               [&](NamedArray& array) { return array.data->read(more, Wait::Forever) > 0U; });
  };
  const auto fill = [arrays, name, recordSize = joined.recordSize()](std::uint64_t /*first*/,
                                                                     std::size_t count, char* into) {
    std::string part;
    for (NamedArray& array : *arrays) {
      const std::size_t size = array.field().size();
      part.resize(count * size);
      for (std::size_t done = 0; done < part.size();) {
        const std::size_t added = array.data->read(std::span(part).subspan(done), Wait::Forever).value_or(0);
        if (added == 0) throw Error("{}: the array {} is cut short", name, excerpt(array.field().name));
        done += added;
      }
      for (std::size_t i = 0; i < count; ++i) std::memcpy(into + i * recordSize, &part[i * size], size);
      into += size;
    }
  };
  return std::make_unique<RecordStream>(joined, fill, hasMore);
}

}  // namespace sudoku
