//! The `ninja-safe` command.

fn main() -> std::process::ExitCode {
    ninja_safe::run(std::env::args_os())
}
