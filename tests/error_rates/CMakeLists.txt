# The judge's acceptance test: how often its verdicts are right, on stored runs and simulated cards.
kernelgate_unit_test(error_rates simulated_card)
