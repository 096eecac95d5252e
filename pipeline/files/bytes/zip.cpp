// Zip archives, by libzip.

#include "pipeline/files/bytes/zip.hpp"

#include <zip.h>

#include <filesystem>

#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// An archive that libzip reads from a spool.
class Archive {
 public:
  explicit Archive(std::shared_ptr<Spool> spool) : spool_(std::move(spool)), size_(spool_->size()) {
    const auto serve = [](void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
      return static_cast<Archive*>(self)->serve(data, size, command);
    };
    zip_source_t* source = zip_source_function_create(serve, this, nullptr);
    if (source == nullptr) throw std::bad_alloc();
    handle_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!handle_) zip_source_free(source);
    require(handle_ != nullptr, "its directory cannot be read; it may be cut short");
  }

  zip_t* handle() const { return handle_.get(); }
  const std::string& name() const { return spool_->name(); }

  void require(bool condition, std::string_view cause) const {
    if (failure_) std::rethrow_exception(failure_);
    if (!condition) throw Error("{}: the zip archive is damaged: {}", name(), cause);
  }

 private:
  zip_int64_t serve(void* data, zip_uint64_t size, zip_source_cmd_t command) noexcept try {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_TELL: return offset_;
      case ZIP_SOURCE_ERROR: return zip_error_to_data(&error_, data, size);
      case ZIP_SOURCE_READ: {
        const auto added = static_cast<zip_int64_t>(spool_->read(offset_, {static_cast<char*>(data), size}));
        offset_ += added;
        return added;
      }
      case ZIP_SOURCE_SEEK: {
        const zip_int64_t target = zip_source_seek_compute_offset(offset_, size_, data, size, &error_);
        if (target >= 0) offset_ = target;
        return target >= 0 ? 0 : -1;
      }
      case ZIP_SOURCE_STAT:
        static_cast<zip_stat_t*>(data)->size = size_;
        static_cast<zip_stat_t*>(data)->valid = ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
      default: return 0;
    }
  } catch (...) {
    failure_ = std::current_exception();
    return -1;
  }

  std::shared_ptr<Spool> spool_;
  std::uint64_t size_;
  zip_int64_t offset_ = 0;
  zip_error_t error_{};
  /// Kept for `require`, since an exception must not pass through libzip.
  std::exception_ptr failure_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> handle_{nullptr, zip_discard};
};

class MemberStream final : public ByteStream {
 public:
  MemberStream(std::shared_ptr<Archive> archive, zip_uint64_t index, std::string_view name)
      : archive_(std::move(archive)), file_(zip_fopen_index(archive_->handle(), index, 0), zip_fclose) {
    const int error = file_ ? 0 : zip_error_code_zip(zip_get_error(archive_->handle()));
    if (error == ZIP_ER_NOPASSWD || error == ZIP_ER_ENCRNOTSUPP || error == ZIP_ER_COMPNOTSUPP) {
      throw Error("{}: {} in this zip archive is {}, which is not supported; unpack it first",
                  archive_->name(), excerpt(name),
                  error == ZIP_ER_COMPNOTSUPP ? "packed by an unusual method" : "encrypted");
    }
    archive_->require(file_ != nullptr, "a file's header cannot be read");
  }

  std::optional<std::size_t> read(std::span<char> into, Wait /*wait*/) override {
    const zip_int64_t size = zip_fread(file_.get(), into.data(), into.size());
    archive_->require(size >= 0, zip_error_code_zip(zip_file_get_error(file_.get())) == ZIP_ER_CRC
                                     ? "a wrong checksum"
                                     : "invalid data");
    return size;
  }

 private:
  std::shared_ptr<Archive> archive_;
  std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_;
};

bool isPackaging(const std::string& path) {
  const std::filesystem::path name = std::filesystem::path(toLower(path)).filename();
  return name.empty() || path.starts_with("__MACOSX/") ||
         isOneOf(name.stem().string(), {"readme", "license", "licence", "copying", ".ds_store"});
}

}  // namespace

std::vector<ZipMember> openZip(const std::shared_ptr<Spool>& archive) {
  constexpr std::size_t kMostArrays = 100;
  const auto opened = std::make_shared<Archive>(archive);
  std::vector<std::string> all;
  for (zip_int64_t index = 0; index < zip_get_num_entries(opened->handle(), 0); ++index) {
    const char* name = zip_get_name(opened->handle(), index, 0);
    all.emplace_back(name != nullptr ? name : "");
  }
  std::vector<std::string> names = all;
  if (!std::ranges::all_of(names, isPackaging)) std::erase_if(names, isPackaging);

  if (std::ranges::count(names, "[Content_Types].xml") + std::ranges::count(names, "content.xml") != 0)
    throw Error("{}: this is a spreadsheet or an office document; save it as CSV or text", archive->name());
  const bool areArrays =
      std::ranges::all_of(names, [](const std::string& name) { return name.ends_with(".npy"); });
  if (areArrays && names.size() > kMostArrays)
    throw Error("{}: this archive holds {} arrays, more than the limit of {}; stack them into one",
                archive->name(), names.size(), kMostArrays);
  if (names.empty() || (names.size() > 1 && !areArrays)) {
    throw Error(
        "{}: this zip archive holds {} files, not one ({}); unpack it, or pipe one in with 'unzip -p ARCHIVE "
        "FILE'",
        archive->name(), names.size(), excerpts(names));
  }

  std::vector<ZipMember> members;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (names.size() == all.size() || !isPackaging(all[index]))
      members.push_back({all[index], std::make_unique<MemberStream>(opened, index, all[index])});
  }
  return members;
}

}  // namespace sudoku
