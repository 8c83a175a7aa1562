//! The requests for previews. The `preview` crate does the work, on bytes that are read and judged here.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use catalogue::t;
use documents::{DEEPEST_MEMBER, LARGEST_FILE, Wanted};
use folder::{Kind, Target};
use policy::Rules;
use preview::Document;
use protocol::chats::Image;
use protocol::preview::{
    FileHits, FileView, GridRow, ListCells, ListWords, Revision, SearchFile, SheetView, ShowFile, ShowPage,
    ShowSheet, Side, Source, Word,
};
use protocol::{Problem, visible_line};

use super::{hidden, inside, unreadable};
use crate::{App, OpenFolder, Serve};

/// A file, or the reason why it has no preview.
type Opened = Result<Arc<Document>, String>;

impl Serve<ShowFile> for App {
    async fn serve(&self, ShowFile(source): ShowFile) -> Result<FileView, Problem> {
        // A turn that still runs may have changed the file again.
        if source.revision.is_some() {
            self.shared.previews.forget(self.open()?, &source);
        }
        match self.document(source).await? {
            Ok(document) => self.look(move |_, _| Ok(document.view())).await,
            Err(why) => Ok(FileView::None { why }),
        }
    }
}

impl Serve<ShowPage> for App {
    async fn serve(&self, ShowPage { source, page, pixels }: ShowPage) -> Result<Image, Problem> {
        self.ask_document(source, move |document| document.pages()?.draw(page, pixels)).await
    }
}

impl Serve<ListWords> for App {
    async fn serve(&self, ListWords { source, page }: ListWords) -> Result<Vec<Word>, Problem> {
        self.ask_document(source, move |document| document.pages()?.words(page)).await
    }
}

impl Serve<ShowSheet> for App {
    async fn serve(&self, ShowSheet { source, sheet }: ShowSheet) -> Result<SheetView, Problem> {
        self.ask_document(source, move |document| document.grid()?.sheet(sheet)).await
    }
}

impl Serve<ListCells> for App {
    async fn serve(&self, request: ListCells) -> Result<Vec<GridRow>, Problem> {
        let ListCells { source, sheet, top, rows, left, columns } = request;
        let (rows, columns) = (top..top.saturating_add(rows), left..left.saturating_add(columns));
        self.ask_document(source, move |document| document.grid()?.cells(sheet, rows, columns)).await
    }
}

impl Serve<SearchFile> for App {
    async fn serve(&self, SearchFile { source, query }: SearchFile) -> Result<FileHits, Problem> {
        self.ask_document(source, move |document| document.search(&query)).await
    }
}

impl App {
    async fn ask_document<T: Send + 'static>(
        &self,
        source: Source,
        ask: impl FnOnce(&Document) -> Result<T, preview::Error> + Send + 'static,
    ) -> Result<T, Problem> {
        let document = self.document(source).await??;
        self.look(move |_, _| Ok(ask(&document).map_err(|error| preview::why(&error))?)).await
    }

    /// The rules are asked every time, also for a document that is kept.
    async fn document(&self, source: Source) -> Result<Opened, Problem> {
        let path = source.path.clone();
        let Some(file) = self.look(move |open, rules| unguarded_file(open, rules, &path)).await? else {
            return Ok(Err(t!("browse-guarded")));
        };
        let (open, version) = (self.open()?, file.version());
        if let Some(kept) = self.shared.previews.get(open, &source, version) {
            return Ok(Ok(kept));
        }
        let opened = match source.revision.clone() {
            Some(revision) => self.open_revision(source.clone(), revision).await?,
            None => {
                let source = source.clone();
                self.look(move |open, _| Ok(open_from_disk(open, &file, &source))).await?
            }
        };
        Ok(opened.inspect(|document| self.shared.previews.keep(open, source, version, document)))
    }

    async fn open_revision(&self, source: Source, revision: Revision) -> Result<Opened, Problem> {
        let contents =
            self.open()?.folder_journal.contents(&revision.turn, &source.path, LARGEST_FILE).await?;
        self.look(move |open, rules| {
            if rules.hidden(&open.folder.path().join(&contents.earlier_path), false).is_some() {
                return Ok(Err(t!("browse-guarded")));
            }
            let name = Path::new(&source.path);
            let opened = match (revision.side, contents.before, contents.after) {
                (Side::Changes, before, after) => Document::changes(name, before, after),
                (Side::Before, Some(bytes), _) | (Side::After, _, Some(bytes)) => {
                    Document::open(&source, bytes)
                }
                (Side::Before, ..) => return Ok(Err(t!("review-was-not-there"))),
                (Side::After, ..) => return Ok(Err(t!("review-is-gone"))),
            };
            Ok(opened.map(Arc::new).map_err(|error| preview::why(&error)))
        })
        .await
    }
}

/// The file at `path`, or the mail or archive that `path` leads into, unless the rules hide anything on the way.
fn unguarded_file(open: &OpenFolder, rules: &Rules, path: &str) -> Result<Option<Target>, Problem> {
    let named = inside(open, path)?;
    for above in Path::new(path).ancestors() {
        let target = inside(open, &above.to_string_lossy())?;
        match target.kind() {
            Kind::Dir if above != Path::new(path) => break,
            _ if hidden(rules, &target).is_some() => return Ok(None),
            Kind::Missing => {}
            _ => return Ok(Some(target)),
        }
    }
    Ok(Some(named))
}

fn open_from_disk(open: &OpenFolder, file: &Target, source: &Source) -> Opened {
    if !matches!(file.kind(), Kind::File | Kind::Missing) {
        return Err(t!("browse-no-preview"));
    }
    let named = inside(open, &source.path).map_err(|problem| problem.message)?;
    let member = named.path().strip_prefix(file.path()).map_err(|_| t!("browse-no-preview"))?;
    let read = || -> io::Result<Vec<u8>> {
        let needed = preview::bytes_needed(file.path(), &file.head()?, source.as_text);
        let Some(needed) = needed else { return file.read(LARGEST_FILE) };
        let mut start = Vec::new();
        file.open()?.take(needed).read_to_end(&mut start).map(|_| start)
    };
    let bytes = read().map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => t!("browse-too-large"),
        _ => unreadable(&source.path, &error),
    })?;
    let name = file.path().file_name().unwrap_or_default().to_string_lossy();
    let bytes = unpack(bytes, &name, &super::with_slashes(member), DEEPEST_MEMBER)?;
    // A link is read as what it leads to.
    let source = Source { path: named.path().to_string_lossy().into_owned(), ..source.clone() };
    Document::open(&source, bytes).map(Arc::new).map_err(|error| preview::why(&error))
}

/// What lies at `path` within the file `name`, which is the file itself if `path` is empty.
fn unpack(bytes: Vec<u8>, name: &str, path: &str, depth: usize) -> Result<Vec<u8>, String> {
    if path.is_empty() {
        return Ok(bytes);
    }
    let found = documents::members(&bytes, name, Wanted::One(path)).map_err(|error| preview::why(&error))?;
    let member = found.into_iter().next().filter(|_| depth > 0);
    let member = member.ok_or_else(|| t!("browse-missing", path = visible_line(path)))?;
    let rest = Vec::from_iter(path.split('/').skip(member.name.split('/').count())).join("/");
    unpack(member.bytes.map_err(|error| preview::why(&error))?, &member.name, &rest, depth - 1)
}
