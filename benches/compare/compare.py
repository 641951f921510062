"""Times glyphshade beside Skia, takumi, Pillow and ImageMagick on the same work, on one core, in one run.

usage: run [--bin target/release/glyphshade] [--keep DIR] [WORKLOAD ...]

Every image has a different title. The first five workloads send raw pixels to /dev/null, so they time
drawing alone; the others write encoded files to memory. glyphshade is timed as a whole `batch` process,
start-up included; a peer is timed over its warm loop alone. Each figure is the best of three rounds.
Exits 1 if a ratio is under its target, or if glyphshade's file is over twice the smallest peer's.
"""

import argparse
import csv
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

Job = dict[str, Any]
Figures = tuple[dict[str, float], dict[str, int]]

HERE = Path(__file__).resolve().parent
TOOLS = Path(sys.prefix).parent
FONT = TOOLS / "node_modules/@expo-google-fonts/inter/700Bold/Inter_700Bold.ttf"
PHOTO = HERE.parent.parent / "examples/pictures/launch.jpg"
BASE: Job = dict(
    canvas=[1280, 720], size=148, blur=24, offset=10, length=0, photo=None, format="pam", rows=300
)
WORKLOADS = {  # name: (target ratio over the fastest peer, job)
    "drop": (6, BASE | dict(effect="drop")),
    "inner": (3, BASE | dict(effect="inner", blur=8, offset=5)),
    "long": (18, BASE | dict(effect="long", blur=0, offset=0, length=200)),
    "poster": (10, BASE | dict(effect="drop", canvas=[3840, 2160], size=444, blur=120, offset=30, rows=40)),
    "outlined": (5, BASE | dict(effect="outlined")),
    "header-png": (6, BASE | dict(effect="inner", blur=8, offset=5, format="png")),
    "thumbnail-jpg": (3, BASE | dict(effect="outlined", photo=str(PHOTO), format="jpg")),
}
COLD_TARGET = 50
WORDS = "Quick Brown Jumps Vexing Waltz Sphinx Quartz Judge Black Fjord Glyph Dozen".split()
WORDS += ["NIGHT", "SHADOW", "RUST", "2049"]


def titles(count: int, seed: int) -> list[str]:
    pick = random.Random(seed)
    return [f"{pick.choice(WORDS)} {i}\n{pick.choice(WORDS)} {pick.choice(WORDS)}" for i in range(count)]


def scene(job: Job) -> dict[str, Any]:
    shadow = dict(offset=[job["offset"]] * 2, blur=job["blur"], color="black", opacity=0.6)
    effects = {
        "drop": [dict(type="drop-shadow", **shadow)],
        "inner": [dict(type="inner-shadow", **shadow)],
        "long": [dict(type="long-shadow", angle=45, length=job["length"], fade=0, color="black", opacity=1)],
        "outlined": [
            dict(type="stroke", width=8, color="black"),
            dict(type="stroke", width=14, color="white"),
            dict(type="drop-shadow", **shadow),
        ],
    }[job["effect"]]
    layer = dict(
        text="{{title}}", font=str(FONT), size=job["size"], line_height=1.2, fill="#f7e681", effects=effects
    )
    background = dict(image=job["photo"]) if job["photo"] else "#336699"
    return dict(canvas=job["canvas"], background=background, layers=[layer | dict(wrap="none")])


def run(command: list[Any], stdout: int = subprocess.PIPE, **options: Any) -> str:
    done = subprocess.run(
        [str(word) for word in command], stdout=stdout, stderr=subprocess.PIPE, text=True, **options
    )
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr.strip()[-400:]}")
    return done.stdout


def wall_ms(command: list[Any]) -> float:
    start = time.perf_counter()
    run(command, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - start) * 1e3


def time_ours(binary: Path, job: Job, work: Path) -> float:
    (work / "scene.json").write_text(json.dumps(scene(job)))
    with open(work / "rows.csv", "w", newline="") as rows:
        csv.writer(rows).writerows([("id", "title"), *enumerate(job["titles"])])
    command = [binary, "batch", work / "scene.json", work / "rows.csv", "--jobs", 1, "-o"]
    if job["format"] == "pam":
        return wall_ms(command + ["-", "--format", "pam"]) / job["rows"]
    ms = wall_ms(command + [f"{job['out']}/{{{{id}}}}.{job['format']}"])
    if len(os.listdir(job["out"])) != job["rows"]:
        sys.exit("glyphshade did not write one file a row")
    return ms / job["rows"]


