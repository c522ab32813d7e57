//! The prost codec with buffers sized for our messages. tonic's own start at 8 KiB a direction,
//! which would be a third of a connection's memory.

use std::marker::PhantomData;

use prost::Message;
use tonic::codec::{BufferSettings, Codec};
use tonic_prost::{ProstCodec, ProstDecoder, ProstEncoder};

const INITIAL_BYTES: usize = 256;
const YIELD_BYTES: usize = 32 * 1024;

/// For any other codec of these messages.
pub fn small_buffers() -> BufferSettings {
    BufferSettings::new(INITIAL_BYTES, YIELD_BYTES)
}

#[derive(Debug)]
pub(crate) struct SmallBufferCodec<Out, In>(PhantomData<(Out, In)>);

impl<Out, In> Default for SmallBufferCodec<Out, In> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Out, In> Codec for SmallBufferCodec<Out, In>
where
    Out: Message + Send + 'static,
    In: Message + Default + Send + 'static,
{
    type Encode = Out;
    type Decode = In;
    type Encoder = ProstEncoder<Out>;
    type Decoder = ProstDecoder<In>;

    fn encoder(&mut self) -> Self::Encoder {
        ProstCodec::<Out, In>::raw_encoder(small_buffers())
    }

    fn decoder(&mut self) -> Self::Decoder {
        ProstCodec::<Out, In>::raw_decoder(small_buffers())
    }
}
