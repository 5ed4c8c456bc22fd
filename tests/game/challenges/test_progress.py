import pytest

from game.challenges.progress import Achieved, Progress


def test_only_the_best_is_kept_and_two_windows_add_up(folders):
    one, other = Progress(), Progress()
    one.add("a", Achieved(3, 12))
    other.add("b", Achieved(1))
    other.add("a", Achieved(1, 20))
    assert Progress().levels == {"a": Achieved(3, 20), "b": Achieved(1)}


@pytest.mark.parametrize("damage", [b"", b'{"a": {"stars": 3', b"\xff\0", b"[]", b'{"a": {"stars": 9}}'])
def test_a_damaged_file_is_left_alone_and_progress_goes_on_beside_it(folders, damage):
    path = folders / "progress.json"
    path.write_bytes(damage)
    progress = Progress()
    assert (progress.levels, progress.damaged) == ({}, [path])
    progress.add("a", Achieved(2))
    assert path.read_bytes() == damage
    assert Progress().of("a").stars == 2
