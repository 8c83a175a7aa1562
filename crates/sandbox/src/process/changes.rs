//! Snotra's end of the channel on which a paused command's changes are announced.

use std::io;
use std::sync::Arc;

use policy::{Arrival, ChangeListener, Intent};

use crate::helper::channel::Channel;
use crate::helper::messages::AnyPath;

/// Passes each change to `listener` on a thread of its own, and returns the supervisor's end of the channel.
pub(super) fn listen(listener: Arc<dyn ChangeListener>) -> io::Result<Channel> {
    let (ours, theirs) = Channel::pair()?;
    std::thread::Builder::new().name("changes".into()).spawn(move || {
        while let Ok(((intent, arrival), _)) = ours.receive::<(Intent<AnyPath>, Arrival)>()
            && ours.send(&listener.consent(&intent.map(|AnyPath(path)| path), &arrival), &[]).is_ok()
        {
            ours.linger();
        }
    })?;
    Ok(theirs)
}
