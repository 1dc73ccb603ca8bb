//! `judge`, with real processes. The command's own `solve` is the right solution.

use super::*;

const SOLVER: &str = env!("CARGO_BIN_EXE_ninja-safe");

impl Desk {
    fn judge(&self, options: &str, solution: &[&str]) -> Command {
        let mut command = self.command(&format!("judge {options} --"));
        command.args(solution);
        command
    }
}

/// The report of a run that must end with `status`.
#[track_caller]
fn report(mut command: Command, status: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}

#[test]
fn a_right_solution_passes_the_suite_files_and_folders() {
    let desk = Desk::new();
    desk.ok("generate --kind edge --count 7 --split tests");
    desk.write("paste.txt", r#"deadends = ["8888"], target = "0009""#);
    for (input, passes) in
        [("", "Passes 1"), ("tests", "Passes 7 cases."), ("paste.txt", "Passes 1 case.")]
    {
        let options = format!("{input} --timeout 60 --save small.txt");
        assert!(report(desk.judge(&options, &[SOLVER, "solve"]), 0).starts_with(passes));
    }
    assert!(!desk.path("small.txt").exists());
}

#[test]
fn a_wrong_answer_is_shrunk_saved_and_fails_again() {
    let (desk, wrong) = (Desk::new(), [SOLVER, "solve", "--start", "0001"]);
    desk.ok("generate --count 7 --out cases.jsonl");
    let text = report(desk.judge("cases.jsonl --timeout 60 --save small.txt", &wrong), 3);
    assert!(text.starts_with("Gives a wrong answer on random-500-0"), "{text}");
    assert!(text.contains("Expected:   1\nGiven:      ") && text.contains("Right path: 0000 "));
    assert!(!text.contains("The lock is"), "{text}");
    assert!(desk.read("small.txt").starts_with(b"1\n1\n5555\n"));
    report(desk.judge("small.txt --timeout 60", &wrong), 3);
}

#[test]
fn a_failure_on_another_lock_names_it() {
    let desk = Desk::new();
    let text = report(desk.judge("data/recipes/grid.jsonl --timeout 60", &[SOLVER, "solve"]), 3);
    assert!(text.lines().nth(1).unwrap().starts_with("The lock is 5sx7s, "), "{text}");
}

#[test]
fn a_program_without_its_dashes_gets_a_tip() {
    let (desk, tip) = (Desk::new(), "the program goes after '--'");
    for args in ["judge ./good", "judge python3 good.py", "--threads 1 judge python3 -u good.py"] {
        desk.fails(args, 2, tip);
    }
    for args in ["judge a b -- x", "explain judge judge"] {
        let ran = desk.run(args);
        assert!(ran.status == 2 && !ran.err.contains(tip), "{ran:?}");
    }
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let desk = Desk::new();
    desk.write("solution.py", "print(1)");
    desk.write("moved.jsonl", r#"{"start":"0001","blocked":["0002"],"target":"0003"}"#);
    desk.fails("judge -- ./missing", 1, "cannot start");
    desk.fails("judge data/sample.txt -- solution.py", 1, "an interpreter");
    desk.fails("judge moved.jsonl -- x", 1, "starts at all zeros");
    desk.write("big.jsonl", r#"{"lock":"10^9","blocked":["1????????"],"target":"000000002"}"#);
    desk.fails("judge big.jsonl -- x", 1, "the limit of 1,048,576 codes");
    desk.fails("judge --save solution.py -- python3 solution.py", 2, "would replace");
    desk.fails("judge data/sample.txt --save data/sample.txt -- x", 2, "would replace");
    desk.fails("judge --timeout 0 -- x", 2, "above 0");
    desk.fails("judge --lock 6^3 -- x", 2, "need an INPUT");
}

#[cfg(unix)]
mod scripts {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    /// Judges a script on one case. It is on a lock of its own, which spares the diagnosis.
    fn judge(desk: &Desk, options: &str, script: &str) -> Command {
        desk.write("one.txt", "1\n1\n33\n01\n");
        desk.judge(&format!("one.txt --lock 6^2 {options}"), &["/bin/sh", "-c", script])
    }

    /// A named pipe that `script`'s processes hold open. The function returns once all have ended.
    fn lifeline(desk: &Desk) -> (mpsc::Receiver<()>, impl FnOnce() + use<>) {
        let path = desk.path("life");
        assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
        let ((opened, is_open), (closed, is_closed)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut pipe = fs::File::open(path).unwrap();
            let _ = opened.send(());
            closed.send(pipe.read_to_end(&mut Vec::new()).unwrap())
        });
        let wait =
            move || _ = is_closed.recv_timeout(Duration::from_secs(30)).expect("a child lives");
        (is_open, wait)
    }

    #[test]
    fn a_crash_is_shown_with_its_complaint_as_text() {
        let script = r"echo 1; printf 'bad \033[2Jthing\377\n' >&2; exit 7";
        let text = report(judge(&Desk::new(), "", script), 3);
        assert!(text.starts_with("Crashes (exit status: 7)"), "{text}");
        assert!(text.contains("Errors:     bad \\u{1b}[2Jthing\u{fffd}\n"), "{text}");
        assert!(report(judge(&Desk::new(), "", "kill -s KILL $$"), 3).contains("SIGKILL"));
    }

    #[test]
    fn what_cannot_be_seen_in_an_answer_is_spelled_out() {
        for (printed, shown) in [
            ("\u{feff}1", r"\u{feff}1"),
            ("1\u{200b}\u{3164}", r"1\u{200b}\u{3164}"),
            ("\u{2212}1", r"\u{2212}1"),
            ("réponse 1", "réponse 1"),
        ] {
            let text = report(judge(&Desk::new(), "--timeout 60", &format!("echo {printed}")), 3);
            assert!(text.contains(&format!("Given:      {shown}\n")), "{text}");
        }
    }

    #[test]
    fn a_hang_is_stopped_even_if_it_ignores_signals() {
        let text = report(judge(&Desk::new(), "--timeout 0.2", "trap '' TERM INT; sleep 600"), 3);
        assert!(text.starts_with("Does not end within 0.2 s"), "{text}");
    }

    #[test]
    fn endless_output_is_stopped_and_cut_short() {
        let text =
            report(judge(&Desk::new(), "--timeout 600", "while :; do echo 1234567; done"), 3);
        assert!(text.starts_with("Prints without end") && text.len() < 2000, "{text}");
    }

    #[test]
    fn chatter_on_standard_error_and_windows_line_ends_are_no_fault() {
        let script = r"printf '%0300000d' 0 >&2; printf '\r\n1 \r\n'";
        assert_eq!(report(judge(&Desk::new(), "--timeout 60", script), 0), "Passes 1 case.\n");
    }

    #[test]
    fn a_large_input_that_is_never_read_does_not_block() {
        let desk = Desk::new();
        desk.ok("generate --lock 10^5 --blockages 30000 --out large.jsonl");
        let text = report(desk.judge("large.jsonl --timeout 0.2", &["sleep", "600"]), 3);
        assert!(text.starts_with("Does not end"), "{text}");
    }

    #[test]
    fn a_child_left_behind_is_ended() {
        let desk = Desk::new();
        let (_, wait) = lifeline(&desk);
        report(judge(&desk, "--timeout 60", "exec 3>life; sleep 60 & echo 1"), 0);
        wait();
    }

    #[test]
    fn the_solution_and_its_child_end_with_the_judge() {
        for signal in [2, 9] {
            let desk = Desk::new();
            let (is_open, wait) = lifeline(&desk);
            let script = "exec 3>life; sleep 60 & sleep 60";
            let mut judge = judge(&desk, "--timeout 60", script).spawn().unwrap();
            is_open.recv().unwrap();
            let kill = format!("kill -{signal} {}", judge.id());
            assert!(Command::new("/bin/sh").args(["-c", &kill]).status().unwrap().success());
            // A test that is run in the background inherits a SIGINT that is ignored.
            std::thread::sleep(Duration::from_millis(200));
            let _ = judge.kill();
            let status = judge.wait().unwrap();
            assert!(status.signal().is_some() || status.code() == Some(130), "{status}");
            wait();
        }
    }

    #[test]
    fn arguments_reach_the_solution_untouched() {
        let desk = Desk::new();
        let mut command = judge(&desk, "--timeout 60", r#"printf %s "$0" > seen; echo 1"#);
        command.arg("$(echo) *; --threads");
        report(command, 0);
        assert_eq!(desk.read("seen"), b"$(echo) *; --threads");
    }
}
