"""The agents and roads that the studies and their claims share."""

PAPER_AGENTS = QRL, RLSR, RLS = "qrl", "rlsr", "rls"
OURS, OURS_ONE_CAR, OUR_DRIVER = "quick+foresight", "quick+foresight:sight=nearest", "quick"
OURS_UNBLURRED, RLSR_ONE_CAR = "quick+foresight:detail=6", "rlsr+foresight:sight=nearest"
OTHER_DRIVERS = ("qrl+foresight", "rlsr+foresight", "random+foresight")
OURS_SHORT_SIGHTED, OTHER_IN_STORM = "quick+foresight:sight=10", "rlsr+foresight"
RISKS = {risk: f"{OURS}:risk={risk}" for risk in (0.002, 0.02, 0.06)}
"""Other settings of the dial, which are tried in the storm."""
CHANCE_ROADS = ("wet", "erratic", "blind", "storm", "generated-chance", "sight-8")
SCOUT, INCURIOUS_SCOUT = "scout", "scout:curiosity=0"

PAPER_REPEATS = 3
