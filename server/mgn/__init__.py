"""Read and check recordings in MGN, the Magic Game Notation. See docs/library.md."""

from mgn.api import Diagnostic, Game, Recording, Turn, load, loads
from mgn.files import UnusableFile
from mgn.game.rows import keyframe_rows
from mgn.game.state import Ability, Effect, GameObject, Player, State

__version__ = "0.1.0"

__all__ = [
    "Ability", "Diagnostic", "Effect", "Game", "GameObject", "Player", "Recording", "State", "Turn",
    "UnusableFile", "keyframe_rows", "load", "loads",
]  # fmt: skip
