use crate::desk::Desk;

#[test]
fn a_table_becomes_lines_whose_names_stay_text() {
    let table = "who,seconds,best\n<a>,1,5\n<a>,10,7\nb,3,6\n";
    let desk = Desk::new("plot", &[("t.csv", table), ("bad.csv", "seconds,best\n1,2\n2,x\n")]);
    assert_eq!(desk.run("t.csv --by who --log-x --picture t.svg").status, 0);
    let picture = desk.read("t.svg");
    assert!(picture.contains(">&lt;a&gt;</text>") && picture.matches("<polyline").count() == 5);
    desk.refuses("bad.csv --picture t.png", "bad.csv: line 3: \"x\" is not a number");
    desk.refuses("t.csv --y bets --picture t.png", "did you mean \"best\"");
}

#[test]
fn points_are_left_out_only_by_a_logarithmic_axis_and_with_a_warning() {
    let table = "seconds,best\n-1,1e308\n0,-1.7e308\n2,1e-300\n";
    let desk = Desk::new("plot", &[("t.csv", table)]);
    let linear = desk.run("t.csv --picture t.svg");
    assert_eq!((linear.status, &*linear.error), (0, ""));
    let picture = desk.read("t.svg");
    assert!(picture.matches("<polyline").count() == 4 && picture.contains(">1e308<"), "{picture}");

    let warnings = desk.run("t.csv --log-x --log-y --picture t.svg").error;
    let why = "is 0 or less, which a logarithmic axis cannot show";
    assert!(
        warnings.contains(&format!("t.csv: left out 2 points whose \"seconds\" {why} (line 2, 3)"))
    );
    assert!(warnings.contains(&format!("1 point whose \"best\" {why} (line 3)")), "{warnings}");
    assert!(desk.read("t.svg").contains("Left out: 2 points"));
}
