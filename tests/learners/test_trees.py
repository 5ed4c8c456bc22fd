import msgspec
import pytest

from learners import trees
from learners.trees import Classifier


@pytest.fixture
def small_store(monkeypatch):
    monkeypatch.setattr(trees, "ALL_KEPT_UNTIL", 3)
    monkeypatch.setattr(trees, "MOST_EXAMPLES", 8)
    monkeypatch.setattr(trees, "EXAMPLES_KEPT", 5)


def episode(classifier, number):
    """Two examples that come every time, and three that never come again."""
    classifier.add((-1, 0), good=False)
    classifier.add((-2, 0), good=True)
    for rare in range(3):
        classifier.add((number, rare), good=rare > 0)
    classifier.end_episode(max_nodes=9)


def test_a_full_store_forgets_the_oldest_of_the_rarest_but_never_early_on(small_store):
    classifier, sizes = Classifier(), []
    for number in range(6):
        episode(classifier, number)
        sizes.append(len(classifier.examples))
    assert sizes == [5, 8, 11, 5, 8, 5]
    assert classifier.examples == {(-1, 0, 0): 6, (-2, 0, 1): 6, (5, 0, 0): 1, (5, 1, 1): 1, (5, 2, 1): 1}


def test_a_decoded_copy_fits_the_same_trees(small_store):
    classifier = Classifier()
    for number in range(9):
        copy = msgspec.msgpack.decode(msgspec.msgpack.encode(classifier), type=Classifier)
        episode(classifier, number)
        episode(copy, number)
        assert copy == classifier
