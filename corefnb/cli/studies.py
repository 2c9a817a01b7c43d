"""`corefnb study`, `reproduce`, `fetch`, `assign` and `grade`."""

from pathlib import Path

from corefnb.errors import CorefError
from corefnb.text.files import check_targets


def study(out: Path, parameters: list[tuple[str, str]], update: bool) -> None:
    from corefnb.study.runner import run_study

    print(f"The study is at {run_study(out, dict(parameters), update)}")


def reproduce(experiments: list[str], update: bool, jobs: int) -> int:
    from corefnb.study.reproduce import reproduce

    checked, differences = reproduce(update, jobs, experiments)
    print(
        *differences,
        f"{checked:,} rows of counts recomputed; {len(differences)} differences",
        sep="\n",
    )
    return int(bool(differences) and not update)


def fetch(corpora: list[str]) -> None:
    from corefnb.study import corpora as public

    if unknown := [name for name in corpora if name not in public.registry()]:
        raise CorefError(
            f"there is no corpus {unknown[0]}; choose from {', '.join(public.registry())}"
        )
    for name in corpora:
        print(f"{name}: {len(public.fetch(name))} files in {public.folder()}")


def assign(out: Path, solutions: bool) -> None:
    from corefnb.course.handout import write_all

    print(*write_all(out, solutions), sep="\n")


def _holds_marks(path: Path) -> bool:
    """Marks that `grade` wrote, or nothing at all."""
    with path.open("rb") as file:
        return file.read(23) in (b"file,assignment,points,", b"")


def grade(
    folder: Path, output: Path, timeout: int, held_back: str | None, seed: str | None
) -> None:
    from corefnb.course.grading import grade_folder

    check_targets([output], keep=[Path(held_back)] if held_back else [], ours=_holds_marks)
    print(f"{grade_folder(folder, output, timeout, held_back, seed)} notebooks marked in {output}")
