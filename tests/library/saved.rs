//! A clean text again as people save it, and streams that behave as real ones do.

use floodline::format::Error;
use std::io::{self, Read};

/// Each form must read as `clean` does. `clean` ends with a newline.
pub fn forms(clean: &str) -> Vec<Vec<u8>> {
    let crlf = clean.replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{}", crlf.replace(' ', "\u{2007}"))
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let texts = [
        clean.to_string(),
        crlf.clone(),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{clean}"),
        format!("  {}", clean.replace('\n', "\n\t ")),
        clean.replace('\n', " \t\n"),
        clean.replace(' ', "\u{A0}").replace('\n', "\u{A0}\u{200B}\n\u{FEFF}"),
        format!("\n{}", clean.replace('\n', "\n\n")),
        clean.trim_end().to_string(),
        format!("{crlf}\x1A"),
        format!("{}\x1A\x1A\r\n", clean.trim_end()),
    ];
    let latin1 = clean.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect();
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1])
        .collect()
}

/// Gives its bytes one at a time, with an interruption before each.
pub struct Trickle<'a>(&'a [u8], bool);

pub fn trickle(bytes: &[u8]) -> Trickle<'_> {
    Trickle(bytes, false)
}

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1 && !self.0.is_empty();
        if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { self.0.read(&mut room[..1]) }
    }
}

/// Fails when it is read. After other bytes, it shows that a reader asked for more.
pub struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("broken stream"))
    }
}

/// Asserts that `result` is an error whose `line:column: cause; help` holds each `*`-separated
/// part of `expected`, and begins with the first.
#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, expected: &str) {
    let error = result.expect_err(expected);
    let text = format!("{error}; {}", error.help().unwrap_or("no help"));
    assert!(
        text.starts_with(expected.split('*').next().unwrap())
            && expected.split('*').all(|part| text.contains(part)),
        "{text}\nis not\n{expected}"
    );
    let mut numbers = text.split(':').map(|part| part.parse().ok());
    assert_eq!(
        (error.line(), error.column()),
        (numbers.next().flatten(), numbers.next().flatten())
    );
}
