"""Checks that programs written against a released commit still compile against the present libraries.

The programs are that commit's own command, examples and integration tests, and one that `usage.py` writes to use
each of its public items. cargo-semver-checks would report a type that has moved to another crate as removed, even
if it is re-exported at its old path; a compiler sees what a user would.
"""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import usage

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "target"


def cargo(folder, *arguments, **variables):
    environment = {**os.environ, **variables}
    done = subprocess.run(["cargo", *arguments], cwd=folder, env=environment, stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(f"cargo {arguments[0]} has failed in {folder}")
    return done.stdout


def packages(folder):
    return json.loads(cargo(folder, "metadata", "--no-deps", "--format-version", "1"))["packages"]


def unpack(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    tarfile.open(fileobj=io.BytesIO(archive)).extractall(folder)


def describe(libraries, release):
    """rustdoc's JSON for each library. That output is unstable, hence the variable."""
    selection = [f"--package={library['name']}" for library in libraries]
    names = [library["name"].replace("-", "_") for library in libraries]
    unstable = {"RUSTC_BOOTSTRAP": ",".join(names), "RUSTDOCFLAGS": "-Z unstable-options --output-format json"}
    # In the workspace's own `target`, cargo would mistake these crates for the present ones.
    cargo(release, "doc", "--locked", "--no-deps", "--all-features", "--target-dir=target", *selection, **unstable)
    return [json.loads((release / "target" / "doc" / f"{name}.json").read_text()) for name in names]


def manifest(released, libraries):
    """One package that has all the released programs, and the present libraries with all the released features."""
    present = {package["name"]: Path(package["manifest_path"]).parent for package in packages(ROOT)}
    dependencies = {it["name"]: {"path": str(present[it["name"]]), "features": [*it["features"]]} for it in libraries}
    targets = []
    for package in released:
        for it in package["dependencies"]:
            if "path" not in it:
                entry = {"version": it["req"], "default-features": False, "features": []}
                entry = dependencies.setdefault(it["name"], entry)
                entry["features"] += it["features"]
                entry["default-features"] |= it["uses_default_features"]
        for it in package["targets"]:
            kind = it["kind"][0]
            if kind in ("bin", "example") or kind == "test" and package in libraries:
                targets.append(f"[[{kind}]]\nname = '{package['name']}-{it['name']}'\npath = '{it['src_path']}'\n")
    # The tests ask for their own crate's features.
    features = sorted({name for package in released for name in package["features"]} - {"default"})
    text = "[workspace]\n[package]\nname = 'user'\nedition = '2024'\n[lints.rust]\nwarnings = 'allow'\n"
    text += f"[features]\ndefault = {features}\n" + "".join(f"{name} = []\n" for name in features)
    for name, entry in dependencies.items():
        text += f"[dependencies.{name}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in entry.items())
    profiles = re.findall(r"^\[profile\.dev(?:\.package\.\"\*\")?\][^\[]*", (ROOT / "Cargo.toml").read_text(), re.M)
    return text + "".join(targets + profiles)


def main(commit):
    release, user = TARGET / "interfaces" / commit, TARGET / "interfaces" / "user"
    unpack(commit, release)
    released = [package for package in packages(release) if package["name"] != "gridsmith-benches"]
    libraries = [package for package in released if any(it["kind"] == ["lib"] for it in package["targets"])]
    uses = usage.program(describe(libraries, release))
    (user / "src").mkdir(parents=True, exist_ok=True)
    (user / "src" / "lib.rs").write_text("\n".join(uses) + "\n")
    (user / "Cargo.toml").write_text(manifest(released, libraries))
    shutil.copy(ROOT / "Cargo.lock", user)
    cargo(user, "check", "--all-targets", "--keep-going", f"--target-dir={TARGET}")
    print(f"The programs of {commit} compile, and so do {len(uses)} uses of its interfaces.")


if __name__ == "__main__":
    main(sys.argv[1])
