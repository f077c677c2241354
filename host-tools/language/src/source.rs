//! The text of a file, however it was saved.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::{Error, ErrorKind, Report, limits};

/// A description or a file of definitions. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

impl Source {
    /// Text, and the name that messages give it. Line ends and accents get one spelling.
    pub fn new(name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        let text = text.as_ref().trim_start_matches('\u{feff}');
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let text = if text.is_ascii() { text } else { text.nfc().collect() };
        Self { name: name.as_ref().into(), text: text.into() }
    }

    /// Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
    pub fn from_bytes(name: impl AsRef<str>, bytes: &[u8]) -> Result<Self, Report> {
        let name = name.as_ref();
        check_size(name, bytes.len())?;
        let (text, ..) = unmarked_encoding(bytes).decode(bytes);
        if text.contains('\0') {
            let message = "this is not a text file";
            return Err(Report::of_file(ErrorKind::Invalid, name, message)
                .with_help("save the description as plain text"));
        }
        Ok(Self::new(name, text))
    }

    /// Reads and decodes a file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Report> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| Report::unreadable(&name, error))?;
        Self::from_reader(&name, file)
    }

    pub(crate) fn from_reader(name: &str, reader: impl Read) -> Result<Self, Report> {
        let mut bytes = Vec::with_capacity(8 << 10);
        let mut reader = reader.take(limits::MAX_FILE_BYTES as u64 + 1);
        reader.read_to_end(&mut bytes).map_err(|error| Report::unreadable(name, error))?;
        Self::from_bytes(name, &bytes)
    }

    /// The name that messages give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Refuses these bytes of the text, for a tool that reads it before it is expanded.
    pub fn refuse(&self, bytes: Range<usize>, message: &str, help: &str) -> Report {
        self.report(Error::invalid(bytes.into(), message).with_help(help))
    }

    /// Shows an error in the text.
    pub fn report(&self, error: Error) -> Report {
        Report::new(error, self, None)
    }

    /// Whether it is GDL: its name ends in `.kif` or `.gdl`, or it has no other and starts as a rule sheet does.
    pub fn is_gdl(&self) -> bool {
        let extension = Path::new(self.name()).extension().map(|end| end.to_ascii_lowercase());
        match extension.as_ref().and_then(|end| end.to_str()) {
            Some("kif" | "gdl") => true,
            Some("lud" | "sbg") => false,
            _ => {
                [";", "(role", "(<="].iter().any(|start| self.text.trim_start().starts_with(start))
            }
        }
    }

    /// The line and column of a byte, both counted from 1.
    pub(crate) fn locate(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }

    /// The start of the character that holds this byte, or the end of the text.
    pub(crate) fn boundary(&self, offset: usize) -> usize {
        (0..=offset.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }
}

pub(crate) fn check_size(name: &str, bytes: usize) -> Result<(), Report> {
    if bytes > limits::MAX_FILE_BYTES {
        let message =
            format!("the file is larger than the limit of {} MB", limits::MAX_FILE_BYTES >> 20);
        return Err(Report::of_file(ErrorKind::TooLarge, name, message));
    }
    Ok(())
}

/// A description starts with an ASCII character, so in UTF-16 one of its first bytes is zero.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0, 1..=127, ..] => UTF_16BE,
        [1..=127, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
