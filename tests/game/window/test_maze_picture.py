"""The maze's numbers, its minimap, and what it shows when it is changed under a walk."""

import re

import pygame
import pytest
from msgspec.structs import replace
from pygame import FRect, Vector2

from game.window.board.camera import Lens
from game.window.maze import minimap
from game.window.maze.chances import place_heads
from game.window.maze.floor import draw_overview
from game.window.ui.canvas import Canvas
from sim.cells import OFFSETS
from sim.maze.drawings import maze_lines
from sim.maze.generate import generated
from sim.maze.grid import Grid
from sim.maze.layout import Maze
from sprites.theme import DARK
from tests.mazes import with_thin_walls

PIECES = ("start", "exit", "dead_end", "robot")


@pytest.fixture
def pieces(monkeypatch):
    """The signs and robots drawn on a frame's canvas, with their places."""
    sprite = Canvas.sprite

    def noting(canvas, name, centre, size, *rest, **named):
        if name in PIECES:
            vars(canvas).setdefault("pieces", []).append(
                (name, FRect(0, 0, size, size).move_to(center=centre))
            )
        sprite(canvas, name, centre, size, *rest, **named)

    monkeypatch.setattr(Canvas, "sprite", noting)
    return lambda player: player.loop.ui.pieces


def thin_walled():
    rooms = generated(12, 0.2, 1).grid
    cells = [(x, y) for x in range(12) for y in range(12)]
    walls = [
        ((x, y), way)
        for x, y in cells
        for way, (across, down) in OFFSETS.items()
        if not rooms.is_floor((2 * x + 1 + across, 2 * y + 1 + down))
    ]
    return Maze(with_thin_walls(12, 12, cells, walls), (0, 11), {(6, 6): "exit"})


def open_room():
    return Maze(
        Grid.of(22, 22, [(x, y) for x in range(1, 21) for y in range(1, 21)]), (9, 9), {(2, 2): "exit"}
    )


def numbers_checked(player, pieces):
    app, ui, count = player.app, player.loop.ui, 0
    stages = [spot.rect for spot in app.pointer.hotspots if spot.name == "maze"]
    for index, stage in enumerate(stages):
        scene = app.playback.known.entrants[index].scene
        robot = next(place for name, place in pieces if name == "robot" and stage.collidepoint(place.center))
        lens = ui.lenses[index]
        texts = [
            (text, place.inflate(-1, -place.h * 0.35)) for text, place in ui.texts if stage.colliderect(place)
        ]
        for text, place in texts:
            if not re.fullmatch(r"\d+%?", text):
                continue
            count += 1
            assert stage.contains(place) and not place.colliderect(robot)
            assert [name for name, piece in pieces if piece.colliderect(place)] == []
            assert [other for other, box in texts if box is not place and box.colliderect(place)] == []
            owners = [
                sign
                for sign in scene.signs
                if sign.number and place.collidepoint(lens.centre(sign.junction.cell))
            ]
            for sign in scene.signs:
                away = place.center - Vector2(lens.centre(sign.junction.cell))
                for way, chance in zip(sign.junction.ways, sign.chances, strict=True):
                    on_it = 0 < away.dot(OFFSETS[way]) < max(1.4 * lens.cell, 28) and abs(
                        away.cross(OFFSETS[way])
                    ) < max(2, lens.cell / 8)
                    owners += [sign] * (on_it and abs(100 * chance - int(text.rstrip("%"))) < 1)
            assert owners, f"{text} is on no way that has this chance"
    return count


@pytest.mark.parametrize(
    ("scenario", "agents"),
    [
        ("simple", ["q"]),
        ("random", ["adaptive"]),
        ("shifting-20", ["scout", "q"]),
        ("shifting-20", ["adaptive", "q", "dyna", "scout"]),
        ("shifting-100", ["scout"]),
        (thin_walled, ["scout"]),
        (open_room, ["q"]),
    ],
)
def test_each_number_is_on_its_own_way_and_covers_nothing(
    window, pieces, monkeypatch, tmp_path, scenario, agents
):
    from game.window.maze import view as stage

    def noting(ui, *rest, draw=stage.draw_maze):
        vars(ui).setdefault("lenses", []).append(draw(ui, *rest))
        return ui.lenses[-1]

    monkeypatch.setattr(stage, "draw_maze", noting)
    if callable(scenario):
        (tmp_path / "maze.txt").write_text("\n".join(maze_lines(scenario())))
        scenario = str(tmp_path / "maze.txt")
    player, count = window("maze", *agents, scenario=scenario, after=8), 0
    for size, key in (((1024, 640), "X"), ((1920, 1080), "P"), ((1280, 720), "P")):
        player.resize(size)
        player.press(key)
        for _ in range(4):
            player.press("→")
            for seconds in (0.2, 0.3, 1.2):
                player.wait(seconds, frames=1)
                count += numbers_checked(player, pieces(player))
    assert count >= 12


