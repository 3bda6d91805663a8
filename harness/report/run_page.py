"""The page of one run."""

from jinja2 import Environment, PackageLoader

from harness.store.run import Run


def render_run(run: Run) -> str:
    """Self-contained HTML."""
    templates = Environment(loader=PackageLoader("harness.report"), autoescape=True)
    return templates.get_template("run.html").render(run=run.manifest)
