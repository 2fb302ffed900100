"""Build the list of common English words by which the reader tells a word from a name.

apt-get install scowl
python scripts/build_word_list.py /usr/share/dict/scowl /usr/share/doc/scowl/copyright
"""

import argparse
from pathlib import Path

TARGET = (
    Path(__file__).parent.parent
    / "planner_cli"
    / "data"
    / "grammar"
    / "en"
    / "vocabulary"
    / "english.txt"
)
SPELLINGS = ("english", "american", "british")
# SCOWL's levels run from the commonest words up. Above 35 they hold ever more names of towns.
LEVELS = (10, 20, 35)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the reader's list of English words.")
    parser.add_argument("lists", type=Path, help="the folder of SCOWL's word lists")
    parser.add_argument("notice", type=Path, help="SCOWL's copyright file")
    arguments = parser.parse_args()
    words = {
        word
        for spelling in SPELLINGS
        for level in LEVELS
        for word in (arguments.lists / f"{spelling}-words.{level}").read_text("utf-8").split()
        if word.isascii() and word.isalpha() and word.islower()
    }
    notice = arguments.notice.read_text("utf-8")
    credit = notice[notice.index("The collective work") :].splitlines()
    header = ["Common English words from SCOWL, built by scripts/build_word_list.py.", "", *credit]
    lines = [f"# {line}".rstrip() for line in header] + sorted(words)
    TARGET.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
