//! The rows of a map, with parts on it, as layouts and locks have them.

use gridsmith_grid::Layer;

use super::{Fault, ReadError};
use crate::reactor::{Layout, Part, Terrain};

/// Reads rows, each with its line. On grass, `blank` means the same as `.`.
pub(super) fn read_rows(
    terrain: &Layer<Terrain>,
    rows: &[(usize, &str)],
    blank: Option<char>,
) -> Result<Layout, ReadError> {
    let size = terrain.size();
    let mut layout = Layer::filled(size, None);
    let mut tiles = size.tiles();
    for (y, &(line, row)) in rows.iter().enumerate().take(size.height()) {
        let fault = |cause: Fault| ReadError::on_line(line, cause);
        let found = row.chars().count();
        if found != size.width() {
            return Err(fault(Fault::Width { y, found, expected: size.width() }));
        }
        for ((x, found), tile) in row.chars().enumerate().zip(&mut tiles) {
            let ground = if Some(found) == blank {
                Terrain::Grass
            } else if let Some(ground) = Terrain::from_symbol(found) {
                ground
            } else {
                let part = found.to_string().parse::<Part>();
                layout[tile] = Some(part.map_err(|name| fault(Fault::Symbol(x, y, name)))?);
                Terrain::Grass
            };
            if ground != terrain[tile] {
                let expected = terrain[tile].symbol();
                return Err(fault(Fault::WrongTerrain { x, y, found, expected }));
            }
        }
    }
    if rows.len() != size.height() {
        let cause = Fault::Height { found: rows.len(), expected: size.height() };
        let line = rows.get(size.height()).or(rows.last()).map(|&(line, _)| line);
        return Err(ReadError { line, cause });
    }
    Ok(layout)
}
