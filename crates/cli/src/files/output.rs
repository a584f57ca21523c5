//! Writing files so that nothing is lost: never over an input, and never half-way.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use super::claim::Claim;
use super::input;

/// Where `path` really is, through any links, whether or not the file exists yet.
pub(super) fn resolve(path: &Path) -> Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let folder = folder.unwrap_or(Path::new(".")).canonicalize()?;
            let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            let name =
                path.file_name().filter(|_| !is_folder).context("it is not a file's name")?;
            fs::read_link(path).map_or(Ok(folder.join(name)), |link| resolve(&folder.join(link)))
        }
        found => Ok(found?),
    }
}

/// A device, a pipe or a descriptor that the shell has opened, which must be added to and not replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// An empty file beside `target`, with the permissions that `target` has or would get.
pub(super) fn stand_in(target: &Path) -> Result<NamedTempFile> {
    let folder = target.parent().context("it is a folder")?;
    let file = tempfile::Builder::new()
        .prefix(".gridsmith-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        ensure!(!existing.is_dir(), "it is a folder");
        ensure!(!existing.permissions().readonly(), "it is read-only");
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(file)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Checks, before any work, that each output can be written and is no input and no other output.
pub fn check(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    let from_standard_input = inputs.iter().filter(|path| input::is_standard_input(path)).count();
    ensure!(from_standard_input <= 1, "only one input can come from standard input");
    let real = |path: &Path| {
        if input::is_standard_input(path) { "/dev/stdin".into() } else { path.to_owned() }
    };
    let inputs: Vec<PathBuf> =
        inputs.iter().filter_map(|path| real(path).canonicalize().ok()).collect();
    let mut taken = Vec::new();
    for path in outputs.iter().filter(|path| !is_stream(path)) {
        let mut check = || {
            ensure!(
                !input::is_standard_input(path),
                "give a file's name; the result is printed in any case"
            );
            let target = resolve(path)?;
            if inputs.contains(&target) {
                bail!("it is one of the inputs, and those are never overwritten");
            }
            ensure!(!taken.contains(&target), "two outputs have that name");
            stand_in(&target)?;
            taken.push(target);
            Ok(())
        };
        check().with_context(|| cannot_write(path))?;
    }
    Ok(())
}

/// Keeps other runs from writing these files.
pub fn claim(outputs: &[&Path]) -> Result<Vec<Claim>> {
    let claim = |path| Claim::new(&resolve(path)?);
    let files = outputs.iter().filter(|path| !is_stream(path));
    files.map(|path| claim(path).with_context(|| cannot_write(path))).collect()
}
