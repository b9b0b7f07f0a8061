//! The text of a level or tuning file, with its name for error messages.

use std::{io::ErrorKind, path::Path};

use serde::{Deserialize, Serialize};

use crate::{fault::Fault, storage};

/// The largest level or tuning file that is read. A level of 10,000 boxes is under 1 MB.
pub(crate) const MAX_FILE_BYTES: u64 = 8 << 20;

/// TOML text and where it came from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// A path or a built-in id, for messages.
    pub name: String,
    /// The TOML itself.
    pub text: String,
}

impl Source {
    /// Wraps text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads a UTF-8 file of at most [`MAX_FILE_BYTES`].
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let fault = |message: &str| Fault::new(path.display(), message);
        let bytes = storage::read(path, MAX_FILE_BYTES).map_err(|error| match error.kind() {
            ErrorKind::NotFound => fault("no such file"),
            _ => fault(&format!("cannot read it: {error}")),
        })?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(fault(&format!("larger than the limit of {limit} MiB")));
        }
        let text =
            String::from_utf8(bytes).map_err(|_| fault("not UTF-8 text; save it as UTF-8"))?;
        Ok(Self::new(path.display().to_string(), text))
    }

    /// An error on the line that contains byte `offset`.
    pub(super) fn fault(&self, offset: usize, key: &str, message: impl ToString) -> Fault {
        let before = self.text.bytes().take(offset);
        Fault {
            origin: self.name.clone(),
            line: Some(before.filter(|&byte| byte == b'\n').count() + 1),
            key: (!key.is_empty()).then(|| key.to_owned()),
            message: message.to_string(),
        }
    }
}
