//! Keeps two runs from writing one file at once.
//!
//! An output is replaced by renaming, so it cannot hold a lock itself: an empty file beside it does. The system
//! drops the lock when its process dies, so a file that a killed run has left blocks nobody.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridsmith_puzzles::checksum;
use same_file::Handle;

/// This process's right to write a file, until it is dropped.
pub struct Claim {
    path: PathBuf,
    _locked: Handle,
}

impl Claim {
    /// `target` must be the file's real path, so that all its names share one lock.
    pub fn new(target: &Path) -> Result<Self> {
        let name = checksum(target.file_name().unwrap_or_default().as_encoded_bytes());
        let path = target.with_file_name(format!(".gridsmith-{name:016x}.lock"));
        loop {
            let opened = File::options().write(true).create(true).truncate(false).open(&path);
            // Another user's file can be locked though it cannot be written.
            let file = opened.or_else(|error| File::open(&path).or(Err(error)))?;
            // Any other error means a file system without locks, which is no reason to refuse.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("another run is writing it");
            }
            // A run that was just ending may have removed the file that is now locked.
            let locked = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|present| present == locked) {
                return Ok(Self { path, _locked: locked });
            }
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
