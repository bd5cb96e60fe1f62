"""Key files tell a job what to do, and tell Snakemake whether it needs doing."""

from functools import cache
from pathlib import Path

from modulab.atomic import write_if_different
from modulab.pipeline.task import File, Task


def receipt_of(key_file: Path) -> Path:
    """A copy of the key that the present outputs were made from."""
    return key_file.with_suffix(".made")


def is_current(task: Task) -> bool:
    """Whether the task's outputs exist, and are what it would make now."""
    if not all(Path(path).exists() for path in task.paths):
        return False
    receipt = receipt_of(Path(task.beside(".json")))
    return task.is_shard or (receipt.exists() and receipt.read_text() == task.key)


@cache
def is_settled(file: File) -> bool:
    """Whether the file and everything upstream of it were current when first asked."""
    maker = file.made_by
    return maker is None or (is_current(maker) and all(map(is_settled, maker.needs)))


def write_key(task: Task) -> bool:
    """Return `is_current`. If it is not, the key is made newer than any outputs."""
    key_file, current = Path(task.beside(".json")), is_current(task)
    write_if_different(key_file, task.key)
    if not current:
        key_file.touch()
    return current
