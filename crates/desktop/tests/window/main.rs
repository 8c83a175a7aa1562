//! Tests of the real window and the real system dialog, each on a screen of its own. Only the model is scripted.
#![cfg(target_os = "linux")]

mod agents;
mod beside_terminal;
mod by_hand;
mod cards;
mod chats;
mod desk;
mod drafts;
mod files;
mod finding;
mod interruptions;
mod output;
mod pictures;
mod previews;
mod rules;
mod screens;
mod servers;
mod settings;
mod slips;
mod start;
mod tasks;
mod untrusted;
mod words;
