//! Runs a program once, in bounded time and with bounded output.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::family::Guard;
use crate::{Error, Fault, Input, Trial};

/// The most bytes that are kept of each stream. More on standard output is a flood.
const MOST_OUTPUT: usize = 1 << 16;
const POLL: Duration = Duration::from_millis(1);
/// How long the streams may stay open after the end. Only a child that left the family holds them.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// Something that answers inputs. Tests use functions, which are much faster than processes.
pub(crate) trait Solution: Sync {
    /// One run of at most `limit`. It is `None` if `is_unwanted` came true first.
    fn run(
        &self,
        input: Input,
        limit: Duration,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Option<Trial>, Error>;
}

/// A program and its arguments, which no shell reads.
#[derive(Clone, Debug)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
}

impl Program {
    /// A name with no folder is looked for on the `PATH`.
    pub fn new(
        name: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        Self { name: name.into(), arguments: arguments.into_iter().map(Into::into).collect() }
    }
}

impl Solution for Program {
    fn run(
        &self,
        input: Input,
        limit: Duration,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Option<Trial>, Error> {
        let (text, mut command) = (input.text(), Command::new(&self.name));
        command.args(&self.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let family = Guard::new().map_err(Error::Watch)?.start(&mut command);
        let mut family = family.map_err(|source| Error::Start {
            program: self.name.to_string_lossy().into(),
            source,
        })?;
        let (began, head) = (Instant::now(), &mut family.head);

        // No thread is joined, since a stray child could keep any of them waiting for ever.
        let stdin = head.stdin.take();
        detach(move || _ = stdin.map(|mut stdin| stdin.write_all(text.as_bytes())))?;
        let (open, closed) = mpsc::channel();
        let output = Stream::read(head.stdout.take(), Keep::Start, open.clone())?;
        let errors = Stream::read(head.stderr.take(), Keep::End, open)?;

        let fault = loop {
            if let Some(status) = head.try_wait().map_err(Error::Watch)? {
                break (!status.success()).then_some(Fault::Crash(status));
            } else if output.bytes().len() > MOST_OUTPUT {
                break Some(Fault::Flood);
            } else if began.elapsed() > limit {
                break Some(Fault::Timeout);
            } else if is_unwanted() {
                return Ok(None);
            }
            thread::sleep(POLL);
        };
        let time = began.elapsed();
        drop(family);
        let _ = closed.recv_timeout(LAST_WORDS);
        let fault = if output.bytes().len() > MOST_OUTPUT { Some(Fault::Flood) } else { fault };
        Ok(Some(Trial::new(input, output.text(), errors.text(), fault, time)))
    }
}

fn detach(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    thread::Builder::new().spawn(work).map(drop).map_err(Error::Watch)
}

/// Which part of a long stream matters: the first answers, or the last complaints.
#[derive(Clone, Copy)]
enum Keep {
    Start,
    End,
}

/// What a program has printed so far.
#[derive(Clone)]
struct Stream(Arc<Mutex<Vec<u8>>>, Keep);

impl Stream {
    /// Fills a stream from `source` on a thread, which drops `open` when it is done.
    fn read(
        source: Option<impl Read + Send + 'static>,
        keep: Keep,
        open: Sender<()>,
    ) -> Result<Self, Error> {
        let stream = Self(Arc::default(), keep);
        let mut sink = stream.clone();
        detach(move || {
            let _ = source.map(|mut source| io::copy(&mut source, &mut sink));
            drop(open);
        })?;
        Ok(stream)
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).into()
    }
}

impl Write for Stream {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes();
        match self.1 {
            _ if bytes.len() <= MOST_OUTPUT => {}
            Keep::Start => return Ok(0),
            Keep::End => _ = bytes.drain(..MOST_OUTPUT / 2),
        }
        bytes.write(new)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
