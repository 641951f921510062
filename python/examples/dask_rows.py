"""Draws a table of rows on a Dask cluster.

usage: dask_rows.py TEMPLATE ROWS PATTERN [SCHEDULER]

Each task is one shard of the batch, so names, numbers and clashes come out as on one machine. Every worker
must see the template, the rows and the output folder under the same paths. Without a scheduler's address, a
cluster is started on this machine.
"""

import sys

import glyphshade
from distributed import Client


def draw_shard(template: str, rows: str, pattern: str, shard: tuple[int, int]) -> list[glyphshade.Outcome]:
    # Dask fills the cores itself, and a task that it runs again finishes only what is missing.
    return glyphshade.batch(template, rows, pattern, shard=shard, jobs=1, skip_existing=True)


def draw_rows(
    client: Client, template: str, rows: str, pattern: str, shards: int
) -> list[glyphshade.Outcome]:
    tasks = [client.submit(draw_shard, template, rows, pattern, (k + 1, shards)) for k in range(shards)]
    outcomes = [outcome for task in tasks for outcome in task.result()]
    return sorted(outcomes, key=lambda outcome: outcome["row"])


if __name__ == "__main__":
    with Client(*sys.argv[4:5]) as cluster:
        outcomes = draw_rows(cluster, sys.argv[1], sys.argv[2], sys.argv[3], shards=32)
    failed = [outcome for outcome in outcomes if outcome["error"]]
    for outcome in failed:
        print(f"row {outcome['row']}: {outcome['error']}", file=sys.stderr)
    sys.exit(bool(failed))
