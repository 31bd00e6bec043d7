pub fn run(_: &xshell::Shell, _: &std::path::Path, _: &[&str]) -> anyhow::Result<()> {
    Ok(())
}
