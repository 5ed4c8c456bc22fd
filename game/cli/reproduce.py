"""`giveway reproduce`: both papers' experiments, and ours."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from game.cli.options import ClusterOption, JobsOption, check_spreading
from game.cli.progress import progress_bar
from game.reports.data import write_episodes
from game.reports.reproduction.studies import PAPER_REPEATS, USUAL_SEEDS, WRAPPER_SEEDS, scaled, studies
from learners.experiments import Experiment
from learners.experiments.stopping import abruptly, stopping
from sim.errors import InputError
from sim.files import check_writable
from sim.spares import Deliveries, copy_of, scratch_folder
from sim.worlds import WORLDS

MOST_SEEDS = 1000


def reproduce(
    out: Annotated[Path, Option("--out", metavar="DIR", help="The folder for the report, figures and data.")],
    seeds: Annotated[
        int,
        Option(
            "--seeds", metavar="K", min=PAPER_REPEATS, max=MOST_SEEDS, help="All the studies scale with it."
        ),
    ] = USUAL_SEEDS,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Repeat both papers' experiments, and judge their claims."""
    check_spreading(jobs, cluster)
    _prepare(out)
    found: dict[str, Experiment] = {}
    with stopping(), Deliveries() as deliveries, scratch_folder() as scratch:
        try:
            with abruptly():
                _make_report(found, scratch, seeds, jobs, cluster)
        except (KeyboardInterrupt, InputError):
            for name, experiment in found.items():
                deliveries.write(
                    out / "data" / f"interrupted-{name}.csv", partial(write_episodes, experiment)
                )
            if found:
                kept = out / "data" / "interrupted-*.csv"
                print(f"Interrupted. The finished runs are in {kept}.", file=sys.stderr)
            raise
        for made in sorted(filter(Path.is_file, scratch.rglob("*"))):
            deliveries.write(out / made.relative_to(scratch), copy_of(made))
    print(f"Wrote {out / 'report.md'}, with its figures and data.")


def _make_report(
    found: dict[str, Experiment], folder: Path, seeds: int, jobs: int | None, cluster: str | None
) -> None:
    """Each study goes into `found` as it ends."""
    from game.gym.study import study as wrapper_study

    for name, study in studies(seeds).items():
        print(f"{name}: {study.count} runs", file=sys.stderr)
        with progress_bar(study.count * study.episodes) as progress:
            found[name] = study.run(jobs, cluster, progress=progress)
        if found[name].interrupted:
            raise KeyboardInterrupt
    print("the Gymnasium wrapper", file=sys.stderr)
    wrapped = wrapper_study(range(scaled(WRAPPER_SEEDS, seeds)), jobs)

    from game.reports.reproduction.report import write_report

    (folder / "data").mkdir()
    write_report(found, wrapped, folder, "" if seeds == USUAL_SEEDS else f" --seeds {seeds}", jobs)


def _prepare(out: Path) -> None:
    try:
        (out / "data").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {error.filename}: {error.strerror}. Choose another --out."
        ) from None
    earlier = [*(path for world in WORLDS for path in out.glob(f"{world}-*.png")), *out.glob("data/*.csv")]
    for path in out / "report.md", out / "tables.md", out / "data" / "runs.csv", *earlier:
        check_writable(path)
