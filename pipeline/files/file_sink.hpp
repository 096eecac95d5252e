#pragma once

#include <unordered_set>

#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/files/kept_work.hpp"
#include "pipeline/files/output_plan.hpp"
#include "pipeline/run/sink.hpp"

namespace sudoku {

/// Where an output stands among the shards that will be joined.
struct ShardPlace {
  /// Only the first has a header.
  bool isFirst = true;
  bool followsRecords = false;
};

/// Formats and compresses in the workers, and writes with `fwrite`.
class FileSink final : public Sink {
 public:
  /// `kept` may be null, and otherwise must outlive it.
  explicit FileSink(OutputPlan plan, ShardPlace place = {}, std::stop_token stop = {},
                    KeptWork* kept = nullptr);
  ~FileSink() override;

  std::span<const Field> fields() const override { return plan_.write.fields; }
  std::size_t encode(Batch& batch, Buffer& out) override;
  bool write(std::string_view bytes) override;
  void mark(const Bookmark& bookmark) override;
  void commit(const Tally& total) override;

  /// As `OutputFile::warning`.
  const std::string& warning() const { return file_.warning(); }

  // The three steps of `encode`.
  /// Refuses to drop cages or regions, and warns of lesser losses.
  void checkLosses(Batch& batch) const;
  const RecordWriter& writer() const { return *writer_; }
  void pack(Buffer& bytes) const { compress(plan_.codec, bytes); }

  /// `text` in the form that `write` takes.
  std::string packed(std::string_view text) const;

 private:
  bool isNpy() const { return plan_.write.format == Format::Npy; }
  void put(std::string_view bytes);
  void checkLostText(Batch& batch, std::size_t index) const;
  void checkLostRules(Batch& batch, std::size_t index) const;
  void checkLostColumns(Batch& batch, std::size_t index) const;

  OutputPlan plan_;
  std::unordered_set<std::string_view> writtenColumns_;
  std::unique_ptr<RecordWriter> writer_;
  OutputFile file_;
  std::string separator_;
  bool hasRecords_;
  std::uint64_t size_ = 0;
  KeptWork* kept_;
};

}  // namespace sudoku
