//! Word, Excel and PowerPoint files that are encrypted with a password, as [MS-OFFCRYPTO] describes them.
//!
//! Such a file is a compound file with two streams: `EncryptedPackage` is the ordinary ZIP file under AES, and
//! `EncryptionInfo` says how its key comes from the password. Office 2007 and older LibreOffice use the
//! "standard" way, and all later programs the "agile" one. A wrong password gives bytes that are no ZIP file.

use aes::cipher::{Array, BlockCipherDecrypt, KeyInit, consts::U16};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ooxml::{Element, Node};
use sha2::Digest;

use crate::Error;
use crate::legacy::{Compound, Fields};

pub(crate) const PACKAGE: &str = "EncryptedPackage";
/// Excel encrypts a protected workbook with this password, and opens it without asking.
const DEFAULT_PASSWORD: &str = "VelvetSweatshop";
const STANDARD_ROUNDS: u32 = 50_000;
/// What is hashed with the password to get the key that opens the package's key.
const KEY_OF_KEY: [u8; 8] = [0x14, 0x6e, 0x0b, 0xe7, 0xab, 0xac, 0xd0, 0xd6];
/// The agile way encrypts each piece of this length by itself.
const SEGMENT: usize = 4096;
const BLOCK: usize = 16;

/// The hash of two byte strings, one after the other.
type Hash = fn(&[u8], &[u8]) -> Vec<u8>;

/// The Office file that is encrypted in `file`.
pub(crate) fn decrypt(file: &mut Compound, password: Option<&str>) -> Result<Vec<u8>, Error> {
    let (info, mut package) = (file.read("EncryptionInfo")?, file.read(PACKAGE)?);
    let password = password.unwrap_or(DEFAULT_PASSWORD).encode_utf16().flat_map(u16::to_le_bytes);
    let (password, length) = (Vec::from_iter(password), package.long(0));
    let content = package.get_mut(8..).ok_or(Error::Damaged)?;
    match (info.short(0), info.short(2)) {
        (4, 4) => decrypt_agile(info.after(8), &password, content)?,
        (2..=4, 2) => decrypt_aes(&standard_key(&info, &password), None, content)?,
        _ => return Err(unknown_way()),
    }
    let content = package.span(8, length);
    if content.starts_with(b"PK\x03\x04") { Ok(content.to_vec()) } else { Err(Error::Encrypted) }
}

fn unknown_way() -> Error {
    Error::Explained(
        "it is encrypted in a way that only Office opens; the user has to save a plain copy".into(),
    )
}

fn standard_key(info: &[u8], password: &[u8]) -> Vec<u8> {
    let sha1: Hash = hash::<sha1::Sha1>;
    let (key_bits, salt) = (info.long(28), info.span(16_usize.saturating_add(info.long(8)), BLOCK));
    let seed = sha1(&stretch(sha1, salt, password, STANDARD_ROUNDS), &[0; 4]);
    let half = |pad: u8| {
        let padded = Vec::from_iter((0..64).map(|index| pad ^ seed.get(index).unwrap_or(&0)));
        sha1(&padded, &[])
    };
    [half(0x36), half(0x5c)].concat().span(0, key_bits / 8).to_vec()
}

fn decrypt_agile(xml: &[u8], password: &[u8], content: &mut [u8]) -> Result<(), Error> {
    let xml = String::from_utf8_lossy(xml);
    let info = ooxml::parse(xml.trim_start_matches('\u{feff}').trim_end_matches('\0'))?;
    let data = info.root_element().at(&["keyData"]).ok_or(Error::Damaged)?;
    // Other keys than the one with a number of rounds are for certificates.
    let mut keys = info.root_element().all("encryptedKey").into_iter();
    let locked = keys.find(|key| key.attribute("spinCount").is_some()).ok_or_else(unknown_way)?;

    let (hash, salt) = (hash_of(locked)?, binary(locked, "saltValue")?);
    let mut key_of_key = hash(&stretch(hash, &salt, password, number(locked, "spinCount")?), &KEY_OF_KEY);
    key_of_key.resize(key_length(locked)?, 0x36);
    let mut key = binary(locked, "encryptedKeyValue")?;
    decrypt_aes(&key_of_key, Some(&salt), &mut key)?;
    key.truncate(key_length(data)?);

    let (hash, salt) = (hash_of(data)?, binary(data, "saltValue")?);
    for (index, segment) in (0_u32..).zip(content.chunks_mut(SEGMENT)) {
        decrypt_aes(&key, Some(&hash(&salt, &index.to_le_bytes())), segment)?;
    }
    Ok(())
}

fn hash_of(settings: Node) -> Result<Hash, Error> {
    let cipher = ["cipherAlgorithm", "cipherChaining"].map(|name| settings.attribute(name));
    Ok(match settings.attribute("hashAlgorithm") {
        _ if cipher != [Some("AES"), Some("ChainingModeCBC")] => return Err(unknown_way()),
        Some("SHA1" | "SHA-1") => hash::<sha1::Sha1>,
        Some("SHA256") => hash::<sha2::Sha256>,
        Some("SHA384") => hash::<sha2::Sha384>,
        Some("SHA512") => hash::<sha2::Sha512>,
        _ => return Err(unknown_way()),
    })
}

fn number(settings: Node, name: &str) -> Result<u32, Error> {
    settings.attribute(name).and_then(|number| number.parse().ok()).ok_or(Error::Damaged)
}

fn key_length(settings: Node) -> Result<usize, Error> {
    Ok(number(settings, "keyBits")?.min(512) as usize / 8)
}

fn binary(settings: Node, name: &str) -> Result<Vec<u8>, Error> {
    settings.attribute(name).and_then(|text| BASE64_STANDARD.decode(text).ok()).ok_or(Error::Damaged)
}

fn hash<D: Digest>(first: &[u8], second: &[u8]) -> Vec<u8> {
    D::new().chain_update(first).chain_update(second).finalize().to_vec()
}

/// Hashes the password again and again, which makes guessing it slow.
fn stretch(hash: Hash, salt: &[u8], password: &[u8], rounds: u32) -> Vec<u8> {
    (0..rounds).fold(hash(salt, password), |last, round| hash(&round.to_le_bytes(), &last))
}

/// Decrypts `bytes` in place: chained (CBC) if there is a `start` for the chain, and else block by block (ECB).
fn decrypt_aes(key: &[u8], start: Option<&[u8]>, bytes: &mut [u8]) -> Result<(), Error> {
    fn with<C>(key: &[u8], start: Option<&[u8]>, bytes: &mut [u8]) -> Option<()>
    where
        C: KeyInit + BlockCipherDecrypt<BlockSize = U16>,
    {
        use cbc::cipher::{BlockModeDecrypt, InnerIvInit};
        let (cipher, blocks) = (C::new_from_slice(key).ok()?, Array::<u8, U16>::slice_as_chunks_mut(bytes).0);
        match start {
            Some(start) => cbc::Decryptor::<C>::inner_iv_slice_init(cipher, start.get(..BLOCK)?)
                .ok()?
                .decrypt_blocks(blocks),
            None => BlockCipherDecrypt::decrypt_blocks(&cipher, blocks),
        }
        Some(())
    }
    let done = match key.len() {
        16 => with::<aes::Aes128>(key, start, bytes),
        24 => with::<aes::Aes192>(key, start, bytes),
        _ => with::<aes::Aes256>(key, start, bytes),
    };
    done.ok_or(Error::Damaged)
}
