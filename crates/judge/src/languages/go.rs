//! Go.

use super::{Form, Language, Plan, Step};
use crate::source::text::{Quote, Syntax, Text};

pub(super) const GO: Language = Language {
    name: "go",
    extensions: &["go"],
    syntax: Syntax {
        comments: Syntax::C_COMMENTS,
        quotes: &[Quote::raw("`", "`"), Quote::short("\""), Quote::CHARACTER],
    },
    function: "openLock",
    starter: "func openLock(deadends []string, target string) int {\n    return 0\n}",
    main: Some("func main"),
    reads_input: &["Stdin", "Scan", "Scanf", "Scanln"],
    out_of_memory: &["runtime: out of memory"],
    noise: &[
        "# command-line-arguments",
        "main.main()",
        "harness.go:",
        "runtime.",
        "/runtime/",
        "goroutine ",
        "runtime stack:",
    ],
    plan,
};

/// The packages that are imported for a solution that names them, each with one of its functions.
/// Go refuses an unused import, and the name may turn out to be a variable's.
const PACKAGES: &[(&str, &str)] = &[
    ("bufio", "NewReader"),
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("container/ring", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("log", "Print"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("os", "Exit"),
    ("reflect", "DeepEqual"),
    ("regexp", "Compile"),
    ("slices", "Clone[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("sync", "NewCond"),
    ("time", "Now"),
    ("unicode", "IsDigit"),
];

fn plan(text: &Text, form: Form) -> Plan {
    let mut text = text.clone();
    if let Some(start) = text.first("package") {
        let name = text.tokens(start).nth(1);
        text.blank(start..name.map_or(start, |(at, name)| at + name.len()));
    }
    // Imports come before the first declaration.
    let preamble = text.tokens(0).map(|(_, token)| token);
    let preamble = preamble.take_while(|token| !["func", "type", "var", "const"].contains(token));
    let imported = Vec::from_iter(preamble.filter_map(|token| token.strip_suffix(['"', '`'])));
    let (mut imports, mut added) = (String::new(), String::new());
    for (path, function) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_exported = |at| {
            text.tokens(at).nth(2).is_some_and(|(_, member)| member.starts_with(char::is_uppercase))
        };
        let is_declared = ["type", "var", "func"]
            .iter()
            .any(|kind| text.outermost(&format!("{kind} {name}")).next().is_some());
        let is_imported =
            imported.iter().any(|path| path.rsplit(['/', '"', '`']).next() == Some(name));
        if text.find(&format!("{name} .")).any(is_exported) && !is_declared && !is_imported {
            imports += &format!("import \"{path}\"\n");
            added += &format!(";var _ = {name}.{function}");
        }
    }
    if form == Form::Function {
        text.rename("func main", "_");
    }
    let harness = if form == Form::Function { "harness.go" } else { "" };
    let source =
        format!("package main\n{imports}//line submitted.go:1:1\n{}", text.ending_with(&added));
    let build = format!("build -o {} submitted.go {harness}", Step::EXECUTABLE);
    Plan {
        source: ("submitted.go", source),
        added,
        files: vec![("harness.go", HARNESS.into())],
        compile: Step::new(&["go"], &build)
            .with("GO111MODULE", "on")
            .with("GOWORK", "off")
            .with("GOPROXY", "off")
            .with("GOTOOLCHAIN", "local")
            .with("CGO_ENABLED", "0"),
        check_alone: None,
        run: Step::new(&[Step::EXECUTABLE], ""),
    }
}

/// Its imports are renamed, since their names would clash with any that the solution declares.
const HARNESS: &str = r#"
package main

import (
	ninjaSafeBufio "bufio"
	ninjaSafeFmt "fmt"
	ninjaSafeOS "os"
	ninjaSafeDebug "runtime/debug"
)

func main() {
	// A recursion without end is then a crash with a trace, and not a want of memory.
	ninjaSafeDebug.SetMaxStack(64 << 20)
	answers, _ := ninjaSafeOS.OpenFile(ninjaSafeOS.Getenv("NINJA_SAFE_ANSWERS"), ninjaSafeOS.O_WRONLY|ninjaSafeOS.O_APPEND, 0)
	words := ninjaSafeBufio.NewReader(ninjaSafeOS.Stdin)
	var cases, count int
	for ninjaSafeFmt.Fscan(words, &cases); cases > 0; cases-- {
		ninjaSafeFmt.Fscan(words, &count)
		deadends, target := make([]string, count), ""
		for at := range deadends {
			ninjaSafeFmt.Fscan(words, &deadends[at])
		}
		ninjaSafeFmt.Fscan(words, &target)
		ninjaSafeFmt.Fprintln(answers, openLock(deadends, target))
	}
}
"#;
