"""Cuts jigsaw puzzles, and tests what any SVG draws."""

# Each of these modules lists its public names in `__all__`, or has no others.
from ._assertions import *  # noqa: F403
from ._commands import *  # noqa: F403
from .errors import *  # noqa: F403
from .generated import options as options
from .generated import results as results
from .generated.functions import *  # noqa: F403
