"""How a customer talks: typed acts, the rules that choose them, and the edits that personas make.

These names are what a user's persona file imports.
"""

from generators.dialogue.acts import LEAVE, Act, Wish
from generators.dialogue.dice import Dice
from generators.dialogue.edits import Stage, edit
from generators.dialogue.talk import Talk

__all__ = ["LEAVE", "Act", "Dice", "Stage", "Talk", "Wish", "edit"]
