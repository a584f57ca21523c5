//! The ids by which GregTech registers its parts, and so by which control scripts know them.

use crate::ic2::rules::Part;

/// Those that are unlike the part's name, as [`essence`] gives them.
const IRREGULAR: [(&str, &str); 4] = [
    ("glowstone", "glowstone-breeder"),
    ("naquadah32", "the-core"),
    ("neutroniumheatcapacitor", "neutronium-cell"),
    ("neutronreflector", "iridium-reflector"),
];
/// How ids have told a rod's size, at their start or their end.
const SIZES: [(&str, &str); 5] =
    [("quad", "quad"), ("4", "quad"), ("dual", "dual"), ("double", "dual"), ("2", "dual")];

/// Its letters and digits, without the words that tell no part from another.
fn essence(name: &str) -> String {
    let plain = name.to_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "");
    let fillers = ["reactor", "rod", "coolant", "cell", "simple"];
    fillers.iter().fold(plain, |name, filler| name.replace(filler, ""))
}

/// The part with an id such as `gregtech:gt.reactorUraniumQuad`, or `gregtech:gt.rodUranium4` in later versions.
pub fn part(id: &str) -> Option<Part> {
    let id = essence(id.strip_prefix("gregtech:gt.")?);
    if let Some((_, name)) = IRREGULAR.iter().find(|entry| entry.0 == id) {
        return name.parse().ok();
    }
    let sized = SIZES.iter().find_map(|(mark, size)| {
        Some(format!("{size}{}", id.strip_prefix(mark).or(id.strip_suffix(mark))?))
    });
    let wanted = sized.unwrap_or(id);
    Part::all().find(|part| part.other_names().chain([part.name()]).any(|it| essence(it) == wanted))
}
