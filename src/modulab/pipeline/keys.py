"""Key files tell a job what to do, and tell Snakemake whether it needs doing."""

from pathlib import Path

from modulab.atomic import write_if_different
from modulab.pipeline.task import Task


def receipt_of(key_file: Path) -> Path:
    """A copy of the key that the present outputs were made from."""
    return key_file.with_suffix(".made")


def is_current(task: Task) -> bool:
    """Whether the task's outputs, if they exist, are what it would make now."""
    receipt = receipt_of(Path(task.beside(".json")))
    return task.is_shard or (receipt.exists() and receipt.read_text() == task.key)


def write_key(task: Task) -> bool:
    """Return `is_current`. If it is not, the key is made newer than any outputs."""
    key_file, current = Path(task.beside(".json")), is_current(task)
    write_if_different(key_file, task.key)
    if not current:
        key_file.touch()
    return current
