//! Solves flow networks exactly. Each line of standard input is a network:
//!
//! ```text
//! {"id":"halves","nodes":[["fixed",7],["sink",4],["sink",9]],"edges":[[0,1,null],[0,2,5]],"broadcast":[0]}
//! ```
//!
//! and each line of output is its answer, with the value as a number and as an exact fraction:
//!
//! ```text
//! {"id":"halves","feasible":true,"value":7,"exact":"7"}
//! ```
//!
//! A line that cannot be read, or solved within a minute, is reported on standard error and skipped, and
//! the exit status is then 2.

use std::error::Error;
use std::io::{self, BufRead, ErrorKind, Write};
use std::process::ExitCode;
use std::time::Duration;

use gridsmith_flow::run::Budget;
use gridsmith_flow::{Fraction, Network, Node, NodeId, Outcome};
use serde_json::{Value, json};

const TIME_FOR_EACH: Duration = Duration::from_secs(60);

fn amount(value: &Value) -> Result<u64, String> {
    // Some programs write 1000 as 1000.0 or 1e3. Past 2^53 a float may not be what was meant.
    let is_exact = |float: &f64| float.fract() == 0.0 && (0.0..2_f64.powi(53)).contains(float);
    let whole = value.as_u64().or_else(|| Some(value.as_f64().filter(is_exact)? as u64));
    whole.ok_or_else(|| format!("{value} is not a whole number from 0 to {}", u64::MAX))
}

fn node_number(value: &Value, nodes: usize) -> Result<usize, String> {
    let number = amount(value).ok().filter(|&number| number < nodes as u64);
    let missing = || format!("there is no node {value}: the {nodes} nodes are numbered from 0");
    number.map(|number| number as usize).ok_or_else(missing)
}

fn read_node(value: &Value) -> Result<Node, String> {
    let Some([kind, size]) = value.as_array().map(Vec::as_slice) else {
        return Err(format!("expected [kind, amount], not {value}"));
    };
    match kind.as_str() {
        Some("transit") => Ok(Node::Transit),
        Some("source") => amount(size).map(Node::Source),
        Some("fixed") => amount(size).map(Node::Fixed),
        Some("switch") => amount(size).map(Node::Switch),
        Some("sink") => amount(size).map(Node::Sink),
        _ => Err(format!("{kind} is not transit, source, fixed, switch or sink")),
    }
}

fn read_edge(value: &Value, nodes: &[NodeId]) -> Result<(NodeId, NodeId, Option<u64>), String> {
    let Some([from, to, capacity]) = value.as_array().map(Vec::as_slice) else {
        return Err(format!("expected [from, to, capacity], not {value}"));
    };
    let node = |value| node_number(value, nodes.len()).map(|number| nodes[number]);
    let capacity = if capacity.is_null() { None } else { Some(amount(capacity)?) };
    Ok((node(from)?, node(to)?, capacity))
}

fn read_list<T>(
    case: &Value,
    key: &str,
    read: impl Fn(&Value) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let items = case[key].as_array().ok_or_else(|| format!("`{key}` must be a list"))?;
    let read = |(index, item)| read(item).map_err(|cause| format!("{key}[{index}]: {cause}"));
    items.iter().enumerate().map(read).collect()
}

fn read_network(case: &Value) -> Result<Network, String> {
    let nodes = read_list(case, "nodes", read_node)?;
    let mut broadcasts = vec![false; nodes.len()];
    if !case["broadcast"].is_null() {
        for number in read_list(case, "broadcast", |value| node_number(value, nodes.len()))? {
            broadcasts[number] = true;
        }
    }
    let mut network = Network::new();
    let ids: Vec<_> = (nodes.into_iter().zip(broadcasts))
        .map(|(node, broadcasts)| match broadcasts {
            true => network.add_broadcast_node(node),
            false => network.add_node(node),
        })
        .collect();
    for (from, to, capacity) in read_list(case, "edges", |value| read_edge(value, &ids))? {
        network.add_edge(from, to, capacity);
    }
    Ok(network)
}

/// A JSON number, with every digit if it is whole.
fn number(value: &Fraction) -> String {
    match value.to_ratio() {
        Some((whole, 1)) => whole.to_string(),
        _ => json!(value.to_f64()).to_string(),
    }
}

