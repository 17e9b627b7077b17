#include "puzzlebench/bench/commands/manifest.hpp"

#include <fmt/format.h>

#include <map>

#include "puzzlebench/bench/runs/build_info.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/simd/target.hpp"
#include "puzzlebench/generators/datasets/census.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

constexpr std::uint64_t kManifestFormat = 1;
constexpr const char* kManifestFile = "manifest.json";
constexpr std::size_t kMostManifestBytes = std::size_t{64} << 20;

/// A data set with more different answers than this has no `counts`, so that a manifest of many
/// such sets can still be read back.
constexpr std::size_t kMostCounts = 10'000;

struct AnsweredBatch {
  std::string text;
  std::vector<Result> results;
};

/// Threads share out instances and never one search, so that the work is the same for any number.
Tallies write_answers(const AnyPuzzle& puzzle, const std::string& file, const Workers& workers,
                      FunctionRef<void(std::string_view text, std::uint64_t done)> write) {
  Tallies tallies;
  puzzle.open(open_source(file))
      ->stream(
          workers,
          [&](std::uint64_t first, const Instances& batch, std::any& product) {
            const auto solving = puzzle.prepare(puzzle.variant_in(Role::quickest), batch);
            solving->run(workers, {.schedule = Schedule::instances});
            auto& answered = product.emplace<AnsweredBatch>(AnsweredBatch{{}, solving->results()});
            solving->append(Notation::judge, first + 1, answered.text);
          },
          [&](std::any& product) {
            const auto& [text, results] = std::any_cast<AnsweredBatch&>(product);
            for (const Result& one : results) tallies.add_outcome(one.proven, one.answer, one.work);
            write(text, tallies.count += results.size());
          });
  return tallies;
}

/// With the keys of a recipe file, and the defaults spelled out.
Json recipe_entry(const AnyPuzzle& puzzle, const Recipe& recipe) {
  if (!recipe.mined.empty()) return {{"mined", recipe.mined}};
  const Request& request = recipe.request;
  Json entry{{"family", request.family}, {"seed", request.seed}};
  const FamilyInfo& family = find_named(puzzle.families(), request.family, "family");
  for (const Arguments& arguments : {split_arguments(family.defaults), request.arguments}) {
    for (const auto& [name, value] : arguments) entry[name] = value;
  }
  if (!request.answers.empty()) entry["answer"] = request.answers;
  return entry;
}

Json spread_of_answers(const Tallies& tallies) {
  Json spread{{"least", tallies.answers.begin()->first},
              {"median", nullptr},
              {"greatest", tallies.answers.rbegin()->first}};
  Json::object_t counts;
  std::uint64_t seen = 0;
  for (const auto& [answer, count] : tallies.answers) {
    if (2 * seen < tallies.count) spread["median"] = answer;
    counts.emplace_back(std::to_string(answer), count);
    seen += count;
  }
  if (counts.size() <= kMostCounts) spread["counts"] = std::move(counts);
  return spread;
}

Json typical_work(const VariantInfo& variant, Tallies& tallies) {
  return {{"variant", variant.name},
          {"version", build_info().version},
          {"target", name_of(active_target())},
          {"unit", variant.work_unit},
          {"median", tallies.work_percentile(50)},
          {"p90", tallies.work_percentile(90)},
          {"greatest", tallies.work_percentile(100)}};
}

/// The lines of SHA256SUMS for a data set of the manifest.
std::string checksum_lines(const JsonView& entry) {
  return fmt::format("{}  {}\n{}  {}\n", entry["sha256"].text(), entry["file"].text(),
                     entry["answers_sha256"].text(), entry["answers_file"].text());
}

/// The entries of a folder's manifest whose files are still there, by name.
std::map<std::string, Json> read_manifest(const std::filesystem::path& folder) {
  const std::string path = folder / kManifestFile;
  std::map<std::string, Json> entries;
  if (!std::filesystem::exists(path)) return entries;
  const Json json = parse_json(read_whole(open_source(path), kMostManifestBytes), path);
  const JsonView manifest(json, path);
  if (!manifest.has("manifest")) manifest.fail("this is no manifest of data sets; move it away");
  manifest["manifest"].require_version(kManifestFormat);
  for (std::size_t at = 0; const JsonView& entry : manifest["datasets"].items()) {
    const Json& whole = json["datasets"][at++];
    (void)checksum_lines(entry);
    if (std::filesystem::exists(folder / entry["file"].text()))
      entries[entry["name"].text()] = whole;
  }
  return entries;
}

}  // namespace

AnsweredFolder::AnsweredFolder(std::filesystem::path folder, std::vector<std::string> inputs)
    : folder_(std::move(folder)), inputs_(std::move(inputs)) {
  const std::filesystem::path sums = folder_ / "SHA256SUMS";
  if (std::filesystem::exists(sums) && !std::filesystem::exists(folder_ / kManifestFile)) {
    throw Error(quote(sums.string()) +
                " belongs to no manifest; move it, or choose another folder");
  }
  (void)read_manifest(folder_);
}

void AnsweredFolder::add(const AnyPuzzle& puzzle, const Recipe& recipe, const std::string& checksum,
                         const Workers& workers) const {
  Output answers(folder_ / (recipe.name + ".ans"), inputs_);
  Checksum answers_checksum;
  Progress progress;
  Tallies tallies =
      write_answers(puzzle, folder_ / (recipe.name + ".txt"), workers,
                    [&](std::string_view text, std::uint64_t done) {
                      answers.write(text);
                      answers_checksum.add(text);
                      progress.show("solving " + recipe.name,
                                    static_cast<double>(done) / static_cast<double>(recipe.count));
                    });

  Output manifest(folder_ / kManifestFile, inputs_);  // From here on, no other run can change it.
  Output sums(folder_ / "SHA256SUMS", inputs_);
  std::map<std::string, Json> entries = read_manifest(folder_);
  entries[recipe.name] = {{"name", recipe.name},
                          {"puzzle", recipe.puzzle},
                          {"grade", recipe.grade},
                          {"about", recipe.about},
                          {"count", recipe.count},
                          {"file", recipe.name + ".txt"},
                          {"sha256", checksum},
                          {"answers_file", recipe.name + ".ans"},
                          {"answers_sha256", answers_checksum.hex()},
                          {"recipe", recipe_entry(puzzle, recipe)},
                          {"answers", spread_of_answers(tallies)},
                          {"work", typical_work(puzzle.variant_in(Role::quickest), tallies)}};
  Json json{{"manifest", kManifestFormat}, {"datasets", Json::array()}};
  for (const auto& [name, entry] : entries) {
    json["datasets"].push_back(entry);
    sums.write(checksum_lines(JsonView(entry, kManifestFile)));
  }
  manifest.write(json.dump(2) + "\n");
  for (Output* const output : {&answers, &manifest, &sums}) output->commit();
}

}  // namespace puzzlebench
