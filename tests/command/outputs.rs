//! Files that the command writes, and what the system may do to it meanwhile.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use super::*;

const CASE: &str = "blocked,target\n0001,0002\n";

#[test]
fn nothing_that_is_read_is_replaced() {
    let desk = Desk::new();
    desk.write("c.csv", CASE);
    desk.write("c.svg", CASE);
    desk.ok("build c.csv --out t.nst");
    let table = desk.read("t.nst");
    desk.write("t.csv", &table);
    fs::hard_link(desk.path("c.csv"), desk.path("hard.csv")).unwrap();
    std::os::unix::fs::symlink("c.csv", desk.path("soft.nst")).unwrap();
    for args in [
        "solve --out c.csv",
        "solve /dev/stdin --out c.csv",
        "solve . --out c.csv",
        "solve data/sample.txt hard.csv --out c.csv",
        "solve data/sample.txt --tables t.csv --out t.csv",
        "query --targets - --out c.csv",
        "query 0001 --blocked-file - --out c.csv",
        "export --set c-1 --tables t.csv --out t.csv",
        "list t.csv --out t.csv",
        "analyze c.svg --summary --plot c.svg",
        "plot --blocked-file c.svg --out c.svg",
        "build --out soft.nst",
        "build t.nst --out t.nst",
    ] {
        let stdin = fs::File::open(desk.path("c.csv")).unwrap();
        let ended = desk.command(args).stdin(stdin).output().unwrap();
        let said = String::from_utf8(ended.stderr).unwrap();
        assert!(ended.status.code() == Some(2) && said.contains("would replace"), "{args}: {said}");
    }
    assert!(desk.read("c.csv") == CASE.as_bytes() && desk.read("c.svg") == CASE.as_bytes());
    assert!(desk.read("t.csv") == table);

    desk.write("alias.csv", "name,set\nalias,c-1\n");
    assert!(desk.ok("build alias.csv --tables t.nst --out t.nst").contains("1 name"));
    desk.ok("build data/sets --out data/sets/t.nst");
    desk.ok("build data/sets --out data/sets/t.nst");
}

/// Starts a command that waits for its input, and returns once it has begun `out`.
fn writing(desk: &Desk, command: &str, out: &str) -> Child {
    let mut command = desk.command(&format!("{command} --out {out}"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let is_locked = |file: fs::File| file.try_lock_shared().is_err();
    while !fs::File::open(desk.path(&format!(".{out}.tmp"))).is_ok_and(is_locked) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child
}

fn stop(mut child: Child, signal: i32) {
    // Waiting would close the input, and so end the command in another way.
    let _input = child.stdin.take();
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().signal(), Some(signal));
}

#[test]
fn a_stopped_command_leaves_the_old_file_and_no_other() {
    let desk = Desk::new();
    for (command, out) in [("solve", "o.csv"), ("analyze", "o.parquet"), ("build", "o.nst")] {
        desk.write(out, "old");
        stop(writing(&desk, command, out), libc::SIGTERM);
        assert!(desk.read(out) == b"old" && !desk.path(&format!(".{out}.tmp")).exists());
    }
}

#[test]
fn a_writer_that_waits_says_so_and_spares_the_other_s_file() {
    let desk = Desk::new();
    let first = writing(&desk, "build", "t.nst");
    let [stopped, mut patient] = [(); 2].map(|()| {
        let mut command = desk.command("build data/sets --out t.nst");
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(said.contains("waiting for another writer of t.nst"), "{said}");
        child
    });
    stop(stopped, libc::SIGTERM);
    assert!(desk.path(".t.nst.tmp").exists());
    stop(first, libc::SIGKILL);
    assert!(patient.wait().unwrap().success() && !desk.path(".t.nst.tmp").exists());
    desk.ok("verify t.nst");
}

#[test]
fn threads_that_cannot_start_are_an_error() {
    let desk = Desk::new();
    desk.ok("build data/sets --out t.nst");
    let has_cores = std::thread::available_parallelism().unwrap().get() > 1;
    for args in ["solve data/sample.txt", "verify t.nst", "query --lock 400^3 1-1-1"] {
        for (threads, fails) in [("", has_cores), ("--threads 1", false)] {
            // No system has room for a stack of this size.
            let mut command = desk.command(&format!("{args} {threads}"));
            let ended = command.env("RUST_MIN_STACK", (1u64 << 62).to_string()).output().unwrap();
            let said = String::from_utf8(ended.stderr).unwrap();
            assert_eq!(ended.status.code(), Some(fails.into()), "{args}: {said}");
            assert_eq!(said.starts_with("error: cannot start the threads"), fails);
        }
    }
}

#[test]
fn bash_completes_the_flags_of_a_subcommand() {
    let desk = Desk::new();
    let script = desk.ok("completions bash")
        + r#"
        COMP_WORDS=(ninja-safe build --rep) COMP_CWORD=2
        registered=($(complete -p ninja-safe))
        "${registered[-2 + ${#registered[@]}]}" ninja-safe --rep build
        echo "${COMPREPLY[@]}""#;
    desk.write("complete.sh", script);
    let ended = Command::new("bash").arg(desk.path("complete.sh")).output().unwrap();
    assert_eq!(String::from_utf8(ended.stdout).unwrap(), "--replace\n");
}

#[test]
fn parquet_has_a_dictionary_for_lists_of_codes_and_none_for_unique_text() {
    use parquet::file::reader::{FileReader, SerializedFileReader};
    let desk = Desk::new();
    desk.ok("solve data/sample.txt --path --out o.parquet");
    let file = SerializedFileReader::new(fs::File::open(desk.path("o.parquet")).unwrap()).unwrap();
    let columns = file.metadata().row_group(0).columns().iter();
    let with_one = columns.filter(|column| column.dictionary_page_offset().is_some());
    let with_one = Vec::from_iter(with_one.map(|column| column.column_path().string()));
    assert_eq!(with_one, ["turns", "source", "path.list.element"]);
}

#[test]
fn a_command_that_writes_many_files_is_stopped_between_any_two_of_them() {
    let desk = Desk::new();
    for run in 0..20 {
        let mut command = desk.command(&format!("generate --count 1000000 --split {run}"));
        let child = command.stdout(Stdio::null()).spawn().unwrap();
        let files = || fs::read_dir(desk.path(&run.to_string())).into_iter().flatten().flatten();
        while files().count() <= run {
            std::thread::yield_now();
        }
        stop(child, libc::SIGTERM);
        assert!(files().all(|file| file.path().extension().unwrap() != "tmp"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_an_error() {
    let desk = Desk::new();
    // The distances of this lock take a gigabyte, and the shell allows less than half of that.
    let limited = r#"ulimit -v 400000; exec "$0" "$@" --lock 1000s^3:A+B,B,C --threads 1"#;
    for args in ["export --blocked 0-0-1 --out o.npy", "analyze --blocked 0-0-1"] {
        let mut command = Command::new("sh");
        command.args(["-c", limited, env!("CARGO_BIN_EXE_ninja-safe")]).args(args.split(' '));
        let ended = command.current_dir(desk.path("")).output().unwrap();
        let said = String::from_utf8(ended.stderr).unwrap();
        assert!(ended.status.code() == Some(1) && said.contains("out of memory"), "{args}: {said}");
    }
    assert!(!desk.path("o.npy").exists());
}
