import pickle
import random
import re
import runpy
import sys
from pathlib import Path
from textwrap import dedent

import msgspec
import numpy as np
import pytest
from joblib import Parallel, delayed

from learners.agents import split_file
from learners.commands import Steer, TakeOver
from learners.pickling import pickled
from learners.training.run import Run
from learners.training.state import RunState
from learners.training.worlds import TASKS
from sim.errors import InputError

UNTIDY = """
    from __future__ import annotations
    import dataclasses, random
    from collections import defaultdict
    from random import shuffle
    import numpy as np
    from numpy.random import rand
    from neighbour import count

    TABLE = defaultdict(lambda: 0)

    @dataclasses.dataclass
    class Note:
        size: int

    class Untidy:
        shared = []

        def __init__(self):
            self.bias = defaultdict(lambda: random.randrange(9))
            self.first = Note(random.randrange(9) + np.random.randint(9))
            self.unseeded = random.Random(SEED)

        def act(self, seen):
            print("thinking")
            choices = list(getattr(seen, "actions", None) or range(len(seen.ways)))
            shuffle(choices)
            mix = self.bias[len(self.shared) % 7] + self.first.size + TABLE["steps"] + count()
            mix += int(rand() * 9 + np.random.randn() * 9) + self.unseeded.randrange(9)
            return np.array(choices)[mix % len(choices)]

        def learn(self, lived):
            TABLE["steps"] += random.randrange(3)
            self.shared.append(lived.outcome)
"""
NEIGHBOUR = """
    calls = 0

    def count():
        global calls
        calls += 1
        return calls
"""
STEADY = """
    class Steady:
        def __init__(self, Choice=1):
            self.choice = Choice

        def act(self, seen):
            return self.choice

        def learn(self, lived):
            pass
"""


@pytest.fixture
def write(tmp_path):
    def write(source, name="mine.py"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(dedent(source).lstrip("\n"), "utf-8")
        return str(path)

    write(NEIGHBOUR, "neighbour.py")
    return write


def records(run, episodes):
    seen = []
    run.train(episodes, seen.append)
    return seen


def first_action(agent):
    return Run.start("crossing", agent).step()[0].proposal.action


@pytest.mark.parametrize("world", ["crossing", "maze"])
def test_rewinds_and_forks_are_exact_however_the_state_is_kept(world, write):
    run = Run.start(world, write(UNTIDY.replace("SEED", "")) + ":Untidy")
    opening = records(run, 4)
    run.snapshots.take(run.state)
    fork = run.fork()
    ending = records(run, 6)
    assert records(fork, 6) == ending
    run.seek((4, 0))
    assert records(run, 6) == ending
    run.seek((0, 0))
    assert records(run, 10) == opening + ending


@pytest.mark.parametrize("world", ["crossing", "maze"])
def test_the_seed_decides_the_run_even_in_a_race(world, write):
    agent = write(UNTIDY.replace("SEED", "0")) + ":Untidy"
    alone, other_seed = (Run.start(world, agent, seed=seed) for seed in (1, 2))
    race = Run.start(world, agent, agent, seed=1)
    for run in (alone, other_seed, race):
        run.train(15)
    assert alone.episodes() == race.episodes(0) == race.episodes(1) != other_seed.episodes()


def test_workers_give_the_same_episodes(write):
    agent = write(UNTIDY.replace("SEED", "0")) + ":Untidy"

    def episodes(seed):
        run = Run.start("maze", agent, seed=seed)
        run.train(30)
        return run.episodes()

    expected = [episodes(seed) for seed in range(2)]
    for backend in ("loky", "threading"):
        assert Parallel(2, backend=backend)(delayed(episodes)(seed) for seed in range(2)) == expected


def test_it_leaves_standard_output_the_generators_and_the_import_path_alone(write, capsys):
    def surroundings():
        return random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2], list(sys.path)

    before = surroundings()
    Run.start("crossing", write(UNTIDY.replace("SEED", "0") + "    print('hello')") + ":Untidy").train(1)
    out, err = capsys.readouterr()
    assert (out, err.split()[:2]) == ("", ["hello", "thinking"])
    assert surroundings() == before


def test_asking_a_robot_for_its_chances_runs_none_of_its_code(write, capsys):
    run = Run.start("maze", write(UNTIDY.replace("SEED", "0")) + ":Untidy")
    choices = [record.decision for record in records(run, 5) if record.decision]
    capsys.readouterr()
    for choice in choices:
        assert sum(run.state.entrants[0].loop.actor.chances(choice.junction)) == pytest.approx(1)
    assert capsys.readouterr().err == ""


