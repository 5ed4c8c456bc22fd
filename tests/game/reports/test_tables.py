import io

import pytest
from msgspec import structs

from game.reports import tables
from game.reports.summary import write_summary
from game.reports.tables import differences, figure_text, means
from learners.experiments import Experiment, Result, compare, estimate
from learners.training.worlds import TASKS


def experiment(*stalls):
    """For each agent, its stalls in seven episodes on each seed."""

    def result(agent, seed, count):
        history = TASKS["crossing"].history()
        for episode in range(7):
            history.append("stall" if episode < count else "goal", 20, 0, 0, 0)
        return Result("crossing", f"agent {agent}", seed, history)

    results = [[result(agent, *run) for run in enumerate(counts)] for agent, counts in enumerate(stalls)]
    return Experiment("crossing", "paper", results)


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        ([2, 2], [0, 0], "-28.6%"),
        ([3, 4], [1, 2], "-28.6%"),  # a tie but for floating-point error
        ([2] * 5, [0] * 5, "-28.6%"),  # five coins fall alike one time in 16
        ([2] * 6, [0] * 6, "-28.6% *"),
        ([2] * 6, [2] * 6, "+0.0%"),
        ([2, 3], [0, 0], "-35.7% (-100.0 to +55.0)"),
        ([3, 3, 4], [0, 0, 0], "-47.6 ± 20.5% *"),
    ],
)
def test_a_difference_claims_no_more_than_the_seeds_show(first, second, shown):
    table = differences(experiment(first, second))
    assert table.rows[0][table.heads.index("stalls")] == shown


@pytest.mark.parametrize(
    ("stalls", "shown"), [([7, 7, 0], "66.7% (0.0 to 100.0)"), ([0, 0, 1], "4.8% (0.0 to 25.3)")]
)
def test_an_interval_keeps_to_what_is_possible(stalls, shown):
    table = means(experiment(stalls))
    assert table.rows[0][table.heads.index("stalls")] == shown


@pytest.mark.parametrize(("stalls", "told"), [([[7, 7, 0]], True), ([[3, 3, 4]], False)])
def test_a_summary_explains_brackets_only_if_a_table_has_them(stalls, told):
    found, out = experiment(*stalls), io.StringIO()
    write_summary(structs.replace(found, scenario="5 (1 to 3)"), out)
    assert out.getvalue().endswith("cut off at what is possible.\n") == told
    assert means(found).markdown().endswith("cut off at what is possible.") == told


@pytest.mark.parametrize(("agents", "shown"), [(["qrl", "rlsr"], False), (["qrl", "rls"], True)])
def test_vetoes_have_a_column_only_beside_a_supervisor_even_one_that_made_none(agents, shown):
    found = compare("crossing", *agents, episodes=1, test=1)
    assert ("vetoes" in means(found).heads) == ("vetoes" in tables.tests(found).heads) == shown


def test_a_small_margin_is_not_shown_as_zero():
    assert figure_text(estimate([10, 10.001, 10.002])) == "10.0 ± 0.1"


def test_a_summary_in_a_file_is_plain_text():
    out = io.StringIO()
    write_summary(experiment([2, 2], [0, 0]), out)
    text = out.getvalue()
    assert "± 0.0" not in text and "\x1b" not in text and " \n" not in text and not text.endswith("\n\n")
