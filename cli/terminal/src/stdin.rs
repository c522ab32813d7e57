//! Lines from stdin, each of bounded length.

use std::{
    io::{self, BufRead, Read},
    thread,
};

use broadside_core::COMMAND_BYTES;
use tokio::sync::mpsc;

/// A line as it was typed, or why it was not taken.
pub type TypedLine = Result<String, String>;

/// Reads on a thread of its own, because a read of stdin cannot be cancelled and would hold up the runtime's end.
pub fn lines() -> mpsc::Receiver<TypedLine> {
    let (sender, receiver) = mpsc::channel(1);
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(line)) = next_line(&mut stdin)
            && sender.blocking_send(line).is_ok()
        {}
    });
    receiver
}

fn next_line(input: &mut impl BufRead) -> io::Result<Option<TypedLine>> {
    let mut bytes = Vec::new();
    Ok(match input.take(COMMAND_BYTES as u64).read_until(b'\n', &mut bytes)? {
        0 => None,
        COMMAND_BYTES if !bytes.ends_with(b"\n") => {
            input.skip_until(b'\n')?;
            Some(Err(format!("a command has at most {COMMAND_BYTES} bytes")))
        }
        _ => Some(Ok(String::from_utf8_lossy(&bytes).into_owned())),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlong_line_is_refused_whole() {
        let text = format!("resign{}B7\nquit", " ".repeat(5000));
        let mut input = text.as_bytes();
        let lines: Vec<_> = std::iter::from_fn(|| next_line(&mut input).unwrap()).collect();
        assert_eq!(lines, [Err("a command has at most 4096 bytes".into()), Ok("quit".into())]);
    }
}
