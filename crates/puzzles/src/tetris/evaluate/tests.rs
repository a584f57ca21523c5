//! The fast path against plain twins, on random boards.

use std::collections::{BTreeSet, HashSet};

use fearless_simd::Level;
use gridsmith_run::Random;

use super::board::{Board, CLEAN, FULL, Placement, SKY};
use super::features::{self, ENTRIES};
use super::network::Network;
use super::placements::for_each_level;
use crate::tetris::rules::{HEIGHT, Kind, Piece, Step};

/// A board with caves and overhangs, nearly full rows, and perhaps a clean base.
fn random_board(random: &mut Random) -> Board {
    let mut board = Board::EMPTY;
    let (top, base, density) = (1 + random.below(12), 12 + random.below(9), 0.6 * random.unit());
    for y in top..HEIGHT {
        let gap = ((2 << random.below(4)) - 1) << random.below(10);
        let scattered = (0..10).map(|x| u16::from(random.chance(density)) << x).sum::<u16>();
        let row = if random.chance(0.25) { FULL } else { scattered };
        board.rows[y + SKY] = if y >= base { CLEAN } else { row & !gap };
    }
    recount(board)
}

fn recount(mut board: Board) -> Board {
    let rows = &board.rows[SKY..][..HEIGHT];
    board.cells = rows.iter().map(|row| row.count_ones() as u8).sum();
    board.base = (HEIGHT - rows.iter().rev().take_while(|&&row| row == CLEAN).count()) as u8;
    board
}

fn fits(board: &Board, piece: Piece) -> bool {
    let is_free = |(x, y): (i8, i8)| y < 0 || board.rows[y as usize + SKY] >> x & 1 == 0;
    piece.cells().into_iter().all(|(x, y)| (0..10).contains(&x) && y < 20 && is_free((x, y)))
}

/// The board after `piece` locks, and the rows cleared.
fn plain_lock(board: &Board, piece: Piece) -> (Board, usize) {
    let mut rows = board.rows[SKY..][..HEIGHT].to_vec();
    piece.cells().into_iter().for_each(|(x, y)| rows[y as usize] |= 1 << x);
    rows.retain(|&row| row != FULL);
    let (mut after, cleared) = (Board::EMPTY, HEIGHT - rows.len());
    after.rows[SKY + cleared..][..rows.len()].copy_from_slice(&rows);
    (recount(after), cleared)
}

#[test]
fn the_generator_reaches_exactly_what_breadth_first_search_does() {
    let mut random = Random::new(1);
    let (mut in_mid_air, mut tucked) = (0, 0);
    for case in 0..6000 {
        let (board, kind) = (random_board(&mut random), Kind::ALL[case % 7]);
        let start = Piece::spawn(kind, random.below(4));
        let mut queue: Vec<Piece> = [start].into_iter().filter(|&it| fits(&board, it)).collect();
        let (mut seen, mut expected) = (HashSet::from([start]), BTreeSet::new());
        while !queue.is_empty() {
            let piece = queue.remove(0);
            let next = Step::ALL.map(|step| piece.after(step));
            queue.extend(next.into_iter().filter(|&it| fits(&board, it) && seen.insert(it)));
            if piece.cells().iter().all(|&(_, y)| y > 0) {
                let rests = !fits(&board, piece.after(Step::Down));
                let fills = plain_lock(&board, piece).1 > 0;
                if rests || fills {
                    expected.insert((piece.cells(), fills));
                    in_mid_air += usize::from(!rests);
                    tucked += usize::from(!fits(&board, Piece { y: piece.y - 1, ..piece }));
                }
            }
        }

        let mut found = Vec::new();
        for_each_level(&board, start, HEIGHT, |level| {
            for spot in (0..64).filter(|spot| (level.resting | level.filling) >> spot & 1 == 1) {
                let (place, mut after) = (Placement { spot, y: level.y as u8 }, board);
                let rows = after.lock(kind, place);
                assert_eq!((after, rows), plain_lock(&board, place.piece(kind)));
                found.push((place.piece(kind).cells(), level.filling >> spot & 1 == 1));
            }
        });
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(expected), "{board:?} {start:?}");
    }
    assert!(in_mid_air > 500 && tucked > 500, "{in_mid_air} {tucked}");
}

#[test]
fn the_vector_value_equals_its_scalar_twin() {
    let (mut random, mut network) = (Random::new(2), Network::zero());
    // The larger weights make the sums saturate and the total wrap.
    for largest in [300, 30_000] {
        let weights = network.0.iter_mut().flat_map(|entry| &mut entry.0);
        weights.for_each(|weight| {
            *weight = (random.below(2 * largest) as i32 - largest as i32) as i16
        });
        for number in 0..500 {
            let (board, coming) = (random_board(&mut random), &Kind::ALL[number % 7..]);
            let context = network.context(|add| features::of_pieces(coming, number, add));
            let more = [(); 3].map(|()| random.below(ENTRIES) as u16);
            let expected = network.plain_value(&board, &context, more);
            for level in [Level::new(), Level::baseline()] {
                assert_eq!(network.value(level, &board, &context, more), expected);
            }
        }
    }
}
