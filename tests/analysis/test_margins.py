"""An estimate's margin: how it is stored, and how it softens labels."""

import contextlib
import pickle

import pytest

import fourfall as ff
from fourfall import core
from fourfall.analysis.decision import Decision
from fourfall.analysis.journal import Journal

pytestmark = pytest.mark.any_module

ITEMS = (-1, 1, None, None, False, 0.6, 3, 100, None)


def test_an_answer_has_nine_items_and_a_margin_beside_them():
    answer = pickle.loads(pickle.dumps(core.Answer((*ITEMS, 0.25))))
    assert (tuple(answer), answer.margin) == (ITEMS, 0.25)
    assert core.Answer(ITEMS).margin is None


def test_a_proven_result_has_no_margin():
    game = ff.Game("classic", "121212")
    (answers,) = ff.Solver(1, 1).compare_moves(game.variant, [game.native.search_position()])
    assert {answer.margin for answer in answers} == {0.0}


def test_an_evaluation_that_was_pickled_without_a_margin():
    older = ff.Evaluation(estimate=0.6)
    del vars(older)["margin"]
    assert pickle.loads(pickle.dumps(older)).to_json() == ff.Evaluation(estimate=0.6).to_json()


def test_a_journal_keeps_margins(tmp_path):
    answers = [core.Answer((*ITEMS, 0.25)), core.Answer(ITEMS)]
    with contextlib.ExitStack() as stack:
        journal = Journal(str(tmp_path / "journal"), {})
        stack.callback(journal.close, keep=False)
        journal.add([[Decision(1, 1, 3, "", None, answers=answers)]])
        (saved,) = journal.saved()
    assert [(tuple(each), each.margin) for each in saved.answers[0]] == [
        (ITEMS, 0.25),
        (ITEMS, None),
    ]


class Guessing(ff.Solver):
    """Proves nothing, and gives `guess(ply, action)` as each move's estimate and margin."""

    def __init__(self, guess):
        super().__init__(1, 1)
        self.guess = guess

    def compare_moves(self, variant, positions, *_):
        def answer(ply, action):
            estimate, margin = self.guess(ply, action)
            return core.Answer((-1, 1, None, None, False, estimate, action, 0, None, margin))

        return [[answer(each.length + 1, action) for action in range(7)] for each in positions]


@pytest.mark.parametrize(
    ("loss", "margins", "label"),
    [
        (0.34, (0, 0), "blunder"),
        (0.36, (0.03, 0.04), "blunder"),
        (0.34, (0.03, 0.04), "mistake"),
        (0.21, (0.03, 0.04), "mistake"),
        (0.19, (0.03, 0.04), "inaccuracy"),
        (0.34, (0.2, 0), "inaccuracy"),
        (0.34, (0, 0.2), "inaccuracy"),
        (0.04, (0.03, 0.04), "best"),
    ],
)
def test_an_error_must_pass_its_threshold_by_the_margin(loss, margins, label):
    solver = Guessing(lambda _, action: (0.7 - loss * (action != 3), margins[action != 3]))
    (row,) = ff.analyze(ff.Game("popout", "1"), solver)
    assert (row.label, row.exact) == (label, False)


@pytest.mark.parametrize(("margin", "label"), [(0, "blunder"), (0.1, "mistake")])
def test_a_played_move_takes_the_margin_of_the_position_that_it_leads_to(margin, label):
    solver = Guessing(lambda ply, _: (0.5, 0) if ply == 1 else (0.85, margin))
    assert next(iter(ff.analyze(ff.Game("popout", "1 2"), solver))).label == label
