"""What a part of the benchmark returns."""

from dataclasses import dataclass, field


class SkippedError(Exception):
    """A part lacks its input."""


@dataclass(frozen=True)
class Goal:
    words: str
    met: bool


@dataclass
class Table:
    title: str
    head: tuple[str, ...]
    rows: list[tuple[tuple[str, ...], Goal | None]] = field(default_factory=list)

    def add(self, *cells, goal=None):
        self.rows.append((cells, goal))

    @property
    def holds(self):
        return all(goal.met for _, goal in self.rows if goal)

    def markdown(self, judged):
        lines = [self.head, ("---",) * len(self.head), *(cells for cells, _ in self.rows)]
        if judged and any(goal for _, goal in self.rows):
            verdicts = ["goal", "---", *(_verdict(goal) for _, goal in self.rows)]
            lines = [(*cells, verdict) for cells, verdict in zip(lines, verdicts, strict=True)]
        return "\n".join([f"### {self.title}", "", *(f"| {' | '.join(row)} |" for row in lines)])


def _verdict(goal):
    return f"{goal.words}: {'met' if goal.met else '**missed**'}" if goal else ""
