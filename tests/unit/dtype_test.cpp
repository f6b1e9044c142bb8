#include "core/dtype/dtype.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <initializer_list>
#include <string>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/dtype/read_dtypes.h"

namespace skipbook {
namespace {

// Pairs of a text and the dtypes to be read from it.
using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void expect_from_names(Cases cases, const DtypeAliases& aliases = {}) {
  for (const auto& [name, dtypes] : cases) {
    EXPECT_EQ(read_dtypes({.name = name}, aliases).text(), dtypes) << name;
  }
}

void expect_from_types(Cases cases, const DtypeAliases& aliases = {}, bool cut = false) {
  for (const auto& [type, dtypes] : cases) {
    EXPECT_EQ(read_dtypes({"A/0.B", type, "", cut}, aliases).text(), dtypes) << type;
  }
}

void expect_from_values(Cases cases, bool cut = false) {
  for (const auto& [value, dtypes] : cases) {
    EXPECT_EQ(read_dtypes({"A.B/0", "", value, cut}).text(), dtypes) << value;
  }
}

TEST(Dtype, EveryNameParsesToItselfAndIsReadFromATest) {
  for (int i = 0; i <= static_cast<int>(Dtype::complex128); ++i) {
    const std::string name(name_of(static_cast<Dtype>(i)));
    EXPECT_EQ(name_of(parse_dtype(name)), name);
    expect_from_names({{"Sum.Run/" + name, name}});
  }
}

TEST(Dtype, UsualSpellingsParse) {
  for (const auto& [spelling, name] : Cases{{"half", "f16"},
                                            {" FP16 ", "f16"},
                                            {"float16", "f16"},
                                            {"float", "f32"},
                                            {"double", "f64"},
                                            {"int8", "i8"},
                                            {"BFloat16", "bf16"},
                                            {"bfp16", "bf16"},
                                            {"e4m3", "f8"},
                                            {"float8_e5m2", "bf8"},
                                            {"xf32", "tf32"},
                                            {"unsigned short", "u16"},
                                            {"double_complex", "complex128"}}) {
    EXPECT_EQ(name_of(parse_dtype(spelling)), name) << spelling;
  }
}

TEST(Dtype, AnythingElseIsRefusedWithAHint) {
  for (const char* text : {"", "f", "f160", "f16 f32", "f_16", "complex", "long double", "bool"}) {
    EXPECT_THROW(parse_dtype(text), InputError) << text;
  }
  EXPECT_THAT([] { parse_dtype("complx64"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("did you mean 'complex64'")));
}

TEST(ReadDtypes, OnlyWholeTokensCount) {
  expect_from_names({
      {"Smoke/GPU_Pool_BFP16.Run/0", "bf16"},
      {"Pool3dBfp16.Run", "bf16"},
      {"Pool.BFloat16Input", "bf16"},
      {"Pool.NHWCBFloat16", ""},
      {"Pool.NHWCFP16", "f16"},
      {"Pool.GPUInt8", "i8"},
      {"Pool.QUInt8", "u8"},
      {"Pool.AddF32s", "f32"},
      {"Pool.f16x2", "f16"},
      {"Pool.buf16_f160_gfx1100_print8", ""},
      {"Gemm.f16f16f32", "f16+f32"},
      {"Gemm.F8E5M2ToF16", "bf8+f16"},
      {"Gemm.batched__float_complex/3", "complex64"},
      {"TestOps.test_sum_cuda_float8_e5m2", "bf8"},
      {"TestOps.test_sum_cuda_complex64", "complex64"},
      {"ops.test_sum[torch.float16-4]", "f16"},
      {"ops.test_sum[torch.long-half]", "f16+i64"},
      {"ops.test_dot[fp8e5-fp8e4nv]", "f8+bf8"},
      {"Fft.Run/real_forward_len_8_single_ip_batch_2", "f32"},
  });
}

TEST(ReadDtypes, BlasSuffixesTellRealFromComplex) {
  expect_from_names({
      {"_/axpy.blas1/quick_bf16_rbf16_rf32_r_NN", "bf16+f32"},
      {"_/axpy.blas1/quick_f32_cf32_c_10", "complex64"},
      {"_/axpy.blas1/quick_f64_c_f64_r", "f64+complex128"},
      {"_/axpy.blas1/quick_f8_fnuz_rbf8_fnuz_rxf32_r", "f8+bf8+tf32"},
      {"Gemm.a_f16_b_f16_c_f32", "f16+f32"},
      {"Conv.f32_cpu", "f32"},
  });
}

TEST(ReadDtypes, EnglishIsNoDtype) {
  expect_from_names({
      {"DoubleBuffer.Swap", ""},
      {"Autograd.test_broadcast_double_backwards", ""},
      {"Queue.DoubleCloseFails", ""},
      {"Resize.half_pixel_uint8", "u8"},
      {"Copy.SecondHalf", ""},
      {"Math.RoundHalfToEven", ""},
      {"Math.FloatingPoint", ""},
      {"Pipe.bf16_double_buffer", "bf16"},
      {"Math.LongInputWithIntSizes", ""},
      {"Math.WithoutFP16", ""},
      {"Math.test_tf32_off", ""},
      {"Math.PastInt32MaxElements", ""},
      {"Conv.n1_c64_h7_fp16", "f16"},
      {"ops.test_attention[B2-S64-H8]", ""},
  });
}

TEST(ReadDtypes, APlainWordCountsWhereItReadsAsAType) {
  expect_from_names({
      {"Math.Cos_double", "f64"},
      {"Math.DoubleScalarSum", "f64"},
      {"Math.HalfToFloatRounds", "f16+f32"},
      {"Math.Mix_int64_double", "f64+i64"},
      {"Math.FloatSum", "f32"},
      {"Convert.R1S32ToR1F32", "f32+i32"},
      {"Dot.SquareC64", "complex64"},
      {"TestOps.test_double_cuda_float16", "f16"},
      {"TestOps.test_chalf_cuda_bool", ""},
  });
  EXPECT_EQ(read_dtypes({"FloatTest/1.Sum", "double"}).text(), "f64");
}

TEST(ReadDtypes, ATypeParameterIsReadAsCpp) {
  expect_from_types({
      {"std::tuple<_Float16, signed char, unsigned long long>", "f16+i8+u64"},
      {"params<__half, hip_bfloat16, 32u>", "f16+bf16"},
      {"std::tuple<ck::half_t, ck::bhalf_t, ck::bf8_ocp_t>", "bf8+f16+bf16"},
      {"std::tuple<_BitInt(8), unsigned _BitInt(8), _BitInt(7)>", "f8+bf8"},
      {"std::complex<float>", "complex64"},
      {"rocblas_complex_num<double>", "complex128"},
      {"c10::complex<c10::Half>", "complex32"},
      {"HIP_vector_type<float, 2u>", "f32"},
      {"half_float::half", "f16"},
      {"rocprim::double_buffer<int>", "i32"},
      {"Case<float, std::integral_constant<int, 4>, (unsigned char)2>", "f32"},
      {"std::basic_string<char, std::char_traits<char>, std::allocator<char> >", ""},
      {"std::tuple<long double, unsigned __int128, int4, big_int>", ""},
  });
}

TEST(ReadDtypes, AMangledTypeIsReadToo) {
  expect_from_types({
      {"DF16_", "f16"},
      {"St5tupleIJDF16_DB8_DF16_DF16_EE", "f8+f16"},
      {"St5tupleIJN2ck6layout3RowES2_DF16bfSt17integral_constantIiLi2EEEE", "bf16+f32"},
      {"6ParamsIDF16_LN2ck4ModeE1ELj64EdE", "f16+f64"},
      {"St4pairISt7complexIfEDF16_E", "f16+complex64"},
      {"St5tupleIJDF16_99shortE", "f16"},
  });
}

TEST(ReadDtypes, AValueCountsButNotItsKeysOrItsBytes) {
  expect_from_values({
      {R"({ a_type: f16_r, use_bf16: false, init: "rand_int" })", "f16"},
      {R"(("double", 3, miopenHalf, HIP_R_8I))", "f16+f64+i8"},
      {"half=0 dtype=float", "f32"},
      {"8-byte object <F8-16 F4-00 00-BF 16-F6>", ""},
      {"(1-byte object <F8>, fp32)", "f32"},
      {"(0xf16, 0x7F32, f8a1c2, 3F64)", ""},
  });
}

TEST(ReadDtypes, ACutParameterSaysNothingAtItsEnd) {
  expect_from_types({{"std::tuple<double, float", "f64"},
                     {"std::tuple<double, unsigned sh", "f64"},
                     {"std::tuple<double, long ", "f64"},
                     {"std::tuple<double, unsigned _BitInt(8", "f64"},
                     {"std::tuple<double, float,", "f32+f64"}},
                    {}, true);
  expect_from_values({{"a: f16_r, b: f32", "f16"}, {"a: f16_r, b: f32_", "f16"}}, true);
}

TEST(ReadDtypes, APlainWordYieldsToATypeThatIsNotGiven) {
  EXPECT_EQ(read_dtypes(test_named("FloatTest/1.Sum")).text(), "");
  EXPECT_EQ(read_dtypes(test_named("Gemm_FP16/1.Sum")).text(), "f16");
  EXPECT_EQ(read_dtypes(test_named("All/Getrf.batched_float/1")).text(), "f32");
}

TEST(ReadDtypes, AnAliasIsWholeTokensAndBeatsABuiltInSpelling) {
  const DtypeAliases aliases{
      {"unsigned short", Dtype::bf16}, {"half", Dtype::bf16}, {"my::Tiny", Dtype::f4}};
  expect_from_types({{"std::tuple<unsigned short, short>", "bf16+i16"},
                     {"St5tupleIJDF16_tEE", "f16+bf16"},
                     {"ck::half_t", "bf16"},
                     {"Box<my::Tiny>", "f4"},
                     {"Box<my::Tinyish, army::Tiny>", ""}},
                    aliases);
  expect_from_names({{"Sum.UnsignedShort", "bf16"}, {"Sum.behalf", ""}}, aliases);
}

TEST(ReadDtypes, CuttingATypeAnywhereNeverAddsADtype) {
  const std::vector<std::string> types{
      "unsigned short",      "long double",         "float_complex",      "std::complex<double>",
      "__hip_fp8_e5m2_fnuz", "unsigned _BitInt(8)", "hip_bfloat16",       "unsigned long long",
      "ck::half_t",          "double_buffer<Row>",  "c10::complex<Half>", "float16_t"};
  for (const std::string& type : types) {
    const std::string whole = "std::tuple<" + type + ", Row>";
    const DtypeSet all = read_dtypes({"A.B", whole});
    for (std::size_t size = 0; size < whole.size(); ++size) {
      const std::string cut = whole.substr(0, size);
      ASSERT_TRUE(all.includes(read_dtypes({"A.B", cut, "", true}))) << cut;
    }
  }
}

TEST(ReadDtypes, RealNamesAreReadNearlyAlwaysExactlyAndHardlyEverFalsely) {
  std::ifstream file("../shared/data/test-names.tsv");
  if (!file) GTEST_SKIP() << "../shared/data/test-names.tsv is absent";
  std::size_t rows = 0;
  std::size_t exact = 0;
  std::size_t with_false_dtype = 0;
  std::string line;
  std::getline(file, line);  // the header
  for (; std::getline(file, line); ++rows) {
    const auto cells = split(line, '\t');
    DtypeSet labelled;
    for (const auto name : split(cells.at(4), ',')) {
      if (!name.empty()) labelled.add(parse_dtype(name));
    }
    DtypeAliases aliases;
    if (const auto alias = split(cells.at(5), '='); alias.size() == 2) {
      aliases.emplace(alias[0], parse_dtype(alias[1]));
    }
    const DtypeSet read = read_dtypes({cells[1], cells[2], cells[3]}, aliases);
    if (read == labelled) ++exact;
    if (!labelled.includes(read)) ++with_false_dtype;
  }
  ASSERT_GT(rows, 0U);
  EXPECT_GE(exact * 100, rows * 90);
  EXPECT_LE(with_false_dtype * 100, rows * 3);
}

}  // namespace
}  // namespace skipbook
