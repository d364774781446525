//! Saving that cannot cost the earlier file.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

/// Writes a temporary file beside `path` and renames it, so that a crash or a full disk leaves the old file whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, the file that it leads to is the one to replace.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().prefix(".").suffix(".tmp").make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Ok(earlier) = fs::metadata(&path) {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
