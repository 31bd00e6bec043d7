import multiprocessing
import threading
import time
from pathlib import Path

import altair
import jigsvg
import numpy
import pytest
from jigsvg.results import Collision
from matplotlib.figure import Figure


def svg(content):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="118" height="60">{content}</svg>'


BARS = svg("""<rect id="a" width="20" height="60" fill="teal"/><rect id="b" x="30" width="20" height="60" fill="teal"/>
  <circle cx="40" cy="30" r="8"/><text x="60" y="20">Figs</text>""")


@pytest.mark.parametrize(
    ("assertion", "right", "wrong"),
    [
        (jigsvg.assert_clear, ["rect"], ["rect, circle"]),
        (jigsvg.assert_clear, ["#a", "circle"], ["#b", "circle"]),
        (jigsvg.assert_collides, ["#b", "circle"], ["#a", "circle"]),
        (jigsvg.assert_visible, ["rect", numpy.float32(0.8)], ["rect", 0.9]),
        (jigsvg.assert_colour, ["rect", "teal"], ["rect", "navy"]),
        (jigsvg.assert_contrast, ["text", 20], ["circle", 20]),
        (jigsvg.assert_coverage, [0.3, 0.4], [0, 0.3]),
        (lambda svg, margin: jigsvg.assert_inside(svg, margin=margin), [0], [1]),
    ],
)
def test_each_assertion_can_fail_and_can_hold(assertion, right, wrong):
    with pytest.raises(AssertionError):
        assertion(BARS, *wrong)
    assertion(BARS, *right)


def test_text_has_a_browsers_widths():
    digits = svg('<text y="20" font-size="20" font-family="sans-serif">0000000000</text>')
    with pytest.raises(AssertionError, match="cut off"):
        jigsvg.assert_legible(digits, fonts="dejavu")
    jigsvg.assert_legible(digits)


def figure(width):
    made = Figure(figsize=(width, 3), layout="constrained")
    made.subplots().bar(["Apples", "Quinces", "Gooseberries", "Figs"], [4, 8, 5, 2])
    return made


def test_a_figure_is_a_subject(svg_snapshot):
    with pytest.raises(AssertionError, match='"Gooseberries" .* overlaps "Quinces"'):
        jigsvg.assert_clear(figure(2.5), "text")
    jigsvg.assert_legible(figure(6).axes[0])
    svg_snapshot(figure(6))


def test_a_figure_with_formulas_is_a_subject():
    def formulas(height):
        drawn = Figure(figsize=(4, 3))
        drawn.text(0.2, 0.5, r"$\sqrt{x^2} + \sum_i \mathcal{L}_i \in \mathbb{R}$")
        drawn.text(0.2, height, r"Mean $\mu = 10^{3}$")
        return drawn

    with pytest.raises(AssertionError, match="overlaps"):
        jigsvg.assert_legible(formulas(0.5))
    jigsvg.assert_legible(formulas(0.2))


def test_an_altair_chart_is_a_subject():
    data = altair.Data(values=[{"fruit": "Figs", "sold": 3}, {"fruit": "Pears", "sold": 5}])
    chart = altair.Chart(data).mark_bar().encode(x="sold:Q", y="fruit:N")
    with pytest.raises(AssertionError, match=r"too faint to read.*\[contrast\]"):
        jigsvg.assert_legible(chart.configure_axis(labelColor="#eee"))
    jigsvg.assert_legible(chart)


@pytest.mark.parametrize("colour", ["red", "Red/2", "#f00"])
def test_a_parameter_has_a_snapshot_of_its_own(svg_snapshot, colour):
    svg_snapshot(svg(f"<text y='20'>{colour}</text>"))


class TestInAClass:
    def test_two(self, svg_snapshot):
        svg_snapshot(Path("heart.svg"), scale=0.2)
        svg_snapshot(type("Shown", (), {"_repr_svg_": lambda self: BARS})())


@pytest.mark.parametrize(
    ("work", "kind"),
    [
        (lambda: jigsvg.cut("missing.jpg"), jigsvg.ReadError),
        (lambda: jigsvg.cut(b"no picture"), jigsvg.UnsupportedFormatError),
        (lambda: jigsvg.cut(object()), jigsvg.InvalidValueError),
        (lambda: jigsvg.cut("photo.jpg", tabSize=0.2), jigsvg.InvalidValueError),
        (lambda: jigsvg.cut("photo.jpg", tab_size=float("nan")), ValueError),
        (lambda: jigsvg.render("photo.jpg", limit={"pixels": 9}), jigsvg.LimitError),
        (lambda: jigsvg.assert_clear(BARS, ".typo"), jigsvg.NoElementError),
        (lambda: jigsvg.verify(BARS), jigsvg.NotAPuzzleError),
    ],
)
def test_an_error_has_its_kind(work, kind):
    with pytest.raises(kind):
        work()


def test_a_cut_is_steered_by_texts_and_tuples():
    house = svg('<path d="M30 0 60 30H50V60H10V30H0Z"/>') + "@20%,25%"
    steered = {"crop": (0, 0, 500, 400), "word": "Al@50%,70%", "figure": [house], "keep": [(350, 30, 40, 40)]}
    assert '"keep":["350,30,40,40"]' in jigsvg.cut("photo.jpg", **steered).svg
    assert jigsvg.cut(BARS, shapes="rect").pieces == 2


def test_notes_and_warnings_come_back():
    puzzle = jigsvg.cut("photo.jpg", pieces=7, lang="tlh")
    assert "pieces instead of 7" in puzzle.notes[0] and puzzle.warnings[0]["kind"] == "language"
    fields = jigsvg.results.Verification.__annotations__.keys()
    assert fields - {"material"} == jigsvg.verify(puzzle).keys()
    assert fields == jigsvg.verify(jigsvg.cut("photo.jpg", pieces=6, size="200mm")).keys()


def test_other_threads_run_during_long_work():
    worker = threading.Thread(target=lambda: jigsvg.cut("photo.jpg", pieces=1500, verify=True))
    worker.start()
    turns = 0
    while worker.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 10


def width_of(path):
    return jigsvg.render(path).width


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_draw():
    assert width_of("chart.svg") == 260
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(width_of, ["chart.svg"]).get(timeout=60) == 260


def test_one_file_is_enough_for_two_ids_and_the_result_has_its_types_fields():
    collision = jigsvg.collide(BARS, id_a="a", id_b="b")
    assert collision["hit"] is False
    assert set(collision) == set(Collision.__annotations__)
