"""Prints the public API, one sorted line an item, from the pages that `cargo doc --no-deps` wrote.

The listing checks that a change to the API was meant. A line may go only if the manual never showed it,
or CHANGELOG.md gives the upgrade step.

usage: api.py target/doc/glyphshade > tests/v1/api.txt
"""

import html
import re
import sys
from pathlib import Path

PARTS = r'<h[34] class="code-header">(.*?)</h[34]>|<pre class="rust item-decl">(.*?)</pre>'
PROMISED_AUTO_TRAITS = ("impl Send for", "impl Sync for")


def plain(markup: str) -> str:
    text = " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())
    # Variants have lines of their own, so that a new one changes no other line.
    text = re.sub(r"(enum [^{]*) \{.*", r"\1", text).replace("]pub", "] pub")
    text = text.replace("Selfwhere ", "Self where ")
    return text.replace("( ", "(").replace(", )", ")").removesuffix(" ⓘ")


def items(page: Path) -> list[str]:
    own = page.read_text().split('id="blanket-implementations"')[0]
    own = own.split('id="aliased-type"')[0]
    written, _, automatic = own.partition('id="synthetic-implementations"')
    lines = [plain(header or declaration) for header, declaration in re.findall(PARTS, written, re.DOTALL)]
    auto_traits = [plain(header) for header, _ in re.findall(PARTS, automatic, re.DOTALL)]
    # A trait's methods are the trait's to list.
    kept = [line for line in lines if not line.startswith(("fn ", "type ")) and "Structural" not in line]
    kept = [line for line in kept if not re.fullmatch(r"impl \w+", line)]
    return kept + [line for line in auto_traits if line.startswith(PROMISED_AUTO_TRAITS)]


root = Path(sys.argv[1])
pages = [*root.glob("*.*.html"), *root.glob("interop/*.*.html")]
print("\n".join(sorted({f"{page.stem.split('.')[1]}: {line}" for page in pages for line in items(page)})))
