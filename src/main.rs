//! The `shapesh` command.

fn main() -> std::process::ExitCode {
    shapesh::run_command_line().into()
}
