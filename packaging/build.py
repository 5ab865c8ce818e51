"""Builds the packages into a folder. It publishes nothing.

binary:  for one platform, the wheel, the npm package of the program, and the MCPB bundle
common:  for all platforms, the source archive, the npm launcher, and server.json for the MCP registry

The version comes from Cargo.toml. Needs cargo, maturin and npm.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
LICENSES = ROOT / "packaging" / "licenses"
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["workspace"]["package"]["version"]
DESCRIPTION = tomllib.loads((ROOT / "crates/abacist/Cargo.toml").read_text("utf-8"))["package"]["description"]
BINARY_LICENSE = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["license"]
# As Node names them.
PLATFORMS = ("linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64")


@dataclass
class Release:
    repository: str
    out: Path

    @property
    def registry_name(self) -> str:
        """The registry grants io.github.OWNER/* to the owner of a GitHub repository."""
        return f"io.github.{self.repository.split('/')[-2]}/abacist"


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    program = shutil.which(str(command[0])) or command[0]
    return subprocess.run([program, *command[1:]], cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def write_json(path: Path, content: Json) -> None:
    path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def write_third_party_notices(release: Release) -> None:
    """Lists each crate in the program, and gives each distinct licence text once."""
    tree = run("cargo", "tree", "--locked", "-p", "abacist", "-e", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates, texts = [], dict[str, list[str]]()
    for crate in json.loads(run("cargo", "metadata", "--locked", "--format-version", "1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            crates.append(f"{crate['name']} {crate['version']}: {crate['license']}, {crate['repository']}")
            folder = Path(crate["manifest_path"]).parent
            # The licence of tables or of C code that a crate carries is in their folder.
            for file in sorted([*folder.iterdir(), *folder.glob("*/LICENSE*")]):
                if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE")):
                    texts.setdefault(file.read_text("utf-8", "replace").strip(), []).append(crate["name"])
    source = f"The source of abacist {VERSION} is at {release.repository}, tag v{VERSION}. It is built with:"
    sections = [f"==== {', '.join(names)} ====\n\n{text}" for text, names in texts.items()]
    (LICENSES / "THIRD-PARTY.txt").write_text("\n\n".join([source, "\n".join(crates), *sections]) + "\n", "utf-8")


@contextmanager
def staged(program: Path, licenses: list[Path]) -> Iterator[Path]:
    """A temporary folder with the program under bin/ and the licences."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "bin").mkdir()
        Path(shutil.copy(program, folder / "bin")).chmod(0o755)
        for file in (ROOT / "LICENSE", *licenses):
            shutil.copy(file, folder)
        yield folder


def pack_npm(folder: Path, release: Release, fields: Json) -> None:
    repository = {"type": "git", "url": f"git+{release.repository}.git"}
    write_json(
        folder / "package.json", {**fields, "version": VERSION, "description": DESCRIPTION, "repository": repository}
    )
    run("npm", "pack", "--silent", "--pack-destination", release.out, cwd=folder)


def pack_bundle(folder: Path, release: Release, program: str, platform: str) -> None:
    launch: Json = {"command": f"${{__dirname}}/bin/{program}", "args": ["serve"]}
    if not platform.startswith("win32"):
        # Claude Desktop is reported to unpack files without their run bit, so a script of ours could not start either.
        script = '[ -x "$0" ] || chmod u+x "$0"; exec "$0" serve'
        launch = {"command": "/bin/sh", "args": ["-c", script, launch["command"]]}
    manifest = {
        "manifest_version": "0.3",
        "name": "abacist",
        "version": VERSION,
        "description": DESCRIPTION,
        "author": {"name": "The abacist contributors"},
        "repository": {"type": "git", "url": release.repository},
        "license": BINARY_LICENSE,
        "server": {"type": "binary", "entry_point": f"bin/{program}", "mcp_config": launch},
        "tools_generated": True,
        "compatibility": {"platforms": [platform.split("-")[0]]},
    }
    write_json(folder / "manifest.json", manifest)
    with zipfile.ZipFile(release.out / f"abacist-{VERSION}-{platform}.mcpb", "w", zipfile.ZIP_DEFLATED) as bundle:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            bundle.write(file, file.relative_to(folder))


def build_binary(release: Release, profile: str, maturin_flags: list[str]) -> None:
    write_third_party_notices(release)
    platform = run("node", "-p", "`${process.platform}-${process.arch}`").strip()
    if platform not in PLATFORMS:
        raise SystemExit(f"the npm launcher has no package for {platform}: add it to PLATFORMS")
    with tempfile.TemporaryDirectory() as scratch:
        run("maturin", "build", "--profile", profile, "--out", scratch, *maturin_flags)
        # The other packages take the wheel's program, so all three hold the same one.
        (wheel,) = Path(scratch).glob("*.whl")
        shutil.unpack_archive(shutil.copy(wheel, release.out), scratch, "zip")
        (program,) = Path(scratch).glob("*.data/scripts/abacist*")
        licenses = list(LICENSES.glob("*.txt"))
        system, cpu = platform.split("-")
        fields: Json = {"name": f"abacist-{platform}", "license": BINARY_LICENSE, "os": [system], "cpu": [cpu]}
        if system == "linux":
            # npm then leaves the package out on Alpine, where the program could not start.
            fields["libc"] = ["glibc"]
        with staged(program, licenses) as folder:
            pack_npm(folder, release, fields)
        with staged(program, licenses) as folder:
            pack_bundle(folder, release, program.name, platform)


def build_common(release: Release) -> None:
    run("maturin", "sdist", "--out", release.out)
    launcher = {
        "name": "abacist",
        "license": "MIT",
        "mcpName": release.registry_name,
        "bin": {"abacist": "bin/abacist.js"},
        "engines": {"node": ">=18"},
        "optionalDependencies": {f"abacist-{platform}": VERSION for platform in PLATFORMS},
    }
    with staged(ROOT / "packaging" / "npm" / "abacist.js", [ROOT / "README.md"]) as folder:
        pack_npm(folder, release, launcher)
    server = {
        "$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
        "name": release.registry_name,
        "title": "abacist",
        "description": DESCRIPTION,
        "version": VERSION,
        "repository": {"url": release.repository, "source": "github"},
        "packages": [
            {"registryType": "npm", "identifier": "abacist", "version": VERSION, "transport": {"type": "stdio"}}
        ],
    }
    write_json(release.out / "server.json", server)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["binary", "common"])
    parser.add_argument("--repository", required=True, help="the source's URL: https://HOST/OWNER/NAME")
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    parser.add_argument("--profile", default="dist", help="the Cargo profile of the program")
    parser.add_argument("--maturin", default="", help="further flags for `maturin build`")
    options = parser.parse_args()
    release = Release(options.repository.rstrip("/"), options.out.resolve())
    release.out.mkdir(parents=True, exist_ok=True)
    if options.part == "binary":
        build_binary(release, options.profile, options.maturin.split())
    else:
        build_common(release)


if __name__ == "__main__":
    main()
