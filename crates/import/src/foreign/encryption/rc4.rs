//! The two kinds of RC4 that an xls may use (MS-OFFCRYPTO 2.3.5 and 2.3.6).

use rc4::{KeyInit, Rc4, StreamCipher};

use super::algorithms::Hash;
use super::standard::{Header, is_proof};
use super::{Decrypted, Password, unlock, unsupported};
use crate::foreign::binary::Bytes;
use crate::foreign::fault::Result;

/// The key changes after so many bytes of the stream.
const BLOCK: usize = 1024;

pub struct Key {
    hash: Hash,
    secret: Vec<u8>,
    size: usize,
}

impl Key {
    /// `info` is the `FilePass` record of a BIFF8 file.
    pub fn unlock(mut info: Bytes, password: Option<&Password>) -> Result<Decrypted<Self>> {
        if info.u16()? == 0 {
            return Err(unsupported("XOR obfuscation"));
        }
        if (info.u16()?, info.u16()?) == (1, 1) {
            let salt = info.take(16)?;
            let proof = info.take(32)?;
            return unlock(password, |password| {
                let salted = [&Hash::Md5.of(password.utf16(), &[])[..5], salt].concat();
                let secret = Hash::Md5.of(&salted.repeat(16), &[])[..5].to_vec();
                Ok(Self { hash: Hash::Md5, secret, size: 16 }.proven_by(proof))
            });
        }
        let header = Header::read(*info.skip(4)?)?;
        unlock(password, |password| {
            let secret = Hash::Sha1.of(header.salt, password.utf16());
            let size = (header.key_bits as usize / 8).clamp(5, 16);
            Ok(Self { hash: Hash::Sha1, secret, size }.proven_by(&header.proof))
        })
    }

    /// Decrypts a stream from its start, as if every byte were encrypted.
    pub fn apply(&self, stream: &mut [u8]) {
        for (number, block) in (0_u32..).zip(stream.chunks_mut(BLOCK)) {
            let mut key = self.hash.of(&self.secret, &number.to_le_bytes());
            key.truncate(self.size);
            // A key of 40 bits is padded to 128.
            if self.size == 5 {
                key.resize(16, 0);
            }
            Rc4::new_from_slice(&key).expect("RC4 takes 5 to 16 bytes").apply_keystream(block);
        }
    }

    fn proven_by(self, proof: &[u8]) -> Option<Self> {
        let mut proof = proof.to_vec();
        self.apply(&mut proof);
        is_proof(self.hash, &proof).then_some(self)
    }
}
