"""How a long call reports its progress."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

# Called with a stage's name and its number of steps. It yields a function to call as steps end.
type Progress = Callable[[str, int | None], AbstractContextManager[Callable[..., object]]]


@contextmanager
def silent(stage: str, steps: int | None) -> Iterator[Callable[..., object]]:
    """The progress that shows nothing."""
    yield lambda *_: None
