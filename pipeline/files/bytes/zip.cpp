// Zip archives, by minizip.

#include "pipeline/files/bytes/zip.hpp"

#include <fmt/ranges.h>
#include <unzip.h>

#include <array>
#include <filesystem>

#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// A handle on an archive, which reads one member at a time.
class ZipStream final : public ByteStream {
 public:
  explicit ZipStream(std::shared_ptr<Spool> archive) : archive_(std::move(archive)), size_(archive_->size()) {
    zlib_filefunc64_def access{};
    access.opaque = this;
    access.zopen64_file = [](void* self, const void* /*path*/, int /*mode*/) { return self; };
    access.zread_file = [](void* self, void* /*file*/, void* into, uLong size) -> uLong {
      return static_cast<ZipStream*>(self)->readArchive({static_cast<char*>(into), size});
    };
    access.ztell64_file = [](void* self, void* /*file*/) -> ZPOS64_T {
      return static_cast<ZipStream*>(self)->offset_;
    };
    access.zseek64_file = [](void* self, void* /*file*/, ZPOS64_T offset, int origin) {
      ZipStream& zip = *static_cast<ZipStream*>(self);
      zip.offset_ = offset + (origin == ZLIB_FILEFUNC_SEEK_END   ? zip.size_
                              : origin == ZLIB_FILEFUNC_SEEK_CUR ? zip.offset_
                                                                 : 0);
      return 0L;
    };
    access.zclose_file = access.zerror_file = [](void* /*self*/, void* /*file*/) { return 0; };
    handle_.reset(unzOpen2_64("", &access));
    require(handle_ != nullptr, "its directory is missing; it may be cut short");
  }

  struct Entry {
    std::string name;
    unz64_file_pos position;
    unz_file_info64 info;
  };

  std::vector<Entry> list() {
    unz_global_info64 all{};
    unzGetGlobalInfo64(handle_.get(), &all);
    std::vector<Entry> entries;
    for (ZPOS64_T i = 0; i < all.number_entry; ++i) {
      Entry& entry = entries.emplace_back();
      std::array<char, 1024> name{};
      require((i == 0 ? unzGoToFirstFile : unzGoToNextFile)(handle_.get()) == UNZ_OK &&
                  unzGetCurrentFileInfo64(handle_.get(), &entry.info, name.data(), name.size() - 1, nullptr,
                                          0, nullptr, 0) == UNZ_OK,
              "its directory cannot be read");
      unzGetFilePos64(handle_.get(), &entry.position);
      entry.name = name.data();
    }
    return entries;
  }

  void open(const Entry& entry) {
    const bool isEncrypted = (entry.info.flag & 1) != 0;
    if (isEncrypted || (entry.info.compression_method != 0 && entry.info.compression_method != Z_DEFLATED)) {
      throw Error("{}: {} in this zip archive is {}, which is not supported; unpack it first",
                  archive_->name(), excerpt(entry.name),
                  isEncrypted ? "encrypted" : "packed by another method than deflate");
    }
    require(unzGoToFilePos64(handle_.get(), &entry.position) == UNZ_OK &&
                unzOpenCurrentFile(handle_.get()) == UNZ_OK,
            "a file's header cannot be read");
    left_ = entry.info.uncompressed_size;
  }

  std::optional<std::size_t> read(std::span<char> into, Wait /*wait*/) override {
    if (left_ == 0) return 0;
    const int size = unzReadCurrentFile(handle_.get(), into.data(), static_cast<unsigned>(into.size()));
    require(size > 0, "invalid data");
    left_ -= size;
    if (left_ == 0) require(unzCloseCurrentFile(handle_.get()) == UNZ_OK, "a wrong checksum");
    return size;
  }

 private:
  std::size_t readArchive(std::span<char> into) noexcept {
    try {
      const std::size_t size = archive_->read(offset_, into);
      offset_ += size;
      return size;
    } catch (...) {
      failure_ = std::current_exception();
      return 0;
    }
  }

  void require(bool condition, std::string_view cause) const {
    if (failure_) std::rethrow_exception(failure_);
    if (!condition) throw Error("{}: the zip archive is damaged: {}", archive_->name(), cause);
  }

  std::shared_ptr<Spool> archive_;
  std::uint64_t size_;
  std::uint64_t offset_ = 0;
  std::uint64_t left_ = 0;
  /// Must not pass through the library.
  std::exception_ptr failure_;
  std::unique_ptr<void, int (*)(unzFile)> handle_{nullptr, unzClose};
};

bool isPackaging(const std::string& path) {
  const std::filesystem::path name = std::filesystem::path(toLower(path)).filename();
  return name.empty() || path.starts_with("__MACOSX/") ||
         isOneOf(name.stem().string(), {"readme", "license", "licence", "copying", ".ds_store"});
}

}  // namespace

std::vector<ZipMember> openZip(const std::shared_ptr<Spool>& archive) {
  constexpr std::size_t kMostArrays = 100;
  std::vector<ZipStream::Entry> entries = ZipStream(archive).list();
  if (!std::ranges::all_of(entries, isPackaging, &ZipStream::Entry::name))
    std::erase_if(entries, [](const ZipStream::Entry& entry) { return isPackaging(entry.name); });
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const ZipStream::Entry& entry : entries) names.push_back(entry.name);

  if (std::ranges::count(names, "[Content_Types].xml") + std::ranges::count(names, "content.xml") != 0)
    throw Error("{}: this is a spreadsheet or an office document; save it as CSV or text", archive->name());
  const bool areArrays =
      names.size() <= kMostArrays &&
      std::ranges::all_of(names, [](const std::string& name) { return name.ends_with(".npy"); });
  if (names.empty() || (names.size() > 1 && !areArrays)) {
    throw Error(
        "{}: this zip archive holds {} files, not one ({}); unpack it, or pipe one in with 'unzip -p ARCHIVE "
        "FILE'",
        archive->name(), names.size(), excerpt(fmt::format("{}", fmt::join(names, ", "))));
  }

  std::vector<ZipMember> members;
  for (const ZipStream::Entry& entry : entries) {
    auto stream = std::make_unique<ZipStream>(archive);
    stream->open(entry);
    members.push_back({entry.name, std::move(stream)});
  }
  return members;
}

}  // namespace sudoku
