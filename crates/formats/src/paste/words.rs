//! The vocabulary: every word that means something to the grammar.

use super::token::Token;

/// What a name says of its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    List,
    Target,
    Start,
    Lock,
    Unknown,
}

/// What a heading of the problem's statement introduces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Example,
    /// Prose that mentions codes in passing.
    Remarks,
}

/// A word in lower case, without the number and the joints of `dead_ends_2`.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Stem(String);

impl Stem {
    pub(super) fn of(token: &Token) -> Self {
        let mut stem = String::from_utf8_lossy(token.text()).to_lowercase();
        stem.retain(|character| !matches!(character, '_' | '-' | '0'..='9'));
        Self(stem)
    }

    /// Chinese words come without spaces, so there the end is enough.
    fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.0 == word || !word.is_ascii() && self.0.ends_with(word))
    }

    fn has(&self, parts: &str) -> bool {
        parts.split(' ').any(|part| self.0.contains(part))
    }

    pub(super) fn role(&self) -> Role {
        match () {
            () if self.is("deadends deadend blocked blockages 死亡数字") => Role::List,
            () if self.is("target goal 目标 目標") => Role::Target,
            () if self
                .is("begin src source init initial origin from starts starting 起点 初始") =>
            {
                Role::Start
            }
            () if self.0.starts_with("start") || self.0.ends_with("start") => Role::Start,
            () if self.is("lock") => Role::Lock,
            () => Role::Unknown,
        }
    }

    pub(super) fn is_plain_start(&self) -> bool {
        self.is("start")
    }

    /// Whether a name that has no role still hints at blockages.
    pub(super) fn hints_at_list(&self) -> bool {
        self.has("dead block jam forbid")
    }

    pub(super) fn heading(&self) -> Option<Heading> {
        let examples = "input example given >>> 输入 輸入 示例 入力 입력 ввод";
        let remarks = "explanation note notes constraints approach intuition idea analysis \
            解释 解釋 说明 說明 提示 思路 解法 题解 分析 説明 설명";
        let example = self.is(examples).then_some(Heading::Example);
        example.or_else(|| self.is(remarks).then_some(Heading::Remarks))
    }

    /// Whether brackets after this word hold a list's items, and not any other arguments.
    pub(super) fn makes_list(&self) -> bool {
        let kind = self.0.strip_suffix("of").unwrap_or(&self.0);
        let sort = ["list", "array", "set"].into_iter().find_map(|end| kind.strip_suffix(end));
        self.is("of new c w qw vec vector seq tuple empty")
            || sort.is_some_and(|sort| {
                Self(sort.into()).is(" as empty mutable array linked hash frozen")
            })
    }

    /// Whether a call of this gives the string that it is given.
    pub(super) fn makes_string(&self) -> bool {
        self.is("from string str s new tostring")
    }

    /// Whether this method gives its value again, as another type.
    pub(super) fn converts(&self) -> bool {
        let kinds = "to into iter as map collect clone copied copy stream freeze dup cstr";
        kinds.split(' ').any(|kind| self.0.starts_with(kind))
    }

    /// Whether this method changes a list.
    pub(super) fn changes_list(&self) -> bool {
        self.has("add append push insert extend pop remove clear erase delete discard shift splice")
    }

    /// Whether a function of this name is likely the solution.
    pub(super) fn solves(&self) -> bool {
        self.has("lock open solve turns")
    }

    /// Whether a function of this name looks for a code in a list.
    pub(super) fn looks_up(&self) -> bool {
        self.has("contain include index find count member search inarray isdead")
    }

    /// Whether brackets follow no word, as those of a tuple do.
    pub(super) fn has_no_name(&self) -> bool {
        !self.0.contains(char::is_alphabetic)
    }

    /// Whether a function's `start` is where it counts from.
    pub(super) fn counts(&self) -> bool {
        self.is("enumerate")
    }
}
