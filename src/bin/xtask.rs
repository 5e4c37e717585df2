//! `cargo xtask`, which writes the generated files.

fn main() -> std::process::ExitCode {
    shapesh::run_xtask()
}
