//! gRPC's framing of messages: a byte that flags compression, then the length in four.

use std::mem;

use bytes::{BufMut, Bytes, BytesMut};
use prost::Message;

pub(super) const HEADER_BYTES: usize = 5;

pub(super) fn frame(message: &impl Message) -> Bytes {
    let length = message.encoded_len();
    let mut framed = Vec::with_capacity(HEADER_BYTES + length);
    framed.put_u8(0);
    framed.put_u32(length as u32);
    message.encode(&mut framed).expect("a Vec grows as needed");
    framed.into()
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum BadFrame {
    Compressed,
    Oversized,
}

/// Cuts messages out of bytes that arrive in any pieces. Between messages it holds no buffer.
#[derive(Debug, Default)]
pub(super) struct Deframer(Bytes);

impl Deframer {
    pub(super) fn extend(&mut self, bytes: Bytes) {
        if self.0.is_empty() {
            self.0 = bytes;
        } else {
            // After the first piece this is the only owner, so the buffer grows in place.
            let mut joined = BytesMut::from(mem::take(&mut self.0));
            joined.extend_from_slice(&bytes);
            self.0 = joined.freeze();
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The next message in its frame, once all of it is here. An oversized one is refused by its header.
    pub(super) fn next(&mut self, most_bytes: u32) -> Result<Option<Bytes>, BadFrame> {
        let Some((&[flag, length @ ..], rest)) = self.0.split_first_chunk::<HEADER_BYTES>() else {
            return Ok(None);
        };
        let length = match u32::from_be_bytes(length) {
            _ if flag != 0 => return Err(BadFrame::Compressed),
            length if length > most_bytes => return Err(BadFrame::Oversized),
            length => length as usize,
        };
        Ok((rest.len() >= length).then(|| self.0.split_to(HEADER_BYTES + length)))
    }
}

#[cfg(test)]
mod tests {
    use broadside_proto::v1::Skip;

    use super::*;

    const FRAMED: &[u8] = b"\0\0\0\0\x04\x08\x07\x10\x02";
    const MESSAGE: Skip = Skip { round: 7, seat: 2 };

    #[test]
    fn messages_come_out_whole_however_they_are_cut() {
        assert_eq!(frame(&MESSAGE), FRAMED);
        let bytes = [FRAMED, &[0; 5], FRAMED].concat();
        for size in 1..=bytes.len() {
            let (mut deframer, mut messages) = (Deframer::default(), Vec::new());
            for piece in bytes.chunks(size) {
                deframer.extend(Bytes::copy_from_slice(piece));
                messages.extend(std::iter::from_fn(|| deframer.next(4).unwrap()));
            }
            assert_eq!(messages, [FRAMED, &[0; 5], FRAMED]);
            assert!(deframer.is_empty());
        }
    }

    #[test]
    fn a_message_that_trickles_in_is_not_copied_for_every_byte() {
        let (mut deframer, mut places) = (Deframer::default(), Vec::new());
        for _ in 0..10_000 {
            deframer.extend(Bytes::from_static(&[1]));
            places.push(deframer.0.as_ptr());
        }
        places.dedup();
        assert!(places.len() < 20, "it moved {} times", places.len());
    }

    #[test]
    fn a_bad_frame_is_named() {
        for (bytes, fault) in
            [(&b"\x01\0\0\0\0"[..], BadFrame::Compressed), (b"\0\0\0\0\x05", BadFrame::Oversized)]
        {
            let mut deframer = Deframer::default();
            deframer.extend(Bytes::from_static(bytes));
            assert_eq!(deframer.next(4), Err(fault));
        }
    }
}
