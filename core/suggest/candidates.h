// The `test` patterns worth trying for the failures, each with every known test that it matches.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/dtype/dtype.h"
#include "core/rules/glob.h"
#include "core/suggest/observations.h"

namespace skipbook::suggest {

// A test's name, with a star for what tells its instances apart.
struct NameShape {
  std::string suite;                   // `Gemm.*`, or `Gemm/*.*` for a typed suite
  std::string instances;               // `Gemm.Run/*`, `Gemm/*.Run`, `Fft.test[*]`; or empty
  std::optional<std::uint64_t> index;  // the number that GoogleTest gave the instance
};

NameShape shape_of(const InventoryTest& test);

struct Candidate {
  enum class Kind : std::uint8_t {
    suite,
    instances,
    name,  // one that can be written only with a `?`
  };
  struct Member {
    TestId test;
    DtypeSet dtypes;           // none if systems disagree, as they do on `long`
    DtypeSet possible_dtypes;  // on any of them
  };

  Glob glob;
  Kind kind;
  std::vector<Member> members;
};

// In order of kind.
std::vector<Candidate> find_candidates(const Observations& observations,
                                       std::span<const ArchResults> results);

}  // namespace skipbook::suggest
