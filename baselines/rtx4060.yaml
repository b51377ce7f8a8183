# Filled by `ci/gate` or `kernelgate record` on this card.
format: 1
device: {name: NVIDIA GeForce RTX 4060, arch: sm_89}
cases: {}
