// An access outside a buffer is `wrong`, even where the result is right.
#include <catch2/catch_test_macros.hpp>

#include "verdicts.hpp"

using namespace kernelgate::test;

TEST_CASE("a read outside a buffer names the buffer and the side", "[bounds]") {
  check_verdicts({{"reads/tail", "past the end of x"},
                  {"reads/before", "before the start of x"},
                  {"reads/far", "past the end of x"},
                  {"reads/inside"}});
}

TEST_CASE("a far write blames no other buffer", "[bounds]") {
  check_verdicts({{"writes/far", "before the start of cache"}, {"writes/inside"}});
}

TEST_CASE("a kernel may count on the alignment that it is promised", "[bounds]") {
  check_verdicts({{"demands_alignment"}});
}

TEST_CASE("poison cannot hide in a maximum or a minimum", "[bounds]") {
  check_verdicts({{"maximum/padding", "fmaxf"},
                  {"maximum/shared", "fmaxf"},
                  {"maximum/right"},
                  {"minimum/padding", "fmaxf"},
                  {"minimum/shared", "fmaxf"},
                  {"minimum/right"}});
}
