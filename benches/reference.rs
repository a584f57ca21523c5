//! The reference sets: in the folder that `GRIDSMITH_REFERENCE` names, or else in `../shared`.

/// The text of one of their files, if they are there.
pub fn read(name: &str) -> Option<String> {
    let beside_the_workspace = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared");
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap_or(beside_the_workspace.into());
    std::fs::read_to_string(format!("{folder}/{name}")).ok()
}
