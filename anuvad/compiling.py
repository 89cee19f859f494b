"""Say why the first run is slow."""

from dataclasses import dataclass
from functools import cache

from numba.core import event

from anuvad.resources import Report


@dataclass
class _Announcer(event.Listener):  # type: ignore[misc]
    report: Report
    announced: bool = False

    def on_start(self, _: object) -> None:
        if not self.announced:
            self.announced = True
            self.report("Compiling the Numba kernels, which later runs reuse…")

    def on_end(self, _: object) -> None: ...


@cache
def announce_compiling(report: Report) -> None:
    """Have `report` told, once, if Numba has to compile a kernel rather than load it."""
    event.register("numba:compile", _Announcer(report))
