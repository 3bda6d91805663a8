"""Qualities that are each other's opposites, and those whose sense depends on the product."""

OPPOSITE_QUALITIES = """
heavy bulky > lightweight
lightweight > heavy
long > short
short > long
big large > small
small tiny > large
tight fitted slim > loose
loose baggy > fitted
thick > thin
thin > thick
dark > light
light bright > dark
wide > narrow
narrow > wide
high > low
low > high
stiff hard rough > soft
loud noisy > quiet
formal dressy > casual
casual > formal
plain > printed
flashy busy > plain
wired corded > wireless
wireless cordless > wired
manual > electric
electric > manual
indoor > outdoor
outdoor > indoor
"""
"""One who finds a product too much of the first wants the last, and asking for the last takes back the first."""

GRADED = """
light heavy long short big large small tiny tight loose slim thick thin dark bright wide narrow high low soft warm cool
dressy sexy fancy plain simple sporty roomy stretchy comfy cozy strong tough quiet fast tall shiny chunky baggy
"""
"""These are also known in their -er and -est forms."""

LENGTHS = {"long": "maxi floor", "short": "mini"}
WORN_BY_LENGTH = "dress gown skirt kaftan"
"""A long dress is a maxi, and not one with long sleeves."""
