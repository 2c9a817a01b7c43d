"""The annotation schemes: two answers to what counts as a mention, and as a link.

OntoNotes leaves out chains of one mention, predicates and appositives. GUM keeps all three.
"""

SCHEMES = ("ontonotes", "gum")  # the network's outputs are in this order
DEFAULT_SCHEME = SCHEMES[0]
