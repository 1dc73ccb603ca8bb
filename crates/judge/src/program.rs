//! Runs a program once, in bounded time and with bounded output.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::process_tree::ProcessTree;
use crate::{Error, Fault, Input, Trial};

/// The most bytes that are kept of each stream. More on standard output is a flood.
const MOST_OUTPUT: usize = 1 << 16;
const POLL: Duration = Duration::from_millis(1);
/// How long the streams may stay open after the end. Only a child that left the group holds them.
const CLOSING_TIME: Duration = Duration::from_secs(1);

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
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = ProcessTree::start(command.args(&self.arguments))?;
        let (began, root) = (Instant::now(), &mut tree.root);

        // No thread is joined, since a stray child could keep any of them waiting for ever.
        let stdin = root.stdin.take();
        detach(move || _ = stdin.map(|mut stdin| stdin.write_all(text.as_bytes())))?;
        let (open, closed) = mpsc::channel();
        let output = Stream::read(root.stdout.take(), Keep::Start, open.clone())?;
        let errors = Stream::read(root.stderr.take(), Keep::End, open)?;

        let fault = loop {
            if let Some(status) = root.try_wait().map_err(Error::Watch)? {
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
        drop(tree);
        let _ = closed.recv_timeout(CLOSING_TIME);
        let fault = if output.bytes().len() > MOST_OUTPUT { Some(Fault::Flood) } else { fault };
        Ok(Some(
            Trial { input, output: output.text(), errors: errors.text(), fault, time }.checked(),
        ))
    }
}

fn detach(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    thread::Builder::new().spawn(work).map(drop).map_err(Error::Watch)
}

/// What a program has printed so far.
#[derive(Clone, Default)]
struct Stream(Arc<Mutex<Vec<u8>>>);

/// Which part of a long stream matters: the first answers, or the last complaints.
#[derive(Clone, Copy)]
enum Keep {
    Start,
    End,
}

impl Stream {
    /// Fills a stream from `source` on a thread, which drops `open` when it is done.
    fn read(
        mut source: Option<impl Read + Send + 'static>,
        keep: Keep,
        open: Sender<()>,
    ) -> Result<Self, Error> {
        let (stream, mut piece) = (Self::default(), [0; 8192]);
        let sink = stream.clone();
        detach(move || {
            while let Some(Ok(length @ 1..)) = source.as_mut().map(|from| from.read(&mut piece)) {
                let mut bytes = sink.bytes();
                match keep {
                    _ if bytes.len() <= MOST_OUTPUT => {}
                    Keep::Start => break,
                    Keep::End => _ = bytes.drain(..MOST_OUTPUT / 2),
                }
                bytes.extend(&piece[..length]);
            }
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
