// The element types that a case's buffers can hold.
#pragma once

#include <type_traits>

struct __half;
struct __nv_bfloat16;

namespace kernelgate {

enum class Role { input, output, inout, workspace };

enum class Element { f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, u64 };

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
  } else {
    static_assert(std::is_integral_v<T> && !std::is_same_v<T, bool>,
                  "a buffer holds __half, __nv_bfloat16, float, double or an integer type");
    constexpr bool is_signed = std::is_signed_v<T>;
    return sizeof(T) == 1   ? (is_signed ? Element::i8 : Element::u8)
           : sizeof(T) == 2 ? (is_signed ? Element::i16 : Element::u16)
           : sizeof(T) == 4 ? (is_signed ? Element::i32 : Element::u32)
                            : (is_signed ? Element::i64 : Element::u64);
  }
}

}  // namespace kernelgate
