use gridsmith_grid::*;
use proptest::prelude::*;

fn sizes() -> impl Strategy<Value = Size3> {
    [1..5_usize, 1..5_usize, 1..4_usize].prop_map(|lengths| lengths.try_into().unwrap())
}

fn offsets() -> impl Strategy<Value = Vec<Offset3>> {
    prop::collection::vec([-9..9_isize, -3..4_isize, -2..3_isize], 0..8)
}

proptest! {
    #![proptest_config(crate::config())]

    #[test]
    fn a_stencil_steps_as_its_size_does(size in sizes(), offsets in offsets()) {
        let stencil = Stencil::new(size, &offsets).unwrap();
        for tile in size.tiles() {
            prop_assert_eq!(size.tile(size.position(tile)), Some(tile));
            let index = |offset| size.step(tile, offset).map_or(size.volume(), Tile::index);
            let behind: Vec<_> = stencil.all_behind(tile.index(), 0..offsets.len()).collect();
            for (direction, &offset) in offsets.iter().enumerate() {
                prop_assert_eq!(stencil.neighbour(tile, direction), size.step(tile, offset));
                prop_assert_eq!(behind[direction], index(offset.map(|it| -it)));
            }
        }
    }

    #[test]
    fn a_periodic_stencil_is_the_endless_pattern(
        size in sizes(),
        stagger in [0..6_u32, 0..6_u32, 0..6_u32],
        offsets in offsets(),
        position in [-20..20_isize, -20..20_isize, -20..20_isize],
    ) {
        let torus = Torus::staggered(size, stagger);
        let (stencil, tile) = (Stencil::periodic(torus, &offsets).unwrap(), torus.wrap(position));
        for (direction, offset) in offsets.iter().enumerate() {
            let there = torus.wrap([0, 1, 2].map(|axis| position[axis] + offset[axis]));
            prop_assert_eq!(stencil.neighbour(tile, direction), Some(there));
            prop_assert_eq!(stencil.behind(there.index(), direction), tile.index());
        }
    }
}

#[test]
fn staggered_copies_make_a_lattice_of_knights_moves() {
    let torus = Torus::staggered(Size3::new(5, 1, 1).unwrap(), [2, 0, 0]);
    let at = |position| torus.wrap(position).index();
    assert_eq!([[0, 0, 0], [2, 1, 0], [-1, 2, 7], [0, 1, 0]].map(at), [0, 0, 0, 3]);
}

#[test]
fn levels_are_read_and_written_with_blank_lines_between() {
    let layer = Layer3::parse("\nab\r\ncd\r\n\r\n\r\nef\ngh\n\n", Some).unwrap();
    assert_eq!((layer.size().to_string(), layer.get([0, 1, 1])), ("2 x 2 x 2".into(), Some(&'g')));
    assert_eq!(layer.to_string(), "ab\ncd\n\nef\ngh");
    let error = |text| Layer3::parse(text, |it| (it != '?').then_some(it)).unwrap_err();
    assert_eq!(error("ab\n\nabc"), GridError::Ragged { row: 2, found: 3, expected: 2 });
    assert_eq!(error("ab\n\na?"), GridError::Symbol { row: 2, column: 1, found: '?' });
    assert!(matches!(error("ab\n\nab\nab"), GridError::Mismatch { .. }));
    assert_eq!(error("\n"), GridError::Empty);
    assert!(Size3::new(1 << 11, 1 << 11, 1 << 10).is_err() && Size3::new(1, 1, 0).is_err());
}
