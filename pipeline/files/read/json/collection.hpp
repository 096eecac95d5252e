#pragma once

#include <functional>

#include "pipeline/files/read/json/tables.hpp"

// Finds the records in nested lists and objects. A value is a record, a table, or a group of further values.
namespace sudoku {

/// What a container is to its entries.
struct JsonSetting {
  enum class Company : std::uint8_t { Nothing, Groups, Records };

  bool isList = false;
  /// Beside records, an entry that is empty or damaged keeps its place.
  Company company = Company::Nothing;
};

class JsonCollection {
 public:
  /// Gets each record, with the keys that lead to it.
  using Take = std::function<void(const JsonRecord&, const std::string& key)>;
  using Warn = std::function<void(std::string)>;

  JsonCollection(const JsonInspector& inspector, Take take = {}, Warn warn = {})
      : inspector_(inspector), take_(std::move(take)), warn_(std::move(warn)) {}

  /// Throws `BadRules` for rules that stand outside the records.
  void visit(const Json& entry, JsonSetting setting, const std::string& key,
             const Json* parent = nullptr) const;

  // The same decisions, for whoever takes apart a value that is too large to parse.
  bool isOneRecord(const JsonRecord& record, JsonSetting setting) const;
  /// Solutions that belong to no puzzles.
  bool isLeftOut(const Json& entry) const;
  JsonSetting settingOf(const Json& container) const;
  static void refuseSharedRules(const Json& object, std::span<const ParallelMembers> tables);

 private:
  const Notation& notation() const { return inspector_.notation(); }
  std::vector<ParallelMembers> findTables(const Json& value) const;
  void visitGroup(const Json& group, const std::string& key, const Json* parent) const;
  void visitRow(std::span<const Json> members, const std::string& key) const;
  void visitOther(const JsonRecord& record, JsonSetting setting, const std::string& key) const;

  const JsonInspector& inspector_;
  Take take_;
  Warn warn_;
};

/// "hard/week1".
inline std::string joinKeys(const std::string& outer, std::string_view inner) {
  return outer.empty() || inner.empty() ? outer + std::string(inner) : fmt::format("{}/{}", outer, inner);
}

}  // namespace sudoku
