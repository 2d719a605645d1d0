fn main() -> std::process::ExitCode {
    clothesline::cli::main()
}
