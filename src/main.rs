//! The `second-wind` command.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    second_wind::cli::main()
}
