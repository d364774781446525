//! The `second-wind` command.

fn main() -> std::process::ExitCode {
    second_wind::cli::main()
}
