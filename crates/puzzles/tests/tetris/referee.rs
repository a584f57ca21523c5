use gridsmith_puzzles::tetris::{End, Pieces, Record, Rule, bound, judge, read_pieces};

#[test]
fn the_contests_sequence_and_bound() {
    let pieces = Pieces::contest();
    let letters: String = pieces.kinds().iter().map(|kind| kind.letter()).collect();
    assert!(
        letters.starts_with("ZIOSLZSIZJSSZZIZZJOL") && letters.ends_with("SLZSSSJSTZOIOTJZOLLZ")
    );
    assert_eq!((letters.len(), letters.matches('I').count()), (10_000, 722));
    assert_eq!(bound(&pieces), 1_516_344);
}

#[test]
fn a_clear_scores_the_cells_but_not_with_the_last_piece() {
    let record: Record = "N,L4,D19,N,L2,D19,N,D19,N,R2,D19,N,R4,D19".parse().unwrap();
    let play = |letters| {
        let report = judge(&read_pieces(letters).unwrap(), &record);
        (report.score, report.lines(), report.end)
    };
    assert_eq!(play("OOOOOO"), (60, 2, Some(End::RecordEnd)));
    assert_eq!(play("OOOOO"), (0, 0, Some(End::PieceLimit)));
    assert_eq!(bound(&read_pieces("OOOOOO").unwrap()), 60);
}

#[test]
fn blocked_steps_are_skipped_and_the_top_row_ends_the_game() {
    let report = judge(&Pieces::contest(), &"N,L9,D25,N,L1".parse().unwrap());
    assert_eq!((report.blocked, report.locked, report.end), (12, 2, Some(End::TopOut)));
}

#[test]
fn a_fault_has_its_token_place_and_rule() {
    let fault = |text: &str| {
        let fault = text.parse::<Record>().unwrap_err();
        (fault.rule, fault.token, fault.number, fault.line, fault.column)
    };
    assert_eq!(fault(""), (Rule::FirstNotN, "".into(), 1, 1, 1));
    assert_eq!(fault("N,D1,\n\u{a0}N0"), (Rule::NWithCount, "N0".into(), 3, 2, 2));
    assert_eq!(fault("N,N,d1"), (Rule::BadToken, "d1".into(), 3, 1, 5));
    assert_eq!(fault("N,D1,N,N,D1"), (Rule::StepCount, "N".into(), 3, 1, 6));
    assert_eq!(fault("N,D60,L41"), (Rule::StepCount, "L41".into(), 3, 1, 7));
    assert_eq!(fault("N,D18446744073709551617").0, Rule::StepCount);
}

#[test]
fn pieces_are_letters_in_either_case() {
    assert_eq!(read_pieces("i, L\n j\n"), read_pieces("ILJ"));
    let message = |text| read_pieces(text).unwrap_err().to_string();
    assert!(message("IL\nOX").starts_with("line 2: 'X' in column 2 is no piece"));
    assert!(message(" \n").starts_with("there are 0 pieces"));
}
