"""A stress run's summary as Markdown, for a CI job's page or a pull request."""

from collections.abc import Iterator, Sequence

from harness.report.stress_summary import Section, Summary
from harness.report.text import markdown_text


def stress_markdown(summary: Summary) -> str:
    """The verdict first. Nothing from an agent, a customer or a catalog becomes markup."""
    blocks = [f"## footfall stress. {markdown_text(summary.verdict.title)}", *_body(summary.verdict)]
    for section in summary.sections:
        blocks += [f"### {markdown_text(section.title)}", *_body(section)]
    return "\n\n".join(blocks) + "\n"


def _body(section: Section) -> Iterator[str]:
    if section.rows:
        yield "\n".join([_row(section.headers), "|" + "---|" * len(section.headers), *map(_row, section.rows)])
    if section.lines:
        yield "\n".join(f"- {markdown_text(line)}" for line in section.lines)


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(markdown_text, cells))} |"