def time_peer(name: str, job: Job, work: Path) -> float | None:
    (work / "job.json").write_text(json.dumps(job))
    script = (
        ["node", HERE / "peers.mjs"] if name in ("canvas", "takumi") else [sys.executable, HERE / "peers.py"]
    )
    printed = run([*script, name, work / "job.json"], cwd=TOOLS).strip()
    return float(printed) if printed else None


def measure(name: str, job: Job, args: argparse.Namespace, work: Path) -> Figures:
    """Milliseconds an image and bytes of the first image, for each contender that can draw the job."""
    contenders = ["canvas", "skia", "takumi", "pillow"] + (["ours"] if args.bin else [])
    ms: dict[str, float] = {}
    size: dict[str, int] = {}
    for round_ in range(3):
        for who in contenders:
            out = work / "out"
            out.mkdir()
            this = job | dict(font=str(FONT), out=str(out), titles=titles(job["rows"], round_), budget_ms=500)
            took = time_ours(args.bin, this, work) if who == "ours" else time_peer(who, this, work)
            if took is not None:
                ms[who] = min(took, ms.get(who, took))
            if (first := out / f"0.{job['format']}").exists():
                size[who] = first.stat().st_size
                if args.keep:
                    shutil.copy(first, args.keep / f"{name}-{who}.{job['format']}")
            shutil.rmtree(out)
    return ms, size


def measure_cold(args: argparse.Namespace, work: Path) -> Figures:
    """One process, one PNG: what a shell script pays for each title."""
    # fmt: off
    magick = [shutil.which("convert", path="/usr/bin"), "-size", "1280x720", "xc:#336699",
              "(", "-background", "none",
              "-font", FONT, "-pointsize", 148, "-fill", "#f7e681",
              "-gravity", "center", "label:FAKE\\nSHADOW",
              "(", "+clone", "-background", "black", "-shadow", "60x12+10+10", ")",
              "+swap", "-background", "none",
              "-layers", "merge", "+repage", ")", "-composite", "-depth", 8, work / "magick.png"]
    ours = [args.bin, "text", "FAKE\nSHADOW", "--canvas", "1280x720", "--background", "#336699",
            "--font", FONT, "--size", 148,
            "--fill", "#f7e681", "--drop-shadow", "10 10 24 #0009", "-o", work / "ours.png"]
    # fmt: on
    commands = {"imagemagick": magick} | ({"ours": ours} if args.bin else {})
    return {who: min(wall_ms(command) for _ in range(5)) for who, command in commands.items()}, {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--bin", type=lambda path: Path(path).resolve(), help="leave out to time the peers alone"
    )
    parser.add_argument("--keep", type=Path, help="copy each contender's first encoded image here")
    parser.add_argument("workloads", nargs="*", default=[*WORKLOADS, "cold-start"])
    args = parser.parse_args()
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    short: list[str] = []
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        for name in args.workloads:
            target, job = WORKLOADS[name] if name != "cold-start" else (COLD_TARGET, None)
            ms, size = measure(name, job, args, Path(folder)) if job else measure_cold(args, Path(folder))
            kb = {who: f" ({length // 1000} kB)" for who, length in size.items()}
            line = f"{name:14}" + ", ".join(
                f"{who} {took:.2f} ms{kb.get(who, '')}" for who, took in ms.items()
            )
            if args.bin:
                ratio = min(took for who, took in ms.items() if who != "ours") / ms["ours"]
                line += f" -> {ratio:.1f}x the fastest peer (target {target}x)"
                short += [f"{name} {ratio:.1f}x of {target}x"] if ratio < target else []
                short += [f"{name} file too large"] if size and size["ours"] > 2 * min(size.values()) else []
            print(line, flush=True)
    if args.bin:
        print("under target: " + ", ".join(short) if short else "every ratio meets its target")
    sys.exit(bool(short))


main()
