//! The chat loop and its context.
//!
//! A [`Chat`] takes the user's messages and runs one turn at a time; `turn.rs` is the loop. Whatever
//! happens in a turn is stored as an entry before the turn goes on. Both what the model sees and what
//! a front end draws are read from those entries, so a chat is the same after a restart.
//!
//! The loop decides nothing: each call goes to the gate, and only a screened result can become an entry.

mod brief;
mod budget;
mod chat;
mod context;
mod entry;
mod history;
mod instructions;
mod markdown;
mod prompt;
mod recall;
mod repeats;
mod room;
mod sending;
mod shorten;
mod summary;
mod transcript;
mod turn;

pub use brief::{Brief, Errand, OtherModel};
pub use budget::{Limit, Meter, Period};
pub use chat::Chat;
pub use history::{ChatServer, Record, Rewound, add_sent_messages, new_id};
pub use instructions::instructions_file;
pub use sending::check;
