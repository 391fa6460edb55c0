import numpy as np
import pytest

import cosim
from support import ROOT, toy, write_scenario


@pytest.fixture
def scenario(tmp_path):
    solvers = {
        "rig": toy("Mass", position=[0.1, 0, 0]),
        "spring": toy("Spring", stiffness=1e4),
        "clock": toy("Clock", events={"early": "2 ms", "late": "15 ms"}),
        "slow": toy("Echo", every=3),
        "gauge": toy("Gauge"),
    }
    return write_scenario(
        tmp_path,
        solvers,
        {"duration": "20 ms", "checkpoints": "4 ms", "frames": "4 ms", "scheme": "parallel"},
        couplings={"pull": {"bodies": ["rig.ball"], "solver": "spring"}},
        connections={"slow.heard": "clock.time", "slow.inbox": "clock.ticks"},
    )


def assert_same(resumed, straight):
    assert np.array_equal(resumed.time, straight.time)
    for port in straight.ports:
        assert np.array_equal(resumed[port], straight[port]), port
    assert np.array_equal(resumed.frame_times, straight.frame_times)
    for frame in range(len(straight.frame_times)):
        assert np.array_equal(
            resumed.field("clock.cloud", frame), straight.field("clock.cloud", frame)
        )
    assert resumed.messages("slow.outbox") == straight.messages("slow.outbox")
    told = [[e for e in run.events if e.level != "note"] for run in (resumed, straight)]
    assert told[0] == told[1]


def test_a_lengthened_or_trimmed_run_equals_a_straight_one(tmp_path, scenario):
    straight = cosim.run(scenario, tmp_path / "straight.h5")
    output, checkpoint = tmp_path / "run.h5", tmp_path / "run.h5.checkpoint"
    cosim.run(scenario, output, {"run.duration": "10 ms"}).close()
    at_ten = checkpoint.read_bytes()
    with cosim.run(scenario, output, resume=True) as lengthened:
        assert_same(lengthened, straight)
    checkpoint.write_bytes(at_ten)  # as after a crash, the file runs ahead of the checkpoint
    assert_same(cosim.run(scenario, output, resume=True), straight)


def test_a_resume_that_cannot_be_right_is_refused_and_loses_nothing(tmp_path, scenario):
    output, checkpoint = tmp_path / "run.h5", tmp_path / "run.h5.checkpoint"
    cosim.run(scenario, output).close()
    before = output.read_bytes()
    with pytest.raises(cosim.InputError, match=r"solvers\.spring\.stiffness = 5: it differs"):
        cosim.run(scenario, output, {"solvers.spring.stiffness": 5}, resume=True)
    with pytest.raises(cosim.InputError, match=r"at 0\.02 s already"):
        cosim.run(scenario, output, {"run.duration": "10 ms"}, resume=True)
    checkpoint.write_bytes(checkpoint.read_bytes()[:100])
    with pytest.raises(cosim.InputError, match="damaged"):
        cosim.run(scenario, output, resume=True)
    checkpoint.unlink()
    with pytest.raises(cosim.InputError, match="no checkpoint"):
        cosim.run(scenario, output, resume=True)
    assert output.read_bytes() == before


def test_a_resume_with_changed_code_says_so(tmp_path):
    code = tmp_path / "toys.py"
    code.write_text((ROOT / "tests/toys.py").read_text())
    scenario = write_scenario(tmp_path, {"clock": {"class": "toys.py:Clock"}}, {"checkpoints": 1})
    cosim.run(scenario, tmp_path / "run.h5").close()
    code.write_text(code.read_text().replace("4.3", "4.4"))
    run = cosim.run(scenario, tmp_path / "run.h5", {"run.duration": "20 ms"}, resume=True)
    (warning,) = run.warnings
    assert "at 0.01 s" in warning and "solvers.clock.code" in warning
