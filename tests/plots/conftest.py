import pytest
from matplotlib.text import Text

from modulab.drawing import style


@pytest.fixture(autouse=True)
def in_our_style():
    with style.styled():
        yield


@pytest.fixture
def text_of():
    """All that a figure has written on it, a line for each piece."""

    def text_of(figure):
        return "\n".join(text.get_text() for text in figure.findobj(Text) if text.get_visible())

    return text_of
