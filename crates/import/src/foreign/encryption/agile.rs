//! Agile encryption, which Excel has used since 2010 (MS-OFFCRYPTO 2.3.4.10 to 2.3.4.15).

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::events::BytesStart;

use super::algorithms::{BLOCK, Hash, decrypt_cbc, encrypt_cbc};
use super::{INFO_STREAM, Password, unsupported, unwrapped};
use crate::foreign::fault::{Fault, Result};
use crate::foreign::xml::{Attributes, Reader};

/// How often Excel hashes a password.
const SPINS: u32 = 100_000;
/// A file chooses how much work its password takes, so that needs a limit.
const MAX_SPINS: u32 = 10 * SPINS;
/// The package is encrypted in segments of this size.
const SEGMENT: usize = 4096;

// The block keys, which make a different key or IV for each purpose.
const VERIFIER: [u8; 8] = 0xFEA7_D276_3B4B_9E79_u64.to_be_bytes();
const VERIFIER_HASH: [u8; 8] = 0xD7AA_0F6D_3061_344E_u64.to_be_bytes();
const PACKAGE_KEY: [u8; 8] = 0x146E_0BE7_ABAC_D0D6_u64.to_be_bytes();
const HMAC_KEY: [u8; 8] = 0x5FB2_AD01_0CB9_E1F6_u64.to_be_bytes();
const HMAC_VALUE: [u8; 8] = 0xA067_7F02_B22C_8433_u64.to_be_bytes();

/// What the `EncryptionInfo` stream says.
pub struct Scheme {
    package: Cipher,
    password: Cipher,
    spins: u32,
    /// These are encrypted under the password.
    verifier: Vec<u8>,
    verifier_hash: Vec<u8>,
    package_key: Vec<u8>,
    /// The key and value of the package's HMAC, encrypted under the package's key.
    integrity: Option<(Vec<u8>, Vec<u8>)>,
}

/// AES in CBC mode, with what its keys and IVs are made from.
struct Cipher {
    salt: Vec<u8>,
    key_size: usize,
    hash: Hash,
}

impl Scheme {
    pub fn read(xml: &[u8]) -> Result<Self> {
        let xml = String::from_utf8_lossy(xml);
        let mut reader = Reader::new(&xml);
        let mut package = None;
        let mut integrity = None;
        while let Some(tag) = reader.next_start()? {
            match tag.local_name().as_ref() {
                "keyData" => package = Some(Cipher::read(&tag)?),
                "dataIntegrity" => {
                    let key = binary(&tag, "encryptedHmacKey")?;
                    integrity = Some((key, binary(&tag, "encryptedHmacValue")?));
                }
                "encryptedKey" if let Some(spins) = tag.parsed::<u64>("spinCount") => {
                    if spins > MAX_SPINS.into() {
                        return Err(Fault::new(format_args!(
                            "its password is to be hashed {spins} times, and the limit is {MAX_SPINS}"
                        )));
                    }
                    return Ok(Self {
                        package: package.ok_or_else(|| lacks("keyData"))?,
                        password: Cipher::read(&tag)?,
                        spins: spins as u32,
                        verifier: binary(&tag, "encryptedVerifierHashInput")?,
                        verifier_hash: binary(&tag, "encryptedVerifierHashValue")?,
                        package_key: binary(&tag, "encryptedKeyValue")?,
                        integrity,
                    });
                }
                _ => {}
            }
        }
        Err(unsupported("a certificate"))
    }

    /// The package's key, if the password is right.
    pub fn key(&self, password: &Password) -> Result<Option<Vec<u8>>> {
        let Cipher { salt, hash, .. } = &self.password;
        let secret = hash.stretch(salt, password, self.spins);
        let open = |purpose: [u8; 8], data: &[u8], size: usize| {
            let key = self.password.key(&secret, purpose);
            decrypted(&key, &fitted(salt.clone(), BLOCK), data, size)
        };
        let verifier = open(VERIFIER, &self.verifier, salt.len())?;
        if hash.of(&verifier, &[]) != open(VERIFIER_HASH, &self.verifier_hash, hash.size())? {
            return Ok(None);
        }
        open(PACKAGE_KEY, &self.package_key, self.package.key_size).map(Some)
    }

    pub fn decrypt(&self, key: &[u8], mut package: Vec<u8>) -> Result<Vec<u8>> {
        let cipher = &self.package;
        if let Some((hmac_key, hmac_value)) = &self.integrity {
            let open =
                |purpose, data| decrypted(key, &cipher.iv(purpose), data, cipher.hash.size());
            if cipher.hash.hmac(&open(&HMAC_KEY, hmac_key)?, &package)
                != open(&HMAC_VALUE, hmac_value)?
            {
                return Err(Fault::new("it was damaged or altered after it was encrypted"));
            }
        }
        let segments = package.get_mut(8..).unwrap_or_default().chunks_mut(SEGMENT);
        for (number, segment) in (0_u32..).zip(segments) {
            decrypt_cbc(key, &cipher.iv(&number.to_le_bytes()), segment)?;
        }
        unwrapped(package)
    }
}

