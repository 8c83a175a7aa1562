//! A chat's jobs, in the user's hands.

use std::sync::Arc;

use catalogue::t;
use protocol::Problem;
use protocol::jobs::{JobInfo, ListJobs, ReadJob, StopJob};
use runner::Job;

use crate::{App, Serve, Visitor};

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<ListJobs>().visit::<ReadJob>().visit::<StopJob>();
}

impl App {
    fn job(&self, chat: &str, id: u32) -> Result<Arc<Job>, Problem> {
        self.chat(chat)?.tools().jobs().get(id).ok_or_else(|| t!("job-unknown", id = id).into())
    }
}

impl Serve<ListJobs> for App {
    async fn serve(&self, ListJobs { chat }: ListJobs) -> Result<Vec<JobInfo>, Problem> {
        Ok(self.chat(&chat)?.tools().jobs().list())
    }
}

impl Serve<ReadJob> for App {
    async fn serve(&self, ReadJob { chat, id }: ReadJob) -> Result<String, Problem> {
        Ok(self.job(&chat, id)?.output())
    }
}

impl Serve<StopJob> for App {
    async fn serve(&self, StopJob { chat, id }: StopJob) -> Result<(), Problem> {
        self.job(&chat, id)?.end().await;
        Ok(())
    }
}
