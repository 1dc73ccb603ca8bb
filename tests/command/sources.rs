//! `judge SOURCE` and `grade`. The tests that need a compiler are ignored, and `.ci/compilers` runs
//! them.
//!
//! Each language has a file in `tests/solutions`. A line `=== NAME | VERDICT | TEXT | ...` begins a
//! solution, whose report must hold each text, and name the line that is marked `HERE`. The first
//! entry is a right search, which takes the place of the word `SEARCH` in the others.

use super::*;

const CASES: &str =
    "blocked,target\n5555,0001\n0001,0002\n5555,0002\n0000,0003\n5555,9090\n5555,0000\n";

/// Grades all of a language's solutions as one class, and judges the first on the whole suite.
fn grade_solutions(language: &str) {
    let desk = Desk::new();
    let all = fs::read_to_string(format!("{PROJECT}/tests/solutions/{language}.txt")).unwrap();
    let all = format!("\n{}", all.replace("\r\n", "\n"));
    let mut entries = all.split("\n=== ").skip(1).map(|entry| entry.split_once('\n').unwrap());
    let search = entries.next().unwrap().1;
    let solutions = entries.map(|(head, text)| {
        (head.split(" | ").collect(), text.trim_end().replace("SEARCH", search))
    });
    let solutions: Vec<(Vec<&str>, String)> = solutions.collect();
    fs::create_dir(desk.path("class")).unwrap();
    for (head, text) in &solutions {
        // As Notepad saves it.
        desk.write(
            &format!("class/{}", head[0]),
            format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
        );
    }
    desk.write("cases.csv", CASES);

    let rows = desk.ok(
        "grade class --cases cases.csv --feedback said --format csv --timeout 60 --memory 300MiB",
    );
    let mut faults = String::new();
    for (head, text) in &solutions {
        let [name, verdict, texts @ ..] = &head[..] else { panic!("{head:?}") };
        let report = String::from_utf8(desk.read(&format!("said/{name}.txt"))).unwrap();
        let row = rows.lines().find(|row| row.starts_with(&format!("{name},"))).unwrap();
        let names_line = |at: usize| {
            let places = [format!("{name}:{}", at + 1), format!("\"{name}\", line {}", at + 1)];
            places.iter().any(|place| report.contains(place))
        };
        let ours = ["submitted.", "ninja-safe-", "ninja_safe", "harness", "import java.io"];
        let is_right = row.split(',').nth(2) == Some(*verdict)
            && texts.iter().all(|text| report.contains(text))
            && text.lines().position(|line| line.ends_with("HERE")).is_none_or(names_line)
            && !ours.iter().any(|word| report.to_lowercase().contains(word));
        if !is_right {
            faults += &format!("{row}\n{report}\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
    assert_eq!(fs::read_dir(desk.path("class")).unwrap().count(), solutions.len());

    let judged = desk
        .command("judge --timeout 60")
        .arg(format!("class/{}", solutions[0].0[0]))
        .output()
        .unwrap();
    assert!(judged.status.success() && judged.stdout.starts_with(b"Passes 1"), "{judged:?}");
}

macro_rules! languages {
    ($($language:ident)*) => {$(
        #[test]
        #[ignore = "needs a compiler"]
        fn $language() {
            grade_solutions(stringify!($language));
        }
    )*};
}

languages!(python cpp java javascript go rust);

/// The first block of this kind on a page of the manual.
fn block(page: &str, kind: &str) -> String {
    let text = fs::read_to_string(format!("{PROJECT}/docs/{page}")).unwrap().replace("\r\n", "\n");
    text.split(&format!("```{kind}\n")).nth(1).unwrap().split("```").next().unwrap().into()
}

#[test]
#[ignore = "needs a compiler"]
fn the_manuals_examples_print_what_they_show() {
    let (desk, student) = (Desk::new(), block("testing.md", "python"));
    desk.write("solution.py", &student);
    fs::create_dir(desk.path("class")).unwrap();
    desk.write(
        "class/ana.py",
        student.replace("while queue", "while queue and '0000' not in deadends"),
    );
    desk.write("class/ben.py", &student);
    desk.write("class/chen.cpp", "class Solution { int openLock( };");
    for (page, status) in [("testing.md", 3), ("grading.md", 0)] {
        let command = block(page, "sh").replace("ninja-safe ", "");
        let ran = desk.run(&format!("{} --timeout 60", command.trim_end()));
        assert_eq!((ran.status, ran.out), (status, block(page, "text")));
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a compiler"]
fn nothing_is_left_of_a_solution_that_hangs_with_a_detached_child() {
    let desk = Desk::new();
    let solution = r#"
import os, subprocess
def openLock(deadends, target):
    child = subprocess.Popen(["sleep", "600"], start_new_session=True, cwd="/")
    print(child.pid, file=open(os.environ["CHILDREN"], "a"))
    child.wait()
"#;
    desk.write("hangs.py", solution);
    desk.write("one.txt", "1\n1\n5555\n0001\n");
    fs::create_dir(desk.path("tmp")).unwrap();
    let mut judge = desk.command("judge hangs.py --cases one.txt --timeout 5");
    let judged = judge
        .env("CHILDREN", desk.path("children"))
        .env("TMPDIR", desk.path("tmp"))
        .output()
        .unwrap();
    assert!(judged.stdout.starts_with(b"Does not end within 5 s"), "{judged:?}");
    for id in String::from_utf8(desk.read("children")).unwrap().lines() {
        assert!(
            fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty(),
            "{id} lives"
        );
    }
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_missing_compiler_is_named_and_the_other_files_are_still_graded() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("class/b/.git")).unwrap();
    for (name, text) in [
        ("=a.cpp", "int openLock();"),
        ("b/empty.py", ""),
        ("b/.git/hook.py", ""),
        ("b/notes.txt", ""),
    ] {
        desk.write(&format!("class/{name}"), text);
    }
    let without_compilers = |args| {
        let output = desk.command(args).env("PATH", desk.path("class")).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && errors.contains("need g++"), "{errors}");
        errors
    };
    without_compilers("judge class/=a.cpp");
    let errors =
        without_compilers("grade class --cases data/sample.txt --out grades.csv --feedback said");
    assert!(errors.contains("skipping 1 file in no known language: b/notes.txt"), "{errors}");
    let grades = String::from_utf8(desk.read("grades.csv")).unwrap();
    let rows = "'=a.cpp,c++,,,4,\nb/empty.py,python,compile-error,0,4,\n";
    assert_eq!(grades, format!("name,language,verdict,passed,cases,mistake\n{rows}"));
    assert!(desk.read("said/b/empty.py.txt").starts_with(b"Does not compile."));
}

#[test]
fn what_is_no_source_or_no_class_is_refused() {
    let desk = Desk::new();
    desk.write("a.py", "");
    desk.fails("judge a.rb", 2, "is not a source file (.py, .cpp, .java, .js, .go, .rs)");
    desk.fails("judge data", 2, "`ninja-safe grade`");
    desk.fails("judge missing.py", 1, "cannot read missing.py");
    desk.fails("judge a.py --save a.py", 2, "would replace");
    desk.fails("judge a.py --memory 256", 2, "such as 256MiB");
    desk.fails("judge data/sample.txt --cases data/sample.txt -- x", 2, "either");
    desk.fails("grade a.py", 2, "`ninja-safe judge`");
    desk.fails("grade data", 1, "has no source files");
    desk.fails("grade missing", 1, "cannot read missing");
    assert_eq!(desk.run("judge a.py").status, 3);
}

#[test]
fn the_suite_is_written_with_its_answers() {
    let desk = Desk::new();
    desk.ok("judge --write-suite suite");
    assert_eq!(desk.read("suite/01-one-turn.in"), b"1\n1\n5554\n0001\n");
    let mut files: Vec<_> =
        fs::read_dir(desk.path("suite")).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    assert_eq!(files.len(), 2 * ninja_safe_judge::suite().len());
    for pair in files.chunks(2) {
        let solved = desk.command("solve").arg(&pair[1]).output().unwrap();
        assert_eq!(solved.stdout, fs::read(&pair[0]).unwrap(), "{pair:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_compiler_that_does_not_work_is_not_the_students_fault() {
    let desk = Desk::new();
    desk.write("a.rs", "fn open_lock() {}");
    // A shell takes the compiler's options for its own, and refuses them.
    std::os::unix::fs::symlink("/bin/sh", desk.path("rustc")).unwrap();
    let output = desk
        .command("judge a.rs --cases data/sample.txt")
        .env("PATH", desk.path(""))
        .output()
        .unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && errors.contains("does not work"), "{errors}");
}
