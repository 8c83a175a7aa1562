//! Which encoding a file is read in.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// How many bytes decide whether a file is text and, from the first that is not ASCII, whether it is UTF-8.
pub(super) const SAMPLE: usize = 64 << 10;

/// The detector sees this many bytes that are not ASCII. It is tuned on titles, and gives the region's encoding
/// a fixed lead of 60 points, which a long column of `£` would use up in favour of Shift JIS.
const DETECTED: usize = 60;

/// The user's country, which the detector weighs: `£` and `Ł` are the same byte.
static REGION: LazyLock<String> = LazyLock::new(|| {
    let locale = sys_locale::get_locale().unwrap_or_default().to_ascii_lowercase();
    let is_country = |part: &&str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_lowercase());
    locale.split('-').skip(1).find(is_country).unwrap_or("us").to_owned()
});

/// What a caller knows of a file's encoding. A byte-order mark wins over all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Charset {
    /// Nothing: it is UTF-8, or else guessed.
    #[default]
    Guess,
    /// It is text in this encoding.
    Named(&'static Encoding),
    /// If it is text and not UTF-8, it is in this encoding.
    InsteadOfGuess(&'static Encoding),
}

/// How a file was read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decoding {
    pub(super) encoding: &'static Encoding,
    /// Whether the encoding is the detector's guess, which a result must say.
    pub guessed: bool,
    /// Whether some bytes are not valid in the encoding, and read as U+FFFD.
    pub lossy: bool,
}

impl Decoding {
    pub(super) fn known(encoding: &'static Encoding) -> Self {
        Self { encoding, guessed: false, lossy: false }
    }

    /// The encoding's name.
    pub fn name(self) -> &'static str {
        self.encoding.name()
    }
}

impl Charset {
    /// The encoding with this label, also in Python's spelling (`latin_1`, `mac_roman`).
    pub fn named(label: &str) -> Option<Self> {
        let dashed = label.replace('_', "-");
        let spellings = [label, &dashed, &dashed.replace('-', ""), &format!("x-{dashed}")];
        let found = spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
        found.map(Self::Named)
    }

    /// The same for many files, of which only those that would be guessed are meant. `None` for an
    /// encoding such as UTF-16, in which ASCII reads as something else.
    pub fn instead_of_guess(self) -> Option<Self> {
        match self {
            Self::Named(encoding) => encoding.is_ascii_compatible().then_some(Self::InsteadOfGuess(encoding)),
            other => Some(other),
        }
    }

    /// How to read a file that starts with `bytes`, or `None` if it is not text. `whole` says that no more follow.
    pub(super) fn choose(self, bytes: &[u8], whole: bool) -> Option<Decoding> {
        if let Some((marked, _)) = Encoding::for_bom(bytes) {
            return Some(Decoding::known(marked));
        }
        let is_binary = memchr::memchr(0, &bytes[..bytes.len().min(SAMPLE)]).is_some();
        (!is_binary || matches!(self, Self::Named(_))).then(|| self.of_unmarked(bytes, whole))
    }

    /// How to read text without a byte-order mark.
    pub(super) fn of_unmarked(self, bytes: &[u8], whole: bool) -> Decoding {
        let start = Encoding::ascii_valid_up_to(bytes);
        let end = bytes.len().min(start + SAMPLE);
        let is_last = whole && end == bytes.len();
        // The detector would say the same of valid UTF-8, far more slowly. A sample may end inside a character.
        let is_utf8 =
            str::from_utf8(&bytes[start..end]).err().is_none_or(|bad| bad.error_len().is_none() && !is_last);
        match self {
            Self::Named(encoding) => Decoding::known(encoding),
            _ if is_utf8 => Decoding::known(UTF_8),
            Self::InsteadOfGuess(encoding) => Decoding::known(encoding),
            Self::Guess => {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                let mut others = (start..end).filter(|&at| !bytes[at].is_ascii());
                let cut = others.nth(DETECTED);
                detector.feed(&bytes[..cut.unwrap_or(end)], is_last && cut.is_none());
                let encoding = detector.guess(Some(REGION.as_bytes()), Utf8Detection::Deny);
                Decoding { encoding, guessed: true, lossy: false }
            }
        }
    }
}
