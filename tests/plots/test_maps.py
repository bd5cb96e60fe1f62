"""The contour maps, on tables whose right picture is known."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from modulab.drawing import style
from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.plots.contours import time_levels
from modulab.whatwhere.plots.landscapes import landscapes

pytestmark = pytest.mark.filterwarnings("error")

CAP = 300
GATED = GenomeSettings(has_gates=True, experts=(0, 18, 36), tasks=("what", "where"))


def gated_map(time_at, grid=3):
    """`time_at(across, up)` gives the epochs. At the cap, wrong outputs rise across the map."""
    table = pd.DataFrame(product(np.linspace(0, 1, grid), repeat=2), columns=["what", "where"])
    table["epochs"] = list(map(time_at, table["where"], table["what"], strict=True))
    table["mastered"] = (table["epochs"] < CAP).astype(float)
    return table.assign(wrong=(1 - table["mastered"]) * (10 + 90 * table["where"]), tied=False)


def drawn(table, genome_settings=GATED, name="", **more):
    return landscapes({name: table}, {}, ["A map"], genome_settings, **more)


def lightness(figure, *places):
    """From 0 for black to 1 for white, in the picture itself, at each (across, up)."""
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3] / 255
    centres = figure.axes[0].transData.transform(places).astype(int)
    return [np.median(pixels[y - 3 : y + 4, x - 3 : x + 4].mean(axis=2)) for x, y in centres]


def test_darker_is_faster_with_where_across_and_what_up(text_of):
    figure = drawn(gated_map(lambda across, up: 20 * 2 ** (1 - across) * 4**up))
    bottom_right, bottom_left, top_right, top_left = lightness(
        figure, (0.9, 0.1), (0.1, 0.1), (0.9, 0.9), (0.1, 0.9)
    )
    assert bottom_right < bottom_left < top_right < top_left
    assert "fastest: 20 epochs, at 1 across, 0 up" in text_of(figure)
    assert "cap" not in text_of(figure)


def test_a_map_that_is_all_at_the_cap_is_pale_and_has_no_fastest_point(text_of):
    figure = drawn(gated_map(lambda across, up: CAP))
    assert 0.9 < lightness(figure, (0.5, 0.5))[0] < 1
    text = text_of(figure)
    assert "no network masters the task" in text and "fastest" not in text
    assert "most networks reach the cap" in text and "wrong outputs left there" in text


@pytest.mark.parametrize("wrong", [np.nan, 7], ids=["never measured", "the same everywhere"])
def test_the_cap_is_marked_with_no_lines_where_there_are_none_to_draw(text_of, wrong):
    table = gated_map(lambda across, up: 30 if (across, up) == (1, 0) else CAP)
    text = text_of(drawn(table.assign(wrong=wrong)))
    assert "most networks reach the cap" in text and "wrong outputs" not in text


@pytest.mark.parametrize("times", [[1, 1], [17.3, 17.4], [300, 300], [1, 1e6], [99.99, 1000]])
def test_the_shades_cover_every_time(times):
    levels = time_levels(pd.Series(times, dtype=float))
    assert levels[0] <= min(times) and max(times) <= levels[-1]
    assert len(levels) > 3 and (np.diff(levels) > 0).all()


def test_a_users_smallest_basic_network_has_their_names_and_none_of_the_papers_marks(text_of):
    settings = GenomeSettings(has_gates=False, experts=(2,), tasks=("odd", "big"))
    units = [(odd, big) for odd, big in product(range(3), repeat=2) if odd + big >= 2]
    table = pd.DataFrame(units, columns=["odd", "big"])
    figure = drawn(table.assign(epochs=5, mastered=1, wrong=0, tied=True), settings, "basic_ce")
    possible, impossible = lightness(figure, (1.5, 1.5), (0.3, 0.3))
    assert possible < impossible == 1
    assert 'Hidden units that feed "big"' in text_of(figure) and "paper" not in text_of(figure)


def test_a_left_corner_is_called_a_local_minimum_only_if_it_is_one(text_of):
    table = gated_map(lambda across, up: 20 if (across, up) == (0, 1) else 200 - 150 * across, 5)
    pools = pd.concat(table.assign(pool=pool) for pool in range(8))
    text = text_of(drawn(table, name="post_ce", pools={"post_ce": pools}))
    assert 'the small\nexpert does "what"\na local minimum here' in text
    assert "the large\nexpert does both\nno local minimum here" in text

    too_few = pools[pools["pool"] < 2]
    text = text_of(drawn(table, name="post_ce", pools={"post_ce": too_few}))
    assert text.count("local minimum: inconclusive") == 2


@pytest.mark.parametrize("suffix", [".png", ".pdf", ".svg"])
def test_equal_maps_are_equal_files(tmp_path, suffix):
    table = gated_map(lambda across, up: 30 if (across, up) == (1, 0) else CAP)
    first, second = tmp_path / f"first{suffix}", tmp_path / f"second{suffix}"
    style.save(drawn(table), first)
    style.save(drawn(table), second)
    assert first.read_bytes() == second.read_bytes()