def test_no_number_lies_on_another_junction_that_has_numbers(window, tmp_path):
    (tmp_path / "room.txt").write_text("#######\n#E    #\n#     #\n#  S  #\n#     #\n#######\n")
    player = window("maze", "q", scenario=str(tmp_path / "room.txt"), after=30)
    signs = player.app.picture.entrants[0].scene.signs
    scene = replace(player.app.picture.entrants[0].scene, crowded=False)
    lens = Lens(FRect(0, 0, 400, 400), 32, (50, 50), True)
    heads = place_heads(player.loop.ui, lens, scene, [sign.junction.cell for sign in signs], [])
    numbered = {cell for cell, _ in heads}
    assert len(numbered) > 1
    assert not any(head.rect.collidepoint(lens.centre(cell)) for head in heads.values() for cell in numbered)


def tones(grid):
    canvas = Canvas(pygame.Surface((100, 100), depth=32), 1, DARK)
    draw_overview(canvas, canvas.area, grid, simplified=True)
    return lambda xs, ys: [canvas.surface.get_at((x, y)).g for x in xs for y in ys]


def test_the_minimap_tells_a_warren_from_a_hall_and_from_rock_without_noise():
    grid = generated(100, 0, 0).grid
    hall = {(x, y): y < 100 for x in range(120, 200) for y in range(1, 200)}
    tone = tones(grid.redrawn(hall))
    parts = (
        tone(range(70, 90), range(60, 90)),
        tone(range(5, 50), range(5, 95)),
        tone(range(70, 90), range(10, 40)),
    )
    assert all(max(part) - min(part) <= 4 for part in parts)
    assert parts[0][0] + 25 < parts[1][0] < parts[2][0] - 25


def test_the_minimap_shows_where_the_robot_has_been_also_after_a_rewind(window, pieces):
    player = window("maze", "scout", scenario="shifting-100")
    walked, copy = set(), player.run.fork()
    copy.train(12, lambda record: walked.update(record.cells))

    def shown():
        visited = player.app.picture.entrants[0].scene.visited
        return {(n % visited.width, n // visited.width) for n, been in enumerate(visited.blocks) if been}

    player.press(*["Shift+→"] * 12)
    while not player.app.settled:
        player.wait()
    assert player.run.state.episode == 12 and shown() == walked
    inset = player.spot("minimap")
    assert {name for name, place in pieces(player) if inset.contains(place)} >= {"start", "exit", "robot"}
    player.press(*["Shift+←"] * 6)
    while not player.app.settled:
        player.wait()
    assert set() < shown() < walked

    player.click((inset.right - minimap.BORDER - 1, inset.top + minimap.BORDER + 1))
    _, right, top, _ = player.app.in_view
    assert (right, top) == (player.run.state.scenario.maze.grid.width, 0)


def under_robot(player, pieces, index=0):
    robot = [place for name, place in pieces(player) if name == "robot"][index]
    return [name for name, place in pieces(player) if name != "robot" and place.collidepoint(robot.center)]


def past_the_junction(window, *agents):
    player = window("maze", *agents, scenario="simple", after=20)
    player.press("Space")
    while not (player.app.picture.entrants[0].scene.record.outcome and player.app.playback.moving):
        player.wait(0.1, frames=1)
    player.wait(0.1, frames=1)
    player.press("Space")
    assert player.app.playback.moving and player.app.picture.entrants[0].scene.record.outcome == "exit"
    return player


def by_the_bar(player):
    player.click(player.cell(player.run.state.scenario.maze.exits[0]), "Make it a dead end")


@pytest.mark.parametrize("agents", [["q"], ["q", "dyna"]])
@pytest.mark.parametrize("change", [lambda player: player.press("X"), by_the_bar])
def test_a_walk_on_screen_ends_in_the_maze_that_it_was_taken_in(window, pieces, agents, change):
    player = past_the_junction(window, *agents)
    change(player)
    assert "dead end after this walk" in player.texts and "now a dead end" not in player.texts
    player.press("→")
    celebrated = False
    while not player.app.playback.finished:
        if "Out in 6 steps" in player.texts:
            celebrated = True
            assert under_robot(player, pieces) == ["exit"]
        player.wait(0.05, frames=1)
    assert celebrated and "Out in 6 steps" not in player.texts
    assert "now a dead end" in player.texts and under_robot(player, pieces) == ["start"]
    for _ in range(2):
        player.press("→")
        player.wait(2)
    assert "Dead end" in player.texts and under_robot(player, pieces) == ["dead_end"]


def test_a_change_after_the_ending_shows_the_next_try(window, pieces):
    player = past_the_junction(window, "q")
    player.press("→")
    player.wait(2)
    assert "Out in 6 steps" in player.texts
    player.press("X")
    assert "Out in 6 steps" not in player.texts and under_robot(player, pieces) == ["start"]


def test_an_edit_or_its_undoing_leaves_no_old_walk_and_no_old_news(window, pieces):
    player = past_the_junction(window, "q")
    old_exit = player.run.state.scenario.maze.exits[0]
    player.press("X", "E")
    player.click("wall", player.cell(old_exit))
    assert under_robot(player, pieces) == ["start"]
    assert "now an exit" in player.texts and "now a dead end" not in player.texts
    for _ in range(2):
        player.press("→")
        player.wait(2)
    assert "Dead end" in player.texts
    player.press("Ctrl+Z")
    assert "Dead end" not in player.texts and under_robot(player, pieces) == ["start"]
