"""Cuts jigsaw puzzles, and tests what any SVG draws."""

from . import options as options
from . import results as results

# Star imports are safe here: each module either defines `__all__` or contains only public names.
from ._assertions import *  # noqa: F403
from ._commands import *  # noqa: F403
from .errors import *  # noqa: F403
from .generated.functions import *  # noqa: F403
