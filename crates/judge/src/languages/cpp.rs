//! C++, by GCC or Clang.

use super::{Form, Language, Plan, Step};
use crate::source::text::{Quote, Syntax, Text};

pub(super) const CPP: Language = Language {
    name: "c++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    syntax: Syntax {
        comments: Syntax::C_COMMENTS,
        quotes: &[Quote::raw("R\"(", ")\""), Quote::short("\""), Quote::CHARACTER],
    },
    function: "openLock",
    starter: "\
class Solution {
public:
    int openLock(vector<string>& deadends, string target) { return 0; }
};",
    main: Some("main"),
    reads_input: &["cin", "scanf", "stdin", "getchar", "getchar_unlocked", "read ("],
    out_of_memory: &["std::bad_alloc"],
    noise: &["from harness.cpp"],
    plan,
};

/// The assertions catch an index past a vector's end, or the front of an empty queue, as LeetCode's
/// sanitizer does.
const FLAGS: &str = "-std=gnu++2b -O2 -w -D_GLIBCXX_ASSERTIONS -idirafter include";

fn plan(text: &Text, form: Form) -> Plan {
    let scopes = text.scopes("openLock (", &["namespace", "class", "struct"], "Solution");
    let path = Vec::from_iter(scopes.iter().map(|&(_, name)| name)).join("::");
    let owner = match scopes.last() {
        // On the heap, since its members may be too large for the stack.
        Some(("class" | "struct", _)) => format!("std::make_unique<{path}>()->"),
        _ => format!("{path}::"),
    };
    let sources = match form {
        Form::Function => "-include supplied.h harness.cpp",
        Form::Program => "submitted.cpp",
    };
    let compile = |arguments: &str| {
        let step = Step::new(&["g++", "clang++"], &format!("{FLAGS} {arguments}"));
        // Compilers from before 2021 do not know C++23.
        step.or_else("gnu++2b", "gnu++2b", "gnu++17")
    };
    let headers = HEADERS.split_whitespace();
    let headers =
        headers.map(|name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n"));
    Plan {
        source: ("submitted.cpp", text.as_str().into()),
        added: String::new(),
        files: vec![
            ("supplied.h", "#include <bits/stdc++.h>\nusing namespace std;\n".into()),
            ("harness.cpp", HARNESS.replace("OWNER ", &owner)),
            ("include/bits/stdc++.h", headers.collect()),
        ],
        compile: compile(&format!("{sources} -o {}", Step::EXECUTABLE)),
        check_alone: Some(compile("-include supplied.h -fsyntax-only submitted.cpp")),
        run: Step::new(&[Step::EXECUTABLE], ""),
    }
}

/// What stands in for `<bits/stdc++.h>` where the library has none, as on macOS.
const HEADERS: &str = "algorithm any array bit bitset cassert cctype cfloat charconv chrono climits
    cmath complex cstdint cstdio cstdlib cstring ctime deque format forward_list fstream functional
    iomanip iostream iterator limits list map memory numeric optional queue random ranges regex set
    span sstream stack stdexcept string string_view tuple unordered_map unordered_set utility
    variant vector";

/// Nearly all of it comes before the solution, whose macros (`#define int long long`) could change it.
const HARNESS: &str = r#"
using NinjaSafeAnswer = long long;
using NinjaSafeList = std::vector<std::string>;
using NinjaSafeCode = std::string;
NinjaSafeAnswer ninja_safe_call(NinjaSafeList& deadends, NinjaSafeCode& target);

int main() {
    std::ofstream answers(std::getenv("NINJA_SAFE_ANSWERS"), std::ios::app);
    std::istringstream words(std::string(std::istreambuf_iterator<char>(std::cin), {}));
    // What was printed before a crash must not be lost in a buffer.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::cout << std::unitbuf;
    std::size_t cases, count;
    for (words >> cases; cases-- && words >> count;) {
        NinjaSafeList deadends(count);
        for (auto& code : deadends) words >> code;
        NinjaSafeCode target;
        words >> target;
        answers << ninja_safe_call(deadends, target) << std::endl;
    }
    std::_Exit(0);
}

#define main ninja_safe_unused_main
#include "submitted.cpp"

NinjaSafeAnswer ninja_safe_call(NinjaSafeList& ninja_safe_deadends, NinjaSafeCode& ninja_safe_target) {
    return OWNER openLock(ninja_safe_deadends, ninja_safe_target);
}
"#;
