//! The tokens ahead, and the brackets that are open.

use std::collections::VecDeque;

use ninja_safe_core::SafeBuilder;

use super::lexer::Lexer;
use super::token::{Kind, Token};
use super::words::Stem;
use crate::context::Context;
use crate::error::{Fault, Result};
use crate::text::Text;

const MAX_DEPTH: usize = 256;

/// What a bracket encloses.
pub(super) enum Frame {
    /// The arguments of this function.
    Call(Stem),
    /// An aside in round brackets.
    Aside,
    String,
    Group,
}

/// Where the reading of an input has got to.
pub(super) struct Place {
    pub(super) lexer: Lexer,
    ahead: VecDeque<Token>,
    pub(super) last: Token,
    pub(super) frames: Vec<Frame>,
}

impl Place {
    pub(super) fn new(lexer: Lexer) -> Self {
        Self { lexer, ahead: VecDeque::new(), last: Token::END, frames: Vec::new() }
    }
}

pub(super) struct Cursor<'a> {
    pub(super) place: &'a mut Place,
    pub(super) text: &'a mut Text,
    pub(super) context: &'a Context,
}

impl Cursor<'_> {
    /// The token that is `at` tokens on.
    #[inline]
    pub(super) fn peek(&mut self, at: usize) -> Result<&Token> {
        while self.place.ahead.len() <= at {
            let token = self.place.lexer.next(self.text, &self.context.lock)?;
            self.place.ahead.push_back(token);
        }
        Ok(&self.place.ahead[at])
    }

    pub(super) fn kind(&mut self, at: usize) -> Result<Kind> {
        Ok(self.peek(at)?.kind)
    }

    /// Passes tokens, keeping track of the brackets among them.
    pub(super) fn pass(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            let token = *self.peek(0)?;
            let Place { ahead, last, frames, .. } = self.place;
            let is_string = |frame: &Frame| matches!(frame, Frame::String);
            match token.kind {
                Kind::Open(_) if frames.len() == MAX_DEPTH => {
                    let message = format!("found brackets nested past the limit of {MAX_DEPTH}");
                    ahead.pop_front();
                    return Err(Fault::new(token.line, message));
                }
                Kind::Open('"') => frames.push(Frame::String),
                Kind::Open('(') if token.is_attached && last.text().is_ascii() => {
                    frames.push(Frame::Call(Stem::of(last)));
                }
                Kind::Open('(') => frames.push(Frame::Aside),
                Kind::Open(_) => frames.push(Frame::Group),
                Kind::Close('"') => {
                    frames.truncate(frames.iter().rposition(is_string).unwrap_or(frames.len()));
                }
                Kind::Close(_) => _ = frames.pop_if(|frame| !is_string(frame)),
                _ => {}
            }
            *last = token;
            ahead.pop_front();
        }
        Ok(())
    }

    pub(super) fn depth(&self) -> usize {
        self.place.frames.len()
    }

    /// The function whose arguments these are.
    pub(super) fn callee(&self) -> Option<&Stem> {
        match self.place.frames.last() {
            Some(Frame::Call(callee)) => Some(callee),
            _ => None,
        }
    }

    /// Whether this is outside the brackets that programs use.
    pub(super) fn in_prose(&self) -> bool {
        matches!(self.place.frames.last(), None | Some(Frame::Aside | Frame::String))
    }

    /// If the only token ahead is a `[` that begins its line, outside all brackets, that line.
    pub(super) fn line_of_bare_bracket(&self) -> Option<u64> {
        let open = self
            .place
            .ahead
            .front()
            .filter(|_| self.place.ahead.len() == 1 && self.depth() == 0)?;
        (open.kind == Kind::Open('[') && open.is_first && !open.is_quoted).then_some(open.line)
    }

    /// Passes text that ends in another such bracket, which takes the place of the first.
    pub(super) fn skip_to_bracket(&mut self, len: usize) {
        self.text.advance(len);
        self.text.progress();
        self.place.ahead[0].line = self.text.line();
    }

    /// Takes more codes of a list at speed, unless tokens have been looked at.
    pub(super) fn run(&mut self, blockages: &mut SafeBuilder) -> u64 {
        if self.place.ahead.is_empty() { self.place.lexer.run(self.text, blockages) } else { 0 }
    }
}
