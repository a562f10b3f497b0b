"""How often each claim holds under other seeds."""

import contextlib
import math
import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial

lazy from tqdm import tqdm

from . import sections
from .report import Cell, Section, Table, rounded

TABLE = "claim_shares"
VERDICTS = {0.95: "견고함", 0.8: "대체로 맞음", 0: "시드에 달림"}  # from this share up
Z = 1.959964  # for 95% intervals

type Key = tuple[str, str, str]  # a claim's section, table and id
type Statuses = dict[Key, str]


@dataclass
class Tally:
    sentence: str
    counts: Counter[str] = field(default_factory=Counter)
    first_seed: dict[str, int] = field(default_factory=dict)  # of each status


def sweep(names: Sequence[str], seeds: int, jobs: int | None = None) -> Section:
    """Run the sections under the seeds 1 to `seeds`. The result does not depend on `jobs`."""
    tallies: dict[Key, Tally] = {}
    for name in names:  # under their own seed, for the sentences and to stop at a bad setting
        for table in sections.build(name).tables:
            tallies |= {(name, table.id, claim.id): Tally(claim.sentence) for claim in table.claims}
    results = tqdm(_results(names, seeds, jobs), total=seeds, unit="seed", leave=False, disable=None)
    for seed, statuses in enumerate(results, start=1):
        for key, tally in tallies.items():
            status = statuses.get(key, "undefined")
            tally.counts[status] += 1
            tally.first_seed.setdefault(status, seed)
    weakest_first = sorted(tallies.items(), key=lambda item: item[1].counts["holds"])
    robust, usual, _ = VERDICTS
    table = Table(
        TABLE,
        f"시드 1부터 {seeds}까지에서 주장이 성립한 비율",
        ("절", "성립", "하한", "상한", "판정", "정의 안 됨", "반례 시드", "주장", "id"),
        [(sections.typed(name), *_cells(tally, seeds), claim) for (name, _, claim), tally in weakest_first],
        left=(0, 4, 7, 8),
        note=f"하한과 상한은 95% 윌슨 구간입니다. {robust:.0%} 이상이면 견고함, {usual:.0%} 이상이면 대체로 맞음입니다. "
        "값이 정의되지 않은 시드는 성립으로 세지 않습니다. 문장 속의 수는 기본 시드의 값입니다. "
        "반례 보기: lecture215 show 절 --seed 시드",
    )
    return Section("시드를 바꿔도 맞는 말인가", [table], "sweep")


def _cells(tally: Tally, seeds: int) -> Iterator[Cell]:
    holds, false = tally.counts["holds"], tally.counts["false"]
    yield from (rounded(value, 3) for value in (holds / seeds, *wilson_interval(holds, seeds)))
    yield next(verdict for least, verdict in VERDICTS.items() if holds / seeds >= least)
    yield seeds - holds - false
    failing = [seed for status, seed in tally.first_seed.items() if status != "holds"]
    yield tally.first_seed.get("false") or min(failing, default="없음")
    yield tally.sentence


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    centre, reach = hits + Z**2 / 2, Z * math.sqrt(hits * (trials - hits) / trials + Z**2 / 4)
    return max(0, (centre - reach) / (trials + Z**2)), min(1, (centre + reach) / (trials + Z**2))


def _statuses(names: Sequence[str], seed: int) -> Statuses:
    """A section that refuses this seed's data (a singular fit, say) is left out, and counts as undefined."""
    found: Statuses = {}
    for name in names:
        with contextlib.suppress(ValueError, ArithmeticError):
            tables = sections.build(name, seed).tables
            found |= {(name, table.id, claim.id): claim.status for table in tables for claim in table.claims}
    return found


def _results(names: Sequence[str], seeds: int, jobs: int | None) -> Iterator[Statuses]:
    """Each seed's statuses, in order."""
    work, numbers = partial(_statuses, names), range(1, seeds + 1)
    cores = os.process_cpu_count() or 1
    jobs = min(jobs or cores, cores, seeds)
    if jobs == 1:
        yield from map(work, numbers)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        # Workers that start while Ctrl-C is ignored go on ignoring it, and leave the stopping to us.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            results = pool.map(work, numbers, buffersize=4 * jobs)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield from results
    except BrokenExecutor:
        raise OSError("a worker process was killed, perhaps for want of memory; try fewer --jobs") from None
    finally:
        pool.terminate_workers()
