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
