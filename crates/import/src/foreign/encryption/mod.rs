//! Passwords to open a file, as MS-OFFCRYPTO defines them. Everything happens in memory.

mod agile;
mod algorithms;
mod container;
pub(crate) mod rc4;
mod standard;

use std::fmt;

pub(crate) use crate::Password;
use crate::foreign::binary::{Bytes, cut_short};
use crate::foreign::compound::Compound;
use crate::foreign::fault::{Fault, Result};

const INFO_STREAM: &str = "EncryptionInfo";
const PACKAGE_STREAM: &str = "EncryptedPackage";
/// Excel tries this before it asks. It encrypts a workbook that is only protected against changes.
const DEFAULT_PASSWORD: &str = "VelvetSweatshop";

/// What was encrypted.
pub(crate) struct Decrypted<T> {
    pub content: T,
    /// Whether it took the user's password, rather than Excel's default one.
    pub is_secret: bool,
}

pub(crate) fn holds_package(file: &Compound) -> bool {
    file.contains(PACKAGE_STREAM)
}

/// The zip inside an encrypted xlsx or xlsb.
pub(crate) fn decrypt(
    file: &mut Compound,
    password: Option<&Password>,
) -> Result<Decrypted<Vec<u8>>> {
    if !file.contains(INFO_STREAM) {
        return Err(unsupported("rights management"));
    }
    let info = file.stream(INFO_STREAM)?;
    let package = file.stream(PACKAGE_STREAM)?;
    let mut info = Bytes(&info);
    match (info.u16()?, info.u16()?, info.u32()?) {
        (4, 4, _) => {
            let scheme = agile::Scheme::read(info.0)?;
            let Decrypted { content: key, is_secret } = unlock(password, |one| scheme.key(one))?;
            Ok(Decrypted { content: scheme.decrypt(&key, package)?, is_secret })
        }
        (2..=4, 2, _) => {
            let header = standard::Header::read(info)?;
            let Decrypted { content: key, is_secret } =
                unlock(password, |one| header.aes_key(one))?;
            Ok(Decrypted { content: standard::decrypt(&key, package)?, is_secret })
        }
        _ => Err(unsupported("an add-in")),
    }
}

/// An xlsx under agile encryption with AES-256 and SHA-512, as Excel saves it.
pub fn encrypt(package: &[u8], password: &Password) -> std::io::Result<Vec<u8>> {
    let (info, package) = agile::encrypt(package, password)?;
    container::create(&info, &package)
}

/// The key from whichever opens the file: the default password, or else the one that was given.
fn unlock<K>(
    password: Option<&Password>,
    key_from: impl Fn(&Password) -> Result<Option<K>>,
) -> Result<Decrypted<K>> {
    let default = Password::new(DEFAULT_PASSWORD);
    for candidate in password.into_iter().chain([&default]) {
        if let Some(content) = key_from(candidate)? {
            return Ok(Decrypted { content, is_secret: *candidate != default });
        }
    }
    Err(Fault::new(match password {
        Some(_) => "the password is wrong",
        None => "it is encrypted, and needs its `password`",
    }))
}

/// Takes the size off the front of a decrypted package, and the padding off its end.
fn unwrapped(mut package: Vec<u8>) -> Result<Vec<u8>> {
    let size = u64::from_le_bytes(Bytes(&package).array()?);
    package.drain(..8);
    if size > package.len() as u64 {
        return Err(cut_short().at(PACKAGE_STREAM));
    }
    package.truncate(size as usize);
    Ok(package)
}

pub(crate) fn unsupported(method: impl fmt::Display) -> Fault {
    Fault::new(format_args!(
        "it is encrypted with {method}, which is not supported; save a copy without a password"
    ))
}
