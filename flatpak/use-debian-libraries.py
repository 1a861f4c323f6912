"""Prints MANIFEST with the Debian packages in FOLDER in place of its libraries."""

import json
import sys
from pathlib import Path


def main(manifest_path: Path, folder: Path) -> None:
    manifest = json.loads(manifest_path.read_text())
    for module in manifest["modules"]:
        for source in module["sources"]:
            if "path" in source:
                source["path"] = str((manifest_path.parent / source["path"]).resolve())

    libraries = {
        "name": "libraries",
        "buildsystem": "simple",
        "sources": [{"type": "file", "path": str(path)} for path in folder.glob("*.deb")],
        "build-commands": [
            "for package in *.deb; do dpkg-deb --extract $package .; done",
            "mkdir -p /app/lib && cp -a usr/lib/*/* /app/lib && cp -a usr/include /app",
            "sed -i 's|^libdir=.*|libdir=/app/lib|; s|=/usr|=/app|' /app/lib/pkgconfig/*.pc",
        ],
    }
    manifest["modules"] = [libraries, manifest["modules"][-1]]
    json.dump(manifest, sys.stdout, indent=2)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
