//! Saving that cannot cost the earlier file.

use super::retry::while_held;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

const PREFIX: &str = ".second-wind-";
const SUFFIX: &str = ".tmp";

/// Writes a temporary file beside `path` and renames it, so that a crash or a full disk leaves the old file whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, the file that it leads to is the one to replace.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    remove_abandoned(folder, PREFIX);
    let mut file =
        tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |name| File::create_new(name))?;
    // The lock ends with the process, which tells a file in the making from one that a kill has left.
    _ = file.as_file().lock();
    file.write_all(bytes)?;
    if let Ok(earlier) = fs::metadata(&path) {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.as_file().sync_all()?;
    while_held(|| fs::rename(file.path(), &path))
}

/// Removes the temporary files with this prefix that nobody is writing any more.
pub fn remove_abandoned(folder: &Path, prefix: &str) {
    let is_temporary = |name: &str| name.starts_with(prefix) && name.ends_with(SUFFIX);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            _ = fs::remove_file(entry.path());
        }
    }
}