def test_a_robot_shows_its_habit_and_yields_to_the_player(write):
    run = Run.start("maze", write(STEADY) + ":Steady", scenario="simple")
    assert records(run, 1)[-1].decision.after == (0.375, 0.625)
    run.issue(TakeOver(True))
    run.step()
    run.issue(Steer(0))
    assert run.step()[0].outcome == "dead_end"


def test_settings_a_supervisor_and_an_awkward_path(write):
    file = write(STEADY, "c++, week 1=2/my agent+1.py")
    assert first_action(f"{file}:Steady") == 1
    assert first_action(f"{file}:Steady:Choice=-1") == -1
    run = Run.start("crossing", f"{file}:Steady:Choice=1+tree:rigor=0.8")
    assert run.step()[0].review.rigor == 0.8


def test_settings_are_literals_or_else_text(write, capsys):
    file = write(STEADY.replace("Choice=1):", "Choice=1, **more):\n            print(more)"))
    Run.start("maze", f"{file}:Steady:a=1e+2, b=false,c=soft max,d=None,e=3")
    assert capsys.readouterr().err == "{'a': 100.0, 'b': False, 'c': 'soft max', 'd': None, 'e': 3}\n"


def test_a_windows_path_keeps_its_drive():
    assert split_file(r"C:\A b\x+y.PY:D:k=1+tree") == (r"C:\A b\x+y.PY", "D:k=1+tree")


def test_a_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(dedent(STEADY), "utf-8-sig", newline="\r\n")
    assert first_action(f"{path}:Steady") == 1


def test_a_new_run_reads_the_file_afresh_and_an_old_one_does_not(write):
    agent = write(STEADY) + ":Steady"
    old = Run.start("crossing", agent)
    old.train(1)
    write(STEADY.replace("=1", "=0"))
    assert first_action(agent) == 0
    old.seek((0, 0))
    assert old.step()[0].proposal.action == 1


@pytest.mark.parametrize("world", ["crossing", "maze"])
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("class Steady:", "class Steady", "line 1: SyntaxError: expected ':'"),
        ("    class", "    import nowhere\n    class", "line 1: ModuleNotFoundError"),
        ("class Steady", "class Other", "line 1: This file has no class 'Steady'. It has Other."),
        ("def learn", "def lern", "line 1: Steady has no method 'learn'"),
        ("Choice=1", "Choice", "line 1: TypeError: Steady.__init__() missing 1 required"),
        ("= Choice", "= 1 / 0", "line 3: ZeroDivisionError: division by zero"),
        ("= Choice", "= (n for n in [])", "line 1: Steady cannot be copied"),
        ("return self.choice", "return {}[7]", "line 6: KeyError: 7"),
        ("return self.choice", "import random; random.choice([])", "line 6: IndexError"),
        ("return self.choice", "import sys; sys.exit(3)", "line 6: SystemExit: 3"),
        ("return self.choice", "return self.act(seen)", "line 6: RecursionError"),
        ("return self.choice", "pass", "line 5: act returned None. Return"),
        ("return self.choice", "return 7", "line 5: act returned 7. Return"),
        ("return self.choice", "return 'left'", "line 5: act returned 'left'. Return"),
        ("self, lived", "self", "line 8: TypeError"),
        ("pass", "assert False", "line 9: AssertionError"),
    ],
)
def test_a_fault_names_its_file_and_line(world, old, new, message, write):
    file = write(STEADY.replace(old, new))
    with pytest.raises(InputError) as caught:
        Run.start(world, f"{file}:Steady").train(1)
    assert str(caught.value).startswith(f"{file}, {message}")


def test_a_fault_in_a_neighbour_names_the_neighbour(write):
    neighbour = write("\ndef count():\n    return [][0]", "neighbour.py")
    with pytest.raises(InputError) as caught:
        Run.start("maze", write(UNTIDY.replace("SEED", "")) + ":Untidy").train(1)
    assert str(caught.value).startswith(f"{neighbour}, line 2: IndexError")


@pytest.mark.parametrize("copy", ["rewound", "forked", "sent to a cluster"])
@pytest.mark.parametrize("faulty", ["mine.py", "neighbour.py"])
def test_a_copy_still_names_the_failing_line(copy, faulty, write):
    neighbour = write("\ndef count():\n    return [][0]", "neighbour.py")
    fault, line = ("[][0]", 10) if faulty == "mine.py" else ("count()", 2)
    file = write("    from neighbour import count" + STEADY.replace("pass", f"lived.outcome and {fault}"))
    run = Run.start("crossing", f"{file}:Steady")
    run.step()
    if copy == "rewound":
        run.seek((0, 0))
    else:
        run = run.fork() if copy == "forked" else pickle.loads(pickle.dumps(run))
    with pytest.raises(InputError) as caught:
        run.train(1)
    assert str(caught.value).startswith(f"{Path(neighbour).with_name(faulty)}, line {line}: IndexError")


