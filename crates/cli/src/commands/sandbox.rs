//! `snotra exec` and `snotra doctor`.

use std::ffi::OsString;

use protocol::commands::{Check, Doctor};

use crate::desk::Desk;
use crate::draw::{ACCENT, BOLD, CAREFUL, GOOD, Line, PLAIN, marked};
use crate::failure::{Failure, Result};
use crate::output::Stream;
use crate::session::Session;

pub async fn exec(session: &mut Session, words: Vec<OsString>) -> Result {
    session.need_folder()?;
    let (app, mut desk, width) = (session.app.clone(), Desk::default(), Stream::Err.width());
    let mut program = std::pin::pin!(app.exec(words));
    let status = loop {
        tokio::select! {
            biased;
            event = desk.next_event(session) => Stream::Err.print(&desk.take(event?, width))?,
            status = &mut program => break status?,
        }
    };
    match status {
        0 => Ok(()),
        status => Err(Failure::Status(u8::try_from(status).unwrap_or(1))),
    }
}

pub async fn doctor(session: &mut Session) -> Result {
    let checks = session.request(Doctor {}).await?;
    session.show(&checks, |width| checks.iter().flat_map(|check| finding(check, width)).collect())
}

fn finding(check: &Check, width: usize) -> Vec<Line> {
    let mark = if check.ok { Line::new(GOOD, "✓ ") } else { Line::new(CAREFUL, "! ") };
    let mut lines = vec![mark.and(BOLD, &check.name)];
    lines.extend(marked(Line::spaces(2), PLAIN, &check.finding, width));
    // A remedy holds commands to copy, so only the terminal breaks its lines.
    lines.extend(
        check.remedy.iter().flat_map(|remedy| marked(Line::new(ACCENT, "  → "), PLAIN, remedy, usize::MAX)),
    );
    lines
}
