//! A helper's output as *frames*, each with its length in front. An empty one says that the output is complete, so
//! nobody has to wait until the helper has given back its memory and ended.

use std::io::{self, BufReader, Read, Write};

pub(super) struct FrameWriter<W>(pub W);

impl<W: Write> FrameWriter<W> {
    pub fn finish(&mut self) -> io::Result<()> {
        self.frame(&[])
    }

    fn frame(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(&(bytes.len() as u64).to_le_bytes())?;
        self.0.write_all(bytes)?;
        self.0.flush()
    }
}

impl<W: Write> Write for FrameWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !bytes.is_empty() {
            self.frame(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Reads the content of frames. Output that ends without the empty one is an error.
pub(super) struct FrameReader<R> {
    frames: BufReader<R>,
    /// What is left of the current frame. `None` after the empty one.
    left: Option<u64>,
}

impl<R: Read> FrameReader<R> {
    pub fn new(frames: R) -> Self {
        Self { frames: BufReader::new(frames), left: Some(0) }
    }
}

impl<R: Read> Read for FrameReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left == Some(0) {
            let mut length = [0; 8];
            self.frames.read_exact(&mut length)?;
            self.left = Some(u64::from_le_bytes(length)).filter(|length| *length > 0);
        }
        let Some(left) = self.left.as_mut().filter(|_| !buffer.is_empty()) else { return Ok(0) };
        match self.frames.by_ref().take(*left).read(buffer)? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            length => {
                *left -= length as u64;
                Ok(length)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_that_is_cut_off_anywhere_is_never_taken_for_all() {
        let mut writer = FrameWriter(Vec::new());
        ["one", "", "\0\0\0\0\0\0\0\0two"].iter().for_each(|text| _ = writer.write(text.as_bytes()).unwrap());
        writer.finish().unwrap();
        let read = |length: usize| io::read_to_string(FrameReader::new(&writer.0[..length])).ok();
        assert_eq!(read(writer.0.len()).unwrap(), "one\0\0\0\0\0\0\0\0two");
        assert!((0..writer.0.len()).all(|length| read(length).is_none()));
    }
}
