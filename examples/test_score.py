import harness


def test_score():
    run = harness.run(agent="minimal_agent.py", catalog="demo", sessions=50)
    assert run.score >= 0.7 and not any(run.faults.values()), f"see {run.report}"
