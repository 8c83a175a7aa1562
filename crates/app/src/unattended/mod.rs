//! Work that nobody watches: tasks, their runs, and the inbox.
//!
//! A run is one turn of a chat, with a signed [`Run`](record::Run) record beside it. Whoever holds the record's claim
//! works on it; when the turn waits for a card or ends, the record says so and the claim is given up. A record that
//! says "at work" and is not claimed belongs to a process that has ended, and the inbox asks whether to go on with it.

mod arrivals;
mod due;
mod inbox;
mod record;
mod running;
mod tasks;

use protocol::tasks::*;
pub(crate) use record::title_of;
pub(crate) use running::Following;

use crate::Visitor;

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<AddTask>().visit::<ListTasks>().visit::<RunTask>().visit::<PauseTask>();
    visitor.visit::<RemoveTask>().visit::<TrySchedule>().visit::<StopRun>();
    visitor.visit::<ShowInbox>().visit::<AnswerInbox>().visit::<DismissRun>().visit::<UndoRun>();
}
