use gridsmith_puzzles::railroads::{
    Alphabet, Weights, World, judge, read_solution, read_world, write_world,
};

const WORLD: &str = "\u{feff}# two trains\r\nrailroads 3 2\r\n F─7 # top\r\n\r\n└|+\r\ntrains\t2\r\n0 1 2 1\r\n1 1 0 0";

#[test]
fn a_world_is_read_and_scored() {
    let world = read_world(WORLD).unwrap();
    let report = judge(&world, Weights::default(), world.tiles()).unwrap();
    assert_eq!(
        (report.price, report.swaps, report.cost, report.stranded),
        (14, 0, 14 + 25, vec![1])
    );
    let solution = read_solution(&world, "F-7\nL-J").unwrap();
    let report = judge(&world, Weights::default(), &solution).unwrap();
    assert_eq!((report.price, report.swaps, report.cost, report.stranded), (12, 2, 16, vec![]));
}

#[test]
fn worlds_survive_both_alphabets() {
    for (seed, alphabet) in (0..20).zip([Alphabet::Ascii, Alphabet::Boxes].into_iter().cycle()) {
        let world = World::seeded(1 + seed % 7, 4, 2, seed as u64).unwrap();
        let text = write_world(&world, world.tiles(), alphabet);
        assert_eq!(read_world(&text).as_ref(), Ok(&world));
        assert_eq!(read_solution(&world, &text).as_ref(), Ok(world.tiles()));
    }
}

#[test]
fn faults_have_their_lines() {
    let fault =
        |from: &str, to: &str| read_world(&WORLD.replace(from, to)).unwrap_err().to_string();
    assert_eq!(fault("3 2", "3 +2"), "line 2: expected `railroads WIDTH HEIGHT`");
    assert!(fault("3 2", "3 1001").starts_with("line 2: a world of 3 x 1001 is not within"));
    assert_eq!(fault("└|+", "└l+"), "line 5: 'l' in column 2 is no tile");
    assert_eq!(fault("└|+", "└|+-"), "line 5: this row has 4 tiles, and the world is 3 wide");
    assert_eq!(fault("1 1 0 0", "1 2 0 0"), "line 8: train 1 has an end outside the grid");
    assert_eq!(fault("\t2", " 3"), "the file ends before a train, as `X1 Y1 X2 Y2`");
    assert_eq!(fault("\t2", " 1"), "line 8: expected the end of the file");
    let other = read_solution(&read_world(WORLD).unwrap(), &WORLD.replace("1 1 0 0", "0 0 1 1"));
    assert_eq!(
        other.unwrap_err().to_string(),
        "line 8: the solution's train here is not the world's"
    );
}

#[test]
fn a_solution_is_read_from_a_report() {
    let world = read_world(WORLD).unwrap();
    let read = |text| read_solution(&world, text).map_err(|error| error.to_string());
    for report in [
        "┌─┐\n└─┘\n\nCost 16, which is 2 over the floor.\nAll trains arrive (2).",
        "┌───┐ \n└───┘\n\n  a train's end    swapped\n\nCost 16",
        r#"{"cost":16,"grid":["F-7","L-J"]}"#,
    ] {
        assert_eq!(read(report), read("F-7\nL-J"));
    }
    assert_eq!(read("F-7\nL-J\nL-J").unwrap_err(), "line 3: expected the end of the file");
    assert!(read("┌───┐\n└─┘┘┘").unwrap_err().starts_with("line 2: this row has 5 tiles"));
    assert_eq!(
        read("{\n\"grid\": 3}").unwrap_err(),
        "line 2: expected JSON that has a `grid` of rows"
    );
}
