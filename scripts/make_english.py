"""Makes the built-in English lists from Debian's `scowl` package, version 2020.12.07.

The lists must stay the same in every release, so this is a record of how they were made.
"""

import gzip
import re
import shutil
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).resolve().parent.parent / "python" / "wordwalk" / "_data"

# "english" holds what all spellings share, and "british_z" the British -ize forms.
SPELLINGS = ["english", "american", "british", "british_z"]
LARGEST_SIZE = {"full": 80, "common": 35}


def words_up_to(size: int) -> list[str]:
    files = [path for spelling in SPELLINGS for path in SCOWL.glob(f"{spelling}-words.*")]
    texts = [path.read_text("utf-8") for path in files if int(path.suffix[1:]) <= size]
    return sorted({word for text in texts for word in re.findall(r"(?m)^[a-z]{2,}$", text)})


def main() -> None:
    shutil.copyfile(NOTICE, DATA / "SCOWL-NOTICE.txt")
    for name, size in LARGEST_SIZE.items():
        words = words_up_to(size)
        text = "".join(f"{word}\n" for word in words)
        (DATA / f"english-{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
        print(f"{name}: {len(words)} words")


if __name__ == "__main__":
    main()
