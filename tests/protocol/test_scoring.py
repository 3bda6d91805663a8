from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.scoring import Hit, overall_metrics, session_score


@given(st.lists(st.none() | st.builds(Hit, st.integers(1, 10), st.integers(1, 10)), min_size=1))
def test_metrics_from_counts_equal_means_over_sessions(hits):
    metrics = overall_metrics(Counter(hits))
    assert metrics["mrr"] == round(fmean(1 / hit.rank if hit else 0 for hit in hits), 6)
    assert metrics["mttc"] == round(fmean(hit.turn if hit else 11 for hit in hits), 6)
    assert metrics["recommended_technical_score"] == pytest.approx(fmean(map(session_score, hits)), abs=2e-6)
