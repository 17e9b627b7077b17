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
constexpr const char* kChecksumFile = "SHA256SUMS";
constexpr std::size_t kMostManifestBytes = std::size_t{64} << 20;

/// A data set with more different answers than this has no `counts`, so that a manifest of many
/// such sets can still be read back.
constexpr std::size_t kMostCounts = 10'000;

struct AnsweredBatch {
  std::string text;
  std::vector<Result> results;
};

/// Solves a data set's file, and writes and checksums its answers. Threads work across instances
/// and never within a search, so that the work counts are the same for any number of threads.
Tallies solve_dataset(const AnyPuzzle& puzzle, const Recipe& recipe, const std::string& file,
                      const Workers& workers, Output& answers, Checksum& checksum) {
  const auto solve_batch = [&](std::uint64_t first, const Instances& batch, std::any& product) {
    const auto solving = puzzle.prepare(puzzle.variant_in(Role::quickest), batch);
    solving->run(workers, {.schedule = Schedule::instances});
    auto& answered = product.emplace<AnsweredBatch>(AnsweredBatch{{}, solving->results()});
    solving->append(Notation::judge, first + 1, answered.text);
  };
  Tallies tallies;
  Progress progress;
  puzzle.open(open_source(file))->stream(workers, solve_batch, [&](std::any& product) {
    const auto& [text, results] = std::any_cast<AnsweredBatch&>(product);
    answers.write(text);
    checksum.add(text);
    for (const Result& one : results) tallies.add_outcome(one.proven, one.answer, one.work);
    tallies.count += results.size();
    progress.show_count("solving " + recipe.name, tallies.count, recipe.count);
  });
  return tallies;
}

/// Returns a recipe with the keys of a recipe file, and with the family's defaults spelled out.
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

/// Returns the lines of SHA256SUMS for a data set of the manifest.
std::string checksum_lines(const JsonView& entry) {
  return fmt::format("{}  {}\n{}  {}\n", entry["sha256"].text(), entry["file"].text(),
                     entry["answers_sha256"].text(), entry["answers_file"].text());
}

/// Returns the entries of a folder's manifest by name, leaving out those whose files have gone.
std::map<std::string, Json> read_manifest(const std::filesystem::path& folder) {
  const std::string path = folder / kManifestFile;
  std::map<std::string, Json> entries;
  if (!std::filesystem::exists(path)) return entries;
  const Json json = parse_json(read_whole(open_source(path), kMostManifestBytes), path);
  const JsonView manifest(json, path);
  if (!manifest.has("manifest")) manifest.fail("this is not a manifest of data sets; move it away");
  manifest["manifest"].require_version(kManifestFormat);
  for (std::size_t at = 0; const JsonView& entry : manifest["datasets"].items()) {
    const Json& whole = json["datasets"][at++];
    (void)checksum_lines(entry);  // It throws if the entry is damaged.
    if (std::filesystem::exists(folder / entry["file"].text()))
      entries[entry["name"].text()] = whole;
  }
  return entries;
}

}  // namespace

void check_manifest(const std::filesystem::path& folder) {
  const std::filesystem::path sums = folder / kChecksumFile;
  if (std::filesystem::exists(sums) && !std::filesystem::exists(folder / kManifestFile)) {
    throw Error(quote(sums.string()) +
                " belongs to no manifest; move it, or choose another folder");
  }
  (void)read_manifest(folder);
}

void add_to_manifest(const std::filesystem::path& folder, const AnyPuzzle& puzzle,
                     const Recipe& recipe, const std::string& checksum,
                     std::span<const std::string> inputs, const Workers& workers) {
  Output answers(folder / (recipe.name + ".ans"), inputs);
  Checksum answers_checksum;
  Tallies tallies = solve_dataset(puzzle, recipe, folder / (recipe.name + ".txt"), workers, answers,
                                  answers_checksum);

  Output manifest(folder / kManifestFile, inputs);  // From here on, no other run can change it.
  Output sums(folder / kChecksumFile, inputs);
  std::map<std::string, Json> entries = read_manifest(folder);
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
