"""One trial of each fault that `python -m validation faults` tries many times."""

import h5py
import pytest

from validation import faults


@pytest.mark.slow
@pytest.mark.parametrize("fault", faults.FAULTS)
def test_a_struck_run_opens_recovers_and_resumes(tmp_path, fault):
    faults.strike(fault, 0.8, tmp_path)
    with h5py.File(tmp_path / "run.h5") as plain:
        counts = plain["windows/ports/counter.count"][:].tolist()
    assert counts == list(range(len(counts)))


def test_of_two_runs_at_one_output_one_wins_whole(tmp_path):
    faults.race(0, tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["run.h5", "run.h5.checkpoint"]
