use gridsmith_puzzles::refraction::report::{self, Check, Form, Listing};
use gridsmith_puzzles::refraction::{
    Grid, Options, Outcome, read_answers, read_atoms, solve, solve_each,
};
use gridsmith_puzzles::report::Verdict;
use gridsmith_run::Budget;
use serde_json::json;

use crate::{outcome, task};

#[test]
fn every_listing_reads_back_whatever_the_names() {
    let name = "\"\u{1b}\t\u{9b}\u{a0}\u{200b}\u{2028}%\\\"\\\\u{1b}\"";
    let mission =
        format!("type({name},source; t,target). graph_edge({name},t). #show grid_edge/3.");
    let task = &task(&mission, 1, 3);
    for (form, models) in
        [Form::Text, Form::File, Form::Json].into_iter().flat_map(|it| [(it, 1), (it, 3)])
    {
        let (mut listing, mut text, mut all) =
            (Listing::new(task, form), String::new(), Vec::new());
        let options = Options::default().with_models(models);
        let summary = solve_each(task, options, &Budget::unlimited(), |embedding| {
            text += &listing.add(&embedding);
            all.push(embedding.atoms);
            std::ops::ControlFlow::Continue(())
        });
        text += &listing.end(&summary.unwrap());
        text += if form == Form::Json { r#""result":"sat"}"# } else { "" };
        assert_eq!((all.len(), read_answers(&text).unwrap()), (models, all), "{text}");
        assert!(text.contains("grid_edge(") && text.contains('\u{9b}') == (form == Form::File));
    }
}

#[test]
fn reports_say_what_was_found() {
    let line = &task("type(s,source; t,target). graph_edge(s,t).", 1, 3);
    let all = solve(line, Options::default().with_models(usize::MAX), &Budget::unlimited());
    let solved = report::solved(line, &all.unwrap(), Some(0.25));
    assert_eq!(solved.sentences, ["Laid out: 2 pieces and 1 edge. 0.250 s."]);
    assert_eq!((solved.verdict, &solved.json["atoms"]), (Verdict::Yes, &solved.json["models"][0]));

    let answers = read_answers(&solved.answer.unwrap()).unwrap();
    let mut check = Check::new(line, &answers[0]);
    answers[1..].iter().for_each(|atoms| check.add(atoms));
    assert_eq!(check.report().sentences, ["All 6 embeddings are valid."]);
    check.add(&read_atoms("at(s,0,0)").unwrap());
    check.add(&answers[0]);
    assert_eq!(check.report().sentences[0], "Embedding 7 of 8 is not valid:");

    let crowded = &task("type(1..2000,blocker).", 2, 40);
    let refuted = report::solved(crowded, &outcome(crowded), None);
    assert_eq!((refuted.verdict, refuted.answer), (Verdict::No, None));
    assert!(refuted.sentences[0].ends_with("too few cells: 1,600 for 2,000 pieces."));
    assert_eq!(report::solved(line, &Outcome::Unknown, None).verdict, Verdict::Unknown);
    assert_eq!(report::count(line, &Budget::unlimited()).unwrap().figures[0].value, 6.0);
}

#[test]
fn a_layout_of_any_size_shows_its_pieces() {
    for (dimensions, width) in [(2, 1000), (8, 1_000_000)] {
        let mission =
            "type(s,source; t,target2; x(1..1000),blocker). graph_edge(s,t). ports(target2,2,0).";
        let task = &task(mission, dimensions, width);
        let scene = report::solved(task, &outcome(task), None).scene;
        let shown =
            |glyph| scene.rows.iter().flatten().filter(|it| it.glyph == Some(glyph)).count();
        assert!(shown('#') > 900 && shown('S') + shown('T') >= 1, "{}", shown('#'));
        assert!(dimensions > 2 || [shown('S'), shown('T')] == [1, 1]);
        assert!(scene.legend.iter().any(|entry| entry.1 == "target2"));
    }
}

#[test]
fn public_types_print_and_serialise_in_the_users_words() {
    let mut task = task("ports(eye,1,0). type(t,eye).", 1, 1);
    task.wishes.symmetry = "Mirror-0".parse().ok();
    task.wishes.pins = read_atoms("port(t,(0,gt),in)").unwrap();
    let json = serde_json::to_value(&task).unwrap();
    let piece = json!({ "name": "t", "type": "eye", "inputs": 1, "outputs": 0 });
    assert_eq!(
        (&json["mission"]["pieces"][0], &json["wishes"]["symmetry"]),
        (&piece, &json!("mirror-0"))
    );
    let Outcome::Satisfiable { embeddings, .. } = outcome(&task) else { panic!() };
    assert_eq!(embeddings[0].to_string(), "at(t,0,0) port(t,(0,gt),in)");
    let json = serde_json::to_value(&embeddings[0]).unwrap();
    assert_eq!(
        (&json["atoms"][0], &json["layout"]["ports"]),
        (&json!("at(t,0,0)"), &json!([[["(0,gt)", "in"]]]))
    );
    assert_eq!(
        format!("{} on {}", task.mission.pieces()[0], Grid::default()),
        "type(t,eye) on 10 x 10"
    );
}
