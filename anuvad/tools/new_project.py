"""Make a project from the sample one."""

from pathlib import Path

from rbmt.errors import InputError, Problem

TEMPLATE = Path(__file__).parent.parent / "template"


def create(folder: Path) -> list[Path]:
    """Returns the files written. Nothing is overwritten."""
    files = {
        folder / path.relative_to(TEMPLATE): path
        for path in sorted(TEMPLATE.rglob("*"))
        if path.is_file()
    }
    if taken := [path for path in files if path.exists()]:
        raise InputError(Problem(str(taken[0]), 0, "already exists, so no project was made"))
    for target, source in files.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(source.read_bytes())
    return list(files)