/// The two streams of an encrypted package: its information, and itself.
pub fn encrypt(plain: &[u8], password: &Password) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let new_cipher = || random(BLOCK).map(|salt| Cipher { salt, key_size: 32, hash: Hash::Sha512 });
    let cipher = new_cipher()?;
    let lock = new_cipher()?;
    let key = random(32)?;
    let verifier = random(BLOCK)?;
    let hmac_key = random(Hash::Sha512.size())?;

    let mut package = [&(plain.len() as u64).to_le_bytes(), plain].concat();
    package.resize(8 + plain.len().next_multiple_of(BLOCK), 0);
    for (number, segment) in (0_u32..).zip(package[8..].chunks_mut(SEGMENT)) {
        encrypt_cbc(&key, &cipher.iv(&number.to_le_bytes()), segment).map_err(io::Error::other)?;
    }

    let secret = lock.hash.stretch(&lock.salt, password, SPINS);
    let locked = |purpose, data: &[u8]| sealed(&lock.key(&secret, purpose), &lock.salt, data);
    let xml = format!(
        concat!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n",
            r#"<encryption xmlns="{0}/encryption" xmlns:p="{0}/keyEncryptor/password" "#,
            r#"xmlns:c="{0}/keyEncryptor/certificate"><keyData {1}/>"#,
            r#"<dataIntegrity encryptedHmacKey="{2}" encryptedHmacValue="{3}"/>"#,
            r#"<keyEncryptors><keyEncryptor uri="{0}/keyEncryptor/password">"#,
            r#"<p:encryptedKey spinCount="{4}" {5} encryptedVerifierHashInput="{6}" "#,
            r#"encryptedVerifierHashValue="{7}" encryptedKeyValue="{8}"/>"#,
            "</keyEncryptor></keyEncryptors></encryption>",
        ),
        "http://schemas.microsoft.com/office/2006",
        attributes(&cipher.salt),
        sealed(&key, &cipher.iv(&HMAC_KEY), &hmac_key)?,
        sealed(&key, &cipher.iv(&HMAC_VALUE), &cipher.hash.hmac(&hmac_key, &package))?,
        SPINS,
        attributes(&lock.salt),
        locked(VERIFIER, &verifier)?,
        locked(VERIFIER_HASH, &lock.hash.of(&verifier, &[]))?,
        locked(PACKAGE_KEY, &key)?,
    );
    // Version 4.4, and the flag for agile encryption.
    Ok(([&[4, 0, 4, 0, 0x40, 0, 0, 0], xml.as_bytes()].concat(), package))
}

impl Cipher {
    fn read(tag: &BytesStart) -> Result<Self> {
        let text = |name| tag.text(name).ok_or_else(|| lacks(name));
        for (name, known) in [("cipherAlgorithm", "AES"), ("cipherChaining", "ChainingModeCBC")] {
            if text(name)? != known {
                return Err(unsupported(text(name)?));
            }
        }
        let hash = text("hashAlgorithm")?;
        let key_size = tag.parsed::<u16>("keyBits").ok_or_else(|| lacks("keyBits"))? / 8;
        Ok(Self {
            salt: binary(tag, "saltValue")?,
            key_size: key_size.into(),
            hash: Hash::named(&hash).ok_or_else(|| unsupported(&hash))?,
        })
    }

    fn key(&self, secret: &[u8], purpose: [u8; 8]) -> Vec<u8> {
        fitted(self.hash.of(secret, &purpose), self.key_size)
    }

    fn iv(&self, purpose: &[u8]) -> Vec<u8> {
        fitted(self.hash.of(&self.salt, purpose), BLOCK)
    }
}

fn attributes(salt: &[u8]) -> String {
    format!(
        concat!(
            r#"saltSize="16" blockSize="16" keyBits="256" hashSize="64" cipherAlgorithm="AES" "#,
            r#"cipherChaining="ChainingModeCBC" hashAlgorithm="SHA512" saltValue="{}""#,
        ),
        BASE64_STANDARD.encode(salt)
    )
}

/// Cut or padded to a size.
fn fitted(mut bytes: Vec<u8>, size: usize) -> Vec<u8> {
    bytes.resize(size, 0x36);
    bytes
}

fn decrypted(key: &[u8], iv: &[u8], data: &[u8], size: usize) -> Result<Vec<u8>> {
    let mut data = data.to_vec();
    decrypt_cbc(key, iv, &mut data)?;
    data.truncate(size);
    Ok(data)
}

/// Encrypted, in base 64.
fn sealed(key: &[u8], iv: &[u8], data: &[u8]) -> io::Result<String> {
    let mut data = data.to_vec();
    encrypt_cbc(key, iv, &mut data).map_err(io::Error::other)?;
    Ok(BASE64_STANDARD.encode(data))
}

fn random(len: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; len];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

fn binary(tag: &BytesStart, name: &str) -> Result<Vec<u8>> {
    let text = tag.text(name).ok_or_else(|| lacks(name))?;
    BASE64_STANDARD.decode(text.replace(char::is_whitespace, "")).map_err(|_| lacks(name))
}

fn lacks(name: &str) -> Fault {
    Fault::new(format_args!("it has no valid {name}")).at(INFO_STREAM)
}
