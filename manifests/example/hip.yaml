# The rules for examples/basic on AMD GPUs.
backend: hip
project: example
skips:
  - test: "Gemm/*.TransposedA"
    arch: gfx110X
    dtype: bf16
    reason: The bf16 kernel ignores the transpose of A
    issue: https://example.org/tinygpu/issues/42

  # Too broad, as such rules often are: of these ten tests, only three round trips fail.
  - test: "*/Fft.*"
    arch: gfx1100
    reason: Inverse transforms come out too small
    issue: https://example.org/tinygpu/issues/57

  # Healed: the fault was fixed, and nobody took the rule out.
  - test: "Reduce/*.LongSum"
    arch: gfx1100
    dtype: f16
    reason: The sum stops growing at 2048
    issue: https://example.org/tinygpu/issues/13

  # These tests still run. Only this one failure of theirs is tolerated.
  - test: "Scale/*.KeepsSubnormals"
    arch: [gfx90a, gfx1100]
    dtype: f16
    action: xfail
    fails_with: "*flushed to zero*"
    reason: Subnormal results are lost
    issue: https://example.org/tinygpu/issues/61

  - test: "*"
    arch: gfx906
    dtype: bf16
    action: unsupported
    reason: This arch has no bf16 kernels
