"""Fetches the archives that a manifest pins from Debian's source packages, by their checksums.

fetch-archives.py MANIFEST FOLDER, which flatpak-builder can then take as its --extra-sources. Only
the mirror that apt uses on this machine is asked."""

import json
import lzma
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

SUITES = ["sid", "trixie", "bookworm"]


def find_mirror() -> str:
    targets = subprocess.check_output(["apt-get", "indextargets", "--format", "$(REPO_URI)",
                                       "Origin: Debian", "Label: Debian"], text=True)
    return targets.split()[0].rstrip("/")


def download(address: str, path: Path, *checksum: str) -> None:
    """Unlike Python, apt's helper knows the proxy that apt uses."""
    subprocess.run(["/usr/lib/apt/apt-helper", "-qq", "-o", "APT::Sandbox::User=root",
                    "download-file", address, path, *checksum], check=True)


def list_sources(mirror: str, suite: str) -> Iterator[tuple[str, str]]:
    """The SHA-256 sum and the address of each file of each source package."""
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder) / "Sources.xz"
        download(f"{mirror}/dists/{suite}/main/source/Sources.xz", index)
        packages = lzma.decompress(index.read_bytes()).decode().strip().split("\n\n")

    for package in packages:
        fields = dict(line.split(":", 1) for line in package.replace("\n ", " ").split("\n"))
        words = fields["Checksums-Sha256"].split()
        for checksum, name in zip(words[0::3], words[2::3]):
            yield checksum, f"{mirror}/{fields['Directory'].strip()}/{name}"


def list_pins(manifest: Path, folder: Path) -> Iterator[tuple[str, Path]]:
    """The sum of each archive, and the path at which flatpak-builder looks for it."""
    for module in json.loads(manifest.read_text())["modules"]:
        for source in module["sources"]:
            if source["type"] == "archive":
                name = source.get("dest-filename", source["url"].rsplit("/", 1)[1])
                yield source["sha256"], folder / "downloads" / source["sha256"] / name


def main(manifest: Path, folder: Path) -> None:
    missing = {checksum: path for checksum, path in list_pins(manifest, folder)
               if not path.exists()}
    for suite in SUITES:
        for checksum, address in list_sources(find_mirror(), suite) if missing else []:
            if path := missing.pop(checksum, None):
                path.parent.mkdir(parents=True, exist_ok=True)
                download(address, path, f"SHA256:{checksum}")
    if missing:
        names = ", ".join(path.name for path in missing.values())
        sys.exit(f"fetch-archives: no source package of Debian has {names}; pin one that does")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
