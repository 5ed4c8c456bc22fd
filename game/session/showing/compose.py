"""Turn a tab into a picture. Only here, and in the presenters, are learners asked what they believe."""

from game.session.showing import curves
from game.session.showing.picture import EntrantPicture, Focus, Part, Picture, TabName
from game.session.tab import Tab
from learners.agents import Agents
from learners.commands import Role
from learners.learner import Learner
from learners.training.records import Record
from sim.errors import InputError


def picture_of(tab: Tab, name: TabName, focus: Focus, hurrying: bool) -> Picture:
    run, state, presenter = tab.run, tab.run.state, tab.presenter
    if focus.world != run.world:
        focus = Focus(focus.preview, focus.recent)
    span = curves.span(run, focus.recent)
    upcoming = _upcoming(tab) if focus.preview and presenter.previews and not hurrying else {}
    entrants = tuple(
        _entrant(tab, index, focus, span, upcoming.get(index)) for index in range(len(state.entrants))
    )
    return Picture(
        tab=name,
        world=run.world,
        episode_noun=presenter.episode_noun,
        window=presenter.window,
        name=run.name,
        seed=run.seed,
        scenario=state.scenario,
        moment=state.moment,
        opened=tab.opened,
        stepped=tab.stepped,
        jumped=tab.jumped,
        entrants=entrants,
        span=span,
        marks=curves.marks(presenter),
        best=presenter.best(entrants[0].scene, hurrying),
        best_span=curves.unchanged_span(presenter),
        overview=presenter.overview(entrants[0].scene, focus, hurrying),
        departed=state.departed,
        needs_player=tab.needs_player,
        can_undo=bool(tab.edits.undo),
        edited=bool(tab.edits.undo) or tab.edits.earlier,
        can_redo=bool(tab.edits.redo),
        standing=tab.standing(),
        sum_name="total reward" if presenter.discounts else "return",
    )


def _upcoming(tab: Tab) -> dict[int, Record | None]:
    """The next step, taken on a copy so that looking changes nothing."""
    try:
        return dict(enumerate(tab.run.fork().step()))
    except InputError:
        return {}  # a user's own learner failed; the real step will say how


def _entrant(
    tab: Tab, index: int, focus: Focus, span: tuple[int, int], upcoming: Record | None
) -> EntrantPicture:
    entrant, history = tab.run.state.entrants[index], tab.run.histories[index]
    loop, window = entrant.loop, tab.presenter.window
    done = loop.world.episode
    record, upcoming = (one and tab.presenter.cropped(one) for one in (tab.records[index], upcoming))
    return EntrantPicture(
        agent=entrant.agent,
        parts=tuple(_part(loop.agents, role, learner) for role, learner in loop.learners.items()),
        by_hand=loop.by_hand,
        supervising=loop.supervising,
        moved=tab.moved[index],
        tally=entrant.tally.copy(),
        recent=curves.rates(history, [done], [window])[0] if done else None,
        curve=tab.curves.of(index, history, span, window),
        record=record,
        scene=tab.presenter.scene(index, record, upcoming, focus),
        decision=tab.presenter.decisions.get(index),
        objection=tab.presenter.objections.get(index),
        holds_veto=loop.holds_veto,
        quiet=record is not None and tab.presenter.quiet(index, record),
    )


def _part(agents: Agents, role: Role, learner: Learner) -> Part:
    settings = tuple((one, getattr(learner, one.name)) for one in agents.parameters(type(learner)))
    described = learner.name(), learner.label, learner.about, learner.human
    return Part(role, *described, settings, learner.in_force, learner.remark, learner.trouble)
