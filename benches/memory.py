"""Measures the command's peak memory and its speed on one core and two.

It needs Linux, GNU time and openpyxl.

usage: memory.py [BINARY]
"""

import datetime
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl

ROOT = Path(__file__).resolve().parent.parent
BINARY = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/glyphshade")


def measure(name: str, *arguments: object) -> float:
    command = ["/usr/bin/time", "-f", "%e %M", BINARY, *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    seconds, kilobytes = map(float, done.stderr.split()[-2:])
    print(f"{name:28}{seconds:7.2f} s {kilobytes / 1024:7.1f} MB", flush=True)
    return seconds


def batch(folder: Path, rows: int, jobs: int) -> float:
    # Numbers of one length keep the titles of a long batch as large as those of a short one.
    lines = (
        f"Episode {i:04}: we watched a <hot>rocket</hot> fly,pictures/launch.jpg,gold\n" for i in range(rows)
    )
    (folder / "rows.csv").write_text("title,photo,accent\n" + "".join(lines))
    files = ROOT / "examples/thumbnail.toml", folder / "rows.csv"
    return measure(
        f"{rows} rows, {jobs} at once", "batch", *files, "--jobs", jobs, "-o", "-", "--format", "jpg"
    )


def workbook(folder: Path, rows: int) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["Name", "Course", "Hours", "Date", "Distinction", "Email"])
    for i in range(rows):
        day = datetime.date(2026, 1, 1) + datetime.timedelta(i % 365)
        sheet.append([f"Graduate No. {i:05}", "Lettering", 40 + i % 80, day, i % 3 == 0, f"g{i}@example.com"])
    book.save(folder / "rows.xlsx")
    files = ROOT / "examples/cards/certificate.toml", folder / "rows.xlsx"
    measure(f"{rows} rows of a workbook", "batch", *files, "--jobs", 2, "-o", "-", "--format", "jpg")


def main() -> None:
    poster = ["--canvas", "4k", "--background", "#369", "--size", 444, "--drop-shadow", "30 30 120"]
    measure("4K poster to PNG", "text", "Quick Brown\nSHADOW", *poster, "-o", "-")
    with tempfile.TemporaryDirectory() as folder:
        one, two = (batch(Path(folder), 1000, jobs) for jobs in (1, 2))
        print(f"two cores are {one / two:.2f} times as fast")
        batch(Path(folder), 10_000, 2)
        workbook(Path(folder), 10_000)


main()
