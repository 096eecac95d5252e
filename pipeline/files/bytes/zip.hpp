#pragma once

#include <vector>

#include "pipeline/files/bytes/spool.hpp"

namespace sudoku {

struct ZipMember {
  std::string name;
  std::unique_ptr<ByteStream> content;
};

inline bool isZip(std::string_view head) {
  return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06");
}

/// The data in a zip archive: one file, or any number of NumPy arrays, as in an .npz. Folders, licences and
/// read-me files do not count. Throws `Error` for any other archive.
std::vector<ZipMember> openZip(const std::shared_ptr<Spool>& archive);

}  // namespace sudoku
