// The element types that a case's buffers can hold.
#pragma once

#include <type_traits>

struct __half;
struct __nv_bfloat16;
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;

namespace kernelgate {

enum class Role { input, output, inout, workspace };

enum class Element {
  f16,
  bf16,
  f32,
  f64,
  i8,
  u8,
  i16,
  u16,
  i32,
  u32,
  i64,
  u64,
  boolean,
  e4m3,
  e5m2
};

template <class T>
constexpr Element element_of() {
  if constexpr (std::is_same_v<T, __half>) {
    return Element::f16;
  } else if constexpr (std::is_same_v<T, __nv_bfloat16>) {
    return Element::bf16;
  } else if constexpr (std::is_same_v<T, float>) {
    return Element::f32;
  } else if constexpr (std::is_same_v<T, double>) {
    return Element::f64;
  } else if constexpr (std::is_same_v<T, __nv_fp8_e4m3>) {
    return Element::e4m3;
  } else if constexpr (std::is_same_v<T, __nv_fp8_e5m2>) {
    return Element::e5m2;
  } else if constexpr (std::is_same_v<T, bool>) {
    return Element::boolean;
  } else {
    static_assert(std::is_integral_v<T>,
                  "a buffer holds FP8, __half, __nv_bfloat16, float, double, bool or an integer");
    constexpr bool is_signed = std::is_signed_v<T>;
    return sizeof(T) == 1   ? (is_signed ? Element::i8 : Element::u8)
           : sizeof(T) == 2 ? (is_signed ? Element::i16 : Element::u16)
           : sizeof(T) == 4 ? (is_signed ? Element::i32 : Element::u32)
                            : (is_signed ? Element::i64 : Element::u64);
  }
}

}  // namespace kernelgate
