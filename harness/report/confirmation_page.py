"""A confirmation as one printable page, and as a Markdown table for a write-up. Both hold totals only."""

from harness.analysis.confirming.results import Confirmation
from harness.report import charts
from harness.report.formats import moment, short
from harness.report.page import render
from harness.report.text import markdown_text


def render_confirmation(found: Confirmation) -> str:
    """Self-contained HTML."""
    estimates = {"uniform": found.uniform, "weighted": found.weighted}
    spans = [charts.Span(name, each.score, each.low, each.high) for name, each in estimates.items()]
    developed = [(gap.status, gap.development_score) for gap in found.gaps[:4]]
    spans += [charts.Span(status, score, score, score, "hollow") for status, score in developed]
    chart = charts.intervals("Confirmed and development scores", spans)
    return render("confirmation.html", found=found, chart=chart, markdown=confirmation_table(found))


def confirmation_table(found: Confirmation) -> str:
    """The scores, with the line that says what they rest on."""
    lines = [
        "| Targets | Score | 95% interval | Effective sessions | Expected on 800 private sessions |",
        "|---|---:|---:|---:|---:|",
    ]
    for name, each in (("Uniform", found.uniform), ("Weighted by popularity", found.weighted)):
        lines.append(
            f"| {name} | {each.score:.3f} | {each.low:.3f} to {each.high:.3f} | {each.effective_sessions:,.0f} "
            f"| {each.private_low:.3f} to {each.private_high:.3f} |"
        )
    others = sum(earlier.run_id != found.run_id for earlier in found.earlier)
    basis = (
        f"{markdown_text(found.agent)} (`{short(found.sources['agent'])}`) on {found.metrics['sample_count']:,} "
        f"{found.exposure.status} sessions ({markdown_text(found.data)}; catalog `{short(found.sources['catalog'])}`), "
        f"confirmed with footfall on {moment(found.at, '%-d %B %Y')}. Faults: {sum(found.faults.values()):,}. "
        f"Other confirmations in this project: {others:,}."
    )
    return "\n".join([*lines, "", " ".join([basis, *map(markdown_text, found.notes)]), ""])
