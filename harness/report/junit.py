"""A stress run's gates as JUnit XML: one test case a gate."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from harness.analysis.gates.results import Gate, Stress
from harness.report.text import safe
from harness.store.manifest import Manifest


def junit_xml(manifest: Manifest, stress: Stress) -> str:
    """Without a declaration, which UTF-8 does not need. A persona that could not be compared is a skipped case."""
    skipped = stress.baseline.personas_left_out if stress.baseline else []
    failures = sum(not gate.passed for gate in stress.gates)
    totals = {
        "name": "footfall stress",
        "tests": len(stress.gates) + len(skipped),
        "failures": failures,
        "errors": 0,
        "time": f"{manifest.performance.play_seconds:.3f}",
    }
    root = Element("testsuites", {name: str(value) for name, value in totals.items()})
    suite = _child(root, "testsuite", **totals, skipped=len(skipped), timestamp=manifest.started_at[:19])
    properties = _child(suite, "properties")
    facts = {"run_id": manifest.run_id, "agent": manifest.agent, "seed": stress.seed}
    for name, value in (facts | ({"baseline": stress.baseline.run_id} if stress.baseline else {})).items():
        _child(properties, "property", name=name, value=value)
    for gate in stress.gates:
        case = _child(suite, "testcase", classname=f"footfall.{gate.kind}", name=gate.name)
        if gate.passed:
            _child(case, "system-out").text = safe(gate.detail)
        else:
            failure = _child(case, "failure", type=gate.kind, message=gate.detail)
            failure.text = safe("\n\n".join([gate.detail, *_evidence(gate, manifest, stress)]))
    for persona in skipped:
        case = _child(suite, "testcase", classname="footfall.drop", name=f"drop: {persona}")
        _child(case, "skipped", message="Its simulator has changed since the baseline.")
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def _child(parent: Element, tag: str, /, **attributes: object) -> Element:
    """XML cannot hold most control characters in any form, so they are written as their escapes."""
    return SubElement(parent, tag, {name: safe(value) for name, value in attributes.items()})


def _evidence(gate: Gate, manifest: Manifest, stress: Stress) -> Iterator[str]:
    if gate.kind == "faults":
        yield from (f"{group.count:,} × {group.cause}\n{group.traceback}" for group in manifest.fault_groups)
    for case in stress.cases:
        if case.fault if gate.kind == "faults" else case.persona == gate.persona:
            yield "\n".join([f"footfall replay {manifest.run_id} {case.sample_id} --shrunk", *case.messages])
