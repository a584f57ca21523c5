//! A file's next contents, which replace the old in one step: a reader, or a crash, finds the old or the new.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, SpooledTempFile};

use super::output;
use crate::terminal::unless_closed;

/// The bytes that may be in memory and not on the disk, so that the last step is short.
const MOST_UNSAVED: usize = 16 << 20;

enum Store {
    /// It is renamed to this path.
    Beside(NamedTempFile, PathBuf),
    /// It is copied to a pipe or a device.
    Spool(SpooledTempFile),
}

/// Nothing is written to `path` until [`commit`](Self::commit), which also gives any failure on the way.
pub struct Draft {
    pub path: PathBuf,
    store: Result<Store>,
    unsaved: usize,
}

impl Draft {
    pub fn new(path: &Path) -> Self {
        let store = if output::is_stream(path) {
            Ok(Store::Spool(SpooledTempFile::new(MOST_UNSAVED)))
        } else {
            output::resolve(path).and_then(|real| Ok(Store::Beside(output::stand_in(&real)?, real)))
        };
        Self { path: path.into(), store, unsaved: 0 }
    }

    pub fn of(path: &Path, contents: &[u8]) -> Self {
        let mut draft = Self::new(path);
        draft.append(contents);
        draft
    }

    pub fn has_failed(&self) -> bool {
        self.store.is_err()
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.unsaved += bytes.len();
        let written = match &mut self.store {
            Ok(Store::Beside(file, _)) if self.unsaved > MOST_UNSAVED => {
                self.unsaved = 0;
                file.as_file().write_all(bytes).and_then(|()| file.as_file().sync_data())
            }
            Ok(Store::Beside(file, _)) => file.as_file().write_all(bytes),
            Ok(Store::Spool(file)) => file.write_all(bytes),
            Err(_) => Ok(()),
        };
        if let Err(error) = written {
            self.store = Err(error.into());
        }
    }

    pub fn commit(self) -> Result<()> {
        let Self { path, store, .. } = self;
        let commit = |store| -> Result<()> {
            match store {
                Store::Beside(file, real) => {
                    file.as_file().sync_all()?;
                    file.persist(real).map_err(|error| error.error)?;
                }
                Store::Spool(mut file) => {
                    file.rewind()?;
                    let mut stream = std::fs::File::options().append(true).open(&path)?;
                    unless_closed(std::io::copy(&mut file, &mut stream).map(drop))?;
                }
            }
            Ok(())
        };
        store.and_then(commit).with_context(|| output::cannot_write(&path))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.append(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
