//! Text recognition by Tesseract, where that is installed.
//!
//! Tesseract never sees the user's file. The helper draws the page, and Tesseract gets those grey pixels in a
//! header that is written here. It answers with a PDF of placed words, which is laid out like any other, so
//! that a scanned table keeps its columns.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use crate::isolation::Parser;
use crate::{Error, picture};

/// How long one page may take.
const PATIENCE: Duration = Duration::from_secs(90);
/// Each further language makes recognition slower.
const MOST_LANGUAGES: usize = 3;
/// A picture with a shorter side is an icon.
const SHORTEST_SIDE: u32 = 32;

pub(crate) const PARSER: Parser = Parser { name: "recognised", parse: write_recognised };

/// The installed Tesseract.
pub struct Tesseract {
    program: PathBuf,
    /// Such as `deu+eng`.
    languages: String,
    finds_orientation: bool,
}

impl Tesseract {
    /// Whether it is installed. Unlike [`find`](Self::find), this starts no program.
    pub fn is_installed() -> bool {
        program().is_some()
    }

    /// Tesseract, if it is installed with at least one language.
    pub fn find() -> Option<&'static Self> {
        static FOUND: OnceLock<Tesseract> = OnceLock::new();
        if let Some(found) = FOUND.get() {
            return Some(found);
        }
        let program = program()?;
        let listed = run(command(&program).arg("--list-langs"), &[]).ok()?;
        let listed = String::from_utf8_lossy(&listed);
        let installed = Vec::from_iter(listed.lines().skip(1).map(str::trim));
        let languages = choose_languages(&installed)?;
        Some(FOUND.get_or_init(|| Self { program, languages, finds_orientation: installed.contains(&"osd") }))
    }

    /// The text on this page, from 1, of a PDF or a picture file.
    pub fn recognise(&self, bytes: &[u8], page: usize, password: Option<&str>) -> Result<String, Error> {
        let Some(recognised) = self.recognise_as_pdf(bytes, page, password)? else {
            return Ok(String::new());
        };
        String::from_utf8(PARSER.run(&recognised)?).map_err(|_| Error::Damaged)
    }

    /// That page as a PDF of placed words, unless it is too small to have any.
    pub(crate) fn recognise_as_pdf(
        &self,
        bytes: &[u8],
        page: usize,
        password: Option<&str>,
    ) -> Result<Option<Vec<u8>>, Error> {
        let (width, height, pixels) = picture::grey_page(bytes, page, password)?;
        if width.min(height) < SHORTEST_SIDE {
            return Ok(None);
        }
        let input = [format!("P5\n{width} {height}\n255\n").as_bytes(), &pixels].concat();
        let mut command = command(&self.program);
        command.args(["stdin", "stdout", "-l", &self.languages, "--dpi", "300", "--psm"]);
        command.arg(if self.finds_orientation { "1" } else { "3" });
        command.args(["-c", "tessedit_create_pdf=1", "-c", "textonly_pdf=1"]);
        run(&mut command, &input).map(Some)
    }
}

fn write_recognised(pdf: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    Ok(out.write_all(crate::pdf::recognised_text(pdf)?.as_bytes())?)
}

/// Whoever has installed one or two languages beside English wants those. Of many, Snotra's own come first.
fn choose_languages(installed: &[&str]) -> Option<String> {
    let is_language = |name: &&str| !["", "osd", "equ"].contains(name) && !name.contains(['/', ' ']);
    let mut languages = Vec::from_iter(installed.iter().copied().filter(is_language));
    languages.sort_by_key(|name| !["deu", "eng"].contains(name));
    languages.truncate(MOST_LANGUAGES);
    (!languages.is_empty()).then(|| languages.join("+"))
}

/// `PATH` is not searched: it may lead into the open folder, where a command can leave a program of this name.
fn program() -> Option<PathBuf> {
    if cfg!(windows) {
        let program = Path::new(&std::env::var_os("ProgramFiles")?).join(r"Tesseract-OCR\tesseract.exe");
        return program.is_file().then_some(program);
    }
    let places =
        ["/usr/bin", "/usr/local/bin", "/opt/homebrew/bin", "/opt/local/bin", "/run/current-system/sw/bin"];
    places.iter().map(|place| Path::new(place).join("tesseract")).find(|program| program.is_file())
}

fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    // `CREATE_NO_WINDOW`, or a console would open over the app.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    // Pages are recognised side by side, which is faster than several threads for one.
    command.env_clear().env("OMP_THREAD_LIMIT", "1");
    command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    command.current_dir(program.parent().unwrap_or(program));
    command
}

fn run(command: &mut Command, input: &[u8]) -> Result<Vec<u8>, Error> {
    let failed = |why: &str| Error::Explained(format!("text recognition {why}"));
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = started.map_err(|_| failed("could not be started"))?;
    let (mut to_child, mut from_child) =
        child.stdin.take().zip(child.stdout.take()).ok_or(Error::NoHelper)?;
    let output = std::thread::scope(|scope| {
        let (send, receive) = mpsc::channel();
        scope.spawn(move || to_child.write_all(input));
        scope.spawn(move || {
            let mut output = Vec::new();
            send.send(from_child.read_to_end(&mut output).map(|_| output))
        });
        receive.recv_timeout(PATIENCE).inspect_err(|_| drop(child.kill()))
    });
    match (output, child.wait()) {
        (Ok(Ok(output)), Ok(status)) if status.success() => Ok(output),
        (Err(_), _) => Err(failed("took too long")),
        _ => Err(failed("failed")),
    }
}

#[cfg(test)]
mod tests {
    use super::choose_languages;

    #[test]
    fn a_few_languages_are_chosen() {
        assert_eq!(choose_languages(&["eng", "fra", "osd"]).as_deref(), Some("eng+fra"));
        assert_eq!(choose_languages(&["afr", "ara", "deu", "eng"]).as_deref(), Some("deu+eng+afr"));
        assert_eq!(choose_languages(&["osd", "script/Latin"]), None);
    }
}
