//! Python 3.

use super::{Form, Language, Plan, Step};
use crate::source::text::{Quote, Syntax, Text};

pub(super) const PYTHON: Language = Language {
    name: "python",
    extensions: &["py"],
    syntax: Syntax {
        comments: &[("#", "\n")],
        quotes: &[Quote::long("\"\"\""), Quote::long("'''"), Quote::short("\""), Quote::short("'")],
    },
    function: "openLock",
    starter: "\
class Solution:
    def openLock(self, deadends: List[str], target: str) -> int:
        return 0",
    main: None,
    // A solution's own variables are often called `open` or `input`.
    reads_input: &["input (", "= input", "( input", "stdin", "fileinput", "open (", "read ("],
    out_of_memory: &["MemoryError"],
    noise: &[],
    plan,
};

/// On Windows `python3` is often a stub that only opens the app store.
const PROGRAMS: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };

fn plan(text: &Text, form: Form) -> Plan {
    let script = if form == Form::Function { "harness.py" } else { "submitted.py" };
    // The copy is in UTF-8, whatever a comment in its first two lines declares.
    let mut lines: Vec<_> = text.as_str().split('\n').collect();
    for line in lines.iter_mut().take(2) {
        if line.starts_with('#') && line.contains("coding") {
            *line = "";
        }
    }
    Plan {
        source: ("submitted.py", lines.join("\n")),
        added: String::new(),
        files: vec![("harness.py", HARNESS.into()), ("check.py", CHECK.into())],
        compile: Step::new(PROGRAMS, "-B -S -X utf8 -W ignore check.py"),
        check_alone: None,
        run: Step::new(PROGRAMS, &format!("-B -u -X utf8 {{}}/{script}")),
    }
}

const CHECK: &str = r#"
import sys

try:
    compile(open("submitted.py").read(), "submitted.py", "exec")
except Exception as error:
    import traceback

    sys.exit("".join(traceback.format_exception_only(type(error), error)))
"#;

const HARNESS: &str = r#"
import numbers, os, sys, threading, types

# Later names replace earlier ones: Counter is that of collections, and pow the built-in one.
MODULES = """typing string re datetime collections heapq bisect copy math random statistics itertools
functools operator io sys json""".split()
PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), "submitted.py")


def load() -> types.FunctionType:
    module = sys.modules["submitted"] = types.ModuleType("submitted")
    module.__file__ = PATH
    names = vars(module)
    exec("".join(f"from {name} import *\n" for name in MODULES), names)
    exec(f"from builtins import pow, open\nimport {','.join(MODULES)}", names)
    names["xrange"] = range  # LeetCode also takes Python 2, and this is often the only difference.
    try:
        exec(compile(open(PATH).read(), PATH, "exec"), names)
    except (SystemExit, EOFError):
        pass  # The author's own tests, under the solution, have ended or have asked for input.
    classes = [value for value in names.values() if isinstance(value, type) and hasattr(value, "openLock")]
    if not classes and "openLock" in names:
        return names["openLock"]
    elif classes and names.get("Solution") not in classes:
        names["Solution"] = classes[0]
    return eval("lambda *case: Solution().openLock(*case)", names)


def main() -> None:
    words = iter(sys.stdin.read().split())
    answers = open(os.environ["NINJA_SAFE_ANSWERS"], "a", buffering=1)
    try:
        solve = load()
        for _ in range(int(next(words))):
            answer = solve([next(words) for _ in range(int(next(words)))], next(words))
            text = str(answer) if isinstance(answer, numbers.Integral) else repr(answer)
            answers.write((" ".join(text.split())[:50] or "?") + "\n")
    except SystemExit as stop:
        os._exit(stop.code if isinstance(stop.code, int) else stop.code is not None)
    except BaseException as error:
        import traceback

        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != PATH:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        os._exit(1)
    os._exit(0)


# LeetCode lets a recursion go through every code, which the main thread has no stack for.
sys.setrecursionlimit(50_000)
threading.stack_size(255 << 20)
thread = threading.Thread(target=main)
thread.start()
thread.join()
"#;
