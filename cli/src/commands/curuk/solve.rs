//! `broadside curuk solve`: the value of every position.

use std::io::{self, BufWriter, Write};

use broadside_rules::curuk::{Assessment, Position, Rules, Solution, Value};
use serde::Serialize;

#[derive(Debug, clap::Args)]
pub(crate) struct SolveArgs {
    /// Five or more fingers make a fist, instead of wrapping round.
    #[arg(long)]
    cutoff: bool,
    /// Print one JSON line for each position, instead of a summary.
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct SolvedPosition {
    mine: [u8; 2],
    my_lives: u8,
    theirs: [u8; 2],
    their_lives: u8,
    value: &'static str,
    plies: u32,
}

pub(crate) fn run(args: SolveArgs) -> anyhow::Result<()> {
    let solution = Solution::of(Rules { cutoff: args.cutoff });
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        write_positions(solution, &mut out)?;
    } else {
        write_summary(solution, &mut out)?;
    }
    Ok(out.flush()?)
}

fn write_positions(solution: &Solution, out: &mut impl Write) -> io::Result<()> {
    for position @ Position { mover, other } in Position::all() {
        let Assessment { value, plies } = solution.assess(position);
        let line = SolvedPosition {
            mine: [mover.left, mover.right],
            my_lives: mover.lives,
            theirs: [other.left, other.right],
            their_lives: other.lives,
            value: match value {
                Value::Win => "win",
                Value::Loss => "loss",
                Value::Draw => "draw",
            },
            plies,
        };
        serde_json::to_writer(&mut *out, &line)?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_summary(solution: &Solution, out: &mut impl Write) -> io::Result<()> {
    let all: Vec<_> = Position::all().map(|position| solution.assess(position)).collect();
    let count = |value| all.iter().filter(|assessment| assessment.value == value).count();
    writeln!(
        out,
        "Of {} positions, the player to move wins {}, loses {} and draws {}.",
        all.len(),
        count(Value::Win),
        count(Value::Loss),
        count(Value::Draw),
    )?;
    let Assessment { value, plies } = solution.assess(Position::START);
    match value {
        Value::Win => writeln!(out, "With perfect play the first player wins in {plies} plies."),
        Value::Loss => writeln!(out, "With perfect play the second player wins in {plies} plies."),
        Value::Draw => writeln!(out, "With perfect play the game is a draw, until a clock runs out."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_has_one_line_for_each_position() {
        let mut out = Vec::new();
        write_positions(Solution::of(Rules::default()), &mut out).unwrap();
        let text = String::from_utf8(out).unwrap();
        assert_eq!(text.lines().count(), 7_056);
        for line in [
            r#"{"mine":[1,1],"myLives":5,"theirs":[1,1],"theirLives":5,"value":"draw","plies":0}"#,
            r#"{"mine":[0,1],"myLives":0,"theirs":[0,4],"theirLives":3,"value":"win","plies":1}"#,
        ] {
            assert!(text.contains(line), "{line}");
        }
    }

    #[test]
    fn the_summary_has_the_counts_and_the_value_of_the_start() {
        let mut out = Vec::new();
        write_summary(Solution::of(Rules { cutoff: true }), &mut out).unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap(),
            "Of 7056 positions, the player to move wins 4825, loses 2231 and draws 0.\n\
             With perfect play the first player wins in 49 plies.\n"
        );
    }
}
