//! What a mission's ground facts mean.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Fault, InFile, MAX_FACTS};
use crate::InputError;
use crate::refraction::rules::{CustomType, Kind, Mission, Piece, Sense, Warning};

const MOST_WARNINGS: usize = 20;

/// Where a statement stands.
#[derive(Clone, Copy, Default)]
pub struct Place<'a> {
    pub file: Option<&'a str>,
    pub line: Option<usize>,
}

impl Place<'_> {
    pub fn with<C>(self, cause: C) -> InFile<C> {
        InFile { file: self.file.map(Into::into), error: InputError { line: self.line, cause } }
    }
}

/// The facts as they come. They may refer to later ones, so they are joined up only at the end.
#[derive(Default)]
pub struct Facts<'a> {
    /// Each piece's name and type, in the order of first mention.
    pieces: Vec<(Place<'a>, String, String)>,
    /// By name, the places in `pieces`.
    numbers: HashMap<String, usize>,
    edges: Vec<(Place<'a>, [String; 2])>,
    custom_types: HashMap<String, Arc<CustomType>>,
    shows_beams: bool,
    count: u64,
    warnings: Vec<InFile<Warning>>,
}

impl<'a> Facts<'a> {
    pub fn warn(&mut self, place: Place, warning: Warning) {
        if self.warnings.len() < MOST_WARNINGS
            && self.warnings.iter().all(|it| it.error.cause != warning)
        {
            self.warnings.push(place.with(warning));
        }
    }

    pub fn show(&mut self, place: Place, name: &str, arity: usize) {
        match (name, arity) {
            ("at" | "port", 3) => {}
            ("grid_edge", 3) => self.shows_beams = true,
            _ => self.warn(place, Warning::Show(name.into(), arity)),
        }
    }

    pub fn add(
        &mut self,
        place: Place<'a>,
        name: &str,
        mut arguments: Vec<String>,
    ) -> Result<(), Fault> {
        use std::mem::take;
        self.count += 1;
        match (name, &mut arguments[..]) {
            _ if self.count > MAX_FACTS => return Err(Fault::TooLarge),
            ("graph_edge", [from, to]) => self.edges.push((place, [take(from), take(to)])),
            ("type", [piece, kind]) => self.add_piece(place, take(piece), take(kind))?,
            ("ports", [kind, inputs, outputs]) => self.add_ports(take(kind), inputs, outputs)?,
            (_, others) => self.warn(place, Warning::Fact(name.into(), others.len())),
        }
        Ok(())
    }

    fn add_piece(&mut self, place: Place<'a>, piece: String, kind: String) -> Result<(), Fault> {
        match self.numbers.get(&piece).map(|&number| &self.pieces[number].2) {
            Some(earlier) if *earlier != kind => Err(Fault::TwoTypes(piece, earlier.clone(), kind)),
            Some(_) => Ok(()),
            None => {
                self.numbers.insert(piece.clone(), self.pieces.len());
                self.pieces.push((place, piece, kind));
                Ok(())
            }
        }
    }

    fn add_ports(&mut self, name: String, inputs: &str, outputs: &str) -> Result<(), Fault> {
        let number = |text: &str| {
            let (expected, found) = ("a number of ports, 0 or more", format!("`{text:.40}`"));
            text.parse().map_err(|_| Fault::Syntax { expected, found })
        };
        let ports = [number(inputs)?, number(outputs)?];
        let known = match Kind::built_in(&name) {
            Some(kind) => Sense::ALL.map(|sense| kind.ports(sense)),
            None => {
                let new = || Arc::new(CustomType { name: name.clone(), ports });
                self.custom_types.entry(name.clone()).or_insert_with(new).ports
            }
        };
        if known == ports { Ok(()) } else { Err(Fault::TwoPortCounts(name, known[0], known[1])) }
    }

    /// `whole` is the place of warnings about the mission as a whole.
    pub fn into_mission(mut self, whole: Place) -> (Mission, Vec<InFile<Warning>>) {
        let mut mission = Mission { shows_beams: self.shows_beams, ..Mission::default() };
        for (place, name, type_name) in std::mem::take(&mut self.pieces) {
            let (built_in, custom) =
                (Kind::built_in(&type_name), self.custom_types.get(&type_name));
            let is_known = built_in.is_some() || custom.is_some();
            let custom = custom.filter(|it| it.ports != [0; 2]).cloned();
            let kind =
                if custom.is_some() { Kind::Custom } else { built_in.unwrap_or(Kind::Blocker) };
            mission.pieces.push(Piece { name, kind, custom });
            if !is_known {
                self.warn(place, Warning::Type(type_name));
            }
        }
        let (mut known, mut unknown) = (HashSet::new(), HashSet::new());
        for (place, names) in std::mem::take(&mut self.edges) {
            let [from, to] = names.map(|name| {
                let number = self.numbers.get(&name).copied();
                if number.is_none() && unknown.insert(name.clone()) {
                    self.warn(place, Warning::Undeclared(name.clone()));
                    mission.undeclared.push(name);
                }
                number
            });
            mission.edges.extend(from.zip(to).filter(|&edge| known.insert(edge)));
        }
        self.warnings.extend(mission.pieces.is_empty().then(|| whole.with(Warning::Empty)));
        mission.warnings = self.warnings.iter().map(|it| it.error.clone()).collect();
        (mission, self.warnings)
    }
}
