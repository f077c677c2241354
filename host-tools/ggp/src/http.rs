//! One POST on each connection.
//!
//! Referees speak HTTP/1.0, some with bare line feeds and no `Host`, which whole servers refuse.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::Log;

/// The most bytes in a message.
const MAX_BODY_BYTES: usize = 4 << 20;
const MAX_HEAD_BYTES: u64 = 16 << 10;
const MAX_HEADERS: usize = 100;
/// The time in which a whole request must arrive.
const PATIENCE: Duration = Duration::from_secs(10);
/// With more connections than this, the oldest is read no further.
const MAX_CONNECTIONS: usize = 64;

/// Answers a message that arrived at that time, or says what is wrong with it.
type Handler<'a> = &'a (dyn Fn(&str, Instant) -> Result<String, String> + Sync);

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("{0}")]
    Message(String),
    #[error("this is not HTTP: {0}")]
    Syntax(#[from] httparse::Error),
    #[error("the request was cut short, or took more than {PATIENCE:?}")]
    Unfinished(#[from] io::Error),
    #[error("a message must be sent with POST")]
    Method,
    #[error("a message needs a Content-Length that is a number")]
    Length,
    #[error("the message is larger than the limit of {MAX_BODY_BYTES} bytes")]
    LargeBody,
    #[error("the headers are larger than the limit of {MAX_HEAD_BYTES} bytes")]
    LargeHead,
}

impl Refusal {
    fn status(&self) -> &'static str {
        match self {
            Self::Message(_) | Self::Syntax(_) => "400 Bad Request",
            Self::Method => "405 Method Not Allowed",
            Self::Unfinished(_) => "408 Request Timeout",
            Self::Length => "411 Length Required",
            Self::LargeBody => "413 Content Too Large",
            Self::LargeHead => "431 Request Header Fields Too Large",
        }
    }
}

pub fn serve(listener: &TcpListener, log: &Log, handler: Handler<'_>) {
    let mut open = VecDeque::<Weak<TcpStream>>::new();
    thread::scope(|scope| {
        for stream in listener.incoming() {
            let arrived = Instant::now();
            let started = stream.map(Arc::new).and_then(|stream| {
                open.push_back(Arc::downgrade(&stream));
                let attend = move || attend(&stream, arrived, log, handler);
                thread::Builder::new().spawn_scoped(scope, attend)
            });
            if let Err(error) = started {
                log.note(format_args!("a connection failed: {error}"));
                // The cause, such as a lack of files, may last.
                thread::sleep(Duration::from_millis(50));
            }
            open.retain(|stream| stream.strong_count() > 0);
            if open.len() > MAX_CONNECTIONS
                && let Some(oldest) = open.pop_front().and_then(|stream| stream.upgrade())
            {
                let _ = oldest.shutdown(Shutdown::Read);
            }
        }
    });
}

fn attend(mut stream: &TcpStream, arrived: Instant, log: &Log, handler: Handler<'_>) {
    let mut reader = BufReader::new(Timed { stream, deadline: arrived + PATIENCE });
    let answer = read(&mut reader, stream)
        .and_then(|body| handler(&body, arrived).map_err(Refusal::Message))
        .inspect_err(|refusal| log.note(format_args!("refused a request: {refusal}")));
    let (status, kind, body) = match answer {
        Ok(body) => ("200 OK", "text/acl", body),
        Err(refusal) => (refusal.status(), "text/plain; charset=utf-8", format!("{refusal}\n")),
    };
    let length = body.len();
    let response = format!(
        "HTTP/1.0 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n\r\n{body}"
    );
    let sent = stream.set_write_timeout(Some(PATIENCE));
    if let Err(error) = sent.and_then(|()| stream.write_all(response.as_bytes())) {
        log.note(format_args!("an answer could not be sent: {error}"));
    }
    // To close with bytes unread would reset the connection, and could lose the answer.
    reader.get_mut().deadline = Instant::now() + PATIENCE;
    let _ = stream.shutdown(Shutdown::Write).and_then(|()| io::copy(&mut reader, &mut io::sink()));
}

fn read(reader: &mut impl BufRead, mut writer: impl Write) -> Result<String, Refusal> {
    let (mut head, mut limited) = (Vec::new(), reader.take(MAX_HEAD_BYTES));
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        match limited.read_until(b'\n', &mut head)? {
            0 if limited.limit() == 0 => return Err(Refusal::LargeHead),
            0 => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
            _ => {}
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head)?;
    if request.method != Some("POST") {
        return Err(Refusal::Method);
    }
    let header = |name| request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
    let length =
        header("Content-Length").and_then(|it| str::from_utf8(it.value).ok()?.parse::<u64>().ok());
    let length = length.ok_or(Refusal::Length)?;
    if length > MAX_BODY_BYTES as u64 {
        return Err(Refusal::LargeBody);
    }
    if request.version == Some(1) && header("Expect").is_some() {
        writer.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = vec![0; length as usize];
    reader.read_exact(&mut body)?;
    Ok(String::from_utf8_lossy(&body).into_owned())
}

/// A stream with one deadline for all reads, so that a trickle cannot hold it open.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error.
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}
