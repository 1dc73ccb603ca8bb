//! Runs one process to its end, within limits on its time, its memory and its output.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::process_tree::ProcessTree;
use crate::{Error, Fault};

/// The most bytes that are kept of each stream. More answers than that are a flood.
const MOST_KEPT: usize = 1 << 16;
/// The most bytes of debugging for one case. Printing each code that a search visits takes far less.
const MOST_DEBUGGING: usize = 64 << 20;
const POLL: Duration = Duration::from_millis(1);
/// How long the streams may stay open after the end. Only a child that got away holds them.
const CLOSING_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Job<'a> {
    pub(crate) command: Command,
    pub(crate) input: String,
    pub(crate) time: Duration,
    /// In bytes.
    pub(crate) memory: Option<u64>,
    pub(crate) output: Output<'a>,
    /// A folder that is this run's alone, to work in.
    pub(crate) folder: Option<&'a Path>,
}

/// What standard output is for.
#[derive(Clone, Copy)]
pub(crate) enum Output<'a> {
    Answers,
    /// The answers are appended to a file. The limits of time and output begin anew at each one.
    Debugging {
        answers: &'a File,
    },
    /// A compiler's, of which the first matter most.
    Messages,
}

/// What a process left.
pub(crate) struct Ending {
    /// The answers, or a compiler's messages.
    pub(crate) output: String,
    pub(crate) debugging: String,
    pub(crate) errors: String,
    /// Any that shows without reading the answers.
    pub(crate) fault: Option<Fault>,
    pub(crate) time: Duration,
}

/// Stops the process early, with no fault, once `is_enough` holds of its answers so far.
pub(crate) fn run(job: Job<'_>, is_enough: &mut dyn FnMut(&[u8]) -> bool) -> Result<Ending, Error> {
    let Job { mut command, input, output: purpose, .. } = job;
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut tree = ProcessTree::start(&mut command, job.folder)?;
    let began = Instant::now();

    // No thread is joined, since a stray child could keep any of them waiting for ever.
    let stdin = tree.root.stdin.take();
    detach(move || _ = stdin.map(|mut stdin| stdin.write_all(input.as_bytes())))?;
    let (keep_output, keep_errors) = match purpose {
        Output::Answers => (Keep::Start, Keep::End),
        Output::Debugging { .. } => (Keep::End, Keep::End),
        Output::Messages => (Keep::Start, Keep::Start),
    };
    let (open, closed) = mpsc::channel();
    let stdout = Stream::read(tree.root.stdout.take(), keep_output, open.clone())?;
    let stderr = Stream::read(tree.root.stderr.take(), keep_errors, open)?;

    // When the current case began, and how much had been printed by then.
    let (mut answers, mut since, mut printed_before) = (Vec::new(), began, 0);
    let mut fault = loop {
        let status = tree.root.try_wait().map_err(Error::Watch)?;
        let printed = stdout.kept().total + stderr.kept().total;
        let is_flood = match purpose {
            Output::Answers => stdout.kept().total > MOST_KEPT,
            Output::Debugging { answers: file } => {
                let room = (MOST_KEPT - answers.len()) as u64;
                if file.take(room).read_to_end(&mut answers).map_err(Error::Watch)? > 0 {
                    (since, printed_before) = (Instant::now(), printed);
                }
                printed - printed_before > MOST_DEBUGGING
            }
            Output::Messages => false,
        };
        if is_enough(&answers) {
            break None;
        } else if let Some(status) = status {
            break (!status.success()).then_some(Fault::Crash(status));
        } else if is_flood {
            break Some(Fault::Flood);
        } else if job.memory.is_some_and(|most| tree.memory() > most) {
            break Some(Fault::Memory);
        } else if since.elapsed() > job.time {
            break Some(Fault::Timeout);
        }
        thread::sleep(POLL);
    };
    let time = began.elapsed();
    drop(tree);
    let _ = closed.recv_timeout(CLOSING_TIME);
    if matches!(purpose, Output::Answers) && stdout.kept().total > MOST_KEPT {
        fault = Some(Fault::Flood);
    }
    let (output, debugging) = match purpose {
        Output::Debugging { .. } => (String::from_utf8_lossy(&answers).into(), stdout.text()),
        _ => (stdout.text(), String::new()),
    };
    Ok(Ending { output, debugging, errors: stderr.text(), fault, time })
}

fn detach(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    thread::Builder::new().spawn(work).map(drop).map_err(Error::Watch)
}

/// What a process has printed so far.
#[derive(Clone, Default)]
struct Stream(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    /// With the bytes that were dropped.
    total: usize,
}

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
                let mut kept = sink.kept();
                kept.total = kept.total.saturating_add(length);
                match keep {
                    _ if kept.bytes.len() <= MOST_KEPT => {}
                    Keep::Start => continue,
                    Keep::End => _ = kept.bytes.drain(..MOST_KEPT / 2),
                }
                kept.bytes.extend(&piece[..length]);
            }
            drop(open);
        })?;
        Ok(stream)
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.kept().bytes).into()
    }
}
