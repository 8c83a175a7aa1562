//! A chat's commands in the background.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct JobInfo {
    /// Its number in its chat.
    pub id: u32,
    /// What it runs, in a line that is safe to print.
    pub title: String,
    /// When it began, in RFC 3339.
    pub started: String,
    /// How far it is.
    pub state: JobState,
    /// That in a few words: "running", "exit 1".
    pub note: String,
}

/// How far a job is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum JobState {
    /// It runs.
    Running,
    /// It has ended with the status 0.
    Done,
    /// It has ended with another status, or ran out of time.
    Failed,
    /// The user, the model or a rule has stopped it.
    Stopped,
}

/// Asks for a chat's jobs, the oldest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListJobs {
    /// The chat.
    pub chat: String,
}

/// Asks for the latest output of a job. The model still gets all that it has not read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ReadJob {
    /// The chat.
    pub chat: String,
    /// The job's number.
    pub id: u32,
}

/// Stops a job. The reply comes when it has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct StopJob {
    /// The chat.
    pub chat: String,
    /// The job's number.
    pub id: u32,
}

requests! {
    "list_jobs": ListJobs => Vec<JobInfo>,
    "read_job": ReadJob => String,
    "stop_job": StopJob => (),
}
