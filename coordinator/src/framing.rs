//! gRPC's framing of messages: a byte that flags compression, then the length in four.

use bytes::{Buf, BufMut, Bytes, BytesMut};
use prost::Message;

const HEADER_BYTES: usize = 5;

pub(crate) fn frame(message: &impl Message) -> Bytes {
    let length = message.encoded_len();
    let mut framed = Vec::with_capacity(HEADER_BYTES + length);
    framed.put_u8(0);
    framed.put_u32(length as u32);
    message.encode(&mut framed).expect("a Vec grows as needed");
    framed.into()
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum BadFrame {
    Compressed,
    Oversized,
    Undecodable,
}

/// Cuts messages out of bytes that arrive in any pieces.
#[derive(Debug, Default)]
pub(crate) struct Deframer(BytesMut);

impl Deframer {
    pub(crate) fn extend(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The next message, once all of it is here. An oversized one is refused by its header.
    pub(crate) fn next<M: Message + Default>(&mut self, most_bytes: u32) -> Result<Option<M>, BadFrame> {
        let Some((&[flag, length @ ..], rest)) = self.0.split_first_chunk::<HEADER_BYTES>() else {
            return Ok(None);
        };
        let length = match u32::from_be_bytes(length) {
            _ if flag != 0 => return Err(BadFrame::Compressed),
            length if length > most_bytes => return Err(BadFrame::Oversized),
            length => length as usize,
        };
        let Some(encoded) = rest.get(..length) else { return Ok(None) };
        let message = M::decode(encoded).map_err(|_| BadFrame::Undecodable)?;
        self.0.advance(HEADER_BYTES + length);
        Ok(Some(message))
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
            let (mut deframer, mut messages) = (Deframer::default(), Vec::<Skip>::new());
            for piece in bytes.chunks(size) {
                deframer.extend(piece);
                messages.extend(std::iter::from_fn(|| deframer.next::<Skip>(4).unwrap()));
            }
            assert_eq!(messages, [MESSAGE, Skip::default(), MESSAGE]);
            assert!(deframer.is_empty());
        }
    }

    #[test]
    fn a_bad_frame_is_named() {
        for (bytes, fault) in [
            (&b"\x01\0\0\0\0"[..], BadFrame::Compressed),
            (b"\0\0\0\0\x05", BadFrame::Oversized),
            (b"\0\0\0\0\x01\x08", BadFrame::Undecodable),
        ] {
            let mut deframer = Deframer::default();
            deframer.extend(bytes);
            assert_eq!(deframer.next::<Skip>(4), Err(fault));
        }
    }
}
