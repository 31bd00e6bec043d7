pub fn check(_: &xshell::Shell) -> anyhow::Result<()> {
    Ok(())
}
