//! Which of a chat's images go into a request.

use crate::facts::Facts;
use crate::{Image, Message, Remote};

/// The base64 of one request's images. It is what one message may have, and Anthropic refuses a request of 32 MB.
const IMAGE_BYTES: usize = 20 << 20;

const UNSEEN_IMAGE: &str = "[An image was left out: this model cannot take it.]";
const OLD_IMAGE: &str = "[An image was left out to make room.]";

/// Is asked about each image of a request, the oldest first.
pub(crate) struct Pictures<'a> {
    remote: &'a Remote,
    sees_images: bool,
    /// The base64 of the images that are yet to come.
    bytes_left: usize,
}

impl<'a> Pictures<'a> {
    pub(crate) fn new(remote: &'a Remote, facts: &Facts, messages: &[Message]) -> Self {
        let bytes_left = messages.iter().flat_map(Message::images).map(|image| image.base64.len()).sum();
        Self { remote, sees_images: facts.sees_images, bytes_left }
    }

    /// Lets the next image in, or gives the words that stand in its place.
    pub(crate) fn admit(&mut self, image: &Image) -> Result<(), &'static str> {
        let is_old = self.bytes_left > IMAGE_BYTES.max(image.base64.len());
        self.bytes_left -= image.base64.len();
        if !self.sees_images || self.remote.rejected.holds(&image.base64) {
            Err(UNSEEN_IMAGE)
        } else if is_old {
            Err(OLD_IMAGE)
        } else {
            Ok(())
        }
    }
}
