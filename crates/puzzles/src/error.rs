//! What is wrong with a user's input, and where.

use std::fmt;

/// A fault of type `C` in some text, with its line when it has one. The caller knows the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputError<C> {
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: C,
}

impl<C> InputError<C> {
    /// A fault on `line`, counted from 1.
    pub fn on_line(line: usize, cause: impl Into<C>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    /// A fault at byte `offset` of `text`.
    pub fn at_offset(text: impl AsRef<[u8]>, offset: usize, cause: impl Into<C>) -> Self {
        let newlines = text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count();
        Self::on_line(newlines + 1, cause)
    }

    /// A fault of the text as a whole.
    pub fn whole(cause: impl Into<C>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

impl<C: fmt::Display> fmt::Display for InputError<C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "line {line}: ")?;
        }
        self.cause.fmt(out)
    }
}

impl<C: fmt::Debug + fmt::Display> std::error::Error for InputError<C> {}

/// A name that is not among the valid ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownName {
    /// What it was meant to name, such as "upgrade".
    pub kind: &'static str,
    /// The name as given.
    pub name: String,
    /// The valid name most like it, if one is near.
    pub nearest: Option<String>,
}

impl UnknownName {
    /// Longer text is no misspelling of anything, and is cut short in the message.
    const LONGEST: usize = 80;

    /// Looks among `valid` for the name most like `name`.
    pub fn new(
        kind: &'static str,
        name: &str,
        valid: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let name: String = name.chars().take(Self::LONGEST).collect();
        let given = name.to_lowercase();
        let likeness = |candidate: &str| {
            let candidate = candidate.to_lowercase();
            let is_piece = given.len() >= 3 && candidate.contains(&given);
            strsim::normalized_damerau_levenshtein(&given, &candidate)
                + if is_piece { 0.4 } else { 0.0 }
        };
        let nearest = valid
            .into_iter()
            .map(|candidate| (likeness(candidate.as_ref()), candidate))
            .filter(|(likeness, _)| *likeness >= 0.5)
            .min_by(|a, b| b.0.total_cmp(&a.0))
            .map(|(_, candidate)| candidate.as_ref().to_owned());
        Self { kind, name, nearest }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "unknown {} {:?}", self.kind, self.name)?;
        self.nearest.iter().try_for_each(|nearest| write!(out, "; did you mean {nearest:?}?"))
    }
}

impl std::error::Error for UnknownName {}

/// The item whose name is `given`, in any letter case and with blanks or `_` for `-`.
#[cfg(feature = "ic2")]
pub(crate) fn find_name<T: Copy>(
    kind: &'static str,
    given: &str,
    items: impl Iterator<Item = T>,
    name_of: impl Fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let plain = |name: &str| name.trim().to_lowercase().replace([' ', '_'], "-");
    let items: Vec<T> = items.collect();
    let found = items.iter().copied().find(|&item| plain(name_of(item)) == plain(given));
    found.ok_or_else(|| UnknownName::new(kind, given, items.into_iter().map(name_of)))
}

/// A TOML or JSON parser's complaint, with the user's words in place of Rust's and serde's names for types.
#[cfg(any(feature = "reactor", feature = "ic2"))]
pub(crate) fn plain_words(complaint: impl fmt::Display) -> String {
    let complaint = complaint.to_string();
    let mismatch =
        ["invalid type: ", "invalid value: "].iter().find_map(|it| complaint.strip_prefix(it));
    let Some((found, rest)) = mismatch.and_then(|it| it.rsplit_once(", expected ")) else {
        return complaint.replacen("missing field", "missing key", 1);
    };
    let (expected, place) = rest.split_at(rest.find(" at line ").unwrap_or(rest.len()));
    let expected = match expected {
        "f32" | "f64" => "a number",
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65,535",
        "u32" => "a whole number from 0 to 4,294,967,295",
        "u64" | "usize" => "a whole number, 0 or more",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number",
        "a boolean" => "true or false",
        "a string" | "a borrowed string" => "text in quotes",
        "a sequence" => "a list",
        name if name == "a map" || name.starts_with("struct ") => "a table",
        other => other,
    };
    let found = match found {
        "sequence" => "a list",
        "map" => "a table",
        "unit value" => "null",
        // A number or a truth value stands in backticks, after its type.
        other => other.strip_prefix("string ").or(other.split('`').nth(1)).unwrap_or(other),
    };
    format!("expected {expected}, but found {found}{place}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_names_that_are_near() {
        let nearest = |name| UnknownName::new("map", name, ["village", "metropolis"]).nearest;
        assert_eq!(nearest("Vilage").as_deref(), Some("village"));
        assert_eq!(nearest("metro").as_deref(), Some("metropolis"));
        assert_eq!(nearest("qqq"), None);
    }
}
