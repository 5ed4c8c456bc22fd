"""`giveway reproduce`: both papers' experiments, and ours."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from game.cli.options import ClusterOption, JobsOption, check_spreading
from game.cli.progress import INTERRUPTED, progress_bar, stopping_at_once
from game.reports.data import EPISODE_COLUMNS, episode_rows, write_csv
from game.reports.reproduction.studies import PAPER_REPEATS, USUAL_SEEDS, WRAPPER_SEEDS, scaled, studies
from learners.experiments import Experiment
from sim.errors import InputError
from sim.files import check_writable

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

    from game.gym.study import study as wrapper_study

    planned, found = studies(seeds), dict[str, Experiment]()
    try:
        for name, study in planned.items():
            print(f"{name}: {study.count} runs", file=sys.stderr)
            with progress_bar(study.count * study.episodes) as progress, stopping_at_once():
                found[name] = study.run(jobs, cluster, progress=progress)
            if found[name].interrupted:
                raise KeyboardInterrupt
        print("the Gymnasium wrapper", file=sys.stderr)
        with stopping_at_once():
            wrapped = wrapper_study(range(scaled(WRAPPER_SEEDS, seeds)), jobs)
    except KeyboardInterrupt:
        for name, experiment in found.items():
            path = out / "data" / f"interrupted-{name}.csv"
            write_csv(path, EPISODE_COLUMNS, episode_rows(experiment))
            print(f"Interrupted. The finished runs are in {path}.", file=sys.stderr)
        raise Exit(INTERRUPTED) from None

    from game.reports.reproduction.report import write_report

    with stopping_at_once():
        write_report(found, wrapped, out, "" if seeds == USUAL_SEEDS else f" --seeds {seeds}", jobs)
    print(f"Wrote {out / 'report.md'}, with its figures and data.")


def _prepare(out: Path) -> None:
    try:
        (out / "data").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {error.filename}: {error.strerror}. Choose another --out."
        ) from None
    earlier = [*out.glob("crossing-*.png"), *out.glob("maze-*.png"), *out.glob("data/*.csv")]
    for path in out / "report.md", out / "tables.md", out / "data" / "runs.csv", *earlier:
        check_writable(path)
