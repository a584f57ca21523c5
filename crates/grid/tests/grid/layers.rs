//! Building, reading and cutting up layers.

use super::*;

fn letters() -> Layer<char> {
    "abc\r\ndef\n\n".parse().unwrap()
}

#[test]
fn bad_text_is_refused_with_its_place() {
    let read = |text| Layer::parse(text, |symbol| symbol.to_digit(10));
    assert_eq!(read("12\n34"), Layer::from_rows([[1, 2], [3, 4]]));
    assert_eq!(read("12\n3é"), Err(GridError::Symbol { row: 1, column: 1, found: 'é' }));
    assert_eq!(read("12\n34\n5"), Err(GridError::Ragged { row: 2, found: 1, expected: 2 }));
    assert_eq!(read("\n"), Err(GridError::Empty));
    assert!(matches!(Size::new(usize::MAX, 2), Err(GridError::TooLarge { .. })));
    assert_eq!(format!("{:2}", read("12\n34").unwrap()), " 1 2\n 3 4");
}

#[test]
fn rows_and_columns_are_read_and_changed() {
    let mut layer = letters();
    assert_eq!((layer.get(0, 1), layer.get(3, 0), layer[(2, 0)]), (Some(&'d'), None, 'c'));
    assert_eq!(layer.columns().map(String::from_iter).collect::<Vec<_>>(), ["ad", "be", "cf"]);
    assert!(layer.row(2).is_none() && layer.row(usize::MAX).is_none() && layer.column(3).is_none());
    layer.column_mut(1).unwrap().for_each(|value| *value = '|');
    layer.row_mut(1).unwrap().reverse();
    let [a, d] = ['a', 'd'].map(|wanted| layer.find(|&it| it == wanted).unwrap());
    layer.try_swap(a, d).unwrap();
    assert_eq!(layer.to_text(char::to_ascii_uppercase), "D|C\nF|A");
    let foreign = size(9, 9).tile_at(6).unwrap();
    assert!(layer.at(foreign).is_none() && layer.try_swap(a, foreign).is_err());
}

#[test]
#[should_panic(expected = "(3, 0) is outside a grid of 3 x 2")]
fn an_index_does_not_wrap_into_the_next_row() {
    std::hint::black_box(letters()[(3, 0)]);
}

#[test]
fn building_checks_what_it_is_given() {
    let size = size(2, 2);
    assert_eq!(Layer::from_positions(size, 0, [((1, 0), 7)]), Layer::from_rows([[0, 7], [0, 0]]));
    let outside = Err(GridError::Outside { x: 2, y: 0, size });
    assert_eq!(Layer::from_positions(size, 0, [((2, 0), 7)]), outside);
    assert_eq!(Layer::from_values(size, vec![1]), Err(GridError::Length { found: 1, expected: 4 }));
    assert!(letters().zip_map(&Layer::filled(size, 0), |_, _| ()).is_err());
}

#[test]
fn windows_crop_and_paste() {
    let mut layer = letters();
    let seen: Vec<String> = layer.windows(size(2, 2)).map(|it| it.values().collect()).collect();
    assert_eq!(seen, ["abde", "bcef"]);
    assert_eq!(layer.windows(size(4, 1)).count(), 0);
    assert_eq!(layer.window(0, 0, size(2, 1)).unwrap().get(2, 0), None);
    assert!(layer.window(usize::MAX, 0, size(2, 1)).is_err());

    let patch = layer.window(1, 1, size(2, 1)).unwrap().to_layer();
    assert!(layer.paste(2, 0, &patch).is_err());
    layer.paste(0, 0, &patch).unwrap();
    assert_eq!(layer.padded(1, '.').unwrap().to_string(), ".....\n.efc.\n.def.\n.....");
    assert!(layer.padded(usize::MAX, '.').is_err());
}
