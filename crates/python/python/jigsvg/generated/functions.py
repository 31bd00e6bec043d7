# Generated from the Rust types by `cargo xtask types`.

from __future__ import annotations

from typing import TYPE_CHECKING

from .._call import call
from ..values import Subject, Words

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .. import options as _options
    from .. import results

__all__ = ["solve", "replay", "upgrade", "verify", "check", "inspect", "coverage", "review", "accept", "reject", "collide"]


def solve(puzzle: Subject, /, **options: Unpack[_options.SolveOptions]) -> results.GameState:
    """Finish a puzzle by ordinary moves."""
    result: results.GameState = call("solve", [puzzle], options)[0]
    return result


def replay(puzzle: Subject, moves: Subject, /, **options: Unpack[_options.ReplayOptions]) -> results.GameState:
    """Apply recorded moves to a puzzle."""
    result: results.GameState = call("replay", [puzzle, moves], options)[0]
    return result


def upgrade(puzzle: Subject, /, **options: Unpack[_options.UpgradeOptions]) -> results.GameState:
    """Write the same game with the current player."""
    result: results.GameState = call("upgrade", [puzzle], options)[0]
    return result


def verify(puzzle: Subject, /, **options: Unpack[_options.VerifyOptions]) -> results.Verification:
    """Prove a puzzle file right, or name what is wrong."""
    result: results.Verification = call("verify", [puzzle], options)[0]
    return result


def check(file: Subject, /, **options: Unpack[_options.CheckOptions]) -> results.Verdict:
    """Find what a reader would see is wrong in an SVG, or check chosen elements."""
    result: results.Verdict = call("check", [file], options)[0]
    return result


def inspect(file: Subject, /, **options: Unpack[_options.InspectOptions]) -> results.Inspection:
    """List an SVG's elements: where each lies, how much of it shows, and its colour."""
    result: results.Inspection = call("inspect", [file], options)[0]
    return result


def coverage(file: Subject, /, **options: Unpack[_options.CoverageOptions]) -> results.Coverage:
    """Measure how much of a picture or an element is painted."""
    result: results.Coverage = call("coverage", [file], options)[0]
    return result


def review(**options: Unpack[_options.ReviewOptions]) -> results.ReviewResult:
    """Gather a project's failed snapshots and checks into one HTML page."""
    result: results.ReviewResult = call("review", [], options)[0]
    return result


def accept(names: Words | None = None, /, **options: Unpack[_options.AcceptOptions]) -> results.AcceptResult:
    """Make the new pictures of failed snapshots the accepted ones."""
    result: results.AcceptResult = call("accept", [names], options)[0]
    return result


def reject(names: Words | None = None, /, **options: Unpack[_options.RejectOptions]) -> results.RejectResult:
    """Drop the new pictures of failed snapshots, and keep the accepted ones."""
    result: results.RejectResult = call("reject", [names], options)[0]
    return result


def collide(a: Subject, b: Subject | None = None, /, **options: Unpack[_options.CollideOptions]) -> results.Collision:
    """Test two pictures, or two elements of an SVG, for pixel collision."""
    result: results.Collision = call("collide", [a, b], options)[0]
    return result
