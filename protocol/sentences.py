"""The official customer's sentences, as `str.format` templates."""

OPEN_BUYING = "I'm looking for {category}. A key requirement is: {wish}."
OPEN_OVERRIDE = "I'm looking for {category}. {wish}"
OPEN_EXPLORING = "I'm looking for {category}, but I'm still exploring."
OVERRIDE = "Actually, ignore my earlier preference. What I need is: {wish}."
OVERRIDE_UNSTATED = "Actually, please ignore my earlier preference."
NUDGE = "Those options are not quite right yet. Ask me about one specific attribute."
NO_PREFERENCE = "I don't have a preference for {attribute}; please use your judgment."
REVEAL = "For that, what matters is: {wishes}."
NOTHING_MORE = "I don't have an additional preference for {attribute}."

WISH_SEPARATOR = "; "
