import pytest

from game.challenges.progress import Achieved, StarsWon


def test_only_the_best_is_kept_and_two_windows_add_up(folders):
    one, other = StarsWon(), StarsWon()
    one.add("a", Achieved(3, 12))
    other.add("b", Achieved(1))
    other.add("a", Achieved(1, 20))
    assert StarsWon().levels == {"a": Achieved(3, 20), "b": Achieved(1)}


@pytest.mark.parametrize("damage", [b"", b'{"a": {"stars": 3', b"\xff\0", b"[]", b'{"a": {"stars": 9}}'])
def test_a_damaged_file_is_left_alone_and_progress_goes_on_beside_it(folders, damage):
    (path := folders / "kept" / "progress.json").parent.mkdir()
    path.write_bytes(damage)
    progress = StarsWon()
    assert (progress.levels, progress.damaged) == ({}, [path])
    progress.add("a", Achieved(2))
    assert path.read_bytes() == damage
    assert StarsWon().of("a").stars == 2
    path.unlink()
    StarsWon().add("b", Achieved(1))
    assert StarsWon().levels == {"a": Achieved(2), "b": Achieved(1)}


@pytest.mark.parametrize("times", [1, 3, 999])
@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_that_is_held_loses_no_star(folders, held, method, times):
    StarsWon().add("a", Achieved(3))
    progress = StarsWon()
    left = held(method, "progress.json", times)
    progress.add("b", Achieved(2))
    left[0] = 0
    assert StarsWon().levels == {"a": Achieved(3), "b": Achieved(2)}
    assert len(list(folders.rglob("*.json"))) == 1 + (times == 999)


def test_stars_are_kept_where_the_home_folder_cannot_be_written(folders):
    (folders / "kept").write_text("a file where the folder should be")
    StarsWon().add("a", Achieved(3))
    assert StarsWon().of("a").stars == 3
