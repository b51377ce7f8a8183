# The worker's own sampling code and the judge, on a simulated desktop card.
add_library(simulated_card STATIC card/card.cpp "${PROJECT_SOURCE_DIR}/perf/worker/sampler.cpp")
kernelgate_own_target(simulated_card)
kernelgate_unity(simulated_card)
target_link_libraries(simulated_card PUBLIC kernelgate_judging)

kernelgate_unit_test(simulated simulated_card)
