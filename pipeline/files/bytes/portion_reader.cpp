#include "pipeline/files/bytes/portion_reader.hpp"

#include "pipeline/support/error.hpp"

namespace sudoku {

Portion PortionReader::next(std::size_t size, Recycler<Buffer>& buffers) {
  Portion portion{.begin = next_};
  if (!stream_ && codec_ == nullptr) {
    // A small rest is not worth a portion of its own.
    portion.size = end_ - next_ < size + size / 4 ? end_ - next_ : size;
    next_ += portion.size;
  } else if (!stream_) {
    addMembers(portion, size);
  }
  portion.isLast = !stream_ && next_ == end_;
  if (stream_) readStream(portion, size, buffers);
  portion.end = next_;
  return portion;
}

void PortionReader::addMembers(Portion& portion, std::size_t size) {
  while (next_ < end_ && 4 * portion.size < 3 * size && next_ - portion.begin < size) {
    const std::optional<Member> member = codec_->measure(*file_, next_);
    if (!member) break;
    next_ += member->packedSize;
    portion.size += member->size;
  }
  // From a member that cannot be measured, the rest is one stream.
  if (next_ == portion.begin) stream_ = codec_->unpack(file_->between(next_, end_), label_, next_);
}

void PortionReader::readStream(Portion& portion, std::size_t size, Recycler<Buffer>& buffers) {
  portion.bytes = buffers.take();
  portion.bytes->resize(Portion::kHeadroom);
  try {
    portion.isLast = !readUpTo(*stream_, *portion.bytes, Portion::kHeadroom + size);
  } catch (const Error&) {
    portion.error = std::current_exception();
  }
  portion.size = portion.bytes->size() - Portion::kHeadroom;
  if (file_ != nullptr) next_ = std::max(next_, file_->position());
}

void PortionReader::fetch(Portion& portion, Recycler<Buffer>& buffers) const {
  if (portion.bytes) return;
  portion.bytes = buffers.take();
  Buffer& bytes = *portion.bytes;
  bytes.resize(Portion::kHeadroom);
  try {
    if (codec_ != nullptr) return unpack(portion, bytes);
    file_->readAt(portion.begin, {extend(bytes, portion.size), portion.size});
  } catch (const Error&) {
    if (codec_ == nullptr) bytes.resize(Portion::kHeadroom);
    portion.error = std::current_exception();
    portion.isLast = false;
  }
}

void PortionReader::unpack(const Portion& portion, Buffer& bytes) const {
  const std::unique_ptr<ByteStream> stream =
      codec_->unpack(file_->between(portion.begin, portion.end),
                     portion.isLast ? label_ : InputLabel{label_.name}, portion.begin);
  if (readUpTo(*stream, bytes, Portion::kHeadroom + portion.size + 1))
    throw Error("{}: the compressed data after byte {} is damaged: it is larger than its header says",
                label_.name, portion.begin);
}

}  // namespace sudoku