fn answer(line: &str) -> Result<String, Box<dyn Error>> {
    let case: Value = serde_json::from_str(line)
        .map_err(|error| format!("not JSON: {error}").replace("at line 1 ", "at "))?;
    let network = read_network(&case)?;
    let outcome = network.solve(&Budget::time(TIME_FOR_EACH))?;
    outcome.check(&network)?;
    if let Outcome::Stopped(stopped) = outcome {
        let bound = stopped.upper_bound;
        return Err(format!("not solved in {TIME_FOR_EACH:?}; the value is at most {bound}").into());
    }
    let (id, feasible) = (&case["id"], outcome.value().is_some());
    let value = outcome.value().map_or("null".to_owned(), number);
    let exact = json!(outcome.value().map(Fraction::to_string));
    Ok(format!(r#"{{"id":{id},"feasible":{feasible},"value":{value},"exact":{exact}}}"#))
}

/// Says whether every line was answered.
fn run(input: impl BufRead, mut output: impl Write, mut messages: impl Write) -> io::Result<bool> {
    let mut all_answered = true;
    for (number, line) in (1_u64..).zip(input.split(b'\n')) {
        let line = line?;
        let result = match str::from_utf8(&line).map(|it| it.trim_start_matches('\u{feff}').trim())
        {
            Ok("") => continue,
            Ok(line) => answer(line),
            Err(error) => Err(error.into()),
        };
        all_answered &= result.is_ok();
        match result {
            Ok(answer) => writeln!(output, "{answer}")?,
            Err(cause) => writeln!(messages, "line {number}: {cause}")?,
        }
    }
    Ok(all_answered)
}

fn main() -> ExitCode {
    match run(io::stdin().lock(), io::stdout().lock(), io::stderr()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(2),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
mod tests {
    use gridsmith_flow::{Scratch, Verdict};

    use super::*;

    fn output_and_messages(input: &[u8]) -> [String; 2] {
        let (mut output, mut messages) = (Vec::new(), Vec::new());
        let all_answered = run(input, &mut output, &mut messages).unwrap();
        assert_eq!(all_answered, messages.is_empty());
        [output, messages].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn bad_lines_are_reported_and_the_rest_are_answered() {
        let lines: [&[u8]; 9] = [
            b"\xef\xbb\xbf{\"id\":1,\"nodes\":[[\"fixed\",1e3]],\"edges\":[]}\r",
            b"",
            b"{\"nodes\":",
            b"\xff",
            b"[]",
            br#"{"nodes":[["sink",-1]],"edges":[]}"#,
            br#"{"nodes":[["sink",1]],"edges":[[0,1,null]]}"#,
            br#"{"nodes":[["sink",1]],"edges":[],"broadcast":[0]}"#,
            br#"{"id":"a","nodes":[["source",9],["sink",1]],"edges":[[0,1,null]]}"#,
        ];
        let [output, messages] = output_and_messages(&lines.join(&b'\n'));
        let answers = [
            r#"{"id":1,"feasible":false,"value":null,"exact":null}"#,
            r#"{"id":"a","feasible":true,"value":1,"exact":"1"}"#,
        ];
        assert_eq!(Vec::from_iter(output.lines()), answers);
        let causes = ["not JSON", "invalid utf-8", "`nodes`", "nodes[0]: -1", "edges[0]", "node 0"];
        assert_eq!(messages.lines().count(), causes.len());
        for ((line, cause), message) in (3..).zip(causes).zip(messages.lines()) {
            assert!(message.starts_with(&format!("line {line}: {cause}")), "{message}");
        }
    }

    fn reference_text() -> String {
        let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
        std::fs::read_to_string(format!("{folder}/engines/networks.jsonl")).unwrap()
    }

    fn objects(text: &str) -> Vec<Value> {
        let objects = Vec::from_iter(text.lines().map(|line| serde_json::from_str(line).unwrap()));
        assert_eq!(objects.len(), 120);
        objects
    }

    #[test]
    #[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
    fn reference_networks_are_answered_exactly() {
        let text = reference_text();
        let [output, messages] = output_and_messages(text.as_bytes());
        assert_eq!(messages, "");
        for (case, answer) in objects(&text).iter().zip(objects(&output)) {
            assert_eq!(
                (&answer["id"], &answer["feasible"], &answer["exact"], answer["value"].as_f64()),
                (&case["id"], &case["feasible"], &case["value"], case["value_f64"].as_f64())
            );
        }
    }

    #[test]
    #[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
    fn reference_networks_are_relaxed_soundly() {
        let mut scratch = Scratch::new();
        for case in objects(&reference_text()) {
            let (id, network) = (&case["id"], read_network(&case).unwrap());
            match network.feasibility(&mut scratch).unwrap() {
                Verdict::Undecided => {
                    assert!(case["class"] != "plain" && case["class"] != "pinned", "{id}");
                    assert_eq!(case["relaxed_feasible"], true, "{id}");
                }
                definite => assert_eq!(case["feasible"], definite == Verdict::Feasible, "{id}"),
            }
            let bound = network.upper_bound(&mut scratch).unwrap().map(|it| it.to_string());
            assert_eq!(json!(bound), case["relaxed_value"], "{id}");
        }
    }
}