def test_what_goes_to_a_cluster_holds_no_path_that_only_one_system_can_load(write):
    source = "    from pathlib import Path" + STEADY.replace("= Choice", "= Choice; self.at = Path('a', 'b')")
    sent = pickle.dumps(Run.start("crossing", write(source) + ":Steady"))
    assert not re.search(rb"(?<!Pure)(Posix|Windows)Path", sent)
    assert pickle.loads(sent).step()[0].proposal.action == 1


KINDS = """
    import abc, collections, dataclasses, enum, typing

    T = typing.TypeVar("T")
    Pair = collections.namedtuple("Pair", "a b")

    class Point(typing.NamedTuple):
        x: int = 2
        def twice(self): return 2 * self.x

    class Row(typing.TypedDict):
        x: int

    class Move(enum.IntEnum):
        UP = 1
        HIGHER = 1
        DOWN = 2
        def log(self): Base.calls.append(self)

    class Mode(enum.Flag):
        A = enum.auto()
        B = enum.auto()

    class Base(abc.ABC, typing.Generic[T]):
        calls: list[int] = []
        later: "Unknown"
        @abc.abstractmethod
        def size(self) -> int: return 1

    class Sized(typing.Protocol):
        size: typing.Callable

    @dataclasses.dataclass
    class Settings(abc.ABC):
        rate: float = 0.5
        seen: list = dataclasses.field(default_factory=list)

    class Private:
        __slots__ = ("x",)
        def __init__(self): self.x = 4
        def cached(self): return self.x

    @dataclasses.dataclass(frozen=True, slots=True)
    class Slotted:
        x: int

    class Sub(Base[int]):
        class Inner(Exception): pass
        def size(self): return super().size() + 1
        @property
        def big(self): return self.small() + 1
        @staticmethod
        def small(): return 5
        @classmethod
        def make(cls): return cls()

    class All:
        def __init__(self):
            self.kept = Pair(1, 2), Point(), Move.HIGHER, Mode.A | Mode.B, Slotted(3), Sub(), type(None)
            self.more = Sized, Settings(), Private()

        def look(self):
            pair, point, move, mode, slotted, sub, none = self.kept
            move.log()
            assert move is Move.UP and Mode.B in mode and slotted == Slotted(3) and none is type(None)
            assert isinstance(sub, Base) and not isinstance(pair, Base) and Base.__abstractmethods__
            assert dataclasses.asdict(slotted) == Row(x=3) and issubclass(Sub.Inner, Exception)
            assert dataclasses.replace(self.more[1], rate=1) == Settings(1) and self.more[2].cached() == 4
            return pair._replace(a=0).b, point.twice(), sub.size(), Sub.make().big, len(Base.calls)
"""


def test_a_copy_has_classes_of_its_own_whatever_their_kind(write):
    original = runpy.run_path(write(KINDS))["All"]()
    copy = pickle.loads(pickled(original))
    assert [copy.look(), copy.look()] == [(2, 4, 2, 6, 1), (2, 4, 2, 6, 2)]
    assert pickle.loads(pickled(copy)).look()[-1] == 3
    assert original.look()[-1] == 1


def test_after_a_fault_the_run_goes_back_but_not_on(write):
    run = Run.start("crossing", write(STEADY.replace("pass", "assert lived.view.position != 3")) + ":Steady")
    for _ in range(2):
        with pytest.raises(InputError, match="line 9: AssertionError"):
            run.train(1)
    assert run.fork().state.moment == run.state.moment == (0, 3)
    run.seek((0, 2))
    assert run.step()[0].experience.after.position == 3


@pytest.mark.parametrize(
    ("agent", "message"),
    [("gone.py:D", "There is no file gone.py"), ("a.py", "a.py:MyLearner"), ("a.py+tree", "a.py:MyLearner")],
)
def test_a_name_that_leads_nowhere(agent, message):
    with pytest.raises(InputError, match=message):
        Run.start("crossing", agent)


def test_it_is_in_no_menu_and_no_plain_decoder_builds_it(write):
    assert not any("own" in kinds for task in TASKS.values() for kinds in task.agents.roles.values())
    encoded = Run.start("maze", write(STEADY) + ":Steady").state.encoded()
    with pytest.raises(msgspec.ValidationError):
        msgspec.msgpack.decode(encoded, type=RunState)


def test_a_path_may_be_relative(write, monkeypatch):
    monkeypatch.chdir(Path(write(STEADY)).parent)
    assert first_action("mine.py:Steady") == 1
