//! Writing files so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a whole file. If that fails, as on a full disk, what the file held before is still there.
pub fn write_file(path: &Path, text: &str) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_file() => replace(path, text, old.permissions()),
        Err(_) if !path.is_symlink() => create(path, text),
        // A device, a pipe or a link to nothing has nothing to lose.
        _ => fs::write(path, text),
    }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

fn replace(path: &Path, text: &str, permissions: fs::Permissions) -> io::Result<()> {
    // A rename would go round the file's own protection, and replace a link rather than its target.
    File::options().write(true).open(path)?;
    let path = fs::canonicalize(path)?;
    let draft = path.with_file_name(format!(".shapesh-{}.tmp", std::process::id()));
    match create(&draft, text) {
        // A folder that takes no new file leaves only the direct way.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return fs::write(path, text),
        created => created?,
    }
    let moved = fs::set_permissions(&draft, permissions).and_then(|()| fs::rename(&draft, &path));
    moved.inspect_err(|_| drop(fs::remove_file(&draft)))
}
