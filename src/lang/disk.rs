//! The files of the operating system. Nothing that a user wrote is replaced unasked, or lost to a failed write.

use super::host::{Ends, Files, Replace};
use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Formats that a chart's name could ask for, and that are not written.
const OTHER_FORMATS: [&str; 13] =
    ["png", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "tif", "tiff", "ico", "pdf", "eps", "svgz"];

/// Names for files that the process has open already, such as its redirected output.
const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

pub(crate) struct Disk;

impl Disk {
    /// `path` with the home folder for a leading `~`.
    pub(crate) fn expanded(path: &Path) -> Cow<'_, Path> {
        match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest).into(),
            _ => path.into(),
        }
    }

    /// Refuses a name that no file should be given.
    pub(crate) fn check_name(path: &Path, replace: Replace) -> io::Result<()> {
        let format = OTHER_FORMATS.into_iter().find(|&format| replace == Replace::Svg && has_extension(path, format));
        let fault = match format {
            _ if path.to_string_lossy().contains(char::is_control) => {
                r"its name holds a control character; between folders, write `/` or `\\`".into()
            }
            _ if path == Path::new("-") => "for a file of that name, write `./-`".into(),
            _ if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) => {
                "it is no file's name".into()
            }
            Some(format) => format!("pictures are SVG, not {}; give a name that ends in .svg", format.to_uppercase()),
            None => return Ok(()),
        };
        Err(io::Error::new(ErrorKind::InvalidInput, fault))
    }

    /// Refuses now what `write` would, so that no long search is spent first.
    pub(crate) fn check(path: &Path, replace: Replace) -> io::Result<()> {
        Self::check_name(path, replace)?;
        let path = &*Self::expanded(path);
        let is_svg = || has_extension(path, "svg") && has_extension(&Self.canonical(path), "svg");
        let fault = match replace {
            _ if is_stream(path) => return Ok(()),
            Replace::Never if path.symlink_metadata().is_ok() => "it already exists",
            Replace::Svg if path.metadata().is_ok_and(|old| old.len() > 0) && !is_svg() => match path.is_symlink() {
                true => "it is a link, and no .svg file, so it is left alone",
                false => "it is not an .svg file, so it is left alone",
            },
            _ => return Ok(()),
        };
        Err(io::Error::new(ErrorKind::AlreadyExists, fault))
    }

    /// If this fails, as on a full disk, what the file held before is still there.
    pub(crate) fn write_bytes(path: &Path, bytes: &[u8], replace: Replace) -> io::Result<()> {
        Self::check(path, replace)?;
        let path = &*Self::expanded(path);
        if is_stream(path) {
            return File::options().create(true).append(true).open(path)?.write_all(bytes);
        }
        let (mut draft, path) = Self::draft(path)?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        let placed = if replace == Replace::Never { draft.persist_noclobber(path) } else { draft.persist(path) };
        Ok(placed.map(drop)?)
    }

    /// Refuses a place where a whole file could not be written again and again. It leaves nothing there.
    pub(crate) fn check_rewritable(path: &Path) -> io::Result<()> {
        Self::check_name(path, Replace::Always)?;
        let path = &*Self::expanded(path);
        if is_stream(path) { Err(io::Error::other("it is not a regular file")) } else { Self::draft(path).map(drop) }
    }

    /// An empty file that is to take the place of `path`, and that place.
    fn draft(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
        // A rename would replace a link rather than its target, and go round the file's own protection.
        if let (false, Ok(target)) = (path.try_exists()?, path.read_link()) {
            return Self::draft(&path.parent().unwrap_or(path).join(target));
        }
        let path = std::path::absolute(Self.canonical(path))?;
        let draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
        if let Ok(old) = fs::metadata(&path) {
            File::options().write(true).open(&path)?;
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok((draft, path))
    }
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether a write goes on after what is there: to a device, a pipe or an open descriptor.
fn is_stream(path: &Path) -> bool {
    DESCRIPTORS.iter().any(|name| path.starts_with(name)) || path.metadata().is_ok_and(|old| !old.is_file())
}

fn last_bytes(file: &mut File, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(count as u64)))?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(File::open(Self::expanded(path))?))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        dunce::canonicalize(Self::expanded(path)).unwrap_or_else(|_| path.into())
    }

    fn write(&self, path: &Path, text: &str, replace: Replace) -> io::Result<()> {
        Self::write_bytes(path, text.as_bytes(), replace)
    }

    fn ends(&self, path: &Path) -> io::Result<Ends> {
        let (path, mut ends) = (Self::expanded(path), Ends::default());
        if path.is_file() && !is_stream(&path) {
            let mut file = File::open(path)?;
            BufReader::new(&file).take(super::limits::LINE_BYTES as u64).read_until(b'\n', &mut ends.head)?;
            ends.tail = last_bytes(&mut file, Ends::TAIL)?;
        }
        Ok(ends)
    }

    /// If this fails, as on a full disk, the file ends as it did.
    fn append(&self, path: &Path, cut: usize, text: &str) -> io::Result<()> {
        Self::check_name(path, Replace::Always)?;
        let path = &*Self::expanded(path);
        if is_stream(path) {
            return self.write(path, text, Replace::Always);
        }
        let mut file = File::options().create(true).read(true).append(true).open(path)?;
        let old_end = last_bytes(&mut file, cut)?;
        let kept = file.stream_position()? - old_end.len() as u64;
        let shorten = || File::options().write(true).open(path)?.set_len(kept);
        if cut > 0 {
            shorten()?;
        }
        file.write_all(text.as_bytes()).inspect_err(|_| _ = shorten().and_then(|()| file.write_all(&old_end)))
    }
}
