#include "core/evidence/judge.h"

#include <gtest/gtest.h>

#include "core/evidence/evidence_json.h"
#include "core/evidence/selection.h"
#include "core/manifest/load.h"
#include "core/prune/plan.h"

namespace skipbook {
namespace {

std::vector<ManifestFile> manifest_of(const std::string& keys) {
  return {{"hip.yaml", "backend: hip\nskips:\n- {" + keys + ", reason: r, issue: untracked}\n"}};
}

// One letter for each run: passed, failed, skipped itself, or not run.
History history_of(std::string_view runs) {
  History history;
  for (const char run : runs) {
    history.record(static_cast<Outcome>(std::string_view("npsf").find(run)));
  }
  return history;
}

// The runs of the test `A.a`; with none, the binary lacks it.
struct Seen {
  std::string runs;
  std::string arch = "gfx1100";
  std::string binary = "tests";
  Os os = Os::linux_os;
  std::uint64_t gpus = 1;
  bool listed = true;
  bool param_cut = false;
};

Evidence evidence_of(const Rule& rule, const std::vector<Seen>& all) {
  Evidence evidence{.all_binaries = true};
  for (const Seen& seen : all) {
    Observation& observation = evidence.observations.emplace_back();
    observation.binary = seen.binary;
    observation.facts = {
        .backend = Backend::hip, .arch = Arch::parse(seen.arch), .gpus = seen.gpus, .os = seen.os};
    if (!seen.runs.empty())
      observation.tests = {
          {known_test({.name = "A.a", .param_cut = seen.param_cut}), history_of(seen.runs)}};
    if (seen.listed)
      observation.listed = std::make_shared<SelectionKeys>(SelectionKeys{selection_key(rule)});
  }
  // A byte at a time, since an answer may be cut anywhere.
  const TextSource json = [&](const TextSink& sink) {
    write_evidence(evidence, [&](std::string_view piece) {
      for (const char& byte : piece) sink({&byte, 1});
    });
  };
  return parse_evidence(json, "evidence");
}

TEST(Judge, GivesTheVerdictThatTheEvidenceBears) {
  struct Case {
    std::string keys;
    std::vector<Seen> seen;
    Verdict verdict;
  };
  using enum Verdict;
  const std::string one = "arch: gfx1100";
  const std::string two = "arch: [gfx1100, gfx942]";
  const std::vector<Case> cases{
      {one, {}, not_audited},
      {one, {{"ppp"}}, healed},
      {one, {{"fpnpnpn"}}, healed},
      {one, {{"pp"}}, not_audited},
      {one, {{"ppsp"}}, not_audited},
      {one, {{"pppf"}}, still_needed},
      {one + ", action: flaky", {{"ppp"}}, not_audited},
      {one, {{"ppp", "gfx942"}}, not_audited},
      {"arch: gfx110X", {{"ppp"}}, too_broad},
      {"os: linux", {{"ppp"}}, too_broad},
      {two, {{"ppp"}, {"ppp", "gfx942"}}, healed},
      {two, {{"ppp"}, {"", "gfx942"}}, too_broad},
      {one, {{"ppp"}, {.runs = "n", .binary = "other"}}, not_audited},
      {one, {{"ppp"}, {.runs = "n", .os = Os::windows}}, too_broad},
      {one, {{"ppp"}, {.runs = "s", .gpus = 2}}, healed},
      {one, {{"ppp"}, {.runs = "f", .gpus = 2}}, still_needed},
      {one, {{"ppp"}, {.runs = "fp", .gpus = 2}}, not_audited},
      {one, {{"ppp"}, {.runs = "fppp", .gpus = 2}}, healed},
      {one, {{"ppp"}, {.runs = "ppp", .binary = "tests.exe", .os = Os::windows}}, healed},
      {one, {{"ppp"}, {.runs = "p", .binary = "", .listed = false}}, healed},
      {one, {{"ppp"}, {.runs = "n", .arch = "gfx942", .binary = "", .listed = false}}, healed},
      {one, {{"ppp"}, {.runs = "f", .binary = ""}}, still_needed},
      {one, {{"f"}, {.runs = "ppp", .binary = ""}}, still_needed},
      {one, {{"n"}, {.runs = "ppp", .binary = ""}}, healed},
      {one, {{"n"}, {.runs = "n", .binary = "other"}, {.runs = "ppp", .binary = ""}}, not_audited},
      {one,
       {{"ppp"}, {.runs = "ppp", .binary = "other"}, {.runs = "f", .binary = ""}},
       still_needed},
      {one, {{.runs = "ppp", .listed = false}}, too_broad},
      {two, {{"ppp"}, {.runs = "ppp", .arch = "gfx942", .listed = false}}, too_broad},
      {one + ", param: big", {{.runs = "f", .param_cut = true}}, still_needed},
      {one, {{""}}, dead},
      {one, {{""}, {.binary = "other", .listed = false}}, not_audited},
      {one + ", review_by: 2026-01-01", {{"f"}}, overdue},
      {one + ", review_by: 2026-01-02", {{"f"}}, still_needed},
      {one + ", review_by: 2026-01-01", {{"ppp"}}, healed},
  };
  for (const Case& c : cases) {
    const Rule rule = parse_manifests(manifest_of("test: A.*, " + c.keys)).rules.at(0);
    const Evidence evidence = evidence_of(rule, c.seen);
    EXPECT_EQ(name_of(judge({&rule}, evidence, "2026-01-02").at(0).verdict), name_of(c.verdict))
        << "case " << &c - cases.data();
  }
}

TEST(Selection, WantsATestWhoseDtypeTurnsOnTheSystem) {
  for (const std::string dtype : {"i32", "i64"}) {
    const Rule rule = parse_manifests(manifest_of("test: A*, dtype: " + dtype)).rules.at(0);
    Selection selection({&rule}, {});
    EXPECT_TRUE(selection.wants({"A/0.a", "long"})) << dtype;
    EXPECT_FALSE(selection.wants({"A/1.a", "float"})) << dtype;
  }
}

TEST(Prune, KeepsARuleForASystemThatIsKnownButNotAudited) {
  const auto files = manifest_of("test: A.*, arch: gfx1100, id: a");
  const Evidence evidence =
      evidence_of(parse_manifests(files).rules.at(0), {{"ppp"}, {.runs = "n", .os = Os::windows}});
  const PrunePlan plan = plan_prune(files, {}, evidence, false);
  EXPECT_EQ(apply_edits(files[0].content, plan.files.at(0).edits),
            manifest_of("test: A.*, arch: gfx1100, unless: [{os: linux}], id: a")[0].content);
}

}  // namespace
}  // namespace skipbook
