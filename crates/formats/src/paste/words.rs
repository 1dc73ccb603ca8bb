//! Every word that means something to the paste reader.

/// What a name says of its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    List,
    Target,
    Start,
    Lock,
    Unknown,
}

/// Headings above an example, and above remarks that mention codes in passing.
pub(super) const EXAMPLE: &str = "input example given >>> 输入 輸入 示例 入力 입력 ввод";
pub(super) const REMARKS: &str = "explanation note notes constraints approach intuition idea \
    analysis 解释 解釋 说明 說明 提示 思路 解法 题解 分析 説明 설명";
/// Functions that give the string that they are given.
pub(super) const MAKES_STRING: &str = "from string str s new tostring";
/// Functions and methods that give a size.
pub(super) const MEASURES: &str = "length len size sizeof count";
/// Methods that look at a value and leave it as it is.
pub(super) const INSPECTS: &str = "contains includes include has index indexof find equals \
    compareto isempty empty any some every begin end at get charat chars bytes tochararray join \
    jointostring foreach each sort";

/// Parts of the names of functions: the solution, a search of a list, a test's expected value,
/// something that shows a value, and something that alters a list, or a target, in place.
pub(super) const SOLVES: &str = "lock open solve turns";
pub(super) const LOOKS_UP: &str = "contain include index find count member search inarray isdead";
pub(super) const EXPECTS: &str = "equal tobe asserteq expecteq";
pub(super) const SHOWS: &str = "print log write format assert expect equal fail error size";
pub(super) const REMOVES: &str = "pop shift splice unset delete fill";
pub(super) const REORDERS: &str = "reverse sort shuffle swap rotate";

/// A word in lower case, without digits, `_` or `-`: `dead_ends_2` is `deadends`.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Word(String);

impl Word {
    pub(super) fn new(text: &[u8]) -> Self {
        let mut word = String::from_utf8_lossy(text).to_lowercase();
        word.retain(|character| !matches!(character, '_' | '-' | '0'..='9'));
        Self(word)
    }

    /// Whether it is one of some words. Chinese has no spaces, so there its end is enough.
    pub(super) fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.0 == word || !word.is_ascii() && self.0.ends_with(word))
    }

    pub(super) fn has(&self, parts: &str) -> bool {
        parts.split(' ').any(|part| self.0.contains(part))
    }

    pub(super) fn has_letters(&self) -> bool {
        self.0.contains(char::is_alphabetic)
    }

    pub(super) fn role(&self) -> Role {
        let starts = "begin src source init initial origin from 起点 初始";
        match () {
            () if self.is("deadends deadend blocked blockages 死亡数字") => Role::List,
            () if self.is("target goal 目标 目標") => Role::Target,
            () if self.is(starts) => Role::Start,
            () if self.0.starts_with("start") || self.0.ends_with("start") => Role::Start,
            () if self.is("lock") => Role::Lock,
            () => Role::Unknown,
        }
    }

    /// Whether brackets after this word hold a list's items, and not any other arguments.
    pub(super) fn makes_list(&self) -> bool {
        let kind = self.0.strip_suffix("of").unwrap_or(&self.0);
        let sort = ["list", "array", "set"].into_iter().find_map(|end| kind.strip_suffix(end));
        let sorts = " as to empty mutable array linked hash frozen totyped tomutable tohash";
        self.is("of new c w qw vec vector seq tuple empty")
            || sort.is_some_and(|sort| Self(sort.into()).is(sorts))
    }

    /// Whether this function or method gives the same codes again, as a copy or another type.
    pub(super) fn converts(&self) -> bool {
        let plain = "toowned tovec tos toa toseq tovector into intoiter iter asref asstr asslice \
            collect clone cloned copied copy deepcopy stream freeze dup cstr sorted arrays";
        self.is(plain) || self.is(MAKES_STRING) || self.makes_list()
    }
}
