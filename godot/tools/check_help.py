"""usage: check_help.py PAGE.xml...

Fails unless each of the add-on's public classes and members has a description in Godot's help.
"""

import sys
from collections.abc import Iterator
from xml.etree import ElementTree


def find_undescribed(page: ElementTree.Element) -> Iterator[str]:
    title = page.attrib["name"]
    if not page.findtext("brief_description", "").strip():
        yield title
    for entry in page.findall("*/*[@name]"):
        name = entry.attrib["name"]
        if not name.startswith("_") and not entry.findtext("description", entry.text or "").strip():
            yield f"{title}.{name}"


def main() -> None:
    pages = [ElementTree.parse(path).getroot() for path in sys.argv[1:]]
    public = [page for page in pages if "." not in page.attrib["name"]]
    undescribed = [name for page in public for name in find_undescribed(page)]
    if undescribed:
        sys.exit(f"help: no description of {', '.join(undescribed)}")
    print(f"help: {len(public)} classes are described")


main()
