"""Times `render --watch` on the blog card, from a save of the scene to the new picture on the disk.

usage: watch.py [BINARY]
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/glyphshade")
SAVES = 20


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        cards = Path(shutil.copytree(ROOT / "examples", Path(folder) / "examples")) / "cards"
        scene, picture, times = cards / "blog.toml", cards / "preview.png", []
        text = scene.read_text()
        command = [BINARY, "render", scene, "--rows", cards / "blog.csv", "--watch", "-o", picture]
        with subprocess.Popen(list(map(str, command)), stderr=subprocess.PIPE, text=True) as run:
            try:
                assert run.stderr and run.stderr.readline().startswith("drew")
                for save in range(SAVES):
                    time.sleep(0.3)
                    before, start = picture.read_bytes(), time.perf_counter()
                    # Every other save is by renaming, as many editors' are.
                    written = cards / "swap" if save % 2 else scene
                    written.write_text(text.replace("Field Notes", f"Field Notes {save}"))
                    written.replace(scene)
                    said = run.stderr.readline()
                    times.append((time.perf_counter() - start) * 1000)
                    assert said.startswith("drew") and picture.read_bytes() != before, said
            finally:
                run.kill()
    print(f"from save to picture: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


main()
