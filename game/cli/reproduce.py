"""`giveway reproduce`: both papers' experiments, and ours."""

import sys
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from game.cli.options import ClusterOption, JobsOption, check_spreading
from game.cli.progress import progress_bar
from game.reports.data import write_episodes
from game.reports.reproduction.bench import PAPER_REPEATS, USUAL_SEEDS, Bench
from game.reports.reproduction.report import PAPERS, STUDIES, own_files, write_report
from learners.experiments import Comparison
from learners.experiments.trials import OnProgress
from sim.errors import InputError
from sim.files import check_writable
from sim.spares import Deliveries, copy_of, scratch_folder
from sim.stopping import abruptly, stopping
from sim.toml_structs import suggestion
from sim.worlds import WORLDS

MOST_SEEDS = 1000
STUDY_HELP = f"Run only one: {', '.join(f'{name} ({study.about})' for name, study in STUDIES.items())}."


def reproduce(
    out: Annotated[Path, Option("--out", metavar="DIR", help="The folder for the report, figures and data.")],
    study: Annotated[str | None, Option("--study", metavar="NAME", help=STUDY_HELP)] = None,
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
    if study is not None and (study := study.strip().lower()) not in STUDIES:
        raise InputError(f"There is no study called {study!r}. {suggestion(study, STUDIES)}")
    check_spreading(jobs, cluster)
    _prepare(out, study)
    with stopping(), Deliveries() as deliveries, scratch_folder() as scratch:
        bench = Bench(scratch, seeds, jobs, cluster, _watched)
        bench.data.mkdir()
        for part in [study] if study else [PAPERS, None]:  # the papers' part can be read while the rest runs
            try:
                with abruptly():
                    write_report(bench, part, _announce)
            except (KeyboardInterrupt, InputError):
                _keep_runs(bench, out / "data", deliveries)
                raise
            for made in sorted(filter(Path.is_file, scratch.rglob("*"))):
                deliveries.write(out / made.relative_to(scratch), copy_of(made))
                made.unlink()
            if part != study and not deliveries.faults:
                print(f"The papers' part is in {out / own_files(part)[0]}.", file=sys.stderr)
    print(f"Wrote {out / own_files(study)[0]}, with its figures and data.")


def _keep_runs(bench: Bench, folder: Path, deliveries: Deliveries) -> None:
    for name, experiment in bench.found.items():
        deliveries.write(folder / f"interrupted-{name}.csv", partial(write_episodes, experiment))
    if bench.found:
        print(f"Interrupted. The finished runs are in {folder / 'interrupted-*.csv'}.", file=sys.stderr)


def _announce(study: str) -> None:
    print(f"Study {study}: {STUDIES[study].about}", file=sys.stderr)


def _watched(name: str, comparison: Comparison) -> AbstractContextManager[OnProgress]:
    print(f"  {name}: {comparison.count} runs", file=sys.stderr)
    return progress_bar(comparison.count * comparison.work.length)


def _prepare(out: Path, study: str | None) -> None:
    try:
        (out / "data").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {error.filename}: {error.strerror}. Choose another --out."
        ) from None
    pages = (out / name for name in (*own_files(study), *own_files(study or PAPERS)))
    figures = (path for world in WORLDS for path in out.glob(f"{world}-*.png"))
    for path in *pages, *figures, *out.glob("data/*.csv"):
        check_writable(path)
