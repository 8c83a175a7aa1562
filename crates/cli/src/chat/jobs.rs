//! `/jobs`: the chat's background commands.

use catalogue::t;
use protocol::Level;
use protocol::jobs::{JobInfo, JobState, ListJobs, ReadJob, StopJob};

use super::Chat;
use crate::draw::step::Tail;
use crate::draw::{self, ACCENT, BAD, BOLD, Line, PLAIN, QUIET};
use crate::failure::Result;

impl Chat<'_> {
    /// Lists the jobs, shows one's latest output, or stops it.
    pub(super) async fn jobs(&mut self, words: &str) -> Result {
        let (app, chat, width) = (self.session.app.clone(), self.info.chat.clone(), self.transcript.width);
        let number = |word: &str| word.parse::<u32>().map_err(|_| t!("jobs-usage"));
        match Vec::from_iter(words.split_whitespace())[..] {
            [] => match &app.request(ListJobs { chat }).await?[..] {
                [] => self.transcript.notice(Level::Info, &t!("jobs-none")),
                jobs => {
                    let table = draw::table(&Vec::from_iter(jobs.iter().map(row)), width);
                    self.transcript.block([table, draw::paragraph(QUIET, &t!("jobs-usage"), width)].concat());
                }
            },
            [id] => {
                let mut tail = Tail::default();
                tail.push(&app.request(ReadJob { chat, id: number(id)? }).await?);
                let mut lines = tail.lines();
                if lines.is_empty() {
                    lines.push(t!("job-no-output"));
                }
                let rows = lines.iter().flat_map(|line| Line::new(PLAIN, line).fold(width.saturating_sub(4)));
                self.transcript.block(rows.map(|row| Line::new(QUIET, "  │ ").join(&row)).collect());
            }
            ["stop", id] | [id, "stop"] => {
                let id = number(id)?;
                app.request(StopJob { chat, id }).await?;
                self.transcript.notice(Level::Info, &t!("job-stopped", id = id));
            }
            _ => return Err(t!("jobs-usage").into()),
        }
        Ok(())
    }
}

fn row(job: &JobInfo) -> Vec<Line> {
    let style = match job.state {
        JobState::Running => ACCENT,
        JobState::Failed => BAD,
        JobState::Done | JobState::Stopped => QUIET,
    };
    let started = Line::new(QUIET, &draw::local_time(&job.started, "%H:%M"));
    vec![Line::new(BOLD, &job.id.to_string()), started, Line::new(style, &job.note), Line::plain(&job.title)]
}
