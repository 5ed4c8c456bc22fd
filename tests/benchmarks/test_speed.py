import pytest

from benchmarks import speed
from benchmarks.measure import Row, afresh


def test_the_table_has_a_verdict_for_each_target(monkeypatch, capsys):
    def part(peers):
        yield from (Row("peer", peers), Row("ours", "3 s", "2 s", False))

    monkeypatch.setattr(speed, "PARTS", [speed.memory, part])
    monkeypatch.setattr("sys.argv", ["speed", "part", "--peers", "other"])
    speed.main()
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "| peer | other |  |  |",
        "| ours | 3 s | 2 s | no |",
    ]


def test_a_probe_runs_in_a_fresh_process_and_sees_the_history_grow():
    assert afresh(speed._bytes_an_episode, "maze", "random", 2000) == pytest.approx(17, abs=5)
